// Brings the kept order and the server together. Every step can be cut off and repeated.
import { FEED_PAGE, type FeedRow, itemFeed, MAX_SCANS, sendScans } from "../../../common/inventory/items.ts";
import { orderDetails } from "../../../common/inventory/orders.ts";
import { call } from "../../core/api.ts";
import { type KeptOrder, type KeptScan, keyOf, store, waitingScans } from "./store.ts";

/** A weak signal should not hold the queue for the usual minute and a half. */
const patience = (): AbortSignal => AbortSignal.timeout(30_000);

export async function keepOrder(userId: number, id: number): Promise<KeptOrder> {
  const { name, status } = await call(orderDetails, { anlageninventurId: id }, { signal: patience() });
  const order = { key: keyOf(userId, id), userId, id, name, status, version: 0, after: 0, whole: false };
  await store.orders.put(order);
  return order;
}

/** Sends all that waits, oldest first. */
export async function sendWaiting({ key, id }: KeptOrder): Promise<void> {
  // Half the most that a call takes keeps the longest texts under the size limit.
  const next = (): Promise<KeptScan[]> =>
    waitingScans(key)
      .limit(MAX_SCANS / 2)
      .toArray();
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    // An age, not a time: the phone's clock may be wrong.
    const scans = batch.map(({ id, text, tickedId, place, at }) => ({
      id,
      text,
      assetId: tickedId,
      ageMs: Math.max(Date.now() - at, 0),
      ...place,
    }));
    const answers = await call(sendScans, { anlageninventurId: id, scans }, { signal: patience() });
    const done = batch.map((scan, index): KeptScan => {
      const answer = answers[index];
      if (answer?.id !== scan.id) throw new Error("The server's answers do not match the scans.");
      return {
        ...scan,
        waiting: 0,
        outcome: answer.outcome,
        assetId: answer.assetId,
        code: answer.assetCoding,
        name: answer.assetName,
      };
    });
    await store.scans.bulkPut(done);
  }
}

/** Reads what has changed since the order's cursor. */
export async function* readChanges(from: KeptOrder): AsyncGenerator<{ order: KeptOrder; rows: FeedRow[] }> {
  for (let [order, more] = [from, true]; more; ) {
    const input = { anlageninventurId: order.id, version: order.version, after: order.after };
    const { rows, ...state } = await call(itemFeed, input, { signal: patience() });
    more = rows.length === FEED_PAGE;
    order = { ...order, ...state, whole: order.whole || !more };
    await store.transaction("rw", store.orders, store.pages, async () => {
      if (rows.length > 0) await store.pages.add({ key: order.key, rows });
      await store.orders.put(order);
    });
    yield { order, rows };
  }
}
