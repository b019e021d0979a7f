import { type RawBuilder, sql } from "kysely";
import type { z } from "zod";
import { AssetStatus } from "../../../common/assets/model.ts";
import { fold } from "../../../common/fold.ts";
import { InventoryStatus } from "../../../common/inventory/model.ts";
import { inventoryErrors, type saveOrder } from "../../../common/inventory/orders.ts";
import { contains } from "../../platform/db/bulk.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { selectedIds } from "../assets/query/select.ts";
import { recountProgress } from "./progress.ts";

type Draft = z.output<typeof saveOrder.input>;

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
  "priceFen",
] as const;

/** One statement, so the order holds the register of one moment. */
async function copyAssets(tx: WriteScope, orderId: number, draft: Draft): Promise<void> {
  let assets = tx.assets();
  if (draft.selection) assets = assets.where(tx.among("id", await selectedIds(tx, draft.selection)));
  if (draft.departments.length > 0 && !draft.departments.includes(tx.companyId)) {
    assets = assets.where(tx.among("departmentId", (await tx.departmentTree()).withDescendants(draft.departments)));
  }
  if (draft.classifications.length > 0) assets = assets.where(tx.among("classificationId", draft.classifications));
  if (draft.locations.length > 0) {
    assets = assets.where(({ or }) =>
      or(draft.locations.map((part) => contains(tx.dialect, "locationKey", fold(part)))),
    );
  }
  if (!draft.includeScrapped) assets = assets.where("status", "<>", AssetStatus.scrapped);
  const own = {
    orderId: sql.lit(orderId),
    result: sql.lit("pending"),
    version: sql.lit(0),
    isAsset: sql.lit(1),
    departmentId: sql`coalesce("departmentId", 0)`,
  };
  await tx.db
    .insertInto("inventoryItems")
    .columns([...COPIED, ...(Object.keys(own) as (keyof typeof own)[])])
    .expression(
      assets.select([...COPIED, ...Object.entries<RawBuilder<unknown>>(own).map(([name, value]) => value.as(name))]),
    )
    .execute();
}

export async function createOrder(tx: WriteScope, draft: Draft, counters: string): Promise<number> {
  const id = await tx.newId();
  const creation = { creatorId: tx.actor.userId, creatorName: tx.actor.userName, createdAt: tx.now };
  await tx.insert("inventoryOrders", [
    { id, name: draft.name, status: InventoryStatus.pending, counters, finishedAt: null, version: 0, ...creation },
  ]);
  await copyAssets(tx, id, draft);
  if ((await recountProgress(tx, id)).length === 0) throw inventoryErrors.nothingToCount();
  return id;
}
