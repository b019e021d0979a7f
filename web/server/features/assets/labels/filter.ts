// The list's filters for labels that should be printed again.
import type { AssetFilter } from "../../../../common/assets/filter.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { AssetSet } from "../search/asset-set.ts";
import { setOfQuery } from "../search/in-sql.ts";
import { readLabelSet } from "./sets.ts";

export async function byLabels(scope: Scope, assets: AssetSet, filter: AssetFilter): Promise<AssetSet> {
  let kept = assets;
  if (filter.labelOutdated) kept = kept.and(await readLabelSet(scope, "outdated"));
  const queued = scope.select("queuedLabels").select("assetId as id");
  if (filter.labelQueued) kept = kept.and(await setOfQuery(scope, queued));
  if (!filter.changedBy || kept.size === 0) return kept;
  // The set has only the company's assets, so the index of the sources can answer alone.
  const sourceIds = filter.changedBy.split(",").map(Number);
  const changes = scope.db.selectFrom("assetChanges").select("assetId as id").where(scope.among("sourceId", sourceIds));
  return kept.and(await setOfQuery(scope, changes));
}
