// The rows of a file, shared out among threads and put back in order.
import type { LabelSettings } from "../plugin/protocol.ts";
import type { Page } from "./types.ts";

/** Rows `from` to `to - 1`. */
export type Stretch = readonly [from: number, to: number];
/** One thread's way to the pages of a stretch. */
export type Lane = (stretch: Stretch) => Promise<Page[]>;

const MAX_THREADS = 4;
/** A thread must load the engine and the fonts first, which pays only for so many rows. */
const ROWS_A_THREAD = 2000;
const STRETCH_BYTES = 4 << 20;
const STRETCH_ROWS = 200;
/** Stretches given to a thread at once, so that it never waits for its next. */
const AHEAD = 3;

export const threadsFor = (rows: number, cores: number): number =>
  Math.max(1, Math.min(Math.floor(rows / ROWS_A_THREAD), cores, MAX_THREADS));

/** The pages of these rows, in order. Only a few megabytes of them are under way at a time. */
export async function* sharedPages(
  lanes: readonly Lane[],
  wanted: Iterable<Stretch>,
  { widthMm, heightMm, dpi }: LabelSettings,
): AsyncGenerator<Page, void> {
  const bytes = (widthMm * heightMm * (dpi / 25.4) ** 2) / 8;
  const step = Math.max(1, Math.min(Math.floor(STRETCH_BYTES / bytes), STRETCH_ROWS));
  const underWay: Promise<Page[]>[] = [];
  let turn = 0;
  for (const [first, end] of wanted) {
    for (let from = first; from < end; from += step) {
      const pages = (lanes[turn++ % lanes.length] as Lane)([from, Math.min(from + step, end)]);
      // A failure is thrown in its turn, and not at all if an earlier one ends the file.
      pages.catch(() => {});
      if (underWay.push(pages) >= AHEAD * lanes.length) yield* (await underWay.shift()) ?? [];
    }
  }
  for (const pages of underWay) yield* await pages;
}
