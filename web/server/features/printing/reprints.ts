// Two people may both be told "reprint these 38". Whoever comes second must not print them again.
import type { AssetSelection } from "../../../common/assets/query.ts";
import { batchesOf } from "../../../common/batches.ts";
import type { PrintBatch } from "../../../common/printing/api.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { selectedIds } from "../assets/query/select.ts";
import { hasUnknownLabels } from "../assets/unknown-labels.ts";
import { IDS_A_READ, printedAfter } from "./job-assets.ts";

/** Those of the assets that an unfinished job may be printing. A job from before an asset's last print is too old to count. */
export async function beingReprinted(scope: Scope, assetIds: readonly number[]): Promise<Set<number>> {
  const found = new Set<number>();
  if (!(await hasUnknownLabels(scope))) return found;
  for (const some of batchesOf(assetIds, IDS_A_READ)) {
    const rows = await scope
      .select("unknownLabels")
      .innerJoin("printJobs", "printJobs.id", "unknownLabels.jobId")
      .innerJoin("assets", "assets.id", "unknownLabels.assetId")
      .select(["assetId", "printedAt", "printJobs.createdAt"])
      .where(scope.among("assetId", some))
      .execute();
    for (const { assetId, printedAt, createdAt } of rows) if (createdAt >= (printedAt ?? 0)) found.add(assetId);
  }
  return found;
}

/** Those of a batch's assets that another job has taken since it was frozen. */
export async function reprintedSince(scope: Scope, assetIds: readonly number[], moment: number): Promise<Set<number>> {
  return new Set([...(await printedAfter(scope, assetIds, moment)), ...(await beingReprinted(scope, assetIds))]);
}

/** The selected assets. Of outdated or queued labels, it leaves out those that an unfinished job is printing. */
export async function idsToPrint(
  scope: Scope,
  selection: AssetSelection,
): Promise<{ ids: number[]; reprints?: PrintBatch["reprints"] }> {
  const { labelOutdated, labelQueued } = selection.filter ?? {};
  if (!labelOutdated && !labelQueued) return { ids: await selectedIds(scope, selection) };
  const since = Date.now();
  // One snapshot, or a label that is confirmed between the two reads would be neither current nor in a job.
  return scope.snapshot(async (view) => {
    const selected = await selectedIds(view, selection);
    const inJobs = await beingReprinted(view, selected);
    return { ids: selected.filter((id) => !inJobs.has(id)), reprints: { since, inJobs: inJobs.size } };
  });
}
