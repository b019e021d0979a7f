// Who sees which orders and rows, and who may count.
import { type SqlBool, sql } from "kysely";
import { apiErrors } from "../../../common/api/errors.ts";
import { allows } from "../../../common/api/permissions.ts";
import { inventoryErrors, MAY_MANAGE } from "../../../common/inventory/orders.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import type { OrderRow } from "./tables.ts";

export const countersOf = (order: OrderRow): number[] => JSON.parse(order.counters) as number[];

/** The orders that have something in the user's departments. */
export function visibleOrders(scope: Scope): Query<"inventoryOrders"> {
  const orders = scope.select("inventoryOrders");
  if (scope.actor.departments === null) return orders;
  const own = scope.select("inventoryProgress").select("orderId").where(scope.inScope("departmentId"));
  return orders.where("id", "in", own.where("items", ">", 0));
}

export async function readOrder(scope: Scope, id: number): Promise<OrderRow> {
  const order = await visibleOrders(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!order) throw apiErrors.notFound();
  return order;
}

/** For what touches all of an order. */
export async function readWholeOrder(tx: WriteScope, id: number): Promise<OrderRow> {
  const order = await readOrder(tx, id);
  const rows = await tx.select("inventoryProgress").selectAll().where("orderId", "=", id).execute();
  if (rows.some((row) => row.items > 0 && !tx.coversDepartment(row.departmentId))) throw inventoryErrors.orderTooWide();
  return order;
}

export function visibleItems(scope: Scope, orderId: number): Query<"inventoryItems"> {
  return scope.select("inventoryItems").where("orderId", "=", orderId).where(scope.inScope("departmentId"));
}

export function visibleLateScans(scope: Scope, orderId: number): Query<"inventoryScans"> {
  const late = scope.select("inventoryScans").where("orderId", "=", orderId).where(sql<SqlBool>`outcome = 'late'`);
  return late.where(scope.inScope("departmentId"));
}

export function mayCount({ actor }: Scope, order: OrderRow): boolean {
  return allows(actor, MAY_MANAGE) || countersOf(order).includes(actor.userId);
}

/** Answers with the order's new version. */
export async function changeOrder(tx: WriteScope, order: OrderRow, change: Partial<OrderRow> = {}): Promise<number> {
  const version = order.version + 1;
  await tx
    .update("inventoryOrders")
    .set({ ...change, version })
    .where("id", "=", order.id)
    .execute();
  return version;
}
