// Print marks and history lines follow what the plugin has confirmed, and nothing else.
import { PART_ROWS, printErrors, reportProgress } from "../../../common/printing/api.ts";
import { portionsOf } from "../../../common/printing/plan.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { updateAssets } from "../assets/store/index.ts";
import { readPart } from "./batches.ts";
import { findJob, planOf, presentJob } from "./jobs.ts";
import type { PrintJobRow } from "./tables.ts";

const LABELS_A_WRITE = 1000;

/** The assets whose last label in this job is one of `from` to `to - 1`. */
async function finishedAssets(scope: Scope, job: PrintJobRow, from: number, to: number): Promise<number[]> {
  if (job.batchId === null) return [];
  const { runs, firstLabel } = planOf(job);
  const ids: number[] = [];
  let held = { part: -1, ids: [] as number[] };
  for (const { row, completes } of portionsOf(runs, firstLabel + from, firstLabel + to)) {
    // A reprint may end within an asset's copies.
    if (!completes && to < job.total) continue;
    const part = Math.floor(row / PART_ROWS);
    if (part !== held.part) held = { part, ids: (await readPart(scope, job.batchId, part)).map(({ id }) => id) };
    ids.push(held.ids[row % PART_ROWS] ?? 0);
  }
  return ids;
}

async function mark(tx: WriteScope, job: PrintJobRow, ids: readonly number[]): Promise<void> {
  // The label exists, even if its asset has since left the user's departments.
  const rows = await tx.companyAssets("both").selectAll().where(tx.among("assets.id", ids)).execute();
  const updates = rows.map((before) => ({ before, patch: { printedAt: tx.now } }));
  await updateAssets(tx, updates, { kind: "print", sourceId: job.id, note: job.templateName });
}

export const progressRoute = route(reportProgress, async ({ input: { id, confirmed, cancelled, since }, scope }) => {
  let job = await findJob(scope, id);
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
      if (moved.length > 0) await mark(tx, before, ids);
      return findJob(tx, id);
    });
  }
  return scope.commit(async (tx) => {
    const unfinished = tx.update("printJobs").where("id", "=", id).where("status", "=", "unfinished");
    if (cancelled) await unfinished.set({ status: "cancelled" }).execute();
    return { job: presentJob(await findJob(tx, id)), printedAssetIds };
  });
});
