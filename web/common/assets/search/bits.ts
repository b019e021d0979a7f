// Sets of the ids of one block, and how they are stored. Numbers are little-endian.

/** Ids to a block. Larger blocks make a search read fewer rows, and a save write more bytes. */
export const BLOCK = 16_384;
/** In 16-bit units. A set with this many members or more is stored as its bitmap, a smaller one as a list. */
const BITMAP_LENGTH = BLOCK / 16;

/** One bit for each id of the block. */
export type Bits = Uint16Array;
/** A set as it is stored: by its length, either a bitmap or its members in order. */
export type Packed = Uint16Array;

export const blockOf = (id: number): number => Math.floor(id / BLOCK);
/** `id % BLOCK`, which for numbers as large as ids would be many times slower. */
export const offsetOf = (id: number): number => id & (BLOCK - 1);
export const emptyBits = (): Bits => new Uint16Array(BITMAP_LENGTH);
export const isBitmap = (packed: Packed): boolean => packed.length === BITMAP_LENGTH;

export function hasBit(bits: Bits, offset: number): boolean {
  return ((bits[offset >> 4] as number) & (1 << (offset & 15))) !== 0;
}

export function setBit(bits: Bits, offset: number, on: boolean): void {
  const unit = bits[offset >> 4] as number;
  const bit = 1 << (offset & 15);
  bits[offset >> 4] = on ? unit | bit : unit & ~bit;
}

/** Adds a stored set to these bits. */
export function unpackInto(bits: Bits, packed: Packed): Bits {
  if (isBitmap(packed)) {
    for (let at = 0; at < BITMAP_LENGTH; at++) bits[at] = (bits[at] as number) | (packed[at] as number);
  } else {
    for (let at = 0; at < packed.length; at++) setBit(bits, packed[at] as number, true);
  }
  return bits;
}

/** Keeps only what the other has too, or with `wanted` false, only what it lacks. */
export function intersect(bits: Bits, other: Bits, wanted = true): Bits {
  const flip = wanted ? 0 : 0xffff;
  for (let at = 0; at < BITMAP_LENGTH; at++) bits[at] = (bits[at] as number) & ((other[at] as number) ^ flip);
  return bits;
}

const common = emptyBits();
const candidates = new Uint16Array(BITMAP_LENGTH);

/** Of so many `candidates`, keeps those that the set has, and answers with their number. */
function keepCandidates(count: number, set: Packed): number {
  let kept = 0;
  let member = 0;
  for (let at = 0; at < count; at++) {
    const offset = candidates[at] as number;
    if (isBitmap(set)) {
      if (hasBit(set, offset)) candidates[kept++] = offset;
      continue;
    }
    while (member < set.length - 1 && (set[member] as number) < offset) member++;
    if (set[member] === offset) candidates[kept++] = offset;
  }
  return kept;
}

/** Adds to these bits what all of the sets have. */
export function addCommon(bits: Bits, sets: readonly Packed[]): void {
  const [shortest = emptyBits(), ...others] = sets.toSorted((a, b) => a.length - b.length);
  if (isBitmap(shortest)) {
    common.set(shortest);
    for (const set of others) intersect(common, set);
    unpackInto(bits, common);
    return;
  }
  candidates.set(shortest);
  let count = shortest.length;
  for (const set of others) count = keepCandidates(count, set);
  for (let at = 0; at < count; at++) setBit(bits, candidates[at] as number, true);
}

/** How many of a unit's 16 bits are set. */
function bitCount(unit: number): number {
  const inTwos = unit - ((unit >> 1) & 0x5555);
  const inFours = (inTwos & 0x3333) + ((inTwos >> 2) & 0x3333);
  const inBytes = (inFours + (inFours >> 4)) & 0x0f0f;
  return (inBytes & 0xff) + (inBytes >> 8);
}

export function sizeOf(bits: Bits): number {
  let size = 0;
  for (let at = 0; at < BITMAP_LENGTH; at++) size += bitCount(bits[at] as number);
  return size;
}

/** In order. */
export function membersOf(packed: Packed): Uint16Array {
  if (!isBitmap(packed)) return packed;
  const members = new Uint16Array(sizeOf(packed));
  let count = 0;
  for (let at = 0; at < BITMAP_LENGTH; at++) {
    for (let unit = packed[at] as number; unit !== 0; unit &= unit - 1)
      members[count++] = at * 16 + 31 - Math.clz32(unit & -unit);
  }
  return members;
}

/** The stored form of these members, which are in order. */
export function pack(members: Uint16Array): Packed {
  if (members.length < BITMAP_LENGTH) return members;
  const bits = emptyBits();
  for (let at = 0; at < members.length; at++) setBit(bits, members[at] as number, true);
  return bits;
}

/** The same bytes, at an address from which numbers of any width can be read. */
export function aligned(bytes: Uint8Array): Uint8Array {
  return bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
}
