// A column in the form in which filters and sorts go through it: by the assets that they ask for, not by all it has.
import { type Bits, BLOCK, bitCount, emptyBits, pack, unpackInto } from "./bits.ts";
import { type Column, readColumn, type StoredColumn } from "./column.ts";

/** Less than any `excess`. */
export const NO_VALUE = -1;
/** Roughly what a text takes in memory beside its characters. */
const TEXT_BYTES = 32;

export interface Cells extends Omit<Column, "members"> {
  /** The assets that have a value. */
  readonly filled: Bits;
  /** Roughly what it takes in memory. */
  readonly bytes: number;
}

/** Of a block in which no asset has a value. */
export const NO_CELLS: Cells = { filled: emptyBits(), least: 0, excess: new Uint8Array(0), keys: [], bytes: 0 };

export function readCells(stored: StoredColumn): Cells {
  const { members, least, excess, keys } = readColumn(stored);
  const filled = unpackInto(emptyBits(), pack(members));
  const bytes = filled.byteLength + stored.cells.buffer.byteLength + stored.keys.length * 2 + keys.length * TEXT_BYTES;
  return { filled, least, excess, keys, bytes };
}

/** The two lists run in step, in the order of the offsets. */
export interface Picked {
  readonly offsets: Uint16Array;
  /** Each asset's `excess`, or `NO_VALUE`. */
  readonly values: Float64Array;
}

const offsets = new Uint16Array(BLOCK);
const values = new Float64Array(BLOCK);

/** The values of these assets. The caller may change the lists, and the next call overwrites them. */
export function pickValues({ filled, excess }: Cells, assets: Bits): Picked {
  let count = 0;
  let filledBefore = 0;
  for (let unit = 0; unit < assets.length; unit++) {
    const hasValue = filled[unit] as number;
    for (let rest = assets[unit] as number; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      const place = filledBefore + bitCount(hasValue & (bit - 1));
      offsets[count] = unit * 16 + 31 - Math.clz32(bit);
      values[count++] = (hasValue & bit) === 0 ? NO_VALUE : (excess[place] as number);
    }
    filledBefore += bitCount(hasValue);
  }
  return { offsets: offsets.subarray(0, count), values: values.subarray(0, count) };
}
