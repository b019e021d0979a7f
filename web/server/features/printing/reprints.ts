// Two people may both be told "reprint these 38". Whoever comes second must not print them again.
import type { AssetSelection } from "../../../common/assets/query.ts";
import { batchesOf } from "../../../common/batches.ts";
import type { PrintBatch } from "../../../common/printing/api.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { selectedIds } from "../assets/query/select.ts";
import { hasUnknownLabels, withUnknownLabel } from "../assets/unknown-labels.ts";
import { IDS_A_READ } from "./job-assets.ts";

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
    const inJobs = new Set<number>();
    for (const some of (await hasUnknownLabels(view)) ? batchesOf(selected, IDS_A_READ) : []) {
      for (const id of await withUnknownLabel(view, some)) inJobs.add(id);
    }
    return { ids: selected.filter((id) => !inJobs.has(id)), reprints: { since, inJobs: inJobs.size } };
  });
}
