// Finding the rows that a total or a subtotal adds up.
import { countBelow } from "../collections.ts";

export interface Span {
  /** Places among the entries; `to` is after the last. */
  from: number;
  to: number;
  sum: number;
}

export class RunningSums {
  readonly #sums: Float64Array;
  /** The places where a group may start or end, in order. */
  readonly #breaks: number[];
  readonly #breakAtSum = new Map<number, number>();

  /**
   * `numbers` and `amounts` are the entries' row numbers and whole fen. `breakRows` are the numbers, in order, of the
   * headings and totals among them.
   */
  constructor(
    private readonly numbers: readonly number[],
    amounts: ArrayLike<number>,
    breakRows: readonly number[],
  ) {
    this.#sums = new Float64Array(numbers.length + 1);
    for (let at = 0; at < numbers.length; at++) this.#sums[at + 1] = this.#sumBefore(at) + (amounts[at] ?? 0);
    this.#breaks = [0, ...breakRows.map((row) => this.#placeOf(row)), numbers.length];
    for (const place of this.#breaks) this.#breakAtSum.set(this.#sumBefore(place), place);
  }

  /** The whole groups just above or just below a row that add up to an amount. */
  matching(row: number, fen: number): Span | undefined {
    const place = this.#placeOf(row);
    const from = this.#breakAtSum.get(this.#sumBefore(place) - fen);
    if (from !== undefined && from < place) return this.#span(from, place);
    const to = this.#breakAtSum.get(this.#sumBefore(place) + fen);
    return to !== undefined && to > place ? this.#span(place, to) : undefined;
  }

  /** The group just above a row; for one that has none, or that is a heading, the group just below. */
  nearest(row: number, isHeading: boolean): Span {
    const place = this.#placeOf(row);
    const above = this.#breaks[countBelow(this.#breaks, place) - 1];
    if (above !== undefined && !isHeading) return this.#span(above, place);
    return this.#span(place, this.#breaks[countBelow(this.#breaks, place + 1)] ?? place);
  }

  /** Whether a row stands before all the entries or after them. */
  isAtEdge(row: number): boolean {
    const place = this.#placeOf(row);
    return place === 0 || place === this.numbers.length;
  }

  all(): Span {
    return this.#span(0, this.numbers.length);
  }

  /** The sum of the same entries as another's span. */
  over({ from, to }: Span): Span {
    return this.#span(from, to);
  }

  #span(from: number, to: number): Span {
    return { from, to, sum: this.#sumBefore(to) - this.#sumBefore(from) };
  }

  #sumBefore(place: number): number {
    return this.#sums[place] ?? 0;
  }

  #placeOf(row: number): number {
    return countBelow(this.numbers, row);
  }
}
