// What a counter's browser keeps: its copy of each order, and its scans until the server has them.
// The optional fields may be absent from what an earlier release stored.
import Dexie, { type Collection, type EntityTable, type InsertType } from "dexie";
import type { FeedRow, Scan } from "../../../common/inventory/items.ts";
import { InventoryStatus, type ScanNote, type ScanOutcome } from "../../../common/inventory/model.ts";
import type { QueueReason } from "../../../common/printing/outdated.ts";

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
  /** The user's scope when the rows were read. */
  scopeRevision?: string;
  /** Those that the user may choose as her place. */
  departments?: { id: number; path: string }[];
  /** What each place's label stands for. */
  places?: { id: number; path: string }[];
  /** The user's assets whose labels are outdated. `hasPrinted` is false while the company has no labels. */
  labels?: { revision: string; hasPrinted: boolean; outdatedIds: number[] };
  /** The server no longer shows her this order. It is kept for the sake of its unsent scans. */
  gone?: boolean;
}

export type KeptRow = Omit<FeedRow, "aliases" | "removed" | "holder" | "placeId"> & Partial<FeedRow>;

/** A page of the feed. One record for thousands of assets is far quicker to write than one for each. */
export interface KeptPage {
  number: number;
  key: string;
  rows: KeptRow[];
}

export type Place = Pick<Scan, "depositSite" | "placeId" | "affiliatedDept" | "affiliatedStaff">;

export interface UnsentNote {
  /** The same each time it is sent, so it is kept once. */
  id: string;
  text: string;
  photo?: File;
  at: number;
}

/** A request for a new label. `needless`: by the time it arrived, the label was right. */
export interface LabelRequest {
  reason: QueueReason;
  at: number;
  state: "unsent" | "queued" | "needless";
}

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
  /** 1 until the server has answered, and has all of its notes and its request for a label. */
  waiting: 0 | 1;
  /** The expected asset that it stands for, as far as is known. */
  assetId: number | null;
  code: string;
  name: string;
  /** Who has the asset, and where it should be. */
  holder?: string;
  location?: string;
  /** `unchecked`: not in our copy, and the server has not yet said what it is. */
  outcome: ScanOutcome | "unchecked";
  note?: ScanNote | null;
  /** The user has taken it back. */
  takeBack?: boolean;
  unsentNotes?: UnsentNote[];
  /** Sent or not. */
  noteCount?: number;
  newLabel?: LabelRequest;
}

/** Whether something that was added to the scan is still only on this device. */
export function hasUnsentAdditions({ unsentNotes = [], newLabel }: KeptScan): boolean {
  return unsentNotes.length > 0 || newLabel?.state === "unsent";
}

export const store = new Dexie("tagstock-counting") as Dexie & {
  orders: EntityTable<KeptOrder, "key">;
  pages: EntityTable<KeptPage, "number">;
  scans: EntityTable<KeptScan, "number">;
};
store.version(1).stores({ orders: "key, userId", pages: "++number, key", scans: "++number, key, [key+waiting]" });

export const keyOf = (userId: number, orderId: number): string => `${userId}:${orderId}`;

/** An order of which nothing has been read yet. */
export function blankOrder(userId: number, id: number): KeptOrder {
  const key = keyOf(userId, id);
  return { key, userId, id, name: "", status: InventoryStatus.pending, version: 0, after: 0, whole: false };
}

export function waitingScans(key: string): Collection<KeptScan, number, InsertType<KeptScan, "number">> {
  return store.scans.where({ key, waiting: 1 });
}

/** Deletes the assets of an order that is gone, and keeps its scans. */
export async function dropCopy({ key, userId, id, name }: KeptOrder): Promise<KeptOrder> {
  const order = { ...blankOrder(userId, id), name, gone: true };
  await store.transaction("rw", store.orders, store.pages, async () => {
    await store.pages.where({ key }).delete();
    await store.orders.put(order);
  });
  return order;
}

/** Does nothing if a scan waits, which another tab may have made just now. */
export function forgetOrder(key: string): Promise<void> {
  return store.transaction("rw", store.orders, store.pages, store.scans, async () => {
    if ((await waitingScans(key).count()) > 0) return;
    await store.orders.delete(key);
    await store.pages.where({ key }).delete();
    await store.scans.where({ key }).delete();
  });
}
