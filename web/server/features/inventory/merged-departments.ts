// An open stock-take follows a merge of departments, since a row's department decides who sees and counts it.

import { type RawBuilder, sql } from "kysely";
import { OPEN_STATUSES } from "../../../common/inventory/model.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { ADD_PROGRESS, bumpOrderVersion } from "../assets/count-rows.ts";
import { copyNames } from "./names.ts";

const openOrders = (scope: Scope) => scope.select("inventoryOrders").select("id").where("status", "in", OPEN_STATUSES);

export async function isAnyOrderBeingWritten(scope: Scope): Promise<boolean> {
  const staged = scope.select("inventoryOrders").select("id").where("stage", "in", ["making", "finishing"]);
  return (await staged.executeTakeFirst()) !== undefined;
}

/** Those that have rows of these departments. */
export function openOrdersNaming(scope: Scope, departmentIds: readonly number[]): Promise<{ id: number }[]> {
  const progress = scope
    .select("inventoryProgress")
    .select("orderId")
    .where(scope.among("departmentId", departmentIds));
  return openOrders(scope)
    .where("id", "in", progress.where("items", ">", 0))
    .execute();
}

/** One expression for all departments, so that a large order is gone through once for each column. */
function successorIn(column: string, successors: ReadonlyMap<number, number>): RawBuilder<number> {
  const cases = [...successors].map(([id, successor]) => sql`when ${sql.lit(id)} then ${sql.lit(successor)}`);
  return sql`case ${sql.ref(column)} ${sql.join(cases, sql` `)} end`;
}

async function mergeInOrder(tx: WriteScope, orderId: number, successors: ReadonlyMap<number, number>): Promise<void> {
  const endingIds = [...successors.keys()];
  const version = await bumpOrderVersion(tx, orderId);
  const items = tx.update("inventoryItems").where("orderId", "=", orderId).set({ version });
  const scans = tx.update("inventoryScans").where("orderId", "=", orderId);
  for (const column of ["departmentId", "seenDepartmentId"] as const) {
    await items.set(column, successorIn(column, successors)).where(tx.among(column, endingIds)).execute();
    await scans.set(column, successorIn(column, successors)).where(tx.among(column, endingIds)).execute();
  }
  const order = tx.update("inventoryOrders").where("id", "=", orderId).where(tx.among("homeDepartmentId", endingIds));
  await order.set({ homeDepartmentId: successorIn("homeDepartmentId", successors) }).execute();

  const progress = tx.delete("inventoryProgress").where("orderId", "=", orderId);
  const counts = await progress.where(tx.among("departmentId", endingIds)).returningAll().execute();
  const moved = counts.map((count) => ({ ...count, departmentId: successors.get(count.departmentId) ?? 0 }));
  await tx.insert("inventoryProgress", moved, ADD_PROGRESS);
  await copyNames(tx, orderId, "department", [...successors.values()]);
}

/** `successors` leads from each department that ends to the one that takes its place. */
export async function mergeInOrders(tx: WriteScope, successors: ReadonlyMap<number, number>): Promise<void> {
  for (const { id } of await openOrders(tx).execute()) await mergeInOrder(tx, id, successors);
}
