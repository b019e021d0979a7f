// The counts of an order by department, kept beside its rows so that a scan costs the same in an order of any size.

import { sql } from "kysely";
import type { Counts } from "../../../common/inventory/model.ts";
import { orAdd } from "../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import type { ItemRow, ProgressRow } from "./tables.ts";

const OR_ADD = orAdd("inventoryProgress", ["orderId", "departmentId", "result"], ["items"]);

export function sumCounts(rows: readonly ProgressRow[]): Counts {
  const counts: Counts = { pending: 0, found: 0, elsewhere: 0, missing: 0, surplus: 0 };
  for (const { result, items } of rows) counts[result] += items;
  return counts;
}

export function readProgress(scope: Scope, orderIds: readonly number[]): Promise<ProgressRow[]> {
  const rows = scope.select("inventoryProgress").selectAll().where(scope.among("orderId", orderIds));
  return rows.where(scope.inScope("departmentId")).where("items", ">", 0).execute();
}

export async function moveProgress(
  tx: WriteScope,
  before: readonly ItemRow[],
  after: readonly ItemRow[],
): Promise<void> {
  const changes = new Map<string, Omit<ProgressRow, "companyId">>();
  const add = ({ orderId, departmentId, result }: ItemRow, sign: number): void => {
    const key = `${departmentId} ${result}`;
    changes.set(key, { orderId, departmentId, result, items: (changes.get(key)?.items ?? 0) + sign });
  };
  for (const row of before) add(row, -1);
  for (const row of after) add(row, 1);
  await tx.insert("inventoryProgress", [...changes.values()], OR_ADD);
}

export async function recountProgress(tx: WriteScope, orderId: number): Promise<ProgressRow[]> {
  const key = ["companyId", "orderId", "departmentId", "result"] as const;
  const counted = tx.select("inventoryItems").select([...key, sql<number>`count(*)`.as("items")]);
  const rows = await counted.where("orderId", "=", orderId).groupBy(key).execute();
  await tx.delete("inventoryProgress").where("orderId", "=", orderId).execute();
  await tx.insert("inventoryProgress", rows);
  return rows;
}
