import {
  type Bits,
  BLOCK,
  blockOf,
  emptyBits,
  intersect,
  membersOf,
  offsetOf,
  setBit,
  sizeOf,
  unpackInto,
} from "../../../../common/assets/search/bits.ts";
import type { IdRange } from "../store/hidden.ts";

export interface SetBlock {
  readonly block: number;
  readonly bits: Bits;
  readonly size: number;
}

/** Some assets, at one bit for each id of the blocks that have any. It never changes. */
export class AssetSet {
  readonly size: number;
  /** In order. */
  readonly blocks: readonly SetBlock[];
  readonly #bits: ReadonlyMap<number, Bits>;

  constructor(blocks: Iterable<readonly [block: number, bits: Bits]> = []) {
    this.blocks = Array.from(blocks, ([block, bits]) => ({ block, bits, size: sizeOf(bits) }))
      .filter(({ size }) => size > 0)
      .sort((a, b) => a.block - b.block);
    this.#bits = new Map(this.blocks.map(({ block, bits }) => [block, bits]));
    this.size = this.blocks.reduce((sum, { size }) => sum + size, 0);
  }

  static of(ids: Iterable<number>): AssetSet {
    const blocks = new Map<number, Bits>();
    for (const id of ids) setBit(bitsIn(blocks, blockOf(id)), offsetOf(id), true);
    return new AssetSet(blocks);
  }

  bitsOf(block: number): Bits | undefined {
    return this.#bits.get(block);
  }

  and(other: AssetSet): AssetSet {
    const shared = this.blocks.filter(({ block }) => other.#bits.has(block));
    return new AssetSet(shared.map(({ block, bits }) => [block, intersect(bits.slice(), other.bitsOf(block) as Bits)]));
  }

  or(other: AssetSet): AssetSet {
    if (other.size === 0) return this;
    const blocks = new Map<number, Bits>();
    for (const { block, bits } of [...this.blocks, ...other.blocks]) unpackInto(bitsIn(blocks, block), bits);
    return new AssetSet(blocks);
  }

  without(other: AssetSet): AssetSet {
    return new AssetSet(
      this.blocks.map(({ block, bits }) => {
        const removed = other.bitsOf(block);
        return [block, removed ? intersect(bits.slice(), removed, false) : bits];
      }),
    );
  }

  outside({ from, to }: IdRange): AssetSet {
    return new AssetSet(
      this.blocks.map(({ block, bits }) => {
        const kept = bits.slice();
        const last = Math.min(to - block * BLOCK, BLOCK - 1);
        for (let offset = Math.max(from - block * BLOCK, 0); offset <= last; offset++) setBit(kept, offset, false);
        return [block, kept];
      }),
    );
  }

  /** Some of the ids, counted from the least. */
  ids(offset = 0, length = this.size): number[] {
    const ids: number[] = [];
    let skip = offset;
    for (const { block, bits, size } of this.blocks) {
      if (skip < size && ids.length < length) {
        const members = membersOf(bits).subarray(skip, skip + length - ids.length);
        for (const member of members) ids.push(block * BLOCK + member);
      }
      skip = Math.max(skip - size, 0);
    }
    return ids;
  }

  /** At most so many of the ids, evenly spread. */
  sample(count: number): number[] {
    const step = Math.ceil(this.size / count);
    const ids: number[] = [];
    let next = 0;
    for (const { block, bits, size } of this.blocks) {
      const members = membersOf(bits);
      for (; next < size; next += step) ids.push(block * BLOCK + (members[next] as number));
      next -= size;
    }
    return ids;
  }
}

/** The bits of this block, which are added if it has none yet. */
export function bitsIn(blocks: Map<number, Bits>, block: number): Bits {
  const bits = blocks.get(block) ?? emptyBits();
  blocks.set(block, bits);
  return bits;
}
