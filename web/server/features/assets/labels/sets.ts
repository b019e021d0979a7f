// Sets of assets that are stored as bitmaps, so that a million assets are 62 rows to read.
import type { Bits } from "../../../../common/assets/search/bits.ts";
import { orUpdate } from "../../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { AssetSet } from "../search/asset-set.ts";
import type { LabelSetName } from "./tables.ts";

const REPLACE_BLOCK = orUpdate(["companyId", "name", "block"], ["bits"]);

const bytesOf = (bits: Bits): Buffer => Buffer.from(bits.buffer, bits.byteOffset, bits.byteLength);
const bitsOf = (bytes: Uint8Array): Bits => new Uint16Array(new Uint8Array(bytes).buffer);

/** With `near`, only the blocks that those assets are in. */
export async function readLabelSet(scope: Scope, name: LabelSetName, near?: AssetSet): Promise<AssetSet> {
  let query = scope.select("labelSets").select(["block", "bits"]).where("name", "=", name);
  const blocks = near?.blocks.map(({ block }) => block);
  if (blocks) query = query.where(scope.among("block", blocks));
  return new AssetSet((await query.execute()).map(({ block, bits }) => [block, bitsOf(bits)]));
}

/**
 * Of the assets in `decided`, those in `members` are in the set from now on, and the others are not. Answers with those
 * that have left it.
 */
export async function editLabelSet(
  tx: WriteScope,
  name: LabelSetName,
  decided: AssetSet,
  members = new AssetSet(),
): Promise<AssetSet> {
  if (decided.size === 0) return decided;
  const before = await readLabelSet(tx, name, decided);
  const after = before.without(decided).or(members);
  const changed = after.blocks.filter(({ block, bits }) => {
    const former = before.bitsOf(block);
    return !former || !bytesOf(former).equals(bytesOf(bits));
  });
  const rows = changed.map(({ block, bits }) => ({ name, block, bits: bytesOf(bits) }));
  await tx.insert("labelSets", rows, REPLACE_BLOCK);
  const emptied = before.blocks.map(({ block }) => block).filter((block) => !after.bitsOf(block));
  if (emptied.length > 0) {
    await tx.delete("labelSets").where("name", "=", name).where(tx.among("block", emptied)).execute();
  }
  return before.without(after);
}

/** Those of the assets whose label is outdated. */
export async function withOutdatedLabel(scope: Scope, assetIds: readonly number[]): Promise<Set<number>> {
  if (assetIds.length === 0) return new Set();
  const assets = AssetSet.of(assetIds);
  return new Set((await readLabelSet(scope, "outdated", assets)).and(assets).ids());
}
