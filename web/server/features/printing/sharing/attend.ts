// The server's side of a station's beat. One station has a printer at a time, and is given one job at a time.
import type { Message } from "../../../../common/language.ts";
import { isCounting } from "../../../../common/printing/api.ts";
import type { Beat, BeatAnswer, JobNews, Order } from "../../../../common/printing/sharing/station-api.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import type { PrintJobRow } from "../tables.ts";
import { changeSharedJob, queuedJobs, stationOf, stopSharedJob } from "./queue.ts";
import { whyForbidden } from "./rights.ts";
import { storedCommand, storedProfile, storedState } from "./stored.ts";
import type { SharedJobRow, SharedPrinterRow } from "./tables.ts";

const NEVER_BEGAN: Message = {
  zh: "打印站刚接下这个任务就中断了，一张都没有打印。",
  en: "The station stopped just as it took this job, and nothing was printed.",
};

interface Queued {
  readonly row: SharedJobRow;
  readonly job: PrintJobRow;
}

/** The first of the printer's queue, or the one with this id. */
async function findQueued(scope: Scope, printerId: number, jobId?: number): Promise<Queued | undefined> {
  let rows = queuedJobs(scope).selectAll().where("printerId", "=", printerId);
  if (jobId !== undefined) rows = rows.where("jobId", "=", jobId);
  const row = await rows.orderBy("jobId").limit(1).executeTakeFirst();
  if (!row) return undefined;
  return {
    row,
    job: await scope.select("printJobs").selectAll().where("id", "=", row.jobId).executeTakeFirstOrThrow(),
  };
}

/** A station that is there keeps its printer, unless it cannot print and the other can. */
async function mayServe(scope: Scope, printer: SharedPrinterRow, beat: Beat): Promise<boolean> {
  const station = stationOf(printer);
  if (printer.runner === beat.runner || station === "away") return true;
  if (beat.trouble) return false;
  if (station !== "ready") return true;
  const first = await findQueued(scope, printer.id);
  return first?.row.isLost === 1 && (beat.heldKeys ?? []).includes(first.job.key);
}

async function noteStation(tx: WriteScope, printer: SharedPrinterRow, beat: Beat): Promise<void> {
  const { runner, trouble = null, profile } = beat;
  await tx
    .update("sharedPrinters")
    .set({ runner, trouble, aliveAt: tx.now, profile: profile && storedProfile.write(profile) })
    .where("id", "=", printer.id)
    .execute();
  const first = printer.runner !== runner && (await findQueued(tx, printer.id));
  // The new station's plugin may know the job.
  if (first) await changeSharedJob(tx, first.job.id, { isLost: 0 });
}

/** A job that ended while its plugin was out of reach would keep that plugin's printer for ever. */
async function queueHeldJobs(tx: WriteScope, printerId: number, keys: readonly string[]): Promise<void> {
  if (keys.length === 0) return;
  const held = tx.select("printJobs").select("id").where(tx.among("key", keys));
  await tx
    .update("sharedJobs")
    .set({ inQueue: 1 })
    .where("jobId", "in", held)
    .where("printerId", "=", printerId)
    .where("inQueue", "=", 0)
    .execute();
}

async function noteJob(tx: WriteScope, printer: SharedPrinterRow, runner: string, news: JobNews): Promise<void> {
  const queued = await findQueued(tx, printer.id, news.id);
  if (!queued) return;
  const { row, job } = queued;
  const hasEnded = (news.isOver || news.isLost) && !isCounting(job);
  await changeSharedJob(tx, job.id, {
    inQueue: Number(!hasEnded),
    takenBy: row.takenBy ?? (news.takes || news.state ? runner : null),
    state: news.state ? storedState.write(news.state) : row.state,
    isLost: Number(news.isLost === true),
    command: hasEnded || storedCommand.read(row.command)?.id === news.obeyed ? null : row.command,
  });
  if (news.failure) await stopSharedJob(tx, job.id, news.failure);
  else if (news.isLost && row.state === null) await stopSharedJob(tx, job.id, NEVER_BEGAN);
}

/** On the way, it stops the jobs that may no longer be printed. */
async function nextOrder(tx: WriteScope, printerId: number, runner: string): Promise<Order | null> {
  for (;;) {
    const first = await findQueued(tx, printerId);
    if (!first) return null;
    const { row, job } = first;
    const isClosed = job.status !== "unfinished";
    const reason = !isClosed && (await whyForbidden(tx, job));
    if (reason) {
      await stopSharedJob(tx, job.id, reason);
      continue;
    }
    return {
      id: job.id,
      key: job.key,
      isClosed,
      finalCount: isCounting(job) ? null : job.confirmed,
      isTaken: row.takenBy !== null,
      mayOpen: row.takenBy === runner && row.state === null && !isClosed,
      isRecorded: row.state !== null,
      command: storedCommand.read(row.command),
    };
  }
}

/** `tx` is the host's, or the admin's for a printer of the server's. */
export async function attend(tx: WriteScope, printer: SharedPrinterRow, beat: Beat): Promise<BeatAnswer> {
  const { id } = printer;
  const { runner } = beat;
  if (beat.leaves) {
    await tx.update("sharedPrinters").set({ runner: null }).where("id", "=", id).where("runner", "=", runner).execute();
  }
  if (beat.leaves || !(await mayServe(tx, printer, beat))) return { role: "standby", order: null };
  await noteStation(tx, printer, beat);
  await queueHeldJobs(tx, id, beat.heldKeys ?? []);
  if (beat.job) await noteJob(tx, printer, runner, beat.job);
  const order = await nextOrder(tx, id, runner);
  return { role: order === null && printer.endedAt !== null ? "over" : "serving", order };
}
