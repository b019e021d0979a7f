// A job in the browser's journal, as the state that our own plugin would give for a printer without status.
import { DEFAULT_PROFILE, isFinished, type JobState, type JobStatus } from "../plugin/protocol.ts";
import type { VendorJob } from "./journal.ts";

/** Labels are printed within `sendLabels`, so progress shows once for each chunk. */
const LABELS_PER_CHUNK = 8;

export function statusOf(job: VendorJob): JobStatus {
  if (job.confirmed === job.request.total) return "done";
  if (job.doubt) return "question";
  if (job.cancelled) return "cancelled";
  if (job.paused) return "paused";
  if (job.waitingFor) return "waiting";
  return job.fault ? "fault" : "printing";
}

const isOnTrial = (job: VendorJob): boolean => job.request.firstAlone === true && job.confirmed === 0;

/** The index at which sending stops until the user has answered. */
export function portionEnd(job: VendorJob): number {
  return Math.min(job.request.total, job.confirmed + (isOnTrial(job) ? 1 : DEFAULT_PROFILE.portion));
}

/** Whether another tab has begun this portion. Two tabs that sent it together could mix its order. */
export function isSentByOther(job: VendorJob, sender: string): boolean {
  return job.sent > job.confirmed && job.sender !== sender;
}

/** The state as the client `sender` sees it. */
export function stateOf(job: VendorJob, sender: string): JobState {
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
    reportsStatus: false,
    fault,
    question: doubt && { reason: job.cancelled ? "cancelled" : doubt, from: confirmed, to: sent },
    waitingFor: (status === "waiting" && job.waitingFor) || null,
    file: null,
    revision,
  };
}

/** The change that makes the job ask the user about its unconfirmed labels, if there are any. */
export function withDoubt(job: VendorJob, reason: VendorJob["doubt"]): Partial<VendorJob> {
  if (job.doubt || job.sent === job.confirmed) return {};
  return { doubt: isOnTrial(job) ? "first" : reason };
}

/**
 * The change that gives the job its turn, or names the job that it must wait for. The vendor's plugin has one open
 * printer for all its callers, so a job keeps the turn to its end against the jobs of every printer.
 */
export function withTurn(job: VendorJob, all: readonly VendorJob[]): Partial<VendorJob> {
  const holder = all.find(
    (other) => other.request.id !== job.request.id && other.hasTurn && !isFinished(stateOf(other, "")),
  );
  return { hasTurn: !holder, waitingFor: holder?.request.id };
}
