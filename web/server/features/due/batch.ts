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

const offsets = new Uint16Array(BLOCK);
const days = new Uint32Array(BLOCK);

/** Makes one batch. All share their lists, so nothing may be awaited between `new` and `finish`. */
export class BatchMaker {
  #length = 0;
  #overdueCount = 0;

  constructor(private readonly range: DayRange) {}

  /** A day outside the range is left out. */
  offer(offset: number, day: number, isOverdue: boolean): void {
    if (day < this.range.first || day > this.range.last) return;
    offsets[this.#length] = offset;
    days[this.#length++] = day;
    if (isOverdue) this.#overdueCount++;
  }

  finish({ kind, planId }: Source, block: number): Batch {
    return {
      kind,
      planId,
      block,
      offsets: offsets.slice(0, this.#length),
      days: days.slice(0, this.#length),
      overdueCount: this.#overdueCount,
    };
  }
}
