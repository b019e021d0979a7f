// Filters that read a column of values in place of the assets.
import { type Cells, NO_CELLS, type Passing, passingBits, readCells } from "../../../../common/assets/search/cells.ts";
import { type IdField, parameterField, type ValueField } from "../../../../common/assets/search/fields.ts";
import type { KeyRange } from "../../../../common/assets/search/keys.ts";
import { IDS_PER_COMPANY, type Scope } from "../../../platform/scope/scope.ts";
import { AssetSet, type SetBlock } from "./asset-set.ts";
import { blockVersions, Remembered } from "./remembered.ts";

/** A column of a million assets takes 1 to 4 MB, and more if it has many different texts. */
const columns = new Remembered<Cells>(32 * 2 ** 20, ({ byOffset, keys }) => byOffset.byteLength + keys.bytes);

/** By block. */
async function storedCells(scope: Scope, field: string, blocks: readonly number[]): Promise<Map<number, Cells>> {
  const cells = new Map(blocks.map((block) => [block, NO_CELLS]));
  if (blocks.length === 0) return cells;
  const ofField = scope.select("assetColumns").select(["block", "cells", "keys"]).where("field", "=", field);
  for (const row of await ofField.where(scope.among("block", blocks)).execute()) cells.set(row.block, readCells(row));
  return cells;
}

async function rememberedCells(scope: Scope, field: string, blocks: readonly number[]): Promise<Map<number, Cells>> {
  const memory = columns.memoryOf(scope);
  if (!memory) return storedCells(scope, field, blocks);
  const versionOf = await blockVersions(scope);
  const keyOf = (block: number): string => `${scope.companyId} ${block} ${field}`;
  const cells = new Map<number, Cells>();
  const unread: number[] = [];
  for (const block of blocks) {
    const known = memory.get(keyOf(block), versionOf(block));
    if (known) cells.set(block, known);
    else unread.push(block);
  }
  for (const [block, read] of await storedCells(scope, field, unread)) {
    cells.set(block, memory.keep(keyOf(block), versionOf(block), read));
  }
  return cells;
}

/** A block of a set, with one field of all the assets in that block. */
export interface ColumnBlock extends SetBlock {
  readonly cells: Cells;
}

/** For each block of the set, in order. */
export async function readColumns(scope: Scope, field: string, assets: AssetSet): Promise<ColumnBlock[]> {
  const blocks = assets.blocks.map(({ block }) => block);
  const cells = await rememberedCells(scope, field, blocks);
  return assets.blocks.map(({ block, bits, size }) => ({ block, bits, size, cells: cells.get(block) ?? NO_CELLS }));
}

async function narrow(
  scope: Scope,
  assets: AssetSet,
  field: string,
  passingIn: (cells: Cells) => Passing,
): Promise<AssetSet> {
  const blocks = (await readColumns(scope, field, assets)).filter(({ cells }) => cells !== NO_CELLS);
  return new AssetSet(blocks.map(({ block, bits, cells }) => [block, passingBits(cells, bits, passingIn(cells))]));
}

/** Those of the assets whose value is in the range. Without ends, those that have a value. */
export function withValue(
  scope: Scope,
  assets: AssetSet,
  field: ValueField,
  from = Number.NEGATIVE_INFINITY,
  to = Number.POSITIVE_INFINITY,
): Promise<AssetSet> {
  return narrow(scope, assets, field, () => ({ from, to }));
}

/** Those of the assets whose field is one of these ids. A column holds an id as its distance from the company's first. */
export async function withId(
  scope: Scope,
  assets: AssetSet,
  field: IdField,
  ids: readonly number[],
): Promise<AssetSet> {
  const distances = ids.map((id) => id - scope.firstId).filter((each) => each >= 0 && each < IDS_PER_COMPANY);
  if (distances.length === 0) return new AssetSet();
  const first = distances.reduce((a, b) => Math.min(a, b));
  const last = distances.reduce((a, b) => Math.max(a, b));
  const wanted = new Uint8Array(last - first + 1);
  for (const distance of distances) wanted[distance - first] = 1;
  return narrow(scope, assets, field, () => ({ from: first, to: last, wanted }));
}

/** Those of the assets that have this parameter, with a value whose key is in the range if there is one. */
export function withParameter(scope: Scope, assets: AssetSet, name: string, range?: KeyRange): Promise<AssetSet> {
  return narrow(scope, assets, parameterField(name), ({ keys }) =>
    range ? keys.placesIn(range) : { from: 0, to: keys.length - 1 },
  );
}
