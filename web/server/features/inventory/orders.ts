import { sql } from "kysely";
import { momentOrNull } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import { OPEN_STATUSES } from "../../../common/inventory/model.ts";
import * as api from "../../../common/inventory/orders.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { containsTyped } from "../../platform/db/bulk.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { mayCount, readOrder, revisedPartOf, visibleLateScans, visibleOrders } from "./access.ts";
import { createOrder } from "./create.ts";
import { endOrder } from "./finish.ts";
import { activeUsers, readCounters, readNames } from "./names.ts";
import { visibleNotes } from "./notes.ts";
import { readProgress, sumCounts } from "./progress.ts";
import { editOrder } from "./save.ts";
import { readSelfCount } from "./self-count.ts";
import { IS_WRONGLY_WRITTEN_OFF } from "./sightings.ts";
import { completeStage } from "./stages.ts";
import type { OrderRow, ProgressRow } from "./tables.ts";

async function countWronglyWrittenOff(scope: Scope): Promise<Map<number, number>> {
  const items = scope.select("inventoryItems").where(IS_WRONGLY_WRITTEN_OFF).where(scope.inScope("departmentId"));
  const rows = await items.select(["orderId", COUNT]).groupBy("orderId").execute();
  return new Map(rows.map(({ orderId, count }) => [orderId, count]));
}

/** Answers with a function that gives the wire form of each of these orders. */
async function orderPresenter(
  scope: Scope,
  orders: readonly OrderRow[],
  progress: readonly ProgressRow[],
): Promise<(order: OrderRow) => api.Order> {
  const countersOf = await readCounters(scope, orders);
  const wronglyWrittenOff = await countWronglyWrittenOff(scope);
  return (order) => ({
    id: order.id,
    anlageninventurId: order.id,
    name: order.name,
    status: order.status,
    counters: countersOf(order),
    creator: order.creatorName,
    createTime: new Date(order.createdAt).toISOString(),
    finishTime: momentOrNull(order.finishedAt),
    counts: sumCounts(progress.filter(({ orderId }) => orderId === order.id)),
    wronglyWrittenOff: wronglyWrittenOff.get(order.id) ?? 0,
    mayCount: mayCount(scope, order),
    revision: revisionOf(revisedPartOf(order)),
  });
}

export const orderRoutes = [
  ...[api.listOrders, api.listOrdersAlias].map((endpoint) =>
    route(endpoint, async ({ input, scope }) => {
      await completeStage(scope, "finishing");
      let orders = visibleOrders(scope);
      if (input.status !== undefined && input.status > 0) orders = orders.where(scope.among("status", [input.status]));
      if (input.open) orders = orders.where("status", "in", OPEN_STATUSES);
      if (input.keyword) orders = orders.where(containsTyped(scope.dialect, "name", input.keyword));
      const count = await countOf(orders);
      const rows = await orders.selectAll().orderBy("id", "desc").limit(input.length).offset(input.location).execute();
      const ids = idsOf(rows);
      const present = await orderPresenter(scope, rows, await readProgress(scope, ids));
      return { filterAnlageninventurCount: count, anlageninventurs: rows.map(present) };
    }),
  ),

  route(api.orderDetails, async ({ input, scope }) => {
    await completeStage(scope, "finishing");
    const order = await readOrder(scope, input.anlageninventurId);
    const progress = await readProgress(scope, [order.id]);
    const present = await orderPresenter(scope, [order], progress);
    const departmentIds = [...new Set(progress.map(({ departmentId }) => departmentId))];
    const pathOf = await readNames(scope, order, "department", departmentIds);
    const companyNameOf = await readNames(scope, order, "company", [scope.companyId]);
    const departments = departmentIds.map((id) => ({
      id,
      path: pathOf(id),
      counts: sumCounts(progress.filter(({ departmentId }) => departmentId === id)),
    }));
    return {
      ...present(order),
      departments: sortedByText(departments, ({ path }) => path),
      lateScans: await countOf(visibleLateScans(scope, order.id)),
      notes: await countOf(visibleNotes(scope).where("orderId", "=", order.id)),
      ...(await readSelfCount(scope, order.id)),
      companyName: companyNameOf(scope.companyId),
      timeZone: order.timeZone ?? scope.actor.settings.timeZone,
      currency: order.finishedAt === null ? scope.currency : order.currency,
    };
  }),

  route(api.saveOrder, ({ input, scope }) => {
    const id = input.id || input.anlageninventurId;
    return id ? scope.commit((tx) => editOrder(tx, id, input)) : createOrder(scope, input);
  }),

  route(api.finishOrder, ({ input, scope }) => endOrder(scope, "finishing", input)),

  route(api.deleteOrder, ({ input, scope }) => endOrder(scope, "deleting", input)),

  route(api.listCounters, ({ scope }) => activeUsers(scope)),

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
