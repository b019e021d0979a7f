import { Permission } from "../../../../web/common/api/permissions.ts";
import * as items from "../../../../web/common/inventory/items.ts";
import { lastCounts } from "../../../../web/common/inventory/last-counts.ts";
import { askForLabel } from "../../../../web/common/inventory/new-labels.ts";
import * as notes from "../../../../web/common/inventory/notes.ts";
import * as orders from "../../../../web/common/inventory/orders.ts";
import { BLIND, rule } from "../rule.ts";

const needs = [Permission.inventory];

function newOrder({ admin, asset, secret }) {
  return admin.call(orders.saveOrder, { name: secret("order"), selection: { ids: [asset.id] } });
}

const named = async (world) => ({ anlageninventurId: await newOrder(world) });
const scanOf = ({ asset }) => ({ scans: [{ assetId: asset.id }] });

async function finished(world) {
  const order = await named(world);
  await world.admin.call(orders.finishOrder, { id: order.anlageninventurId });
  await world.admin.call(items.sendScans, { ...order, ...scanOf(world) });
  return order;
}

async function noteOnScan(world, user) {
  const order = await named(world);
  await user.call(items.sendScans, { ...order, scans: [{ id: "scan", assetId: world.asset.id }] });
  return { ...order, id: "note", scanId: "scan", text: world.secret("note") };
}

async function withNote(world) {
  const note = await noteOnScan(world, world.admin);
  await world.admin.call(notes.addNote, note);
  return { anlageninventurId: note.anlageninventurId };
}

export const rules = [
  rule(notes.addNote, { needs, input: (world) => noteOnScan(world, world.caller) }),
  rule(askForLabel, {
    needs,
    input: async (world) => ({ ...(await noteOnScan(world, world.caller)), reason: "damaged" }),
  }),
  rule(notes.listNotes, { needs: "user", input: withNote }),
  ...[orders.listOrders, orders.listOrdersAlias, orders.inventoryVersion].map((endpoint) =>
    rule(endpoint, { needs: "user", ...BLIND, input: (world) => newOrder(world).then(() => ({})) }),
  ),
  ...[orders.orderDetails, items.listItems, items.itemFeed].map((endpoint) =>
    rule(endpoint, { needs: "user", input: named }),
  ),
  rule(items.lateScans, { needs: "user", input: finished }),
  rule(lastCounts, {
    needs: "user",
    ...BLIND,
    input: (world) => finished(world).then(() => ({ ids: [world.asset.id] })),
  }),
  rule(orders.listCounters, { needs, stranger: "blind", outsider: "allowed" }),
  rule(orders.saveOrder, { needs, input: ({ asset, unique }) => ({ name: unique(), selection: { ids: [asset.id] } }) }),
  rule(orders.saveOrder, { needs, input: async (world) => ({ id: await newOrder(world), name: world.unique() }) }),
  ...[orders.finishOrder, orders.deleteOrder].map((endpoint) =>
    rule(endpoint, { needs, input: async (world) => ({ id: await newOrder(world) }) }),
  ),
  rule(items.sendScans, { needs, input: async (world) => ({ ...(await named(world)), ...scanOf(world) }) }),
  rule(items.resetItems, { needs, input: async (world) => ({ ...(await named(world)), ids: [world.asset.id] }) }),
  rule(items.settleItems, {
    needs,
    input: async (world) => ({ ...(await finished(world)), ids: [world.asset.id], action: "leave" }),
  }),
];
