// One page of what is due, by a counting sort: the number of things on each day tells where each one belongs.
import { BLOCK } from "../../../common/assets/search/bits.ts";
import { dateOfDayNumber } from "../../../common/assets/search/fields.ts";
import { eachInSlices } from "../../platform/work/slices.ts";
import type { Window } from "../assets/query/window.ts";
import type { Batch, DayRange, Source } from "./batch.ts";
import type { Found } from "./find.ts";

export interface Entry extends Source {
  readonly assetId: number;
  readonly dueOn: string;
}

/** From the range's first day on. */
export async function countsByDay(batches: readonly Batch[], { first, last }: DayRange): Promise<Uint32Array> {
  const counts = new Uint32Array(Math.max(last - first + 1, 0));
  await eachInSlices(batches, ({ days }) => {
    for (let at = 0; at < days.length; at++) {
      const index = (days[at] as number) - first;
      counts[index] = (counts[index] as number) + 1;
    }
  });
  return counts;
}

/** Puts in each count's place the sum of those before it. */
function toStarts(counts: Uint32Array): Uint32Array {
  let sum = 0;
  for (let at = 0; at < counts.length; at++) {
    const count = counts[at] as number;
    counts[at] = sum;
    sum += count;
  }
  return counts;
}

/** The index of the day that holds this position, or of the last day if none does. */
function lastStartingBy(starts: Uint32Array, position: number): number {
  let index = 0;
  while (index + 1 < starts.length && (starts[index + 1] as number) <= position) index++;
  return index;
}

/** The earliest first. Within a day they keep the order of the batches. */
export async function entriesIn({ batches, range }: Found, { offset, size }: Window): Promise<Entry[]> {
  if (size === 0) return [];
  const nextPositions = toStarts(await countsByDay(batches, range));
  // Only the days that reach into the window are looked at again.
  const firstDay = range.first + lastStartingBy(nextPositions, offset);
  const lastDay = range.first + lastStartingBy(nextPositions, offset + size - 1);
  const entries: Entry[] = [];
  await eachInSlices(batches, ({ kind, planId, block, offsets, days }) => {
    for (let at = 0; at < days.length; at++) {
      const day = days[at] as number;
      if (day < firstDay || day > lastDay) continue;
      const position = nextPositions[day - range.first] as number;
      nextPositions[day - range.first] = position + 1;
      if (position < offset || position >= offset + size) continue;
      const assetId = block * BLOCK + (offsets[at] as number);
      entries[position - offset] = { kind, planId, assetId, dueOn: dateOfDayNumber(day) };
    }
  });
  return entries;
}
