import { type Remote, wrap } from "comlink";
import { describeError, LabelError } from "../../common/labels/errors.ts";
import { language } from "../core/text.ts";
import type { PrintWorker } from "./print.worker.ts";

export interface PrintThread {
  readonly remote: Remote<PrintWorker>;
  /** A dead worker never answers: this refuses the call instead. */
  guard<T>(call: Promise<T>): Promise<T>;
  terminate(): void;
}

export function startThread(onEnd?: () => void): PrintThread {
  const worker = new Worker(new URL("./print.worker.ts", import.meta.url), { type: "module", name: "printing" });
  const waiting = new Set<(error: Error) => void>();
  let ended: Error | undefined;
  function end(cause: LabelError): void {
    ended ??= new Error(describeError(cause, language.get()));
    worker.terminate();
    for (const reject of waiting) reject(ended);
    onEnd?.();
  }
  worker.addEventListener("error", () => end(LabelError.of("loadFailed", "print.worker.js")));
  return {
    remote: wrap<PrintWorker>(worker),
    guard: (call) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        waiting.add(reject);
        call.then(resolve, reject).finally(() => waiting.delete(reject));
      }),
    terminate: () => end(LabelError.of("closed")),
  };
}

let shared: PrintThread | undefined;

/** The worker that feeds every job. It also takes part in each preflight, so it has the fonts when a job starts. */
export function sharedPrintThread(): PrintThread {
  shared ??= startThread(() => {
    shared = undefined;
  });
  return shared;
}
