// The jobs that this tab is feeding. They live outside React, so that they go on while the user is on other screens.

import { proxy, type Remote, transfer } from "comlink";
import { useSyncExternalStore } from "react";
import { v4 as uuid } from "uuid";
import { isFinished, type JobState } from "../../../common/plugin/protocol.ts";
import {
  type FrozenJob,
  isCounting,
  type JobSummary,
  makesFile,
  type ReadTag,
  readJob,
} from "../../../common/printing/api.ts";
import type { ColumnLoaders } from "../../../common/printing/column-loaders.ts";
import { describeFailure } from "../../../common/printing/failures.ts";
import { call, isNetworkFailure, messageOf } from "../../core/api.ts";
import { refreshAll } from "../../core/queries.ts";
import { session } from "../../core/session.ts";
import { language } from "../../core/text.ts";
import { noteFeeding } from "../begun-jobs.ts";
import { bridgeEvents, refreshPlugin, routeTo } from "../plugin/connection.ts";
import { type Command, send } from "../plugin/route.ts";
import type { Feeder, JobListener } from "../print.worker.ts";
import { columnLoaders } from "../server-loaders.ts";
import { sharedPrintThread } from "../threads.ts";
import { type Feeding, OtherTabs, type RunView } from "./other-tabs.ts";
import { Pace } from "./pace.ts";
import { catchUp, clientOf, progressAt, sendProgress } from "./record.ts";

const REDRAW_MS = 100;
const RETRY_MS = 2000;

export type { RunView };

const runs = new Map<number, Run>();
const otherTabs = new OtherTabs({
  own: (id) => (isFedHere(id) ? runs.get(id)?.feeding : undefined),
  giveWay: dropRun,
  changed(hasEnded) {
    notify();
    if (hasEnded) refreshAll();
  },
});
/** By job: this tab's runs, and those of the other tabs. */
let views: ReadonlyMap<number, RunView> = new Map();
const listeners = new Set<() => void>();
let redraw: ReturnType<typeof setTimeout> | undefined;

class Run {
  view: RunView = { feeding: true };
  readonly #pace = new Pace();
  readonly #feeder: Promise<Remote<Feeder>>;
  readonly #startedAt = Date.now();
  readonly #userId = session.get()?.LoginID;
  #stopped = false;
  /** The server's last answer. */
  #recorded: JobSummary;

  constructor(readonly job: FrozenJob) {
    this.#recorded = job;
    this.noteFeeding();
    otherTabs.tell(this.feeding);
    const thread = sharedPrintThread();
    const route = routeTo(job.via);
    const retrying: ColumnLoaders = {
      columns: (id, part) => this.#retryWhileServerAway(() => columnLoaders.columns(id, part)),
      font: (hash) => this.#retryWhileServerAway(() => columnLoaders.font(hash)),
      picture: (name) => this.#retryWhileServerAway(() => columnLoaders.picture(name)),
    };
    const listener: JobListener = {
      state: (state) => this.#follow(state),
      report: (confirmed, cancelled, tags) => this.#report(confirmed, cancelled, tags),
    };
    const sent = transfer(route, route.bridge ? [route.bridge] : []);
    const feeder = thread.remote.feeder(language.get(), job, sent, proxy(retrying), proxy(listener));
    this.#feeder = thread.guard(feeder as unknown as Promise<Remote<Feeder>>);
    void this.#feeder
      .then((each) => thread.guard(each.feed()))
      .catch((error: unknown) => this.#change({ failure: messageOf(error) }))
      .then(() => {
        this.#change({ feeding: false });
        if (!this.#stopped) refreshAll();
      });
  }

  get feeding(): Feeding {
    return { jobId: this.job.id, startedAt: this.#startedAt, view: this.view };
  }

  noteFeeding(): void {
    noteFeeding(this.job.id, this.#userId);
  }

  /** Whether the job's status at the server has changed by other hands. */
  isClosedBy({ status }: JobSummary): boolean {
    const { state } = this.view;
    const isAtEnd = state !== undefined && (isFinished(state) || state.confirmed === state.total);
    return status !== this.job.status && !isAtEnd;
  }

  async command(command: Command): Promise<void> {
    await (await this.#feeder).command(command);
  }

  stop(): void {
    this.#stopped = true;
    this.#feeder.then((feeder) => feeder.stop()).catch(() => {});
  }

  #follow(state: JobState | null): void {
    const pluginAway = state === null;
    if (pluginAway !== Boolean(this.view.pluginAway)) void refreshPlugin();
    this.#change(
      state ? { state, pluginAway: false, secondsLeft: this.#pace.secondsLeft(state) } : { pluginAway: true },
    );
  }

  async #report(confirmed: number, cancelled: boolean, tags: ReadTag[]): Promise<void> {
    const { state } = this.view;
    if (makesFile(this.job) && !(state && isFinished(state))) return;
    const progress = state && isFinished(state) ? progressAt(this.job, state) : { confirmed, cancelled };
    this.#recorded = await this.#retryWhileServerAway(() => sendProgress(this.#recorded, { ...progress, tags }));
    if (!this.#stopped) stopIfClosed(this.#recorded);
  }

  /** An hour's job must outlast a restart of the server. */
  async #retryWhileServerAway<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        const result = await work();
        if (this.view.serverAway) this.#change({ serverAway: false });
        return result;
      } catch (error) {
        if (this.#stopped || !isNetworkFailure(error)) throw error;
        this.#change({ serverAway: true });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  #change(change: Partial<RunView>): void {
    this.view = { ...this.view, ...change };
    if (!this.#stopped) otherTabs.tell(this.feeding);
    if (!redraw) redraw = setTimeout(notify, REDRAW_MS);
  }
}

function notify(): void {
  redraw = undefined;
  const own = [...runs].map(([id, run]) => [id, run.view] as const);
  views = new Map([...otherTabs.views, ...own]);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function dropRun(id: number): void {
  runs.get(id)?.stop();
  runs.delete(id);
}

/** The job stays at the plugin, where another page can take it up. */
export function stopFeeding(id: number): void {
  const run = runs.get(id);
  if (run?.view.feeding) {
    run.noteFeeding();
    otherTabs.tell({ ...run.feeding, view: { feeding: false } });
  }
  dropRun(id);
  notify();
}

/** A job that was closed from elsewhere gets no more labels. The next look at it cancels it at the plugin. */
export function stopIfClosed(job: JobSummary): void {
  if (runs.get(job.id)?.isClosedBy(job)) stopFeeding(job.id);
}

function isFedHere(id: number): boolean {
  return runs.get(id)?.view.feeding ?? false;
}

/** By any tab of this browser. */
export async function isFed(id: number): Promise<boolean> {
  return isFedHere(id) || (await otherTabs.isFeeding(id)) || isFedHere(id);
}

export function hasFailed(id: number): boolean {
  return runs.get(id)?.view.failure !== undefined;
}

/** Starts the job at this computer's plugin, or joins it there. A shared printer's job is left to its station. */
export async function feed(id: number): Promise<void> {
  const job = await call(readJob, { id });
  if (job.via === "shared") return;
  // One that was closed is joined only to hear its count.
  if (job.status !== "unfinished") await catchUp(job);
  if (!isCounting(job) || isFedHere(id) || otherTabs.views.has(id)) return;
  dropRun(id);
  runs.set(id, new Run(job));
  notify();
}

/** Only the tab in which the user has chosen a device can reach it, so that tab goes on with the job. */
export function takeOver(job: FrozenJob): void {
  if (isFedHere(job.id)) return;
  otherTabs.views.delete(job.id);
  dropRun(job.id);
  runs.set(job.id, new Run(job));
  notify();
}

/** Any tab can give a command, since it goes to the plugin. */
export async function command(job: JobSummary, what: Command): Promise<void> {
  const run = runs.get(job.id);
  if (run) return run.command(what);
  await send(clientOf(job), job.key, what).catch((cause: unknown) => {
    throw new Error(describeFailure(cause, language.get()), { cause });
  });
}

/** By job: those that a tab of this browser feeds, or that this one has fed. */
export function useRuns(): ReadonlyMap<number, RunView> {
  return useSyncExternalStore(subscribe, () => views);
}

/** A job's id at the plugin. */
export function newJobKey(): string {
  return uuid();
}

bridgeEvents.addEventListener("open", () => {
  for (const [id, run] of runs) {
    if (!run.view.feeding || run.job.via !== "plugin") continue;
    run.stop();
    runs.set(id, new Run({ ...run.job, confirmed: run.view.state?.confirmed ?? run.job.confirmed }));
  }
  notify();
});

session.subscribe(() => {
  if (!session.get()) for (const id of runs.keys()) stopFeeding(id);
});

addEventListener("pagehide", () => {
  for (const id of runs.keys()) stopFeeding(id);
});

addEventListener("beforeunload", (event) => {
  if ([...runs.values()].some(({ view }) => view.feeding)) event.preventDefault();
});
