// A text holds a word exactly when the word's pairs stand at the right distances, so no asset has to be read.
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import { hiddenRange, type IdRange } from "../store/hidden.ts";
import {
  type Bits,
  BLOCK,
  emptyBits,
  intersect,
  membersOf,
  type Posting,
  readPosting,
  setBit,
  sizeOf,
  unite,
  unpackInto,
} from "./bits.ts";
import { type Facet, FIELD_PLACES, facetTerm, LOCATION_FIELD, pairAt } from "./terms.ts";

/** The words are in their search form. At least one of them is given. */
export interface Search {
  readonly keyword?: string;
  readonly location?: string;
  /** Each must have one of its values. */
  readonly facets: readonly (readonly [Facet, readonly number[]])[];
}

type Blocks = Map<number, Bits>;

/** The assets that were found, at one bit for each id of the blocks that have any. */
export class Found {
  readonly size: number;
  readonly #blocks: { block: number; bits: Bits; size: number }[];

  constructor(blocks: Blocks) {
    this.#blocks = [...blocks]
      .map(([block, bits]) => ({ block, bits, size: sizeOf(bits) }))
      .sort((a, b) => a.block - b.block);
    this.size = this.#blocks.reduce((sum, { size }) => sum + size, 0);
  }

  /** Some of the ids, counted from the least. */
  ids(offset = 0, length = this.size): number[] {
    const ids: number[] = [];
    let skip = offset;
    for (const { block, bits, size } of this.#blocks) {
      if (skip < size && ids.length < length) {
        for (const member of membersOf(bits).slice(skip, skip + length - ids.length)) ids.push(block * BLOCK + member);
      }
      skip = Math.max(skip - size, 0);
    }
    return ids;
  }
}

async function readRows(query: Query<"assetIndex">): Promise<Map<number, Map<number, Posting>>> {
  const blocks = new Map<number, Map<number, Posting>>();
  for (const { block, term, sets } of await query.select(["block", "term", "sets"]).execute()) {
    blocks.set(block, (blocks.get(block) ?? new Map()).set(term, readPosting(sets)));
  }
  return blocks;
}

/** The assets in any set of these rows. */
async function anyOf(query: Query<"assetIndex">, wanted: (place: number) => boolean): Promise<Blocks> {
  const blocks: Blocks = new Map();
  for (const { block, sets } of await query.select(["block", "sets"]).execute()) {
    const bits = blocks.get(block) ?? emptyBits();
    for (const [place, packed] of readPosting(sets)) if (wanted(place)) unpackInto(bits, packed);
    blocks.set(block, bits);
  }
  return blocks;
}

async function withWord(scope: Scope, word: string, wanted: (place: number) => boolean): Promise<Blocks> {
  const index = scope.select("assetIndex");
  if (word.length === 1)
    return anyOf(index.where("term", ">=", pairAt(word, 0)).where("term", "<=", pairAt(word, 0) + 0xffff), wanted);
  // Every second pair is enough to cover the word.
  const starts = Array.from({ length: Math.ceil(word.length / 2) }, (_, index) => Math.min(index * 2, word.length - 2));
  const blocks: Blocks = new Map();
  const common = emptyBits();
  const next = emptyBits();
  for (const [block, postings] of await readRows(
    index.where(
      scope.among(
        "term",
        starts.map((at) => pairAt(word, at)),
      ),
    ),
  )) {
    for (const place of postings.get(pairAt(word, 0))?.keys() ?? []) {
      const sets = starts.flatMap((at) => postings.get(pairAt(word, at))?.get(place + at) ?? []);
      if (!wanted(place) || sets.length < starts.length) continue;
      common.fill(-1);
      const shortestFirst = sets.sort((a, b) => a.length - b.length);
      if (!shortestFirst.every((packed) => intersect(common, unpackInto(next.fill(0), packed)))) continue;
      if (!blocks.has(block)) blocks.set(block, emptyBits());
      unite(blocks.get(block) as Bits, common);
    }
  }
  return blocks;
}

function narrow(blocks: Blocks, by: Blocks): Blocks {
  return new Map([...blocks].filter(([block, bits]) => by.has(block) && intersect(bits, by.get(block) as Bits)));
}

function leaveOut(blocks: Blocks, { from, to }: IdRange): void {
  for (const [block, bits] of blocks) {
    const last = Math.min(to - block * BLOCK, BLOCK - 1);
    for (let offset = Math.max(from - block * BLOCK, 0); offset <= last; offset++) setBit(bits, offset, false);
  }
}

/** Among the company's live assets. The caller gives the user's departments as a facet. */
export async function find(scope: Scope, { keyword, location, facets }: Search): Promise<Found> {
  const inLocation = (place: number): boolean => place >= LOCATION_FIELD * FIELD_PLACES;
  const byWord = [
    ...(keyword ? [await withWord(scope, keyword, (place) => !inLocation(place))] : []),
    ...(location ? [await withWord(scope, location, inLocation)] : []),
  ];
  let blocks = byWord.reduce(narrow);
  for (const [facet, values] of facets) {
    const rows = scope.select("assetIndex").where(
      scope.among(
        "term",
        values.map((value) => facetTerm(facet, value)),
      ),
    );
    const near = blocks.size <= 20 ? rows.where(scope.among("block", [...blocks.keys()])) : rows;
    blocks = narrow(blocks, await anyOf(near, () => true));
  }
  const hidden = await hiddenRange(scope);
  if (hidden) leaveOut(blocks, hidden);
  return new Found(blocks);
}
