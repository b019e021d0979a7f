// Long work on an import goes in short transactions, each of which first proves that the work is still this
// runner's. So another server can take over from a dead one, and be wrong about its death without harm.
import { setTimeout as delay } from "node:timers/promises";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { Runner, TakenOver } from "../../platform/work/lease.ts";
import type { ImportRow } from "./tables.ts";

/** Another process that waits for SQLite's lock looks for it only every 100 ms, so it would miss a shorter gap. */
const TURN_FOR_OTHERS = 110;

export class Job {
  readonly #runner = new Runner();
  id = 0;
  /** Milliseconds spent in transactions since the last pause. */
  #held = 0;

  constructor(
    readonly scope: RootScope,
    readonly stopping?: AbortSignal,
    readonly sharesDatabase = false,
  ) {}

  /** The columns that make the import this job's. Follow it with `release`, whatever happens. */
  claim(tx: WriteScope, id: number): Pick<ImportRow, "runner" | "runnerUserId" | "aliveAt"> {
    this.id = id;
    return { ...this.#runner.claim(tx.now), runnerUserId: tx.actor.userId };
  }

  release(): void {
    this.#runner.release();
  }

  async step<T>(work: (tx: WriteScope, record: ImportRow) => Promise<T>): Promise<T> {
    if (this.sharesDatabase && this.scope.dialect === "sqlite" && this.#held > TURN_FOR_OTHERS) {
      await delay(TURN_FOR_OTHERS);
      this.#held = 0;
    }
    const start = performance.now();
    const result = await this.#inTransaction(work);
    this.#held += performance.now() - start;
    return result;
  }

  #inTransaction<T>(work: (tx: WriteScope, record: ImportRow) => Promise<T>): Promise<T> {
    return this.scope.write(async (tx) => {
      const record = await tx
        .update("imports")
        .set({ aliveAt: tx.now })
        .where("id", "=", this.id)
        .where("runner", "=", this.#runner.name)
        .returningAll()
        .executeTakeFirst();
      if (!record) throw new TakenOver();
      return work(tx, record);
    });
  }
}
