// Print marks and history lines follow what the plugin or the user has confirmed, and nothing else.
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";

import { closeJob, makesFile, printErrors, reportProgress } from "../../../common/printing/api.ts";
import type { Portion } from "../../../common/printing/plan.ts";
import { route } from "../../platform/http/route.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { updateAssets } from "../assets/store/index.ts";
import { assetsOf } from "./job-assets.ts";
import { endAsCancelled, findJob, portionsOfJob, presentJob, reportableJobs, setStatus } from "./job-rows.ts";
import { storeTags } from "./job-tags.ts";
import { keepLabels } from "./kept-labels.ts";
import { refuseOtherCounter, stopSharedJob, stopWaitingReprints } from "./sharing/queue.ts";
import type { PrintJobRow } from "./tables.ts";

const LABELS_A_WRITE = 1000;

/** The rows whose last label in this job is one of `from` to `to - 1`. */
function finishedPortions(job: PrintJobRow, from: number, to: number): Portion[] {
  // A reprint may end within an asset's copies.
  return [...portionsOfJob(job, from, to)].filter(({ completes }) => completes || to === job.total);
}

function finishedAssets(scope: Scope, job: PrintJobRow, from: number, to: number): Promise<number[]> {
  return assetsOf(scope, job.batchId, finishedPortions(job, from, to));
}

async function mark(tx: WriteScope, job: PrintJobRow, ids: readonly number[]): Promise<void> {
  // The label exists, even if its asset has since left the user's departments.
  const rows = await tx.companyAssets("both").selectAll().where(tx.among("assets.id", ids)).execute();
  const updates = rows.map((before) => ({ before, patch: { printedAt: tx.now } }));
  await updateAssets(tx, updates, { kind: "print", sourceId: job.id, note: job.templateName, by: job });
  await tx.delete("unknownLabels").where(tx.among("assetId", ids)).where("jobId", "=", job.id).execute();
}

export async function recordProgress(
  scope: RootScope,
  { id, confirmed, cancelled, saved, since, tags }: z.output<typeof reportProgress.input>,
): Promise<Committed<OutputOf<typeof reportProgress>>> {
  let job = await findJob(scope, id, reportableJobs);
  if (confirmed > job.total) throw printErrors.outsideJob({ total: job.total });
  const known = Math.min(since ?? job.confirmed, job.confirmed);
  const printedAssetIds = await finishedAssets(scope, job, known, confirmed);
  while (job.confirmed < confirmed) {
    const before = job;
    const to = Math.min(confirmed, before.confirmed + LABELS_A_WRITE);
    const ids = await finishedAssets(scope, before, before.confirmed, to);
    job = await scope.write(async (tx) => {
      // Of two pages that report the same labels, only one moves the count.
      const moved = await tx
        .update("printJobs")
        .set({ confirmed: to, status: to === before.total ? "done" : undefined })
        .where("id", "=", id)
        .where("confirmed", "=", before.confirmed)
        .returning("id")
        .execute();
      if (moved.length > 0) {
        await storeTags(tx, before, to, tags);
        await mark(tx, before, ids);
        await keepLabels(tx, before, finishedPortions(before, before.confirmed, to));
      }
      if (moved.length > 0 && before.status === "cancelled") await stopWaitingReprints(tx, id);
      return findJob(tx, id, reportableJobs);
    });
  }
  return scope.commit(async (tx) => {
    const { status } = await findJob(tx, id, reportableJobs);
    if (cancelled && status !== "done") await endAsCancelled(tx, id);
    else if (saved && status === "unfinished" && makesFile(job)) await setStatus(tx, id, "saved");
    return { job: presentJob(await findJob(tx, id, reportableJobs)), printedAssetIds };
  });
}

const report = route(reportProgress, async ({ input, scope }) => {
  await refuseOtherCounter(scope, await findJob(scope, input.id, reportableJobs), input.byStation);
  return recordProgress(scope, input);
});

const close = route(closeJob, ({ input: { id }, scope }) =>
  scope.commit(async (tx) => {
    const job = await findJob(tx, id);
    if (job.via === "shared") await stopSharedJob(tx, id);
    // A file that was never finished has put nothing on paper.
    else if (job.status === "unfinished") await setStatus(tx, id, makesFile(job) ? "cancelled" : "unknown");
    return presentJob(await findJob(tx, id));
  }),
);

export const progressRoutes = [report, close];
