// Things that are due, by the thousand. Their days are the search index's day numbers.
import { BLOCK } from "../../../common/assets/search/bits.ts";
import type { DueKind } from "../../../common/due/model.ts";

/** Day numbers. Both ends count. */
export interface DayRange {
  readonly first: number;
  readonly last: number;
}

export interface Source {
  readonly kind: DueKind;
  /** 0 for what comes from no plan. */
  readonly planId: number;
}

/** Those of one source in one block of ids. The two lists run in step, in the order of the offsets. */
export interface Batch extends Source {
  readonly block: number;
  readonly offsets: Uint16Array;
  readonly days: Uint32Array;
  readonly overdueCount: number;
}

const POOL_SIZE = 8 * BLOCK;

/** Batches lie one after another in shared lists. Thousands of lists of their own would keep the collector busy. */
class Pool {
  readonly offsets = new Uint16Array(POOL_SIZE);
  readonly days = new Uint32Array(POOL_SIZE);
  used = 0;
}

let pool = new Pool();

/** Makes one batch at the pool's end, so nothing may be awaited between `new` and `finish`. */
export class BatchMaker {
  readonly #pool: Pool;
  readonly #start: number;
  #overdueCount = 0;

  constructor(private readonly range: DayRange) {
    if (pool.used + BLOCK > POOL_SIZE) pool = new Pool();
    this.#pool = pool;
    this.#start = pool.used;
  }

  /** A day outside the range is left out. */
  offer(offset: number, day: number, isOverdue: boolean): void {
    if (day < this.range.first || day > this.range.last) return;
    const at = this.#pool.used++;
    this.#pool.offsets[at] = offset;
    this.#pool.days[at] = day;
    if (isOverdue) this.#overdueCount++;
  }

  finish({ kind, planId }: Source, block: number): Batch {
    const { offsets, days, used } = this.#pool;
    return {
      kind,
      planId,
      block,
      offsets: offsets.subarray(this.#start, used),
      days: days.subarray(this.#start, used),
      overdueCount: this.#overdueCount,
    };
  }
}
