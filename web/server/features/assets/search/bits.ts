// Sets of the ids of one block, and how an index row stores several of them. Numbers are little-endian.

/** Ids to a block. Larger blocks make a search read fewer rows, and a save write more bytes. */
export const BLOCK = 16_384;
const WORDS = BLOCK / 32;
/** In 16-bit units. A set with this many members or more is stored as its bitmap, a smaller one as a list. */
const BITMAP_LENGTH = BLOCK / 16;

export type Bits = Int32Array;
/** A set as it is stored: by its length, either a bitmap or its members in order. */
export type Packed = Uint16Array;
/** An index row: a set for each place in the text. */
export type Posting = Map<number, Packed>;

export const emptyBits = (): Bits => new Int32Array(WORDS);

export function setBit(bits: Bits, offset: number, on: boolean): void {
  const word = bits[offset >> 5] as number;
  bits[offset >> 5] = on ? word | (1 << offset) : word & ~(1 << offset);
}

/** Adds a stored set to these bits. */
export function unpackInto(bits: Bits, packed: Packed): Bits {
  if (packed.length < BITMAP_LENGTH) {
    for (let at = 0; at < packed.length; at++) setBit(bits, packed[at] as number, true);
    return bits;
  }
  for (let at = 0; at < WORDS; at++) {
    bits[at] = (bits[at] as number) | (packed[2 * at] as number) | ((packed[2 * at + 1] as number) << 16);
  }
  return bits;
}

/** Keeps only what the other has too. Answers with whether anything is left. */
export function intersect(bits: Bits, other: Bits): boolean {
  let any = 0;
  for (let at = 0; at < WORDS; at++) {
    const word = (bits[at] as number) & (other[at] as number);
    bits[at] = word;
    any |= word;
  }
  return any !== 0;
}

export function unite(bits: Bits, other: Bits): void {
  for (let at = 0; at < WORDS; at++) bits[at] = (bits[at] as number) | (other[at] as number);
}

export function sizeOf(bits: Bits): number {
  let size = 0;
  for (let at = 0; at < WORDS; at++) {
    let word = bits[at] as number;
    word -= (word >>> 1) & 0x55555555;
    word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
    size += Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}

export function membersOf(bits: Bits): number[] {
  const members: number[] = [];
  for (let at = 0; at < WORDS; at++) {
    for (let word = bits[at] as number; word !== 0; word &= word - 1)
      members.push(at * 32 + 31 - Math.clz32(word & -word));
  }
  return members;
}

export function pack(bits: Bits): Packed {
  const members = membersOf(bits);
  return members.length < BITMAP_LENGTH ? new Uint16Array(members) : new Uint16Array(bits.slice().buffer);
}

/** The bytes are, for each set: its place, its length, and its units. */
export function readPosting(bytes: Uint8Array): Posting {
  const aligned = bytes.byteOffset % 2 === 0 ? bytes : new Uint8Array(bytes);
  const units = new Uint16Array(aligned.buffer, aligned.byteOffset, aligned.length / 2);
  const posting: Posting = new Map();
  for (let at = 0; at < units.length; ) {
    const end = at + 2 + (units[at + 1] as number);
    posting.set(units[at] as number, units.subarray(at + 2, end));
    at = end;
  }
  return posting;
}

export function writePosting(posting: Posting): Uint8Array {
  const sets = [...posting].filter(([, packed]) => packed.length > 0).sort(([a], [b]) => a - b);
  const units = new Uint16Array(sets.reduce((length, [, packed]) => length + 2 + packed.length, 0));
  let at = 0;
  for (const [place, packed] of sets) {
    units[at] = place;
    units[at + 1] = packed.length;
    units.set(packed, at + 2);
    at += 2 + packed.length;
  }
  return new Uint8Array(units.buffer);
}
