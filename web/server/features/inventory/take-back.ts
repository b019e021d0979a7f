// Takes scans back, and makes their rows again from the scans that remain.
import { apiErrors } from "../../../common/api/errors.ts";
import { idsOf } from "../../../common/collections.ts";
import { isOpen } from "../../../common/inventory/model.ts";
import { inventoryErrors } from "../../../common/inventory/orders.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { replaceItems } from "../assets/count-rows.ts";
import { changeOrder, itemsOf, readOrder, visibleItems } from "./access.ts";
import { assetsNamedBy, unknownCodeRows } from "./identify.ts";
import { keyOfItem, keyOfScan, withoutScans, withScan } from "./rows.ts";
import { afterTakingBack } from "./sightings.ts";
import type { ItemRow, OrderRow, ScanRow } from "./tables.ts";

const BATCH = 1000;

const assetIdsOf = (scans: readonly ScanRow[]): number[] => scans.flatMap(({ assetId }) => assetId ?? []);
const unknownCodesOf = (scans: readonly ScanRow[]): string[] =>
  scans.filter(({ assetId }) => assetId === null).map(({ code }) => code);

/** The scans that count for these rows. */
async function scansOf(tx: WriteScope, orderId: number, items: readonly ItemRow[]): Promise<ScanRow[]> {
  const inOrder = tx.select("inventoryScans").where("orderId", "=", orderId);
  const valid = inOrder.selectAll().where("takenBack", "=", 0);
  // The ids come from the index alone. Asked for whole rows at once, SQLite would read all of the order's scans.
  const ids = inOrder.select("id");
  const assetIds = items.filter(({ isAsset }) => isAsset).map(({ id }) => id);
  const ofAssets = await valid.where("id", "in", ids.where(tx.among("assetId", assetIds))).execute();
  if (assetIds.length === items.length) return ofAssets;
  const keys = new Set(items.map(keyOfItem));
  const unknown = await valid.where("id", "in", ids.where("assetId", "is", null)).execute();
  return [...ofAssets, ...unknown.filter((scan) => keys.has(keyOfScan(scan)))];
}

async function markTakenBack(tx: WriteScope, orderId: number, scans: readonly ScanRow[]): Promise<void> {
  const ids = idsOf(scans);
  const chosen = tx.update("inventoryScans").where("orderId", "=", orderId).where(tx.among("id", ids));
  await chosen.set({ takenBack: 1 }).execute();
  const named = await assetsNamedBy(tx, orderId, unknownCodesOf(scans));
  await afterTakingBack(tx, [...assetIdsOf(scans), ...[...named.values()].flat()]);
}

/** Answers with the rows that are still counted. */
async function remakeRows(tx: WriteScope, orderId: number, items: readonly ItemRow[]): Promise<ItemRow[]> {
  const rows = new Map(items.map((item) => [keyOfItem(item), withoutScans(item)]));
  for (const scan of await scansOf(tx, orderId, items)) {
    const row = rows.get(keyOfScan(scan));
    if (row) rows.set(keyOfScan(scan), withScan(row, scan));
  }
  const after = [...rows.values()].filter((row) => row.result !== "surplus" || row.seenAt !== null);
  await replaceItems(tx, orderId, items, after);
  return after.filter((row) => row.seenAt !== null);
}

/** For a counter's own scans. Answers with those that it took back: one in a finished order's results stays. */
export async function takeBackScans(tx: WriteScope, order: OrderRow, given: readonly ScanRow[]): Promise<ScanRow[]> {
  const scans = given.filter((scan) => !scan.takenBack && (isOpen(order.status) || scan.outcome === "late"));
  if (scans.length === 0) return [];
  await markTakenBack(tx, order.id, scans);
  if (isOpen(order.status)) {
    const ofAssets = await itemsOf(tx, order.id)
      .selectAll()
      .where(tx.among("id", assetIdsOf(scans)))
      .execute();
    const ofCodes = await unknownCodeRows(tx, order.id, unknownCodesOf(scans));
    await remakeRows(tx, order.id, [...ofAssets, ...ofCodes.values()]);
  } else {
    await changeOrder(tx, order);
  }
  return scans.map((scan) => ({ ...scan, takenBack: 1 }));
}

/**
 * Takes back the scans of the counter whom each row shows. Someone else's scan was not on the screen, so it stays,
 * and the row shows it from now on. Answers with the codes of such rows.
 */
async function takeBackRows(tx: WriteScope, orderId: number, ids: readonly number[]): Promise<string[]> {
  const order = await readOrder(tx, orderId);
  if (!isOpen(order.status)) throw inventoryErrors.orderClosed();
  const items = await visibleItems(tx, orderId).selectAll().where(tx.among("id", ids)).execute();
  if (items.length < new Set(ids).size) throw apiErrors.notFound();

  const shownCounters = new Map(items.map((item) => [keyOfItem(item), item.seenById]));
  const scans = await scansOf(tx, orderId, items);
  const shown = scans.filter((scan) => scan.userId === shownCounters.get(keyOfScan(scan)));
  await markTakenBack(tx, orderId, shown);
  const stillCounted = await remakeRows(tx, orderId, items);
  return stillCounted.map(({ code }) => code);
}

/** Many rows are checked first, and then taken back in steps. */
export async function resetRows(
  scope: RootScope,
  orderId: number,
  given: readonly number[],
): Promise<Committed<{ stillCounted: string[] }>> {
  const waiting = [...new Set(given)];
  if (waiting.length > BATCH) {
    const known = await countOf(visibleItems(scope, orderId).where(scope.among("id", waiting)));
    if (known < waiting.length) throw apiErrors.notFound();
  }
  const stillCounted: string[] = [];
  return scope.commitInSteps(async (tx) => {
    stillCounted.push(...(await takeBackRows(tx, orderId, waiting.splice(0, BATCH))));
    return waiting.length > 0 ? undefined : { stillCounted };
  });
}
