// The engine in a Web Worker, for pages. Importing this loads no wasm and no font.
import { proxy, wrap } from "comlink";
import { engineOn } from "./engine.ts";
import { LabelError } from "./errors.ts";
import type { Backend, Session } from "./session.ts";
import type { LabelEngine } from "./types.ts";
import { carryLabelErrors } from "./worker-errors.ts";

export interface LabelWorker extends LabelEngine {
  /** Ends the thread. Calls under way, and later ones, are refused. */
  terminate(): void;
}

/** An engine on a thread of its own, such as for a long job. `onEnd` tells that it failed or was terminated. */
export function startLabelWorker(onEnd?: () => void): LabelWorker {
  carryLabelErrors();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: "labels" });
  const remote = wrap<Backend>(worker) as unknown as Backend;
  const waiting = new Set<(error: LabelError) => void>();
  let ended: LabelError | undefined;
  const end = (error: LabelError): void => {
    if (ended) return;
    ended = error;
    worker.terminate();
    for (const reject of waiting) reject(error);
    onEnd?.();
  };
  worker.addEventListener("error", () => end(LabelError.of("loadFailed", "worker.js")));

  /** A dead worker never answers, so its calls are refused here. */
  function guarded<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>) {
    return (...args: Args): Promise<Result> =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        waiting.add(reject);
        call(...args)
          .then(resolve, (error) => {
            reject(error);
            // After a trap the wasm's memory cannot be trusted.
            if (error instanceof LabelError && error.code === "internal") end(error);
          })
          .finally(() => waiting.delete(reject));
      });
  }
  const guardedSession = ({ prepare, render, draw, close }: Session): Session => ({
    prepare: guarded(prepare),
    render: guarded(render),
    draw: guarded(draw),
    close: guarded(close),
  });
  const engine = engineOn({
    session: guarded(async (host) => guardedSession(await remote.session(proxy(host)))),
    read: guarded(remote.read),
    write: guarded(remote.write),
    defaults: guarded(remote.defaults),
    inspectFont: guarded(remote.inspectFont),
  });
  return { ...engine, terminate: () => end(LabelError.of("closed")) };
}

let shared: LabelEngine | undefined;

/** The page's shared engine. It starts on first use, and again after a failure. */
export function labelWorker(): LabelEngine {
  shared ??= startLabelWorker(() => {
    shared = undefined;
  });
  return shared;
}
