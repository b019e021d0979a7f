// How a job enters a shared printer's queue, and how it is stopped there.
import { sql } from "kysely";
import { apiErrors } from "../../../../common/api/errors.ts";
import type { Message } from "../../../../common/language.ts";
import { LIMITS } from "../../../../common/limits.ts";
import { isCounting, printErrors } from "../../../../common/printing/api.ts";
import { type SharedPrinter, sharingErrors } from "../../../../common/printing/sharing/api.ts";
import { STATION_LEASE_MS } from "../../../../common/printing/sharing/station-server.ts";
import { countOf } from "../../../platform/db/count.ts";
import type { Query, Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { findBatch } from "../batches.ts";
import { endAsCancelled, planOf, setStatus } from "../job-rows.ts";
import type { PrintJobRow } from "../tables.ts";
import { findDestination } from "./rights.ts";
import { storedProfile, storedReason } from "./stored.ts";
import type { SharedJobRow, SharedPrinterRow } from "./tables.ts";

const COUNT_MOVED: Message = {
  zh: "原任务打印的张数比当时记录的多，所以这个补打任务已停止，以免重复。",
  en: "The first job had printed more labels than were on record, so this reprint was stopped.",
};
const RESTORED: Message = {
  zh: "数据已从备份恢复，而这个任务可能在备份之后打印过，所以不会自动打印。",
  en: "A backup was restored. This job may have been printed after it was made, so it does not print by itself.",
};

export function queuedJobs(scope: Scope): Query<"sharedJobs"> {
  return scope.select("sharedJobs").where("inQueue", "=", sql.lit(1));
}

export async function findSharedJob(scope: Scope, jobId: number): Promise<SharedJobRow> {
  const row = await scope.select("sharedJobs").selectAll().where("jobId", "=", jobId).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export async function findPrinter(scope: Scope, id: number): Promise<SharedPrinterRow> {
  const row = await scope.select("sharedPrinters").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export async function changeSharedJob(tx: WriteScope, jobId: number, change: Partial<SharedJobRow>): Promise<void> {
  await tx.update("sharedJobs").set(change).where("jobId", "=", jobId).execute();
}

export function stationOf({ runner, aliveAt, trouble }: SharedPrinterRow): SharedPrinter["station"] {
  return runner === null || Date.now() - aliveAt > STATION_LEASE_MS ? "away" : (trouble ?? "ready");
}

/** A plugin knows a job by its key alone, and the server's may print for several companies. */
async function refuseTakenKey(tx: WriteScope, key: string): Promise<void> {
  const twin = await tx.db
    .selectFrom("printJobs")
    .select("id")
    .where("key", "=", key)
    .where(({ or, eb }) => or([eb("companyId", "=", tx.companyId), eb("via", "=", "shared")]))
    .executeTakeFirst();
  if (twin) throw sharingErrors.jobKeyTaken();
}

/** For a job that is about to be inserted. Answers with its printer's name. */
export async function enqueue(tx: WriteScope, job: Omit<PrintJobRow, "companyId">): Promise<string> {
  const { printer } = await findDestination(tx, job);
  const { dpi = 0, rfid } = storedProfile.read(printer.profile) ?? {};
  if (!rfid && job.batchId !== null && (await findBatch(tx, job.batchId)).writesTags) throw printErrors.writesNoTags();
  const { rendering, settings } = planOf(job);
  if (rendering.dpi !== dpi || settings.dpi !== dpi) throw sharingErrors.otherResolution({ dpi });
  const queued = await countOf(queuedJobs(tx).where("printerId", "=", printer.id));
  if (queued >= LIMITS.queuedJobs) throw sharingErrors.queueFull({ limit: LIMITS.queuedJobs });
  await refuseTakenKey(tx, job.key);
  await tx.insert("sharedJobs", [
    {
      jobId: job.id,
      printerId: printer.id,
      hostId: printer.hostId,
      batchId: job.batchId,
      inQueue: 1,
      takenBy: null,
      state: null,
      isLost: 0,
      command: null,
      stopReason: null,
    },
  ]);
  return printer.name;
}

/** A job of which no label has left is cancelled at once. Any other is closed, until its station gives the count. */
export async function stopSharedJob(tx: WriteScope, jobId: number, reason?: Message): Promise<void> {
  const job = await tx.select("printJobs").select("status").where("id", "=", jobId).executeTakeFirstOrThrow();
  if (job.status !== "unfinished") return;
  const hasBegun = (await findSharedJob(tx, jobId)).state !== null;
  await (hasBegun ? setStatus(tx, jobId, "unknown") : endAsCancelled(tx, jobId));
  await changeSharedJob(tx, jobId, {
    inQueue: Number(hasBegun),
    stopReason: reason ? storedReason.write(reason) : null,
  });
}

/** Its station may still stop the job that it has begun, and give its count. */
export async function endSharing(tx: WriteScope, id: number, reason: Message): Promise<void> {
  await tx.update("sharedPrinters").set({ endedAt: tx.now }).where("id", "=", id).execute();
  const queued = await queuedJobs(tx).select("jobId").where("printerId", "=", id).execute();
  for (const { jobId } of queued) await stopSharedJob(tx, jobId, reason);
}

/** After a restore. A job that waited when the backup was made is closed, and its station or a user gives its count. */
export async function closeWaitingJobs(tx: WriteScope): Promise<void> {
  const waiting = await queuedJobs(tx)
    .innerJoin("printJobs", "printJobs.id", "sharedJobs.jobId")
    .select("jobId")
    .where("state", "is", null)
    .where("status", "=", "unfinished")
    .execute();
  for (const { jobId } of waiting) {
    await setStatus(tx, jobId, "unknown");
    await changeSharedJob(tx, jobId, { stopReason: storedReason.write(RESTORED) });
  }
}

/** The station gives a shared job's count. A person may only when the station cannot. */
export async function refuseOtherCounter(scope: Scope, job: PrintJobRow, byStation: boolean): Promise<void> {
  if (job.via !== "shared") return;
  const { hostId, printerId, state, isLost } = await findSharedJob(scope, job.id);
  if (byStation && hostId !== scope.actor.userId) throw apiErrors.forbidden();
  if (byStation || !isCounting(job) || isLost) return;
  const isWaiting = state === null && job.status === "unfinished";
  if (isWaiting || stationOf(await findPrinter(scope, printerId)) === "ready") throw sharingErrors.stationCounts();
}

/** A plugin has told of more labels than the job was ended with. Its rest, if that still waits, would repeat them. */
export async function stopWaitingReprints(tx: WriteScope, jobId: number): Promise<void> {
  const waiting = await queuedJobs(tx)
    .innerJoin("printJobs", "printJobs.id", "sharedJobs.jobId")
    .select("jobId")
    .where("reprintOf", "=", jobId)
    .execute();
  for (const reprint of waiting) await stopSharedJob(tx, reprint.jobId, COUNT_MOVED);
}
