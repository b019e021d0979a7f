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

const MOST_SPARE_POOLS = 4;

/** New pools for each request would bring on a full collection every few requests. */
const spare: Pool[] = [];

/** The pools of one search. */
export class Pools {
  readonly #taken: Pool[] = [];

  /** Nothing may be awaited between this and the maker's `finish`. */
  newBatch(range: DayRange): BatchMaker {
    let pool = this.#taken.at(-1);
    if (!pool || pool.used + BLOCK > POOL_SIZE) {
      pool = spare.pop() ?? new Pool();
      pool.used = 0;
      this.#taken.push(pool);
    }
    return new BatchMaker(pool, range);
  }

  /** Their batches must not be read after this. */
  giveBack(): void {
    spare.push(...this.#taken.splice(0, MOST_SPARE_POOLS - spare.length));
  }
}

/** Makes one batch at the pool's end. */
export class BatchMaker {
  readonly #pool: Pool;
  readonly #start: number;
  #overdueCount = 0;

  constructor(
    pool: Pool,
    private readonly range: DayRange,
  ) {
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
