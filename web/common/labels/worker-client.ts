// The engine in a Web Worker, for pages. Importing this loads no wasm and no font.
import { proxy, wrap } from "comlink";
import { engineOn } from "./engine.ts";
import { LabelError } from "./errors.ts";
import type { Backend, Session } from "./session.ts";
import type { LabelEngine } from "./types.ts";
import { carryLabelErrors } from "./worker-errors.ts";

export interface WatchedWorker {
  /** A dead worker never answers: this refuses the call instead. */
  guard<T>(call: Promise<T>): Promise<T>;
  /** Ends the thread. Calls under way, and later ones, are refused. */
  terminate(): void;
}

export type LabelWorker = LabelEngine & Pick<WatchedWorker, "terminate">;

/** For any worker that holds an engine. `onEnd` tells that it failed or was terminated. */
export function watchWorker(worker: Worker, fileName: string, onEnd?: () => void): WatchedWorker {
  carryLabelErrors();
  const waiting = new Set<(error: LabelError) => void>();
  let ended: LabelError | undefined;
  const end = (error: LabelError): void => {
    if (ended) return;
    ended = error;
    worker.terminate();
    for (const reject of waiting) reject(error);
    onEnd?.();
  };
  worker.addEventListener("error", () => end(LabelError.of("loadFailed", fileName)));
  return {
    guard: (call) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        waiting.add(reject);
        call
          .then(resolve, (error) => {
            reject(error);
            // After a trap the wasm's memory cannot be trusted.
            if (error instanceof LabelError && error.code === "internal") end(error);
          })
          .finally(() => waiting.delete(reject));
      }),
    terminate: () => end(LabelError.of("closed")),
  };
}

/** The engine of a worker that exposes `workerBackend`. */
export function remoteEngine(remote: Backend, { guard }: WatchedWorker): LabelEngine {
  function guarded<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>) {
    return (...args: Args): Promise<Result> => guard(call(...args));
  }
  const guardedSession = ({ prepare, render, draw, close }: Session): Session => ({
    prepare: guarded(prepare),
    render: guarded(render),
    draw: guarded(draw),
    close: guarded(close),
  });
  return engineOn({
    session: guarded(async (host) => guardedSession(await remote.session(proxy(host)))),
    read: guarded(remote.read),
    write: guarded(remote.write),
    defaults: guarded(remote.defaults),
    inspectFont: guarded(remote.inspectFont),
  });
}

/** An engine on a thread of its own, such as for a long job. `onEnd` tells that it failed or was terminated. */
export function startLabelWorker(onEnd?: () => void): LabelWorker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: "labels" });
  const watched = watchWorker(worker, "worker.js", onEnd);
  return { ...remoteEngine(wrap(worker) as unknown as Backend, watched), terminate: watched.terminate };
}

let shared: LabelEngine | undefined;

/** The page's shared engine. It starts on first use, and again after a failure. */
export function labelWorker(): LabelEngine {
  shared ??= startLabelWorker(() => {
    shared = undefined;
  });
  return shared;
}
