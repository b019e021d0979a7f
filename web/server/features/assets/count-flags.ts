// What the orders say about an asset: that it waits to be counted, or that it is missing.
import { type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import { OPEN_STATUSES } from "../../../common/inventory/model.ts";
import type { Tables } from "../../platform/db/schema.ts";
import type { Scope } from "../../platform/scope/scope.ts";

type Ids = SelectQueryBuilder<Tables, "inventoryItems", { id: number }>;

// Spelt out, so that the partial index is used.
export const FLAGGED = sql<SqlBool>`result = 'missing' and (resolution is null or resolution = 'left')`;

export function pendingIds(scope: Scope): Ids {
  const open = scope.select("inventoryOrders").select("id").where("status", "in", OPEN_STATUSES);
  return scope.select("inventoryItems").select("id").where("orderId", "in", open).where("result", "=", "pending");
}

export function missingIds(scope: Scope): Ids {
  return scope.select("inventoryItems").select("id").where(FLAGGED);
}

/** For those of these assets that are flagged, when the latest order that missed them was finished. */
export async function missingSince(scope: Scope, assetIds: readonly number[]): Promise<Map<number, number>> {
  const finishedAt = sql<number>`(select "finishedAt" from "inventoryOrders" as orders where orders.id = "orderId")`;
  const rows = await missingIds(scope).select(finishedAt.as("at")).where(scope.among("id", assetIds)).execute();
  return new Map(rows.sort((a, b) => a.at - b.at).map(({ id, at }) => [id, at]));
}
