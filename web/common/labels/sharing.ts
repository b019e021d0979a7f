// The rows of a file, shared out among threads and put back in order.
import type { LabelSettings } from "../plugin/protocol.ts";
import type { Page } from "./types.ts";

/** Rows `from` to `to - 1`. */
export type RowRange = readonly [from: number, to: number];
/** Has one thread draw the pages of a range. */
export type RangeRenderer = (range: RowRange) => Promise<Page[]>;

const MAX_THREADS = 4;
/** A thread must load the engine and the fonts first, so it is worth starting only for this many rows. */
const ROWS_PER_THREAD = 2000;
const MAX_RANGE_BYTES = 4 << 20;
const MAX_RANGE_ROWS = 200;
/** Ranges given to a thread at once, so that it never waits for its next. */
const RANGES_PER_THREAD = 3;

export const threadsFor = (rows: number, cores: number): number =>
  Math.max(1, Math.min(Math.floor(rows / ROWS_PER_THREAD), cores, MAX_THREADS));

/** The pages of these rows, in order. Only a few megabytes of them are under way at a time. */
export async function* sharedPages(
  renderers: readonly RangeRenderer[],
  wanted: Iterable<RowRange>,
  { widthMm, heightMm, dpi }: LabelSettings,
): AsyncGenerator<Page, void> {
  const bytes = (widthMm * heightMm * (dpi / 25.4) ** 2) / 8;
  const step = Math.max(1, Math.min(Math.floor(MAX_RANGE_BYTES / bytes), MAX_RANGE_ROWS));
  const underWay: Promise<Page[]>[] = [];
  let turn = 0;
  for (const [first, end] of wanted) {
    for (let from = first; from < end; from += step) {
      const pages = (renderers[turn++ % renderers.length] as RangeRenderer)([from, Math.min(from + step, end)]);
      // A failure is thrown when its pages are awaited. Until then it must not count as unhandled.
      pages.catch(() => {});
      underWay.push(pages);
      if (underWay.length >= RANGES_PER_THREAD * renderers.length) yield* (await underWay.shift()) ?? [];
    }
  }
  for (const pages of underWay) yield* await pages;
}
