import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { AppError } from "../../common/api/errors.ts";
import { importErrors, MEGABYTE } from "../../common/import/errors.ts";
import { threadPath } from "../paths.ts";
import type { Tasks } from "./import.thread.ts";

/** More files than this wait their turn, so that uploads cannot use up the memory. */
const MAX_THREADS = 2;
const resourceLimits = {
  maxOldGenerationSizeMb: Math.min(4096, Math.floor(totalmem() / MEGABYTE / 2)),
  maxYoungGenerationSizeMb: 128,
};

let running = 0;
const waiting: (() => void)[] = [];

type Answer<T> = { result: T; refusal?: undefined } | { refusal: Pick<AppError, "code" | "kind" | "params"> };

export async function inThread<T extends keyof Tasks>(
  task: T,
  ...args: Parameters<Tasks[T]>
): Promise<Awaited<ReturnType<Tasks[T]>>> {
  if (running < MAX_THREADS) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    const worker = new Worker(threadPath("import"), { workerData: { task, args }, execArgv: [], resourceLimits });
    const answer = await new Promise<Answer<Awaited<ReturnType<Tasks[T]>>>>((resolve, reject) => {
      worker.once("message", resolve);
      worker.once("error", (error: Error & { code?: string }) =>
        reject(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? importErrors.importOutOfMemory() : error),
      );
    });
    if (answer.refusal) throw new AppError(answer.refusal.code, answer.refusal.kind, answer.refusal.params);
    return answer.result;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}
