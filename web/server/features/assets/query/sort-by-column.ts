// Sorts a set of assets by a column of the index. Blanks are the least, and ids break ties.
import { BLOCK } from "../../../../common/assets/search/bits.ts";
import { NO_VALUE, pickCells } from "../../../../common/assets/search/cells.ts";
import type { IdField } from "../../../../common/assets/search/fields.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { AssetSet } from "../search/asset-set.ts";
import { type ColumnBlock, readColumns } from "../search/columns.ts";
import { fromNearerEnd, Shortlist, type Window } from "./window.ts";

const BLANK = -(2 ** 60);
/** The ranks of texts that cannot be in the window. Those that can lie between. */
const BEFORE_WINDOW = 1;
const AFTER_WINDOW = 2 ** 31 - 1;

/** What sorts in place of a column's values: the rank of the value `first` and of each after it. 0 is a blank. */
interface Ranking {
  readonly first: number;
  readonly ranks: Uint32Array;
}

/** Puts in each cell's place what it sorts by. A `sign` of -1 turns the order round. */
function rankCells(cells: Float64Array, base: number, sign: number, ranking?: Ranking): void {
  const shift = base - (ranking?.first ?? 0);
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] as number;
    if (cell === NO_VALUE) cells[at] = sign * BLANK;
    else cells[at] = sign * (ranking ? ranking.ranks[shift + cell] || BLANK : base + cell);
  }
}

function idsInWindow(
  blocks: readonly ColumnBlock[],
  window: Window,
  rankingIn?: (block: ColumnBlock) => Ranking | undefined,
): number[] {
  const count = blocks.reduce((sum, { size }) => sum + size, 0);
  const { near, isBackwards } = fromNearerEnd(window, count);
  const shortlist = new Shortlist(near, count);
  for (const each of isBackwards ? blocks.toReversed() : blocks) {
    const { offsets, cells } = pickCells(each.cells, each.bits);
    rankCells(cells, each.cells.base, isBackwards ? -1 : 1, rankingIn?.(each));
    if (isBackwards) shortlist.offer(each.block * BLOCK, offsets.reverse(), cells.reverse());
    else shortlist.offer(each.block * BLOCK, offsets, cells);
  }
  return isBackwards ? shortlist.ids().reverse() : shortlist.ids();
}

export async function sortByNumber(scope: Scope, assets: AssetSet, field: string, window: Window): Promise<number[]> {
  return idsInWindow(await readColumns(scope, field, assets), window);
}

/** By what an id stands for. `inOrder` has the ids of all departments, say, in the order of their names. */
export async function sortByName(
  scope: Scope,
  assets: AssetSet,
  field: IdField,
  inOrder: readonly number[],
  window: Window,
): Promise<number[]> {
  const firstId = inOrder.reduce((a, b) => Math.min(a, b), inOrder[0] ?? 0);
  const lastId = inOrder.reduce((a, b) => Math.max(a, b), firstId);
  const ranking = { first: firstId - scope.firstId, ranks: new Uint32Array(lastId - firstId + 1) };
  for (let at = 0; at < inOrder.length; at++) ranking.ranks[(inOrder[at] as number) - firstId] = at + 1;
  return idsInWindow(await readColumns(scope, field, assets), window, () => ranking);
}

/** So many of the keys that the block's assets have, from one end: each with its place among the column's keys. */
function keysAtEnd({ cells, bits }: ColumnBlock, count: number, isBackwards: boolean): Map<string, number> {
  const { keys, base } = cells;
  const picked = pickCells(cells, bits).cells;
  const isUsed = new Uint8Array(keys.length);
  for (let at = 0; at < picked.length; at++) {
    const cell = picked[at] as number;
    if (cell !== NO_VALUE) isUsed[base + cell] = 1;
  }
  const found = new Map<string, number>();
  for (let step = 0; step < keys.length && found.size < count; step++) {
    const place = isBackwards ? keys.length - 1 - step : step;
    if (isUsed[place]) found.set(keys.at(place), place);
  }
  return found;
}

/** Only so many keys from the nearer end of each block can reach the window. The others need no rank of their own. */
export async function sortByText(scope: Scope, assets: AssetSet, field: string, window: Window): Promise<number[]> {
  const blocks = await readColumns(scope, field, assets);
  const { near, isBackwards } = fromNearerEnd(window, assets.size);
  const nearKeys = new Map(blocks.map((each) => [each, keysAtEnd(each, near.offset + near.size, isBackwards)]));
  const sorted = [...new Set([...nearKeys.values()].flatMap((keys) => [...keys.keys()]))].sort();
  const rankOfKey = new Map(sorted.map((key, index) => [key, BEFORE_WINDOW + 1 + index]));
  return idsInWindow(blocks, window, (each) => {
    const ranks = new Uint32Array(each.cells.keys.length).fill(isBackwards ? BEFORE_WINDOW : AFTER_WINDOW);
    for (const [key, place] of nearKeys.get(each) ?? []) ranks[place] = rankOfKey.get(key) as number;
    return { first: 0, ranks };
  });
}
