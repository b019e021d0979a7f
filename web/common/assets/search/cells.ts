// A column in the form in which filters and sorts go through it: one cell for each id of the block.
import { type Bits, BLOCK, emptyBits } from "./bits.ts";
import { readValues, type StoredColumn } from "./column.ts";
import { Keys } from "./keys.ts";

/** The cell of an id that has no value. Every other cell is greater. */
export const NO_VALUE = 0;

type CellArray = Uint8Array | Uint16Array | Uint32Array | Float64Array;

export interface Cells {
  /** By offset: how far the value is above `base`. For a text, the value is its place in `keys`. */
  readonly byOffset: CellArray;
  readonly base: number;
  readonly keys: Keys;
}

/** Of a block in which no asset has a value. */
export const NO_CELLS: Cells = { byOffset: new Uint8Array(BLOCK), base: 0, keys: new Keys("") };

function cellsUpTo(greatest: number): CellArray {
  if (greatest < 2 ** 8) return new Uint8Array(BLOCK);
  if (greatest < 2 ** 16) return new Uint16Array(BLOCK);
  return greatest < 2 ** 32 ? new Uint32Array(BLOCK) : new Float64Array(BLOCK);
}

const widest = new Float64Array(BLOCK);

export function readCells(stored: StoredColumn): Cells {
  const { members, least, excess } = readValues(stored.cells);
  widest.fill(NO_VALUE);
  let greatest = NO_VALUE;
  for (let at = 0; at < members.length; at++) {
    const cell = (excess[at] as number) + 1;
    widest[members[at] as number] = cell;
    if (cell > greatest) greatest = cell;
  }
  const byOffset = cellsUpTo(greatest);
  byOffset.set(widest);
  return { byOffset, base: least - 1, keys: new Keys(stored.keys) };
}

/** Values from `from` to `to`. With `wanted`, which begins at `from`, only those that it marks with a 1. */
export interface Passing {
  readonly from: number;
  readonly to: number;
  readonly wanted?: Uint8Array;
}

/** Those of the assets whose value passes. It tests by arithmetic: branches on such values would take twice as long. */
export function passingBits({ byOffset, base }: Cells, assets: Bits, { from, to, wanted }: Passing): Bits {
  const first = from - base;
  const lowest = Math.max(first, NO_VALUE + 1);
  const highest = to - base;
  const bits = emptyBits();
  for (let unit = 0; unit < assets.length; unit++) {
    let passed = 0;
    for (let rest = assets[unit] as number; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      const cell = byOffset[unit * 16 + bit] as number;
      const inRange = +(cell >= lowest) & +(cell <= highest);
      const passes = wanted ? inRange & (wanted[(cell - first) & -inRange] as number) : inRange;
      passed |= passes << bit;
    }
    bits[unit] = passed;
  }
  return bits;
}

/** The two lists run in step, in the order of the offsets. */
export interface Picked {
  readonly offsets: Uint16Array;
  readonly cells: Float64Array;
}

const offsets = new Uint16Array(BLOCK);
const cells = new Float64Array(BLOCK);

/** The cells of these assets. The caller may change the lists, and the next call overwrites them. */
export function pickCells({ byOffset }: Cells, assets: Bits): Picked {
  let count = 0;
  for (let unit = 0; unit < assets.length; unit++) {
    for (let rest = assets[unit] as number; rest !== 0; rest &= rest - 1) {
      const offset = unit * 16 + 31 - Math.clz32(rest & -rest);
      offsets[count] = offset;
      cells[count++] = byOffset[offset] as number;
    }
  }
  return { offsets: offsets.subarray(0, count), cells: cells.subarray(0, count) };
}
