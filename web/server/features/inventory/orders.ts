import { sql } from "kysely";
import { momentOrNull } from "../../../common/calendar.ts";
import { InventoryStatus, isOpen, OPEN_STATUSES } from "../../../common/inventory/model.ts";
import * as api from "../../../common/inventory/orders.ts";
import { containsTyped } from "../../platform/db/bulk.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { logActivity, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import {
  changeOrder,
  countersOf,
  mayCount,
  readOrder,
  readWholeOrder,
  visibleLateScans,
  visibleOrders,
} from "./access.ts";
import { createOrder } from "./create.ts";
import { readProgress, recountProgress, sumCounts } from "./progress.ts";
import type { OrderRow, ProgressRow } from "./tables.ts";

type Counter = api.Order["counters"][number];

function readCounters(scope: Scope, ids?: readonly number[]): Promise<Counter[]> {
  const users = scope.select("users").select(["id", "name"]).where("enabled", "=", 1).orderBy("id");
  return (ids ? users.where(scope.among("id", ids)) : users).execute();
}

async function counterNames(scope: Scope, order: OrderRow): Promise<string> {
  return (await readCounters(scope, countersOf(order))).map(({ name }) => name).join(", ");
}

/** What its revision covers. Counting goes on meanwhile, and makes no screen stale. */
const editable = ({ name, counters, finishedAt }: OrderRow): object => ({ name, counters, finishedAt });

function present(scope: Scope, row: OrderRow, progress: readonly ProgressRow[], users: readonly Counter[]): api.Order {
  const counters = countersOf(row);
  return {
    id: row.id,
    anlageninventurId: row.id,
    name: row.name,
    status: row.status,
    counters: users.filter(({ id }) => counters.includes(id)),
    creator: row.creatorName,
    createTime: new Date(row.createdAt).toISOString(),
    finishTime: momentOrNull(row.finishedAt),
    counts: sumCounts(progress.filter(({ orderId }) => orderId === row.id)),
    mayCount: mayCount(scope, row),
    revision: revisionOf(editable(row)),
  };
}

export const orderRoutes = [
  ...[api.listOrders, api.listOrdersAlias].map((endpoint) =>
    route(endpoint, async ({ input, scope }) => {
      let orders = visibleOrders(scope);
      if (input.status !== undefined && input.status > 0) orders = orders.where(scope.among("status", [input.status]));
      if (input.open) orders = orders.where("status", "in", OPEN_STATUSES);
      if (input.keyword) orders = orders.where(containsTyped(scope.dialect, "name", input.keyword));
      const count = await countOf(orders);
      const rows = await orders.selectAll().orderBy("id", "desc").limit(input.length).offset(input.location).execute();
      const progress = await readProgress(
        scope,
        rows.map(({ id }) => id),
      );
      const users = await readCounters(scope, rows.flatMap(countersOf));
      return {
        filterAnlageninventurCount: count,
        anlageninventurs: rows.map((row) => present(scope, row, progress, users)),
      };
    }),
  ),

  route(api.orderDetails, async ({ input, scope }) => {
    const order = await readOrder(scope, input.anlageninventurId);
    const progress = await readProgress(scope, [order.id]);
    const tree = await scope.departmentTree();
    const departments = [...new Set(progress.map(({ departmentId }) => departmentId))].map((id) => ({
      id,
      path: tree.path(id).join("/"),
      counts: sumCounts(progress.filter(({ departmentId }) => departmentId === id)),
    }));
    return {
      ...present(scope, order, progress, await readCounters(scope, countersOf(order))),
      departments: departments.sort((a, b) => a.path.localeCompare(b.path, "zh")),
      lateScans: await countOf(visibleLateScans(scope, order.id)),
    };
  }),

  route(api.saveOrder, ({ input, scope }) =>
    scope.commit(async (tx) => {
      const ids = [...new Set(input.counters)];
      if ((await readCounters(tx, ids)).length !== ids.length) throw api.inventoryErrors.unknownCounter();
      const counters = JSON.stringify(ids);
      const id = input.id || input.anlageninventurId;
      if (!id) return createOrder(tx, input, counters);
      const order = await readWholeOrder(tx, id);
      const subject = await refuseStale(tx, id, editable(order), input.revision);
      const after = { ...order, name: input.name, counters: input.counters ? counters : order.counters };
      await changeOrder(tx, order, { name: after.name, counters: after.counters });
      const what = { zh: `修改盘点单“${after.name}”`, en: `Changed the inventory order “${after.name}”` };
      await logChanges(tx, "inventory.edit", subject, what, [
        [{ zh: "名称", en: "name" }, order.name, after.name],
        [{ zh: "盘点人", en: "counters" }, await counterNames(tx, order), await counterNames(tx, after)],
      ]);
      return id;
    }),
  ),

  route(api.finishOrder, ({ input: { id, revision }, scope }) =>
    scope.commit(async (tx) => {
      const order = await readWholeOrder(tx, id);
      const subject = await refuseStale(tx, id, editable(order), revision);
      if (!isOpen(order.status)) throw api.inventoryErrors.orderClosed();
      const pending = tx.update("inventoryItems").where("orderId", "=", id).where("result", "=", "pending");
      await pending.set({ result: "missing" }).execute();
      const { missing } = sumCounts(await recountProgress(tx, id));
      const status = missing > 0 ? InventoryStatus.incomplete : InventoryStatus.completed;
      await changeOrder(tx, order, { status, finishedAt: tx.now });
      const text = { zh: `结束盘点单“${order.name}”`, en: `Finished the inventory order “${order.name}”` };
      await logActivity(tx, "inventory.finish", text, { subject });
      return null;
    }),
  ),

  route(api.deleteOrder, ({ input: { id, revision }, scope }) =>
    scope.commit(async (tx) => {
      const order = await readWholeOrder(tx, id);
      await refuseStale(tx, id, editable(order), revision);
      const { name } = order;
      for (const table of ["inventoryScans", "inventoryProgress", "inventoryItems"] as const) {
        await tx.delete(table).where("orderId", "=", id).execute();
      }
      await tx.delete("inventoryOrders").where("id", "=", id).execute();
      await logActivity(tx, "inventory.delete", {
        zh: `删除盘点单“${name}”`,
        en: `Deleted the inventory order “${name}”`,
      });
      return null;
    }),
  ),

  route(api.listCounters, ({ scope }) => readCounters(scope)),

  route(api.inventoryVersion, async ({ scope }) => {
    const parts = [
      COUNT,
      sql<number>`coalesce(max(id), 0)`.as("last"),
      sql<number>`coalesce(sum(version), 0)`.as("changes"),
    ];
    const state = await visibleOrders(scope).select(parts).executeTakeFirstOrThrow();
    return { version: Object.values(state).join(".") };
  }),
];
