// Between a set of assets and a query.

import { type RawBuilder, type SqlBool, sql } from "kysely";
import { BLOCK, membersOf } from "../../../../common/assets/search/bits.ts";
import { unplanned } from "../../../platform/db/bulk.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { AssetSet } from "./asset-set.ts";

/** So few assets are quicker to name by their ids than to look for. */
const FEW = 2000;

/** The assets whose ids a query gives as `id`. They come as one text, which is several times quicker than rows. */
export async function setOfQuery(scope: Scope, query: { compile(): unknown }): Promise<AssetSet> {
  const joined = sql<{ ids: string | null }>`select string_agg(cast(id as text), ',') as ids from ${query} as found`;
  const ids = (await joined.execute(scope.db)).rows[0]?.ids;
  return AssetSet.of(ids ? ids.split(",").map(Number) : []);
}

/** A set that is spread more thinly than this is shorter as a list. */
const MOST_IDS_A_MEMBER = 256;

function postgresTest(assets: AssetSet, first: number, span: number): RawBuilder<SqlBool> {
  const units = new Uint16Array(span / 16);
  for (const { block, bits } of assets.blocks) units.set(bits, (block * BLOCK - first) / 16);
  const bit = sql`get_bit(cast(${new Uint8Array(units.buffer)} as bytea), cast(assets.id - ${first} as integer))`;
  return sql`case when assets.id >= ${first} and assets.id < ${first + span} then ${bit} = 1 else false end`;
}

/** SQLite has no function for a bit, so each id gets a byte. The plus keeps it from going by the ids. */
function sqliteTest(assets: AssetSet, first: number, span: number): RawBuilder<SqlBool> {
  const bytes = new Uint8Array(span);
  for (const { block, bits } of assets.blocks) {
    const ofBlock = bytes.subarray(block * BLOCK - first);
    const members = membersOf(bits);
    for (let at = 0; at < members.length; at++) ofBlock[members[at] as number] = 1;
  }
  return sql`(substr(${bytes}, assets.id - ${first - 1}, 1) = x'01' and +assets.id >= ${first})`;
}

/** Whether an asset is in the set, told from its id alone. So going through an index reads no row. */
export function isInBitmap(scope: Scope, assets: AssetSet): RawBuilder<SqlBool> {
  const first = (assets.blocks[0]?.block ?? 0) * BLOCK;
  const span = ((assets.blocks.at(-1)?.block ?? 0) + 1) * BLOCK - first;
  if (scope.dialect === "postgres") return postgresTest(assets, first, span);
  const isThin = span > assets.size * MOST_IDS_A_MEMBER;
  return isThin ? unplanned(scope.among("assets.id", assets.ids())) : sqliteTest(assets, first, span);
}

export function isInSet(scope: Scope, assets: AssetSet): RawBuilder<SqlBool> {
  return assets.size <= FEW ? scope.among("assets.id", assets.ids()) : isInBitmap(scope, assets);
}

/** For a query on the index: only the set's blocks, if that spares much. */
export function inBlocksOf(scope: Scope, assets: AssetSet): RawBuilder<SqlBool> {
  const blocks = assets.blocks.map(({ block }) => block);
  return blocks.length <= 3 ? scope.among("block", blocks) : sql`1 = 1`;
}
