// One commit decides that an order is finished or deleted, and its rows follow in short transactions. Anybody may take
// the next step: the request itself, one that needs the finished rows, or the upkeep after a crash.
// A step reads its ids first, since PostgreSQL may run a subquery with a limit once for every row.
import { type SqlBool, sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { HOUR } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import { InventoryStatus } from "../../../common/inventory/model.ts";
import type { Services } from "../../platform/http/route.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { moveProgress, noteRemovals } from "../assets/count-rows.ts";
import { changeOrder, itemsOf } from "./access.ts";
import { noteSightings } from "./sightings.ts";
import type { OrderRow } from "./tables.ts";

export const ROWS_A_STEP = 4000;

/** Written out, so that the database uses the partial index. */
const HAS_STAGE = sql<SqlBool>`stage is not null`;

/** From its end on, an order's scans say nothing about an order that is yet to be made. True while more may be open. */
async function closeSomeScans(tx: WriteScope, { id, finishedAt }: OrderRow): Promise<boolean> {
  const open = tx.select("inventoryScans").select("id").where("orderId", "=", id).where("validUntil", "is", null);
  const ids = idsOf(await open.limit(ROWS_A_STEP).execute());
  await tx
    .update("inventoryScans")
    .set({ validUntil: finishedAt })
    .where("orderId", "=", id)
    .where(tx.among("id", ids))
    .execute();
  return ids.length === ROWS_A_STEP;
}

/** An asset that is off the books cannot be lost. This catches those that the order took in as scrapped. */
async function setAsideRemoved(tx: WriteScope, orderId: number, pendingIds: readonly number[]): Promise<void> {
  // Two plain reads: with no statistics on new rows, PostgreSQL would join them in time that grows with the square.
  const onTheBooks = tx.companyAssets().select("id").where("status", "<>", AssetStatus.scrapped);
  const keptIds = new Set(idsOf(await onTheBooks.where(tx.among("id", pendingIds)).execute()));
  const ids = pendingIds.filter((id) => !keptIds.has(id));
  const items = await itemsOf(tx, orderId).selectAll().where(tx.among("id", ids)).execute();
  const assets = await tx.companyAssets().select(["id", "status", "deletedAt"]).where(tx.among("id", ids)).execute();
  await noteRemovals(tx, orderId, items, new Map(assets.map((asset) => [asset.id, asset])));
}

/** What is still pending is missing. True while more may be pending. */
async function missSomeRows(tx: WriteScope, order: OrderRow): Promise<boolean> {
  const pending = itemsOf(tx, order.id).select("id").where("result", "=", "pending");
  const ids = idsOf(await pending.orderBy("id").limit(ROWS_A_STEP).execute());
  if (ids.length === 0) return false;
  await setAsideRemoved(tx, order.id, ids);
  const items = tx.update("inventoryItems").where("orderId", "=", order.id).where(tx.among("id", ids));
  const missing = await items
    .set({ result: "missing" })
    .where("result", "=", "pending")
    .returning(["orderId", "departmentId", "result"])
    .execute();
  await moveProgress(
    tx,
    missing.map((row) => ({ ...row, result: "pending" })),
    missing,
  );
  await noteSightings(tx, order, ids);
  await items.set({ foundBeforeFinish: 1 }).where("foundAt", "is not", null).execute();
  return ids.length === ROWS_A_STEP;
}

async function finishSome(tx: WriteScope, order: OrderRow): Promise<boolean> {
  if ((await closeSomeScans(tx, order)) || (await missSomeRows(tx, order))) return true;
  const missing = itemsOf(tx, order.id).select("id").where("result", "=", "missing");
  const status = (await missing.limit(1).executeTakeFirst()) ? InventoryStatus.incomplete : InventoryStatus.completed;
  await changeOrder(tx, order, { status, stage: null });
  return false;
}

async function dropSomeRows(tx: WriteScope, orderId: number): Promise<boolean> {
  const ids = idsOf(await itemsOf(tx, orderId).select("id").limit(ROWS_A_STEP).execute());
  await tx.delete("inventoryItems").where("orderId", "=", orderId).where(tx.among("id", ids)).execute();
  return ids.length === ROWS_A_STEP;
}

/** The scans of a deleted order stay for as long as they can save an asset of another order from being written off. */
async function dropSomeUselessScans(tx: WriteScope, deletedId: number): Promise<boolean> {
  const orders = tx.select("inventoryOrders").where("id", "<>", deletedId);
  const oldest = await orders.select("createdAt").orderBy("createdAt").limit(1).executeTakeFirst();
  const orphans = tx.select("inventoryScans").select(["orderId", "id"]).where("orderId", "not in", orders.select("id"));
  const useless = (oldest ? orphans.where("validUntil", "<", oldest.createdAt) : orphans).limit(ROWS_A_STEP);
  const scans = await useless.execute();
  for (const orderId of new Set(scans.map((scan) => scan.orderId))) {
    const ids = idsOf(scans.filter((scan) => scan.orderId === orderId));
    await tx.delete("inventoryScans").where("orderId", "=", orderId).where(tx.among("id", ids)).execute();
  }
  return scans.length === ROWS_A_STEP;
}

async function deleteSome(tx: WriteScope, order: OrderRow): Promise<boolean> {
  const { id } = order;
  if ((await closeSomeScans(tx, order)) || (await dropSomeRows(tx, id))) return true;
  if (await dropSomeUselessScans(tx, id)) return true;
  for (const table of ["inventoryNames", "inventoryProgress", "selfCounts"] as const) {
    await tx.delete(table).where("orderId", "=", id).execute();
  }
  await tx.delete("inventoryOrders").where("id", "=", id).execute();
  return false;
}

/** True while there is more to do. A small order needs one step. */
export async function takeStep(tx: WriteScope, id: number): Promise<boolean> {
  const order = await tx.select("inventoryOrders").selectAll().where("id", "=", id).executeTakeFirst();
  if (order?.stage === "finishing") return finishSome(tx, order);
  return order?.stage === "deleting" && deleteSome(tx, order);
}

/** Takes the steps that are left of the company's orders in this stage. */
export async function completeStage(
  scope: RootScope,
  stage: "finishing" | "deleting",
  stopping?: AbortSignal,
): Promise<void> {
  const orders = scope.select("inventoryOrders").select("id").where(HAS_STAGE).where("stage", "=", stage);
  for (const { id } of await orders.execute()) await scope.writeInSteps((tx) => takeStep(tx, id), stopping);
}

export async function discardUnmade(scope: RootScope, id: number): Promise<void> {
  await scope.write((tx) =>
    tx
      .update("inventoryOrders")
      .set({ stage: "deleting" })
      .where("id", "=", id)
      .where("stage", "=", "making")
      .execute(),
  );
  await completeStage(scope, "deleting");
}

/** For the orders of a server that died. */
export async function completeStages({ database, stopping }: Services): Promise<void> {
  const orders = await database.reader.selectFrom("inventoryOrders").selectAll().where(HAS_STAGE).execute();
  for (const { id, companyId, stage, createdAt } of orders) {
    const scope = await scopeOfCompany(database, companyId);
    if (stage && stage !== "making") await completeStage(scope, stage, stopping);
    else if (createdAt < Date.now() - HOUR) await discardUnmade(scope, id);
  }
}
