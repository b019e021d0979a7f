// The names that an order shows. An open order follows the register, and a finished one shows only its own copy.
import { shownName } from "../../../common/accounts/shown-name.ts";
import { distinctIds, idsOf } from "../../../common/collections.ts";
import { isOpen } from "../../../common/inventory/model.ts";
import type { Order } from "../../../common/inventory/orders.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { countersOf, itemsOf } from "./access.ts";
import type { NameRow, OrderRow } from "./tables.ts";

type Kind = NameRow["kind"];
type Names = Map<number, string>;
type Counter = Order["counters"][number];

const OR_RENAME = orUpdate(["orderId", "kind", "id"], ["name"]);

const byId = (rows: readonly { id: number; name: string }[]): Names => new Map(rows.map(({ id, name }) => [id, name]));

/** The users who can log in, all or these. */
export async function activeUsers(scope: Scope, ids?: readonly number[]): Promise<Counter[]> {
  const users = scope.select("users").select(["id", "name"]).where("enabled", "=", 1).orderBy("id");
  const rows = await (ids ? users.where(scope.among("id", ids)) : users).execute();
  return rows.map(({ id, name }) => ({ id, name: shownName(name) }));
}

/** Today's names of those that still exist. */
async function presentNames(scope: Scope, kind: Kind, ids: readonly number[]): Promise<Names> {
  switch (kind) {
    case "department": {
      const tree = await scope.departmentTree();
      return new Map(ids.filter((id) => tree.byId.has(id)).map((id) => [id, tree.pathText(id)]));
    }
    case "person":
      return byId(await scope.select("staff").select(["id", "name"]).where(scope.among("id", ids)).execute());
    case "counter":
      return byId(await activeUsers(scope, ids));
    case "company":
      return new Map([[scope.companyId, scope.actor.companyName]]);
  }
}

export async function copyNames(
  tx: WriteScope,
  orderId: number,
  kind: Kind,
  ids: readonly (number | null)[],
): Promise<void> {
  const names = await presentNames(tx, kind, distinctIds(ids));
  const rows = [...names].map(([id, name]) => ({ orderId, kind, id, name }));
  await tx.insert("inventoryNames", rows, OR_RENAME);
}

async function copyNamesOfRows(tx: WriteScope, orderId: number): Promise<void> {
  const columns = ["departmentId", "staffId", "seenDepartmentId", "seenStaffId"] as const;
  const holders = await itemsOf(tx, orderId).select(columns).distinct().execute();
  const departments = holders.flatMap((row) => [row.departmentId, row.seenDepartmentId]);
  const people = holders.flatMap((row) => [row.staffId, row.seenStaffId]);
  await copyNames(tx, orderId, "department", departments);
  await copyNames(tx, orderId, "person", people);
}

export async function freezeNames(tx: WriteScope, order: OrderRow): Promise<void> {
  await copyNamesOfRows(tx, order.id);
  await copyNames(tx, order.id, "counter", countersOf(order));
  await copyNames(tx, order.id, "company", [tx.companyId]);
}

/** Answers with a function that gives the name for each of these ids, and "" for none. */
export async function readNames(
  scope: Scope,
  order: OrderRow,
  kind: Kind,
  given: readonly (number | null)[],
): Promise<(id: number | null) => string> {
  const ids = distinctIds(given);
  const copies = scope.select("inventoryNames").select(["id", "name"]).where("orderId", "=", order.id);
  const copied = byId(await copies.where("kind", "=", kind).where(scope.among("id", ids)).execute());
  const present = isOpen(order.status) ? await presentNames(scope, kind, ids) : undefined;
  return (id) => (id === null ? "" : (present?.get(id) ?? copied.get(id) ?? ""));
}

/** Answers with a function that gives the counters of each of these orders. */
export async function readCounters(scope: Scope, orders: readonly OrderRow[]): Promise<(order: OrderRow) => Counter[]> {
  const users = await activeUsers(scope, orders.flatMap(countersOf));
  const orderIds = idsOf(orders);
  const copies = scope.select("inventoryNames").selectAll().where(scope.among("orderId", orderIds));
  const copied = await copies.where("kind", "=", "counter").orderBy("id").execute();
  return (order) => {
    if (!isOpen(order.status)) {
      return copied.filter(({ orderId }) => orderId === order.id).map(({ id, name }) => ({ id, name }));
    }
    const chosen = countersOf(order);
    return users.filter(({ id }) => chosen.includes(id));
  };
}
