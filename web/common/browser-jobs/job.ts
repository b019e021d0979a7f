// A job in the browser's journal, as the state that our own plugin would give.
import { DEFAULT_PROFILE, isFinished, type JobState, type JobStatus } from "../plugin/protocol.ts";
import type { BrowserJob } from "./journal.ts";

/** Labels are printed within `sendLabels`, so progress shows once for each chunk. */
const LABELS_PER_CHUNK = 8;

export function statusOf(job: BrowserJob): JobStatus {
  if (job.confirmed === job.request.total) return "done";
  if (job.doubt) return "question";
  // The label that a printer with status is working on still counts.
  if (job.cancelled) return job.sent > job.confirmed ? "printing" : "cancelled";
  if (job.paused) return "paused";
  if (job.waitingFor) return "waiting";
  return job.fault ? "fault" : "printing";
}

/** The user wants to see the first label before the others. */
export const isOnTrial = (job: BrowserJob): boolean => job.request.firstAlone === true && job.confirmed === 0;

/** The index at which sending stops until the user has answered. */
export function portionEnd(job: BrowserJob): number {
  return Math.min(job.request.total, job.confirmed + (isOnTrial(job) ? 1 : DEFAULT_PROFILE.portion));
}

/** Whether another tab has begun this portion. Two tabs that sent it together could mix its order. */
export function isSentByOther(job: BrowserJob, sender: string): boolean {
  return job.sent > job.confirmed && job.sender !== sender;
}

/** The state as the client `sender` sees it. */
export function stateOf(job: BrowserJob, sender: string, reportsStatus: boolean): JobState {
  const { request, sent, confirmed, doubt, fault, revision } = job;
  const { id, name, printerId, total } = request;
  const status = statusOf(job);
  const takesLabels = status === "printing" && !isSentByOther(job, sender);
  return {
    id,
    name,
    printerId,
    total,
    status,
    next: sent,
    room: takesLabels ? Math.min(LABELS_PER_CHUNK, portionEnd(job) - sent) : 0,
    sent,
    confirmed,
    reportsStatus,
    fault,
    question: doubt && { reason: job.cancelled ? "cancelled" : doubt, from: confirmed, to: sent },
    waitingFor: (status === "waiting" && job.waitingFor) || null,
    file: null,
    revision,
  };
}

/** The change that makes the job ask the user about its unconfirmed labels, if there are any. */
export function withDoubt(job: BrowserJob, reason: BrowserJob["doubt"]): Partial<BrowserJob> {
  if (job.doubt || job.sent === job.confirmed) return {};
  return { doubt: isOnTrial(job) ? "first" : reason };
}

/** The change that gives the job its turn, or names the one of `rivals` that it must wait for until its end. */
export function withTurn(job: BrowserJob, rivals: readonly BrowserJob[]): Partial<BrowserJob> {
  const holder = rivals.find(
    (other) => other.request.id !== job.request.id && other.hasTurn && !isFinished(stateOf(other, "", false)),
  );
  return { hasTurn: !holder, waitingFor: holder?.request.id };
}
