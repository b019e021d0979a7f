import { type Remote, wrap } from "comlink";
import { describeError, LabelError } from "../../common/labels/errors.ts";
import type { Backend } from "../../common/labels/session.ts";
import type { LabelEngine } from "../../common/labels/types.ts";
import { remoteEngine, type WatchedWorker, watchWorker } from "../../common/labels/worker-client.ts";
import { language } from "../core/text.ts";
import { takeWorker } from "./early-worker.ts";
import type { PrintWorker } from "./print.worker.ts";

export interface PrintThread extends WatchedWorker {
  readonly remote: Remote<PrintWorker>;
  readonly engine: LabelEngine;
}

function throwTranslated(error: unknown): never {
  throw error instanceof LabelError ? new Error(describeError(error, language.get())) : error;
}

export function startThread(onEnd?: () => void): PrintThread {
  const worker = takeWorker();
  const watched = watchWorker(worker, "print.worker.js", onEnd);
  const remote = wrap<PrintWorker>(worker);
  return {
    remote,
    engine: remoteEngine(remote.backend as unknown as Backend, watched),
    guard: (call) => watched.guard(call).catch(throwTranslated),
    terminate: watched.terminate,
  };
}

let shared: PrintThread | undefined;

/** The worker that previews, checks and feeds every job, so that a tab loads the engine and its fonts once. */
export function sharedPrintThread(): PrintThread {
  shared ??= startThread(() => {
    shared = undefined;
  });
  return shared;
}
