// That the ids in a request stand for things that the user may use.

import { assetErrors } from "../../../common/assets/rules.ts";
import type { Holder } from "../../../common/assets/standing.ts";
import { distinctIds, idsOf } from "../../../common/collections.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readAssets } from "./query/select.ts";
import type { AssetRow } from "./tables.ts";

/** Says why these ids, which the user gave, were not found. The refusal tells nothing more of them. */
export async function refuseMissing(scope: Scope, ids: readonly number[]): Promise<never> {
  const outside = await scope.companyAssets().select("id").where(scope.among("id", ids)).execute();
  if (outside.length > 0) throw assetErrors.outOfScope({}, { ids: idsOf(outside) });
  throw assetErrors.noLongerValid({}, { ids });
}

export async function requireAssets(scope: Scope, ids: readonly number[]): Promise<AssetRow[]> {
  const rows = await readAssets(scope, ids);
  if (rows.length === ids.length) return rows;
  const found = new Set(idsOf(rows));
  return refuseMissing(
    scope,
    ids.filter((id) => !found.has(id)),
  );
}

export async function requireAsset(scope: Scope, id: number): Promise<AssetRow> {
  return (await requireAssets(scope, [id]))[0] as AssetRow;
}

/** Checks a new department or user, and answers with their names. Undefined is one that does not change. */
export async function checkHolder(
  scope: Scope,
  { departmentId, staffId }: Partial<Holder>,
): Promise<{ departmentName: string; staffName: string }> {
  const names = { departmentName: "", staffName: "" };
  if (departmentId) {
    const department = await scope
      .select("departments")
      .select("name")
      .where("id", "=", departmentId)
      .executeTakeFirst();
    if (!department) throw assetErrors.unknownDepartment();
    names.departmentName = department.name;
  }
  if (departmentId !== undefined && !scope.coversDepartment(departmentId)) throw assetErrors.departmentOutOfScope();
  if (staffId) {
    const person = await scope.select("staff").selectAll().where("id", "=", staffId).executeTakeFirst();
    if (!person) throw assetErrors.unknownStaff();
    const isOwn = staffId === scope.actor.staffId;
    if (!isOwn && !scope.coversDepartment(person.departmentId)) throw assetErrors.departmentOutOfScope();
    if (person.hasLeft) throw assetErrors.staffHasLeft({ name: person.name });
    names.staffName = person.name;
  }
  return names;
}

/** Which of these departments, people and classifications have been deleted. */
export async function deletedAmong(scope: Scope, ids: readonly (number | null | undefined)[]): Promise<Set<number>> {
  const deleted = new Set(distinctIds(ids));
  for (const table of ["departments", "staff", "classifications"] as const) {
    if (deleted.size === 0) break;
    const existing = await scope
      .select(table)
      .select("id")
      .where(scope.among("id", [...deleted]))
      .execute();
    for (const { id } of existing) deleted.delete(id);
  }
  return deleted;
}

/** Which of these departments and people can no longer be given an asset. */
export async function goneAmong(scope: Scope, ids: readonly (number | null)[]): Promise<Set<number>> {
  const named = distinctIds(ids);
  const leavers = await scope
    .select("staff")
    .select("id")
    .where("hasLeft", "=", 1)
    .where(scope.among("id", named))
    .execute();
  return new Set([...(await deletedAmong(scope, named)), ...leavers.map(({ id }) => id)]);
}
