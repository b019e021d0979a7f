// Long work on an import goes in short transactions, each of which first proves that the work is still this
// runner's. So another server can take over from a dead one, and be wrong about its death without harm.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import type { ImportRow } from "./tables.ts";

/** A runner on another machine that has been silent for this long is taken for dead. */
export const LEASE = 45_000;

const liveRunners = new Set<string>();

/** Thrown by a step of a job that someone else has taken over. */
export class TakenOver extends Error {}

function isProcessAlive(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export function isAbandoned({ runner, aliveAt }: Pick<ImportRow, "runner" | "aliveAt">): boolean {
  if (runner === null || liveRunners.has(runner)) return false;
  const [host, pid] = runner.split(" ");
  const isGone = host === hostname() && (Number(pid) === process.pid || !isProcessAlive(Number(pid)));
  return isGone || Date.now() - aliveAt > LEASE;
}

export class Job {
  readonly #runner = `${hostname()} ${process.pid} ${randomUUID()}`;
  id = 0;

  constructor(
    readonly scope: RootScope,
    readonly stopping?: AbortSignal,
  ) {}

  /** The columns that make the import this job's. Follow it with `release`, whatever happens. */
  claim(tx: WriteScope, id: number): Pick<ImportRow, "runner" | "runnerUserId" | "aliveAt"> {
    this.id = id;
    liveRunners.add(this.#runner);
    return { runner: this.#runner, runnerUserId: tx.actor.userId, aliveAt: tx.now };
  }

  release(): void {
    liveRunners.delete(this.#runner);
  }

  step<T>(work: (tx: WriteScope, record: ImportRow) => Promise<T>): Promise<T> {
    return this.scope.write(async (tx) => {
      const record = await tx
        .update("imports")
        .set({ aliveAt: tx.now })
        .where("id", "=", this.id)
        .where("runner", "=", this.#runner)
        .returningAll()
        .executeTakeFirst();
      if (!record) throw new TakenOver();
      return work(tx, record);
    });
  }
}
