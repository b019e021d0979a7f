// Asking staff to confirm their own assets, and who of them has not answered. An asset is asked of whoever has it now.
import { type SqlBool, sql } from "kysely";
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { isOpen, OPEN_STATUSES } from "../../../common/inventory/model.ts";
import { inventoryErrors, type OrderDetails } from "../../../common/inventory/orders.ts";
import * as api from "../../../common/inventory/self-count.ts";
import { worded } from "../../../common/messages/content.ts";
import { personKey } from "../../../common/text/order.ts";
import { inOrderOf, pageByText } from "../../platform/db/by-text.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { announce, type Notified, notify } from "../../platform/messages/notify.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { requireMyAssets } from "../organization/employee.ts";
import { changeOrder, readOrder, readWholeOrder, revisedPartOf, visibleItems } from "./access.ts";
import type { OrderRow } from "./tables.ts";

/** Written out, so that the database uses the partial index. */
export const IS_OWN_WORD = sql<SqlBool>`"isOwnWord" = 1`;

/** An asset that is away for repair is not asked of anybody. */
export const WITH_ITS_USER: readonly AssetStatus[] = [AssetStatus.idle, AssetStatus.inUse, AssetStatus.borrowed];

export const PLEASE_CONFIRM = {
  zh: "盘点“{{name}}”：请扫码确认您名下的资产",
  en: "Inventory “{{name}}”: please confirm your assets by scanning them",
};
const ASKED = { zh: "请员工自盘“{{name}}”", en: "Asked staff to count in the inventory order “{{name}}”" };
const STOPPED = { zh: "停止员工自盘“{{name}}”", en: "Stopped the count by staff in the inventory order “{{name}}”" };

/** The key of the note in which a person says why she cannot confirm an asset. */
export const excuseKey = (staffId: number, assetId: number): string => `own:${staffId}:${assetId}`;
const EXCUSE_KEY = sql`'own:' || assets."staffId" || ':' || assets.id`;

export function openSelfCounts(scope: Scope): Query<"inventoryOrders"> {
  const orders = scope.select("inventoryOrders").where("status", "in", OPEN_STATUSES).where("stage", "is", null);
  return orders.where("id", "in", scope.select("selfCounts").select("orderId"));
}

export async function readSelfCount(
  scope: Scope,
  orderId: number,
): Promise<Pick<OrderDetails, "selfCount" | "ownWord">> {
  const row = await scope.select("selfCounts").selectAll().where("orderId", "=", orderId).executeTakeFirst();
  return {
    selfCount: row ? { askTime: new Date(row.askedAt).toISOString(), remindTime: momentOrNull(row.remindedAt) } : null,
    ownWord: await countOf(visibleItems(scope, orderId).where(IS_OWN_WORD)),
  };
}

/** By person: how many of the order's assets wait for her, as far as the user may see them. */
export async function readUnanswered(scope: Scope, orderId: number): Promise<Map<number, number>> {
  const pending = visibleItems(scope, orderId).select("id").where("result", "=", "pending");
  const excuses = scope.select("inventoryNotes").select("key").where("orderId", "=", orderId);
  const rows = await scope
    .assets()
    .select([sql<number>`"staffId"`.as("staffId"), COUNT])
    .where("assets.id", "in", pending)
    .where("status", "in", WITH_ITS_USER)
    .where("staffId", "is not", null)
    .where(sql<SqlBool>`not exists ${excuses.where("key", "=", EXCUSE_KEY.$castTo<string>())}`)
    .groupBy("staffId")
    .execute();
  const leavers = await scope.select("staff").select("id").where("hasLeft", "=", 1).execute();
  const counts = new Map(rows.map(({ staffId, count }) => [staffId, count]));
  for (const { id } of leavers) counts.delete(id);
  return counts;
}

async function pageOfUnanswered(
  scope: Scope,
  { id, location, length }: z.output<typeof api.unansweredStaff.input>,
): Promise<OutputOf<typeof api.unansweredStaff>> {
  const order = await readOrder(scope, id);
  const counts = await readUnanswered(scope, order.id);
  const staff = scope.select("staff");
  const named = staff.select(["id", "name as text"]).where(scope.among("id", [...counts.keys()]));
  const ids = pageByText(await named.execute(), { isASC: true, location, length, toKey: personKey });
  const rows = inOrderOf(ids, await staff.selectAll().where(scope.among("id", ids)).execute());
  const tree = await scope.departmentTree();
  const people = rows.map((person) => {
    const departmentId = scope.coversDepartment(person.departmentId) ? person.departmentId : null;
    return {
      staffId: person.id,
      name: person.name,
      departmentId,
      departmentName: tree.label(departmentId),
      pending: counts.get(person.id) ?? 0,
      hasEmail: person.email !== "",
    };
  });
  return { total: counts.size, people };
}

function refuseClosed(order: OrderRow): OrderRow {
  if (!isOpen(order.status)) throw inventoryErrors.orderClosed();
  return order;
}

function tell(tx: WriteScope, { name }: OrderRow, staffIds: readonly number[]): Promise<Notified> {
  requireMyAssets(tx);
  const recipients = staffIds.map((staffId) => ({ staffId }));
  return notify(tx, "count.ask", recipients, { title: worded(PLEASE_CONFIRM, { name }), link: api.MY_COUNT_PATH });
}

async function ask(tx: WriteScope, id: number, staffIds: readonly number[]): Promise<Notified> {
  const order = refuseClosed(await readWholeOrder(tx, id));
  if ((await countOf(openSelfCounts(tx).where("id", "=", id))) > 0) throw api.selfCountErrors.selfCountBegun();
  if (staffIds.length === 0) throw api.selfCountErrors.nobodyToAsk();
  const { name } = order;
  await tx.insert("selfCounts", [{ orderId: id, askedAt: tx.now, remindedAt: null }]);
  await changeOrder(tx, order);
  await logActivity(tx, "inventory.selfCount", worded(ASKED, { name }));
  await announce(tx, "counts", { title: worded(PLEASE_CONFIRM, { name }), link: api.MY_COUNT_PATH });
  return tell(tx, order, staffIds);
}

async function remind(tx: WriteScope, id: number, staffIds: readonly number[]): Promise<Notified> {
  const order = refuseClosed(await readOrder(tx, id));
  const selfCount = tx.update("selfCounts").set({ remindedAt: tx.now }).where("orderId", "=", id);
  if (!(await selfCount.returning("orderId").executeTakeFirst())) throw api.selfCountErrors.noSelfCount();
  return tell(tx, order, staffIds);
}

async function stop(tx: WriteScope, id: number, revision?: string): Promise<null> {
  const order = refuseClosed(await readWholeOrder(tx, id));
  await refuseStale(tx, id, revisedPartOf(order), revision);
  const stopped = await tx.delete("selfCounts").where("orderId", "=", id).returning("orderId").executeTakeFirst();
  if (!stopped) throw api.selfCountErrors.noSelfCount();
  await changeOrder(tx, order);
  await logActivity(tx, "inventory.stopSelfCount", worded(STOPPED, { name: order.name }));
  return null;
}

// In a large order it takes long to find the people, so that is done before the transaction.
export const selfCountRoutes: Route[] = [
  route(api.unansweredStaff, ({ scope, input }) => scope.snapshot((view) => pageOfUnanswered(view, input))),
  route(api.askStaffToCount, async ({ scope, input }) => {
    const waiting = await readUnanswered(scope, input.id);
    return scope.commit((tx) => ask(tx, input.id, [...waiting.keys()]));
  }),
  route(api.remindStaff, async ({ scope, input }) => {
    const waiting = await readUnanswered(scope, input.id);
    const staffIds = input.staffIds?.filter((id) => waiting.has(id)) ?? [...waiting.keys()];
    return scope.commit((tx) => remind(tx, input.id, staffIds));
  }),
  route(api.stopSelfCount, ({ scope, input }) => scope.commit((tx) => stop(tx, input.id, input.revision))),
];
