// What a counter's browser keeps: its copy of each order, and its scans until the server has them.
import Dexie, { type Collection, type EntityTable, type InsertType } from "dexie";
import type { FeedRow, Scan } from "../../../common/inventory/items.ts";
import type { InventoryStatus, ScanOutcome } from "../../../common/inventory/model.ts";

/** `key` is the user's id and the order's: two people may share a phone. */
export interface KeptOrder {
  key: string;
  userId: number;
  id: number;
  name: string;
  status: InventoryStatus;
  /** The feed's cursor. */
  version: number;
  after: number;
  /** The feed has been read to its end at least once. */
  whole: boolean;
}

/** A page of the feed. One record for thousands of assets is far quicker to write than one for each. */
export interface KeptPage {
  number: number;
  key: string;
  rows: FeedRow[];
}

export type Place = Pick<Scan, "depositSite" | "affiliatedDept" | "affiliatedStaff">;

export interface KeptScan {
  number: number;
  key: string;
  /** The same each time it is sent, so it counts once. */
  id: string;
  text: string;
  /** Set for a tick by hand. */
  tickedId?: number;
  place: Place;
  at: number;
  /** 1 until the server has answered. */
  waiting: 0 | 1;
  /** The expected asset that it stands for, as far as is known. */
  assetId: number | null;
  code: string;
  name: string;
  /** `unchecked`: not in our copy, and the server has not yet said what it is. */
  outcome: ScanOutcome | "unchecked";
}

export const store = new Dexie("tagstock-counting") as Dexie & {
  orders: EntityTable<KeptOrder, "key">;
  pages: EntityTable<KeptPage, "number">;
  scans: EntityTable<KeptScan, "number">;
};
store.version(1).stores({ orders: "key, userId", pages: "++number, key", scans: "++number, key, [key+waiting]" });

export const keyOf = (userId: number, orderId: number): string => `${userId}:${orderId}`;

export function waitingScans(key: string): Collection<KeptScan, number, InsertType<KeptScan, "number">> {
  return store.scans.where({ key, waiting: 1 });
}

export function forgetOrder(key: string): Promise<void> {
  return store.transaction("rw", store.orders, store.pages, store.scans, async () => {
    await store.orders.delete(key);
    await store.pages.where({ key }).delete();
    await store.scans.where({ key }).delete();
  });
}
