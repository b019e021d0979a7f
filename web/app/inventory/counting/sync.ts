// Brings the kept order and the server together. Every step can be cut off and repeated.

import type { InputOf, OutputOf } from "../../../common/api/endpoint.ts";
import { uploadAttachment } from "../../../common/attachments/api.ts";
import { batchesOf } from "../../../common/batches.ts";
import { FEED_PAGE, itemFeed, type ScanAnswer, sendScans } from "../../../common/inventory/items.ts";
import { askForLabel } from "../../../common/inventory/new-labels.ts";
import { addNote } from "../../../common/inventory/notes.ts";
import { LIMITS } from "../../../common/limits.ts";
import { listDepartments } from "../../../common/organization/departments.ts";
import { placeLabels } from "../../../common/places/api.ts";
import { readOutdated } from "../../../common/printing/outdated.ts";
import { call, isRefusal } from "../../core/api.ts";
import { upload } from "../../core/upload.ts";
import {
  hasUnsentAdditions,
  type KeptOrder,
  type KeptRow,
  type KeptScan,
  store,
  type UnsentNote,
  waitingScans,
} from "./store.ts";

/** A weak signal should not hold the queue for the usual minute and a half. */
const SYNC_TIMEOUT_MS = 30_000;
const PHOTO_TIMEOUT_MS = 180_000;
/** Half the most that a call takes keeps the longest texts under the size limit. */
const SCANS_AT_ONCE = LIMITS.scans / 2;

const withTimeout = (): { signal: AbortSignal } => ({ signal: AbortSignal.timeout(SYNC_TIMEOUT_MS) });

export const isOrderGone = (error: unknown): boolean => isRefusal(error, "notFound");

function toWire({ id, text, tickedId, place, at, takeBack }: KeptScan): InputOf<typeof sendScans>["scans"][number] {
  // An age, not a time: the phone's clock may be wrong.
  return { id, text, assetId: tickedId, ageMs: Math.max(Date.now() - at, 0), takeBack, ...place };
}

function answered(scan: KeptScan, answer: ScanAnswer | undefined): KeptScan {
  if (answer?.id !== scan.id) throw new Error("The server's answers do not match the scans.");
  return {
    ...scan,
    waiting: hasUnsentAdditions(scan) ? 1 : 0,
    outcome: answer.outcome,
    note: answer.note,
    takeBack: answer.takenBack,
    assetId: answer.assetId,
    code: answer.assetCoding || scan.code,
    name: answer.assetName,
    holder: answer.holder,
    location: answer.depositSite,
  };
}

function keepAnswers(sent: readonly KeptScan[], answers: readonly ScanAnswer[]): Promise<void> {
  return store.transaction("rw", store.scans, async () => {
    const present = await store.scans.bulkGet(sent.map(({ number }) => number));
    // One that was taken back while it was on its way must go again.
    const done = sent.flatMap((scan, index) => {
      const kept = present[index];
      return kept && kept.takeBack === scan.takeBack ? answered(kept, answers[index]) : [];
    });
    await store.scans.bulkPut(done);
  });
}

/** Sends each waiting scan once, oldest first. One that has a note or asks for a label goes on waiting for `sendAdditions`. */
export async function sendWaiting({ key, id }: KeptOrder): Promise<void> {
  const numbers = await waitingScans(key).primaryKeys();
  for (const some of batchesOf(numbers, SCANS_AT_ONCE)) {
    const batch = (await store.scans.bulkGet(some)).filter((scan) => scan !== undefined);
    if (batch.length === 0) continue;
    const answers = await call(sendScans, { anlageninventurId: id, scans: batch.map(toWire) }, withTimeout());
    await keepAnswers(batch, answers);
  }
}

async function sendNote(orderId: number, scanId: string, { id, text, photo, at }: UnsentNote): Promise<void> {
  const uploaded = photo && (await upload(uploadAttachment, photo, { signal: AbortSignal.timeout(PHOTO_TIMEOUT_MS) }));
  const ageMs = Math.max(Date.now() - at, 0);
  await call(addNote, { anlageninventurId: orderId, id, scanId, text, photoId: uploaded?.id, ageMs }, withTimeout());
}

async function sendLabelRequest(orderId: number, { id, number, newLabel }: KeptScan): Promise<void> {
  if (newLabel?.state !== "unsent") return;
  const ageMs = Math.max(Date.now() - newLabel.at, 0);
  const request = { anlageninventurId: orderId, scanId: id, reason: newLabel.reason, ageMs };
  const { isQueued } = await call(askForLabel, request, withTimeout());
  await store.scans.update(number, { newLabel: { ...newLabel, state: isQueued ? "queued" : "needless" } });
}

/** The next `sendWaiting` ends the wait of the scans whose additions have all gone. Answers with whether there was any. */
export async function sendAdditions({ key, id }: KeptOrder): Promise<boolean> {
  const scans = await waitingScans(key).filter(hasUnsentAdditions).toArray();
  for (const scan of scans) {
    // The server must have the scan before its note, and it may be newer than the last `sendWaiting`.
    await call(sendScans, { anlageninventurId: id, scans: [toWire(scan)] }, withTimeout());
    await sendLabelRequest(id, scan);
    for (const note of scan.unsentNotes ?? []) {
      await sendNote(id, scan.id, note);
      await store.scans.update(scan.number, (kept) => {
        kept.unsentNotes = kept.unsentNotes?.filter((other) => other.id !== note.id);
      });
    }
  }
  return scans.length > 0;
}

function readPage({ id, version, after }: KeptOrder): Promise<OutputOf<typeof itemFeed>> {
  return call(itemFeed, { anlageninventurId: id, version, after }, withTimeout());
}

interface Changes {
  readonly order: KeptOrder;
  readonly rows: KeptRow[];
  /** These rows replace all that were kept. */
  readonly isFirstPage: boolean;
}

/** Reads what has changed since the order's cursor. If the user's scope has changed, it reads all again. */
export async function* readChanges(from: KeptOrder): AsyncGenerator<Changes> {
  let order = from;
  let hasMore = true;
  while (hasMore) {
    let page = await readPage(order);
    const isFirstPage = page.scopeRevision !== order.scopeRevision;
    if (isFirstPage && order.after !== 0) page = await readPage({ ...order, version: 0, after: 0 });
    const { rows, ...state } = page;
    hasMore = rows.length === FEED_PAGE;
    order = { ...order, ...state, gone: false, whole: !hasMore || (order.whole && !isFirstPage) };
    await store.transaction("rw", store.orders, store.pages, async () => {
      if (isFirstPage) await store.pages.where({ key: order.key }).delete();
      if (rows.length > 0) await store.pages.add({ key: order.key, rows });
      await store.orders.put(order);
    });
    yield { order, rows, isFirstPage };
  }
}

async function readPlaceLabels(): Promise<NonNullable<KeptOrder["places"]>> {
  const all: NonNullable<KeptOrder["places"]> = [];
  while (true) {
    const { places } = await call(placeLabels, { after: all.at(-1)?.id }, withTimeout());
    all.push(...places);
    if (places.length < LIMITS.listLength) return all;
  }
}

/** So that a scan can say with no network that its label is outdated. */
export async function keepOutdated(order: KeptOrder): Promise<KeptOrder> {
  const { revision, hasPrinted, ids } = await call(readOutdated, { revision: order.labels?.revision }, withTimeout());
  if (!ids && hasPrinted === order.labels?.hasPrinted) return order;
  const labels = { revision, hasPrinted, outdatedIds: ids ?? order.labels?.outdatedIds ?? [] };
  await store.orders.update(order.key, { labels });
  return { ...order, labels };
}

/** So that a department can be chosen, and a place's label be read, with no network. */
export async function keepNames(order: KeptOrder): Promise<KeptOrder> {
  const answer = await call(listDepartments, {}, withTimeout());
  const departments = answer.departments.filter(({ inScope }) => inScope).map(({ id, path }) => ({ id, path }));
  const places = await readPlaceLabels();
  await store.orders.update(order.key, { departments, places });
  return { ...order, departments, places };
}
