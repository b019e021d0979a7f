// Picks one page out of many ranked things without sorting them all.

/** So many things, after so many. */
export interface Window {
  readonly offset: number;
  readonly size: number;
}

/** The same things, counted from the other end of `count`. */
export function mirrored({ offset, size }: Window, count: number): Window {
  return { offset: count - offset - size, size };
}

/** The window as it is counted from the nearer end of `count` things. */
export function fromNearerEnd(window: Window, count: number): { near: Window; isBackwards: boolean } {
  const fromEnd = mirrored(window, count);
  const isBackwards = fromEnd.offset < window.offset;
  return { near: isBackwards ? fromEnd : window, isBackwards };
}

/** Hoare's selection. It answers with the value that sorting would put at `target`, and leaves no lesser one after it. */
function select(values: Float64Array, target: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    // A random pivot, so that no order of values is slow.
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))] as number;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] as number) < pivot) left++;
      while ((values[right] as number) > pivot) right--;
      if (left > right) break;
      const value = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = value;
    }
    if (target <= right) high = right;
    else if (target >= left) low = left;
    else break;
  }
  return values[target] as number;
}

/** The indexes of the ranks that a stable sort would put in the window, in that order. */
function indexesInWindow(ranks: Float64Array, { offset, size }: Window): number[] {
  const scratch = ranks.slice();
  // The second selection works on the shorter side of the first.
  const isNearStart = offset < ranks.length / 2;
  const last = offset + size - 1;
  const outer = select(scratch, isNearStart ? last : offset);
  const inner = isNearStart
    ? select(scratch.subarray(0, last + 1), offset)
    : select(scratch.subarray(offset), size - 1);
  const least = Math.min(outer, inner);
  const greatest = Math.max(outer, inner);

  let tiesToSkip = offset;
  for (let at = 0; at < ranks.length; at++) if ((ranks[at] as number) < least) tiesToSkip--;
  let tiesAtEnd = 0;
  const indexes: number[] = [];
  for (let at = 0; at < ranks.length; at++) {
    const rank = ranks[at] as number;
    if (rank < least || rank > greatest) continue;
    if (rank === least && tiesToSkip-- > 0) continue;
    if (rank === greatest && tiesAtEnd++ >= size) continue;
    indexes.push(at);
  }
  return indexes.sort((a, b) => (ranks[a] as number) - (ranks[b] as number)).slice(0, size);
}

/** So many things may come between two clear-outs of a shortlist, at the least. */
const LEAST_SPARE_ROOM = 1024;

/** Takes things one by one, and holds on to those alone that may still reach the window. Of equals, the earlier wins. */
export class Shortlist {
  readonly #reach: number;
  readonly #ids: Float64Array;
  readonly #ranks: Float64Array;
  #length = 0;
  /** Enough things have this rank or a lesser one. */
  #limit = Number.POSITIVE_INFINITY;

  /** `count` things will be offered. */
  constructor(
    private readonly window: Window,
    count: number,
  ) {
    this.#reach = window.offset + window.size;
    const room = Math.min(this.#reach + Math.max(this.#reach, LEAST_SPARE_ROOM), count);
    this.#ids = new Float64Array(room);
    this.#ranks = new Float64Array(room);
  }

  /** Things whose ids are so far from `firstId`. The two lists run in step. */
  offer(firstId: number, offsets: Uint16Array, ranks: Float64Array): void {
    for (let at = 0; at < ranks.length; at++) {
      const rank = ranks[at] as number;
      if (rank >= this.#limit) continue;
      if (this.#length === this.#ranks.length) this.#clearOut();
      this.#ids[this.#length] = firstId + (offsets[at] as number);
      this.#ranks[this.#length++] = rank;
    }
  }

  /** The ids in the window, in order. */
  ids(): number[] {
    const indexes = indexesInWindow(this.#ranks.subarray(0, this.#length), this.window);
    return indexes.map((index) => this.#ids[index] as number);
  }

  #clearOut(): void {
    const ranks = this.#ranks;
    const limit = select(ranks.slice(), this.#reach - 1);
    let tiesToKeep = this.#reach;
    for (let at = 0; at < ranks.length; at++) if ((ranks[at] as number) < limit) tiesToKeep--;
    this.#limit = limit;
    this.#length = 0;
    for (let at = 0; at < ranks.length; at++) {
      const rank = ranks[at] as number;
      if (rank > limit || (rank === limit && tiesToKeep-- <= 0)) continue;
      this.#ids[this.#length] = this.#ids[at] as number;
      ranks[this.#length++] = rank;
    }
  }
}
