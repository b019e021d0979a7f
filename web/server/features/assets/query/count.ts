import { sql } from "kysely";
import type { AssetFilter } from "../../../../common/assets/query.ts";
import { countOf } from "../../../platform/db/count.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { hasUnknownLabels } from "../unknown-labels.ts";
import { type Matching, matchAssets } from "./filter.ts";

/** The filters that the summary table can answer. */
const SUMMARIZED: readonly string[] = [
  "status",
  "affiliatedDept",
  "assetClassify",
  "beginStorageDate",
  "endStorageDate",
  "neverPrinted",
] satisfies (keyof AssetFilter)[];

async function countFromTotals(scope: Scope, filter: AssetFilter, { departments }: Matching): Promise<number> {
  let query = scope.select("assetTotals").where(scope.inScope("departmentId"));
  if (departments) query = query.where(scope.among("departmentId", departments));
  if (filter.status) query = query.where("status", "=", filter.status);
  if (filter.assetClassify) query = query.where("classificationId", "=", filter.assetClassify);
  if (filter.beginStorageDate) query = query.where("storedOn", ">=", filter.beginStorageDate);
  if (filter.endStorageDate) query = query.where("storedOn", "<=", filter.endStorageDate);
  const sum = sql<number>`coalesce(sum(${sql.ref(filter.neverPrinted ? "unprinted" : "assets")}), 0)`;
  return (await query.select(sum.as("count")).executeTakeFirstOrThrow()).count;
}

/** The assets that "never printed" leaves out of this filter, because a job may have printed them. */
export async function countUnknown(scope: Scope, filter: AssetFilter): Promise<number> {
  if (!(await hasUnknownLabels(scope))) return 0;
  return countOf((await matchAssets(scope, { ...filter, neverPrinted: false, printUnknown: true })).query);
}

/** Exact. `filter` must hold filters only. */
export async function countAssets(scope: Scope, filter: AssetFilter, known?: Matching): Promise<number> {
  const matching = known ?? (await matchAssets(scope, filter));
  if (matching.found) return matching.found.size;
  if (Object.entries(filter).every(([key, value]) => !value || SUMMARIZED.includes(key))) {
    const count = await countFromTotals(scope, filter, matching);
    // The summary table counts an asset as unprinted until its label is confirmed.
    return filter.neverPrinted ? count - (await countUnknown(scope, filter)) : count;
  }
  return countOf(matching.query);
}
