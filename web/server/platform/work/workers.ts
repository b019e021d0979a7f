// Work on a user's file: away from the thread that answers requests, in turns, and within limits of time and memory.
// A worker is a process. A thread would not do: one large allocation at its heap's limit aborts the whole server, and
// it cannot be stopped inside native code.

import { type ChildProcess, fork } from "node:child_process";
import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { AppError } from "../../../common/api/errors.ts";
import { LIMITS, MEGABYTE } from "../../../common/limits.ts";
import { workerPath } from "../paths.ts";
import { workErrors } from "./errors.ts";
import { receiveMessages, sendMessage } from "./messages.ts";
import type { TaskAnswer, TaskRequest, Tasks } from "./tasks.ts";
import { type Caller, inTurn, type Turns } from "./turns.ts";

export interface WorkLimits {
  /** From the start of its turn. */
  readonly seconds: number;
  /** All that the worker's process holds. */
  readonly megabytes: number;
}

/** For any file but a spreadsheet. */
export const FILE_WORK: WorkLimits = { seconds: LIMITS.fileSeconds, megabytes: LIMITS.fileMemoryBytes / MEGABYTE };

/** One task is often followed by another, so a worker is kept for this long unless it has grown large. */
const SPARE_TIME = 20_000;
const SPARE_MEMORY = 130 * MEGABYTE;
/** A server that holds this much ends the idle workers of every kind when one begins a task. */
const TIGHT_MEMORY = 350 * MEGABYTE;
/** Most of a heap of this size is garbage that large requests have left. */
const LARGE_HEAP = 100 * MEGABYTE;
/** So that garbage is collected before the process reaches its limit. */
const HEAP_SHARE = 0.85;
const FRUGAL_HEAP = ["--expose-gc", "--max-semi-space-size=8", "--heap-growing-percent=30"];
const OPERATOR_MEGABYTES = Math.floor(totalmem() / MEGABYTE / 2);

function end(worker: ChildProcess | undefined): void {
  worker?.kill("SIGKILL");
}

function exchange(worker: ChildProcess, request: TaskRequest, signal: AbortSignal): Promise<TaskAnswer> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.on("message", receiveMessages(resolve));
    sendMessage((piece, sent) => worker.send(piece, sent), request).catch(reject);
  });
}

/** Runs the tasks that `NAME.worker.ts` gives to `serveTasks`. */
export class Workers<T extends Tasks> {
  static readonly #all = new Set<Workers<Tasks>>();
  #spare?: { worker: ChildProcess; timer: NodeJS.Timeout };

  constructor(
    private readonly name: string,
    private readonly limits: WorkLimits,
    /** For work that waits for another server. It must neither hold up the work on files nor wait for it. */
    private readonly ownTurns?: Turns,
  ) {
    Workers.#all.add(this as Workers<Tasks>);
  }

  async run<K extends keyof T & string>(
    caller: Caller,
    task: K,
    ...args: Parameters<T[K]>
  ): Promise<Awaited<ReturnType<T[K]>>> {
    const ask = (): Promise<TaskAnswer> => this.#ask(caller, { task, args });
    const { result, refusal, failure } = await (this.ownTurns?.take(caller, ask) ?? inTurn(caller, ask));
    if (failure) throw new Error(`The task ${this.name}.${task} failed: ${failure}`);
    if (refusal) throw new AppError(refusal.code, refusal.kind, refusal.params, refusal.details);
    return result as Awaited<ReturnType<T[K]>>;
  }

  /** For when a task is about to come: its worker starts meanwhile. */
  prepare(): void {
    if (!this.#spare) this.#keepSpare(this.#start(this.limits.megabytes));
  }

  async #ask({ signal, isOperator }: Caller, request: TaskRequest): Promise<TaskAnswer> {
    signal?.throwIfAborted();
    const { seconds } = this.limits;
    const megabytes = Math.max(this.limits.megabytes, isOperator ? OPERATOR_MEGABYTES : 0);
    const worker = this.#takeSpare() ?? this.#start(megabytes);
    if (process.memoryUsage.rss() > TIGHT_MEMORY) Workers.#makeRoom();
    const stop = new AbortController();
    const leave = (): void => stop.abort(signal?.reason);
    const timer = isOperator
      ? undefined
      : setTimeout(() => stop.abort(workErrors.workTooLong({ seconds })), seconds * 1000);
    // A worker exits with a code only for a fault of ours. It is its watchdog, V8 or the system that kills it.
    const died = (code: number | null): void => {
      const wasKilled = code === null || process.platform === "win32";
      stop.abort(wasKilled ? workErrors.workTooLarge({ megabytes }) : new Error(`The worker ${this.name} exited.`));
    };
    signal?.addEventListener("abort", leave);
    const failed = (error: Error): void => stop.abort(error);
    worker.once("exit", died).once("error", failed);
    try {
      const answer = await exchange(worker, request, stop.signal);
      if (this.#spare || answer.failure || answer.memory > SPARE_MEMORY) end(worker);
      else this.#keepSpare(worker);
      return answer;
    } catch (error) {
      end(worker);
      stop.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", leave);
      worker.off("exit", died).off("error", failed).removeAllListeners("message");
    }
  }

  static #makeRoom(): void {
    for (const kind of Workers.#all) end(kind.#takeSpare());
    // V8 answers such a buffer with a collection in small steps, where `gc()` would stop this thread for all of it.
    // Untouched, the buffer takes no memory.
    if (getHeapStatistics().used_heap_size > LARGE_HEAP) Buffer.allocUnsafeSlow(LARGE_HEAP);
  }

  #start(megabytes: number): ChildProcess {
    const worker = fork(workerPath(this.name), [String(process.pid), String(megabytes)], {
      execArgv: [`--max-old-space-size=${Math.floor(megabytes * HEAP_SHARE)}`, ...FRUGAL_HEAP],
      // Without it, glibc keeps the memory of large buffers that have been freed.
      env: { MALLOC_MMAP_THRESHOLD_: String(MEGABYTE), ...process.env },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    // An error with no listener would end the server.
    return worker.on("error", () => {});
  }

  #takeSpare(): ChildProcess | undefined {
    const spare = this.#spare;
    this.#spare = undefined;
    clearTimeout(spare?.timer);
    if (!spare?.worker.connected) return undefined;
    spare.worker.ref();
    spare.worker.channel?.ref();
    return spare.worker;
  }

  #keepSpare(worker: ChildProcess): void {
    worker.unref();
    worker.channel?.unref();
    const timer = setTimeout(() => end(this.#takeSpare()), SPARE_TIME).unref();
    this.#spare = { worker, timer };
  }
}
