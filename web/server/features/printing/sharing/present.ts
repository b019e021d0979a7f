// A shared printer with its station and its queue, as a user is told of it.
import { isCounting } from "../../../../common/printing/api.ts";
import type { QueuedJob, SharedPrinter } from "../../../../common/printing/sharing/api.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { revisionOf } from "../../../platform/writes/revision.ts";
import { queuedJobs, stationOf } from "./queue.ts";
import { asPrintingUser } from "./rights.ts";
import { storedProfile, storedState } from "./stored.ts";
import type { SharedPrinterRow } from "./tables.ts";

/** Everyone who may print sees who is ahead and with how many labels, and nothing of the assets. */
export async function queueOf(scope: Scope, printer: SharedPrinterRow): Promise<QueuedJob[]> {
  const rows = await queuedJobs(scope)
    .innerJoin("printJobs", "printJobs.id", "sharedJobs.jobId")
    .select(["printJobs.id", "templateName", "userId", "userName", "createdAt", "total", "confirmed", "status"])
    .select(["state", "isLost", "command"])
    .where("sharedJobs.printerId", "=", printer.id)
    .orderBy("jobId")
    .execute();
  const { actor } = scope;
  // One that has ended stays in the table until its station has seen that.
  return rows.filter(isCounting).map(({ userId, createdAt, state, isLost, command, ...job }) => {
    const mayOpen = actor.isAdmin || actor.userId === userId || actor.userId === printer.hostId;
    return {
      ...job,
      createTime: new Date(createdAt).toISOString(),
      state: storedState.read(state),
      isLost: isLost === 1,
      isSteered: command !== null,
      mayOpen,
      mayAnswer: mayOpen || actor.departments === null,
    };
  });
}

/** What a printer's revision is made of: the jobs that would be cancelled if it were no longer shared. */
export function revisedPartOf(queue: readonly QueuedJob[]): object {
  return { jobIds: queue.map(({ id }) => id) };
}

/** Undefined for a printer that the server has not yet found at its plugin. */
export async function presentPrinter(scope: Scope, printer: SharedPrinterRow): Promise<SharedPrinter | undefined> {
  const { id, name, hostId, via, printerId, endedAt } = printer;
  const profile = storedProfile.read(printer.profile);
  if (!profile) return undefined;
  const host = hostId === null ? undefined : await asPrintingUser(scope, hostId);
  const hasHostLeft = hostId !== null && !host;
  const queue = await queueOf(scope, printer);
  return {
    id,
    name,
    profile,
    hostName: host?.actor.userName ?? null,
    via,
    own: hostId === scope.actor.userId ? { printerId } : null,
    isOnServer: hostId === null,
    isShared: endedAt === null && !hasHostLeft,
    station: stationOf(printer),
    seenAt: new Date(printer.aliveAt).toISOString(),
    queue,
    revision: revisionOf(revisedPartOf(queue)),
  };
}

/** One that is no longer shared stays while its station is still stopping a job, or its host can still have it do so. */
function isListed({ isShared, own, station, queue }: SharedPrinter): boolean {
  return isShared || (queue.length > 0 && (own !== null || station !== "away"));
}

export async function presentPrinters(scope: Scope): Promise<SharedPrinter[]> {
  const rows = await scope
    .select("sharedPrinters")
    .selectAll()
    .where(({ or, eb }) => or([eb("endedAt", "is", null), eb("id", "in", queuedJobs(scope).select("printerId"))]))
    .orderBy("id")
    .execute();
  const printers: SharedPrinter[] = [];
  for (const row of rows) {
    const printer = await presentPrinter(scope, row);
    if (printer && isListed(printer)) printers.push(printer);
  }
  return printers;
}
