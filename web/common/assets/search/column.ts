// One field of the assets of one block, stored side by side. A filter or a sort reads it in place of their rows.
// The bytes are: the least value, the width of a value, the length of the set of assets that have one, that set, and
// how far each of their values is above the least. For a text, a value is its place in the block's sorted keys.
import { aligned, BLOCK, membersOf, pack } from "./bits.ts";

export interface StoredColumn {
  readonly cells: Uint8Array;
  /** One to a line. Blank for a column of numbers. */
  readonly keys: string;
}

const ARRAYS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array } as const;
type Width = keyof typeof ARRAYS;
const HEADER_BYTES = 12;

export interface Values {
  /** The offsets of the assets that have a value, in order. */
  readonly members: Uint16Array;
  readonly least: number;
  /** In step with `members`. */
  readonly excess: ArrayLike<number>;
}

const valuesStart = (setLength: number): number => Math.ceil((HEADER_BYTES + 2 * setLength) / 8) * 8;

export function readValues(cells: Uint8Array): Values {
  const bytes = aligned(cells);
  const buffer = bytes.buffer as ArrayBuffer;
  const header = new DataView(buffer, bytes.byteOffset);
  const width = header.getUint16(8, true) as Width;
  const setLength = header.getUint16(10, true);
  const members = membersOf(new Uint16Array(buffer, bytes.byteOffset + HEADER_BYTES, setLength));
  const excess = new ARRAYS[width](buffer, bytes.byteOffset + valuesStart(setLength), members.length);
  return { members, least: header.getFloat64(0, true), excess };
}

/** The column that is being edited: a value for each offset, and NaN for none. */
const values = new Float64Array(BLOCK);
const offsets = new Uint16Array(BLOCK);

function spread(stored: StoredColumn | undefined): readonly string[] {
  values.fill(Number.NaN);
  if (!stored) return [];
  const { members, least, excess } = readValues(stored.cells);
  for (let at = 0; at < members.length; at++) values[members[at] as number] = least + (excess[at] as number);
  return stored.keys === "" ? [] : stored.keys.split("\n");
}

function widthFor(span: number): Width {
  if (span < 2 ** 8) return 1;
  if (span < 2 ** 16) return 2;
  return span < 2 ** 32 ? 4 : 8;
}

/** No bytes if no asset has a value. */
function gather(): Uint8Array {
  let count = 0;
  let least = Number.POSITIVE_INFINITY;
  let greatest = Number.NEGATIVE_INFINITY;
  for (let offset = 0; offset < BLOCK; offset++) {
    const value = values[offset] as number;
    if (Number.isNaN(value)) continue;
    offsets[count++] = offset;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  if (count === 0) return new Uint8Array(0);
  const set = pack(offsets.subarray(0, count));
  const width = widthFor(greatest - least);
  const buffer = new ArrayBuffer(valuesStart(set.length) + count * width);
  const header = new DataView(buffer);
  header.setFloat64(0, least, true);
  header.setUint16(8, width, true);
  header.setUint16(10, set.length, true);
  new Uint16Array(buffer, HEADER_BYTES, set.length).set(set);
  const excess = new ARRAYS[width](buffer, valuesStart(set.length), count);
  for (let at = 0; at < count; at++) excess[at] = (values[offsets[at] as number] as number) - least;
  return new Uint8Array(buffer);
}

/** The new values of some assets. The two lists run in step, and null takes a value away. */
export interface CellEdits<Value> {
  readonly offsets: number[];
  readonly values: (Value | null)[];
}

/** The numbers must be whole. */
export function editedNumbers(stored: StoredColumn | undefined, edits: CellEdits<number>): StoredColumn {
  spread(stored);
  for (let at = 0; at < edits.offsets.length; at++)
    values[edits.offsets[at] as number] = edits.values[at] ?? Number.NaN;
  return { cells: gather(), keys: "" };
}

export function editedTexts(
  stored: StoredColumn | undefined,
  edits: CellEdits<string>,
  keyOf: (text: string) => string,
): StoredColumn {
  // New keys go to the end for now, even those that the column has already.
  const keys = [...spread(stored)];
  const indexOfText = new Map<string | null, number>([[null, Number.NaN]]);
  for (let at = 0; at < edits.offsets.length; at++) {
    const text = edits.values[at] ?? null;
    if (text !== null && !indexOfText.has(text)) indexOfText.set(text, keys.push(keyOf(text)) - 1);
    values[edits.offsets[at] as number] = indexOfText.get(text) as number;
  }
  const isUsed = new Uint8Array(keys.length);
  for (let offset = 0; offset < BLOCK; offset++) {
    const index = values[offset] as number;
    if (!Number.isNaN(index)) isUsed[index] = 1;
  }
  const sorted = [...new Set(keys.filter((_, index) => isUsed[index]))].sort();
  const indexOfKey = new Map(sorted.map((key, index) => [key, index]));
  const newIndexes = keys.map((key) => indexOfKey.get(key) ?? Number.NaN);
  for (let offset = 0; offset < BLOCK; offset++) {
    const index = values[offset] as number;
    if (!Number.isNaN(index)) values[offset] = newIndexes[index] as number;
  }
  return { cells: gather(), keys: sorted.join("\n") };
}
