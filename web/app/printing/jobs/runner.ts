// The jobs that this tab is feeding. They live outside React, so that they go on while the user is on other screens.

import { proxy, type Remote, transfer } from "comlink";
import { useSyncExternalStore } from "react";
import { v4 as uuid } from "uuid";
import type { JobState } from "../../../common/plugin/protocol.ts";
import { type FrozenJob, readJob, reportProgress } from "../../../common/printing/api.ts";
import type { Loaders } from "../../../common/printing/labels.ts";
import { CallError, call, messageOf, Outcome } from "../../core/api.ts";
import { refreshAll } from "../../core/queries.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { session } from "../../core/session.ts";
import { language } from "../../core/text.ts";
import { addPrintMarks } from "../marks.ts";
import { bridgeEvents, refreshPlugin, routeTo } from "../plugin/connection.ts";
import type { Command } from "../plugin/route.ts";
import type { Feeder, JobListener } from "../print.worker.ts";
import { serverLoaders } from "../server-loaders.ts";
import { sharedPrintThread } from "../threads.ts";
import { Pace } from "./pace.ts";

const REDRAW_MS = 100;
const RETRY_MS = 2000;

export interface RunView {
  /** The job's latest state at the plugin. */
  readonly state?: JobState;
  readonly secondsLeft?: number;
  readonly pluginAway?: boolean;
  readonly serverAway?: boolean;
  /** Why the feeding stopped. The job waits at the plugin. */
  readonly failure?: string;
  readonly feeding: boolean;
}

const runs = new Map<number, Run>();
const listeners = new Set<() => void>();
let redraw: ReturnType<typeof setTimeout> | undefined;

class Run {
  view: RunView = { feeding: true };
  readonly #pace = new Pace();
  readonly #feeder: Promise<Remote<Feeder>>;
  #stopped = false;
  #marked: number;

  constructor(readonly job: FrozenJob) {
    this.#marked = job.confirmed;
    const thread = sharedPrintThread();
    const route = routeTo(job.via);
    const retrying: Loaders = {
      part: (id, part) => this.#retryWhileServerAway(() => serverLoaders.part(id, part)),
      font: (hash) => this.#retryWhileServerAway(() => serverLoaders.font(hash)),
      picture: (name) => this.#retryWhileServerAway(() => serverLoaders.picture(name)),
    };
    const listener: JobListener = {
      state: (state) => this.#follow(state),
      report: (confirmed, cancelled) => this.#report(confirmed, cancelled),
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

  async #report(confirmed: number, cancelled: boolean): Promise<void> {
    const input = { id: this.job.id, confirmed, cancelled, since: this.#marked };
    const key = newRequestKey();
    const { printedAssetIds } = await this.#retryWhileServerAway(() => call(reportProgress, input, { key }));
    await addPrintMarks(printedAssetIds);
    this.#marked = confirmed;
  }

  /** An hour's job must outlast a restart of the server. */
  async #retryWhileServerAway<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        const result = await work();
        if (this.view.serverAway) this.#change({ serverAway: false });
        return result;
      } catch (error) {
        if (this.#stopped || !(error instanceof CallError) || error.outcome !== Outcome.network) throw error;
        this.#change({ serverAway: true });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  #change(change: Partial<RunView>): void {
    this.view = { ...this.view, ...change };
    if (!redraw) redraw = setTimeout(notify, REDRAW_MS);
  }
}

function notify(): void {
  redraw = undefined;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function stopFeeding(id: number): void {
  runs.get(id)?.stop();
  runs.delete(id);
  notify();
}

/** Starts the job at this computer's plugin, or joins it there. */
export async function feed(id: number): Promise<void> {
  const job = await call(readJob, { id });
  runs.get(id)?.stop();
  runs.set(id, new Run(job));
  notify();
}

export async function command(id: number, what: Command): Promise<void> {
  await runs.get(id)?.command(what);
}

/** Undefined unless this tab feeds the job, or has fed it. */
export function useRun(id: number): RunView | undefined {
  return useSyncExternalStore(subscribe, () => runs.get(id)?.view);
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

addEventListener("beforeunload", (event) => {
  if ([...runs.values()].some(({ view }) => view.feeding)) event.preventDefault();
});
