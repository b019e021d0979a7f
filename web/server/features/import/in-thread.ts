import { once } from "node:events";
import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { AppError } from "../../../common/api/errors.ts";
import { importErrors, MEGABYTE } from "../../../common/import/errors.ts";
import { threadPath } from "../../platform/paths.ts";
import type { Tasks } from "./import.thread.ts";

/** More files than this wait their turn, so that uploads cannot use up the memory. */
const MAX_THREADS = 2;
const resourceLimits = {
  maxOldGenerationSizeMb: Math.min(4096, Math.floor(totalmem() / MEGABYTE / 2)),
  maxYoungGenerationSizeMb: 128,
};

/** A dry run is soon followed by the import, so one thread lingers for this long before it gives its memory back. */
const LINGER = 20_000;

let spare: { worker: Worker; timer: NodeJS.Timeout } | undefined;
const inTurn = pLimit(MAX_THREADS);

type Answer<T> = { result: T; refusal?: undefined } | { refusal: Pick<AppError, "code" | "kind" | "params"> };

function takeThread(): Worker {
  const worker = spare?.worker ?? new Worker(threadPath("import"), { execArgv: [], resourceLimits });
  clearTimeout(spare?.timer);
  spare = undefined;
  worker.ref();
  return worker;
}

function giveBack(worker: Worker): void {
  if (spare) return void worker.terminate();
  const end = (): void => {
    spare = undefined;
    void worker.terminate();
  };
  worker.unref();
  spare = { worker, timer: setTimeout(end, LINGER).unref() };
}

async function ask<T>(request: { task: keyof Tasks; args: unknown[] }): Promise<T> {
  const worker = takeThread();
  worker.postMessage(request);
  const [answer] = (await once(worker, "message").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ERR_WORKER_OUT_OF_MEMORY" ? importErrors.importOutOfMemory() : error;
  })) as [Answer<T>];
  giveBack(worker);
  if (answer.refusal) throw new AppError(answer.refusal.code, answer.refusal.kind, answer.refusal.params);
  return answer.result;
}

export function inThread<T extends keyof Tasks>(
  task: T,
  ...args: Parameters<Tasks[T]>
): Promise<Awaited<ReturnType<Tasks[T]>>> {
  return inTurn(() => ask({ task, args }));
}
