// Writes the rows of inventory orders. It lives here because the register writes them too: an open order stops
// waiting for an asset that is scrapped or deleted, and waits again if that is undone.
import { sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { idsOf } from "../../../common/collections.ts";
import { type CountResult, OPEN_STATUSES, type Removal } from "../../../common/inventory/model.ts";
import { orAdd, orUpdate } from "../../platform/db/bulk.ts";
import type { Tables } from "../../platform/db/schema.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import type { AssetRow, RowChange } from "./tables.ts";

type ItemRow = Tables["inventoryItems"];
type Counted = Pick<ItemRow, "orderId" | "departmentId" | "result">;
type ProgressChange = Omit<Tables["inventoryProgress"], "companyId">;

const ITEM_KEY = ["orderId", "id"];
export const ADD_PROGRESS = orAdd("inventoryProgress", ["orderId", "departmentId", "result"], ["items"]);

/** Answers with the order's new version. */
export async function bumpOrderVersion(tx: WriteScope, orderId: number): Promise<number> {
  const order = tx.update("inventoryOrders").where("id", "=", orderId);
  const bumped = await order.set({ version: sql`version + 1` }).returning("version").executeTakeFirstOrThrow();
  return bumped.version;
}

/** The counts by department are kept beside the rows, so that a scan costs the same in an order of any size. */
export async function moveProgress(
  tx: WriteScope,
  before: readonly Counted[],
  after: readonly Counted[],
): Promise<void> {
  const changes = new Map<string, ProgressChange>();
  const add = ({ orderId, departmentId, result }: Counted, items: number): void => {
    const key = `${departmentId} ${result}`;
    changes.set(key, { orderId, departmentId, result, items: (changes.get(key)?.items ?? 0) + items });
  };
  for (const row of before) add(row, -1);
  for (const row of after) add(row, 1);
  const moved = [...changes.values()].filter(({ items }) => items !== 0);
  await tx.insert("inventoryProgress", moved, ADD_PROGRESS);
}

/** Puts `after` in the place of `before`, in one order. A row that is only in `before` is deleted. */
export async function replaceItems(
  tx: WriteScope,
  orderId: number,
  before: readonly ItemRow[],
  after: readonly ItemRow[],
): Promise<void> {
  if (before.length === 0 && after.length === 0) return;
  const kept = new Set(idsOf(after));
  const dropped = idsOf(before).filter((id) => !kept.has(id));
  if (dropped.length > 0) {
    await tx.delete("inventoryItems").where("orderId", "=", orderId).where(tx.among("id", dropped)).execute();
  }
  const version = await bumpOrderVersion(tx, orderId);
  const rows = after.map((row) => ({ ...row, version }));
  const columns = Object.keys(rows[0] ?? {}).filter((column) => !ITEM_KEY.includes(column));
  await tx.insert("inventoryItems", rows, orUpdate(ITEM_KEY, columns));
  await moveProgress(tx, before, after);
}

/** Undefined stands for an asset that has been purged. */
export function removalOf(asset: Pick<AssetRow, "status" | "deletedAt"> | undefined): Removal | null {
  if (!asset || asset.deletedAt !== null) return "deleted";
  return asset.status === AssetStatus.scrapped ? "scrapped" : null;
}

/** The result of an expected asset that nobody has counted. */
export const uncountedResult = (removedAs: Removal | null): CountResult => (removedAs ? "removed" : "pending");

/** Notes in these rows of an open order how their assets now stand. */
export function noteRemovals(
  tx: WriteScope,
  orderId: number,
  items: readonly ItemRow[],
  assets: ReadonlyMap<number, Pick<AssetRow, "status" | "deletedAt">>,
): Promise<void> {
  const after = items.map((item) => {
    const removedAs = removalOf(assets.get(item.id));
    return { ...item, removedAs, result: item.seenAt === null ? uncountedResult(removedAs) : item.result };
  });
  return replaceItems(tx, orderId, items, after);
}

export async function tellOpenOrders(tx: WriteScope, changes: readonly RowChange[]): Promise<void> {
  const relevant = changes.filter(({ before, after }) => removalOf(before) !== removalOf(after));
  if (relevant.length === 0) return;
  const assets = new Map(relevant.map(({ after }) => [after.id, after]));
  // Those that are still being made must hear of it too.
  const open = tx.select("inventoryOrders").select("id").where("status", "in", OPEN_STATUSES);
  for (const order of await open.execute()) {
    const items = tx.select("inventoryItems").selectAll().where("orderId", "=", order.id);
    const listed = await items.where(tx.among("id", [...assets.keys()])).execute();
    await noteRemovals(tx, order.id, listed, assets);
  }
}
