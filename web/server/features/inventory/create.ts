// A new order. Its assets are chosen at one moment and copied in short transactions; until the last, nobody sees it.
import { sql } from "kysely";
import type { z } from "zod";
import { AssetStatus } from "../../../common/assets/model.ts";
import { fold } from "../../../common/fold.ts";
import { InventoryStatus } from "../../../common/inventory/model.ts";
import type * as api from "../../../common/inventory/orders.ts";
import { inventoryErrors } from "../../../common/inventory/orders.ts";
import { contains } from "../../platform/db/bulk.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { Query, RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { moveProgress } from "../assets/count-rows.ts";
import { readIds, selectedIds } from "../assets/query/select.ts";
import { departmentsOfOrder } from "./access.ts";
import { copyNames } from "./names.ts";
import { checkedCounters, checkNewCounters } from "./save.ts";
import { discardUnmade, ROWS_A_STEP } from "./stages.ts";

type Draft = z.output<typeof api.saveOrder.input>;

const COPIED = [
  "id",
  "companyId",
  "staffId",
  "code",
  "codeKey",
  "name",
  "specifications",
  "epc",
  "location",
  "quantity",
  "priceFen",
] as const;

function countable(scope: Scope, { includeScrapped }: Draft): Query<"assets"> {
  return includeScrapped ? scope.assets() : scope.assets().where("status", "<>", AssetStatus.scrapped);
}

async function chosenIds(scope: Scope, draft: Draft): Promise<number[]> {
  let assets = countable(scope, draft);
  if (draft.selection) assets = assets.where(scope.among("id", await selectedIds(scope, draft.selection)));
  if (draft.departments.length > 0 && !draft.departments.includes(scope.companyId)) {
    const tree = await scope.departmentTree();
    assets = assets.where(scope.among("departmentId", tree.withDescendants(draft.departments)));
  }
  if (draft.classifications.length > 0) assets = assets.where(scope.among("classificationId", draft.classifications));
  if (draft.locations.length > 0) {
    const matches = draft.locations.map((part) => contains(scope.dialect, "locationKey", fold(part)));
    assets = assets.where(({ or }) => or(matches));
  }
  return readIds(assets.orderBy("assets.id"));
}

/** An asset that has been deleted or scrapped since it was chosen is left out. */
async function copyAssets(tx: WriteScope, orderId: number, draft: Draft, ids: readonly number[]): Promise<void> {
  const rows = countable(tx, draft)
    .where(tx.among("id", ids))
    .select([
      ...COPIED,
      sql.lit(orderId).as("orderId"),
      sql.lit("pending").as("result"),
      sql.lit(0).as("version"),
      sql.lit(1).as("isAsset"),
      sql`coalesce("departmentId", 0)`.as("departmentId"),
    ]);
  const items = await tx.db
    .insertInto("inventoryItems")
    .columns([...COPIED, "orderId", "result", "version", "isAsset", "departmentId"])
    .expression(rows)
    .returning(["orderId", "departmentId", "staffId", "result"])
    .execute();
  await moveProgress(tx, [], items);
  // So that a department or person who is deleted during the count has a name.
  await copyNames(
    tx,
    orderId,
    "department",
    items.map(({ departmentId }) => departmentId),
  );
  await copyNames(
    tx,
    orderId,
    "person",
    items.map(({ staffId }) => staffId),
  );
}

async function beginOrder(tx: WriteScope, draft: Draft): Promise<number> {
  const counters = await checkedCounters(tx, draft);
  const id = await tx.newId();
  await tx.insert("inventoryOrders", [
    {
      id,
      name: draft.name,
      status: InventoryStatus.pending,
      counters: JSON.stringify(counters),
      creatorId: tx.actor.userId,
      creatorName: tx.actor.userName,
      createdAt: tx.now,
      finishedAt: null,
      timeZone: null,
      currency: tx.currency,
      version: 0,
      homeDepartmentId: tx.actor.departments?.[0] ?? 0,
      needsReview: 0,
      stage: "making",
    },
  ]);
  return id;
}

async function showOrder(tx: WriteScope, id: number, draft: Draft): Promise<number> {
  if ((await departmentsOfOrder(tx, id)).length === 0) throw inventoryErrors.nothingToCount();
  await checkNewCounters(tx, id, await checkedCounters(tx, draft));
  const order = tx.update("inventoryOrders").where("id", "=", id).where("stage", "=", "making");
  await order.set({ stage: null }).returning("id").executeTakeFirstOrThrow();
  return id;
}

/** Answers with the order's id. */
export async function createOrder(scope: RootScope, draft: Draft): Promise<Committed<number>> {
  const waiting = await scope.snapshot((view) => chosenIds(view, draft));
  let id: number | undefined;
  /** Known from the second step on. A first step that fails leaves nothing, and its id is given again. */
  let savedId: number | undefined;
  try {
    return await scope.commitInSteps(async (tx) => {
      savedId = id;
      id ??= await beginOrder(tx, draft);
      await copyAssets(tx, id, draft, waiting.splice(0, ROWS_A_STEP));
      return waiting.length > 0 ? undefined : showOrder(tx, id, draft);
    });
  } catch (error) {
    // If this fails too, the upkeep does it.
    if (savedId !== undefined) await discardUnmade(scope, savedId).catch(() => {});
    throw error;
  }
}
