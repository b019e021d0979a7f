// That the ids in a request stand for things that the user may use.
import type { AssetFields } from "../../../common/assets/model.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readAssets } from "./query/select.ts";
import type { AssetRow } from "./tables.ts";

export type Holder = Pick<AssetFields, "departmentId" | "staffId">;

/** Says why these ids, which the user gave, were not found. The refusal tells nothing more of them. */
export async function refuseMissing(scope: Scope, ids: readonly number[]): Promise<never> {
  const outside = await scope.companyAssets().select("id").where(scope.among("id", ids)).execute();
  if (outside.length > 0) throw assetErrors.outOfScope({}, { ids: outside.map(({ id }) => id) });
  throw assetErrors.noLongerValid({}, { ids });
}

export async function requireAssets(scope: Scope, ids: readonly number[]): Promise<AssetRow[]> {
  const rows = await readAssets(scope, ids);
  if (rows.length === ids.length) return rows;
  const found = new Set(rows.map(({ id }) => id));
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

/** For bringing back an earlier state: answers with a function that turns the id of what has since gone into null. */
export async function survivors(
  scope: Scope,
  ids: readonly (number | null)[],
): Promise<(id: number | null) => number | null> {
  const wanted = scope.among("id", [...new Set(ids.flatMap((id) => id ?? []))]);
  const existing = new Set<number | null>();
  for (const table of ["departments", "staff", "classifications"] as const) {
    for (const { id } of await scope.select(table).select("id").where(wanted).execute()) existing.add(id);
  }
  return (id) => (existing.has(id) ? id : null);
}
