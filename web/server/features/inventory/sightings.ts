// The one place that decides whether a missing asset is lost. It is not if anybody has scanned it: in this order,
// even late, or in any order that was open at some time since this one was made. A scan that was taken back is none.
import { type SqlBool, sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import type { Services } from "../../platform/http/route.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { IS_MISSING } from "../assets/count-flags.ts";
import { replaceItems } from "../assets/count-rows.ts";
import { itemsOf } from "./access.ts";
import { assetsNamedBy } from "./identify.ts";
import type { ItemRow, OrderRow, ScanRow } from "./tables.ts";

type Sighting = Pick<ScanRow, "at" | "userName" | "location">;

/** The earliest scan of each of these rows' assets that has one. It may name other assets too. */
async function findSightings(
  scope: Scope,
  order: OrderRow,
  rows: Query<"inventoryItems">,
): Promise<Map<number, Sighting>> {
  const valid = scope
    .select("inventoryScans")
    .select(["assetId", "code", "at", "userName", "location"])
    .where("takenBack", "=", 0)
    .where((scan) => scan.or([scan("validUntil", "is", null), scan("validUntil", ">=", order.createdAt)]));
  const recognized = await valid.where("assetId", "in", rows.select("id")).execute();

  // Other scans are read again with what is known today: a serial number may have been entered since, or an asset
  // deleted and imported anew.
  const unrecognized = await valid.where("assetId", "is", null).execute();
  const itsAsset = scope.companyAssets().select("id").where("id", "=", sql.ref<number>("inventoryScans.assetId"));
  const ofDeletedAssets = await valid
    .where("code", "in", rows.select("code"))
    .where(({ exists, not }) => not(exists(itsAsset)))
    .execute();
  const doubtful = [...unrecognized, ...ofDeletedAssets];
  const texts = doubtful.map(({ code }) => code);
  const named = await assetsNamedBy(scope, order.id, texts);

  const sightings = new Map<number, Sighting>();
  const add = (assetId: number, scan: Sighting): void => {
    if (scan.at < (sightings.get(assetId)?.at ?? Number.POSITIVE_INFINITY)) sightings.set(assetId, scan);
  };
  for (const scan of recognized) if (scan.assetId !== null) add(scan.assetId, scan);
  for (const scan of doubtful) for (const assetId of named.get(scan.code) ?? []) add(assetId, scan);
  return sightings;
}

function withSighting(item: ItemRow, sighting: Sighting | undefined): ItemRow {
  return {
    ...item,
    foundAt: sighting?.at ?? null,
    foundByName: sighting?.userName ?? null,
    foundLocation: sighting?.location ?? null,
  };
}

/** Notes on a finished order's missing rows, all or these, that their assets have been scanned. */
export async function noteSightings(tx: WriteScope, order: OrderRow, ids?: readonly number[]): Promise<void> {
  const missing = itemsOf(tx, order.id).where(IS_MISSING).where("foundAt", "is", null);
  const unseen = ids ? missing.where(tx.among("id", ids)) : missing;
  const sightings = await findSightings(tx, order, unseen);
  const seenIds = [...sightings.keys()];
  const before = await unseen.selectAll().where(tx.among("id", seenIds)).execute();
  const after = before.map((item) => withSighting(item, sightings.get(item.id)));
  await replaceItems(tx, order.id, before, after);
}

/** The orders that have one of these rows. */
async function ordersWith(scope: Scope, rows: Query<"inventoryItems">): Promise<OrderRow[]> {
  const ids = (await rows.select("orderId").execute()).map(({ orderId }) => orderId);
  if (ids.length === 0) return [];
  return scope
    .select("inventoryOrders")
    .selectAll()
    .where(scope.among("id", [...new Set(ids)]))
    .execute();
}

function missingRowsOf(scope: Scope, assetIds: readonly number[]): Query<"inventoryItems"> {
  return scope.select("inventoryItems").where(IS_MISSING).where(scope.among("id", assetIds));
}

/** Tells the orders that miss these assets that they have been scanned. */
export async function afterScansOf(tx: WriteScope, assetIds: readonly number[]): Promise<void> {
  const unseen = missingRowsOf(tx, assetIds).where("foundAt", "is", null);
  for (const order of await ordersWith(tx, unseen)) await noteSightings(tx, order, assetIds);
}

/** Scans of these assets were taken back, so each is lost again unless another scan of it remains. */
export async function afterTakingBack(tx: WriteScope, assetIds: readonly number[]): Promise<void> {
  const seen = missingRowsOf(tx, assetIds).where("foundAt", "is not", null);
  for (const order of await ordersWith(tx, seen)) {
    const rows = seen.where("orderId", "=", order.id);
    const sightings = await findSightings(tx, order, rows);
    const before = await rows.selectAll().execute();
    const after = before.map((item) => withSighting(item, sightings.get(item.id)));
    await replaceItems(tx, order.id, before, after);
  }
}

/** Those of these missing rows of the order that may be written off. */
export async function lostAmong(tx: WriteScope, order: OrderRow, ids: readonly number[]): Promise<Set<number>> {
  await noteSightings(tx, order, ids);
  const unseen = missingRowsOf(tx, ids).where("orderId", "=", order.id).where("foundAt", "is", null);
  return new Set((await unseen.select("id").execute()).map(({ id }) => id));
}

/** Whether a row's asset is still scrapped by the write-off that the row led to. */
export const IS_WRITTEN_OFF = sql<SqlBool>`"writeOffId" is not null and exists (
  select 1 from assets
  where assets.id = "inventoryItems".id and assets."lastTransactionId" = "writeOffId"
    and assets.status = ${sql.lit(AssetStatus.scrapped)} and assets."deletedAt" is null)`;

/** The scan came after the write-off. */
export const IS_WRONGLY_WRITTEN_OFF = sql<SqlBool>`"foundAt" is not null and ${IS_WRITTEN_OFF}`;

/** Release 0.1.0 took some scans for unknown codes. Each order that it finished is compared with the scans once. */
export async function reviewOldOrders({ database, stopping }: Services): Promise<void> {
  const waiting = database.reader.selectFrom("inventoryOrders").selectAll().where(sql<SqlBool>`"needsReview" = 1`);
  for (const order of await waiting.execute()) {
    if (stopping.aborted) return;
    const scope = await scopeOfCompany(database, order.companyId);
    await scope.write(async (tx) => {
      await noteSightings(tx, order);
      await tx.update("inventoryOrders").set({ needsReview: 0 }).where("id", "=", order.id).execute();
    });
  }
}
