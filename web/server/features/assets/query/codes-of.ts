import { distinctIds } from "../../../../common/collections.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";

/** The codes of these assets, by id: unless `among` says otherwise, of any that the company has. */
export async function codesOf(
  scope: Scope,
  ids: readonly (number | null)[],
  among: Query<"assets"> = scope.companyAssets("both"),
): Promise<Map<number | null, string>> {
  const named = distinctIds(ids);
  if (named.length === 0) return new Map();
  const rows = await among.select(["id", "code"]).where(scope.among("id", named)).execute();
  return new Map(rows.map(({ id, code }) => [id, code]));
}
