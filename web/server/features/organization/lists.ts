// Which people and departments a user may see.
import { apiErrors } from "../../../common/api/errors.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import type { StaffRow } from "./tables.ts";

/** On the wire, 0 and the company's own id, the root of the tree, stand for no department. */
export function departmentOf<T extends number | null | undefined>(scope: Scope, id: T): T | null {
  return id === scope.companyId || id === 0 ? null : id;
}

/** The people in the user's departments. A sub-user's own record is left out, unless `withSelf`. */
export function visibleStaff(scope: Scope, withSelf = false): Query<"staff"> {
  const { isAdmin, staffId } = scope.actor;
  const query = scope.select("staff").where(scope.inScope("staff.departmentId"));
  return isAdmin || withSelf || staffId === null ? query : query.where("staff.id", "<>", staffId);
}

/** One whom the user may see, be it herself. */
export async function requirePerson(scope: Scope, id: number): Promise<StaffRow> {
  const person = await visibleStaff(scope, true).selectAll().where("id", "=", id).executeTakeFirst();
  if (!person) throw apiErrors.notFound();
  return person;
}

export async function openableAmong(scope: Scope, ids: readonly number[]): Promise<{ ids: number[] }> {
  const people = visibleStaff(scope, true).select("id").where(scope.among("id", ids));
  const departments = scope.select("departments").select("id").where(scope.inScope("id")).where(scope.among("id", ids));
  const rows = await people.unionAll(departments).execute();
  return { ids: idsOf(rows) };
}
