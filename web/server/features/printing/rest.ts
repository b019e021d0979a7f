// The rest of a job is its labels after the last one on paper. It is printed once, unless the caller says "again".
import { isCounting, printErrors, readRest } from "../../../common/printing/api.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { assetsOf, printedSince } from "./job-assets.ts";
import { findJob, planOf, portionsOfJob } from "./job-rows.ts";
import type { PrintJobRow } from "./tables.ts";

/** Labels `from` to `to - 1` of a job. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** The reprints that have some of the job's rest, by their first label. A cancelled one has a rest of its own. */
async function reprintsOfRest(scope: Scope, job: PrintJobRow): Promise<(Range & { id: number })[]> {
  const reprints = await scope.select("printJobs").selectAll().where("reprintOf", "=", job.id).execute();
  const { firstLabel } = planOf(job);
  const ranges = reprints.map((reprint) => {
    const from = planOf(reprint).firstLabel - firstLabel;
    return { id: reprint.id, from, to: from + reprint.total };
  });
  return ranges.filter(({ to }) => to > job.confirmed).sort((a, b) => a.from - b.from);
}

/** `taken` is in order of `from`. */
function firstGap(rest: Range, taken: readonly Range[]): Range | undefined {
  let { from } = rest;
  for (const range of taken) {
    if (range.from > from) return { from, to: range.from };
    from = Math.max(from, range.to);
  }
  return from < rest.to ? { from, to: rest.to } : undefined;
}

/** The assets of a range of the rest. One that the range has only some copies of may be marked by its other copies. */
export function wholeAssetsOf(scope: Scope, job: PrintJobRow, { from, to }: Range): Promise<number[]> {
  const whole = [...portionsOfJob(job, from, to)].filter(({ skip, completes }) => skip === 0 && completes);
  return assetsOf(scope, job.batchId, whole);
}

/** `assetIds` are the range's `wholeAssetsOf`, read before the transaction. */
export async function refuseSecondPrint(
  scope: Scope,
  job: PrintJobRow,
  range: Range,
  assetIds: readonly number[],
): Promise<void> {
  const from = Math.max(range.from, job.confirmed);
  if (from >= range.to) return;
  if (isCounting(job)) throw printErrors.restUnknown({ confirmed: job.confirmed });
  const reprints = await reprintsOfRest(scope, job);
  if (reprints.some((taken) => taken.from < range.to && taken.to > from)) throw printErrors.restTaken();
  const { size: count } = await printedSince(scope, assetIds, job.createdAt);
  if (count > 0) throw printErrors.printedSince({ count });
}

export const restRoute = route(readRest, async ({ input, scope }) => {
  const job = await findJob(scope, input.id);
  const reprints = await reprintsOfRest(scope, job);
  const reprintIds = reprints.map(({ id }) => id);
  const gap = job.status === "cancelled" ? firstGap({ from: job.confirmed, to: job.total }, reprints) : undefined;
  if (!gap) return { range: null, reprintIds, printedSince: 0, otherAssetIds: [] };
  const printed = await printedSince(scope, await wholeAssetsOf(scope, job, gap), job.createdAt);
  if (printed.size === 0) {
    return { range: { from: gap.from + 1, to: gap.to }, reprintIds, printedSince: 0, otherAssetIds: [] };
  }
  const assetIds = await assetsOf(scope, job.batchId, portionsOfJob(job, gap.from, gap.to));
  const otherAssetIds = assetIds.filter((id) => !printed.has(id));
  return { range: null, reprintIds, printedSince: printed.size, otherAssetIds };
});
