// Short ways to make an order, count in it and read it.
import { listAssets } from "../../web/common/assets/query.ts";
import * as items from "../../web/common/inventory/items.ts";
import * as orders from "../../web/common/inventory/orders.ts";

export const newOrder = (user, more) => user.call(orders.saveOrder, { name: "年终", ...more });
export const details = (user, id) => user.call(orders.orderDetails, { anlageninventurId: id });
export const rows = async (user, id, more) =>
  (await user.call(items.listItems, { anlageninventurId: id, ...more })).inventoryAssetList;
export const results = async (user, id) =>
  Object.fromEntries((await rows(user, id)).map((row) => [row.assetCoding, row.result]));
export const assets = async (user, filter) =>
  (await user.call(listAssets, { sortKey: "assetCoding", isASC: true, ...filter })).assets;
export const codes = async (user, filter) => (await assets(user, filter)).map((asset) => asset.assetCoding);

export async function scan(user, id, ...given) {
  const scans = given.map((each) => (typeof each === "string" ? { text: each } : each));
  return (await user.call(items.sendScans, { anlageninventurId: id, scans })).map(({ outcome }) => outcome);
}

export async function settle(user, id, action, chosen, more) {
  const ids = (await rows(user, id)).filter((row) => chosen.includes(row.assetCoding)).map((row) => row.id);
  return user.call(items.settleItems, { anlageninventurId: id, ids, action, ...more });
}

export const plain = (...names) =>
  names.map((code) => ({ code, name: `资产 ${code}`, location: "101", priceFen: 10_000 }));

export const finish = (user, id) => user.call(orders.finishOrder, { id });

export const rowOf = async (user, id, code) => (await rows(user, id)).find((row) => row.assetCoding === code);

export async function takeBack(user, id, ...chosen) {
  const ids = (await rows(user, id)).filter((row) => chosen.includes(row.assetCoding)).map((row) => row.id);
  return user.call(items.resetItems, { anlageninventurId: id, ids });
}

/** The codes that the order's report adds up as its loss. */
export const lost = async (user, id) => (await rows(user, id)).filter(items.isLost).map((row) => row.assetCoding);
