// The plugin's journal is the truth about paper. These bring the server's record in line with it.
import type { PrintClient } from "../../../common/plugin/client.ts";
import { detectPlugin } from "../../../common/plugin/detect.ts";
import { isFinished, type JobState, PluginError } from "../../../common/plugin/protocol.ts";
import {
  isCounting,
  type JobSummary,
  listJobs,
  makesFile,
  type ReadTag,
  reportProgress,
} from "../../../common/printing/api.ts";
import { readTags } from "../../../common/printing/read-tags.ts";
import { call } from "../../core/api.ts";
import { refreshAll } from "../../core/queries.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { addPrintMarks } from "../marks.ts";
import { directClient, pluginClient } from "../plugin/connection.ts";
import { vendorClient } from "../plugin/vendor.ts";

const MOST_OPEN_JOBS = 200;

export interface Progress {
  readonly confirmed: number;
  readonly cancelled?: boolean;
  readonly saved?: boolean;
  readonly tags?: ReadTag[];
}

/** What to report of a job in this state. The pages of a PDF are not on paper, so they count for nothing. */
export function progressAt(job: JobSummary, { confirmed, status }: JobState): Progress {
  const cancelled = status === "cancelled";
  return makesFile(job) ? { confirmed: job.confirmed, cancelled, saved: status === "done" } : { confirmed, cancelled };
}

/** `job` is the last answer that this page had. */
export async function sendProgress(job: JobSummary, progress: Progress): Promise<JobSummary> {
  const input = { id: job.id, since: job.confirmed, ...progress };
  const answer = await call(reportProgress, input, { key: newRequestKey() });
  await addPrintMarks(answer.printedAssetIds);
  return answer.job;
}

/** `sendProgress`, after which every screen reads again. */
export function record(job: JobSummary, progress: Progress): Promise<JobSummary> {
  return sendProgress(job, progress).finally(refreshAll);
}

export function clientOf({ via }: { via: string }): PrintClient {
  if (via === "browser") return directClient();
  return via === "vendor" ? vendorClient() : pluginClient();
}

/** What this computer knows of a job: nothing, since its plugin does not answer or has no such job; or its state. */
export type AtPlugin = "pluginAway" | "notHere" | JobState;

async function lookUp(job: JobSummary): Promise<AtPlugin> {
  if (job.via === "download" || job.via === "shared") return "notHere";
  const client = clientOf(job);
  // Any other journal is in this browser, so it can always be read.
  if (job.via === "plugin" && (await detectPlugin(client)).state !== "ready") return "pluginAway";
  try {
    return await client.job(job.key);
  } catch (error) {
    if (!(error instanceof PluginError)) throw error;
    return error.code === "unknown-job" ? "notHere" : "pluginAway";
  }
}

export interface CaughtUp {
  readonly job: JobSummary;
  readonly atPlugin: AtPlugin;
}

/** Tells the server what this computer's plugin knows of the job, and stops it there if it was closed meanwhile. */
export async function catchUp(job: JobSummary): Promise<CaughtUp> {
  let state = await lookUp(job);
  if (typeof state === "string") return { job, atPlugin: state };
  // The server knows of more labels if the user has taken the job up on another computer.
  const isOvertaken = job.confirmed > state.confirmed;
  const mustStop = isOvertaken || job.status !== "unfinished";
  if (mustStop && !isFinished(state) && state.confirmed < state.total && state.question?.reason !== "cancelled") {
    state = await clientOf(job).cancel(job.key);
  }
  if (isOvertaken && isCounting(job)) return { job, atPlugin: "notHere" };
  const progress = progressAt(job, state);
  const isNews = progress.confirmed > job.confirmed || (isCounting(job) && isFinished(state));
  if (!isNews) return { job, atPlugin: state };
  const tags = await readTags(clientOf(job), job.key, job.confirmed, progress.confirmed);
  return { job: await record(job, { ...progress, tags }), atPlugin: state };
}

async function catchUpOpenJobs(): Promise<boolean> {
  const { jobs } = await call(listJobs, { open: true, withColleagues: true, length: MOST_OPEN_JOBS });
  const changes = jobs.filter(isCounting).map(async (job) => (await catchUp(job)).job !== job);
  // The assets of a job that could not be brought up to date stay unknown, so nothing wrong is offered.
  const results = await Promise.allSettled(changes);
  return results.some((result) => result.status === "fulfilled" && result.value);
}

let catchingUp: Promise<boolean> | undefined;

/** For the screens that look for a plugin anyway: every open job, whoever began it. Answers whether any has changed. */
export function catchUpAll(): Promise<boolean> {
  catchingUp ??= catchUpOpenJobs().finally(() => {
    catchingUp = undefined;
  });
  return catchingUp;
}
