// What the orders say about an asset: that it waits to be counted, or that it is missing.
import { type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import { OPEN_STATUSES } from "../../../common/inventory/model.ts";
import type { Tables } from "../../platform/db/schema.ts";
import type { Scope } from "../../platform/scope/scope.ts";

type Ids = SelectQueryBuilder<Tables, "inventoryItems", { id: number }>;

/** Written as a literal, because a parameter would keep the database from using the partial index. */
export const IS_MISSING = sql<SqlBool>`result = 'missing'`;

export function openOrderIds(scope: Scope): SelectQueryBuilder<Tables, "inventoryOrders", { id: number }> {
  return scope.select("inventoryOrders").select("id").where("status", "in", OPEN_STATUSES);
}

export function pendingIds(scope: Scope): Ids {
  const inOpenOrders = scope.select("inventoryItems").where("orderId", "in", openOrderIds(scope));
  return inOpenOrders.select("id").where("result", "=", "pending");
}

/** The assets that an order has missed, and that nobody has scanned or written off since. */
export function missingIds(scope: Scope): Ids {
  return scope
    .select("inventoryItems")
    .select("id")
    .where(IS_MISSING)
    .where("foundAt", "is", null)
    .where((row) => row.or([row("resolution", "is", null), row("resolution", "=", "left")]));
}

/** For those of these assets that are flagged, when the latest order that missed them was finished. */
export async function missingSince(scope: Scope, assetIds: readonly number[]): Promise<Map<number, number>> {
  const finishedAt = sql<number>`(select "finishedAt" from "inventoryOrders" as orders where orders.id = "orderId")`;
  const rows = await missingIds(scope).select(finishedAt.as("at")).where(scope.among("id", assetIds)).execute();
  return new Map(rows.sort((a, b) => a.at - b.at).map(({ id, at }) => [id, at]));
}
