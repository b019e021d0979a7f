// What becomes of a phone's counting data when its login ends.
import { QUEUE_REASON_NAMES } from "../../../common/printing/outdated.ts";
import { download } from "../../core/files.ts";
import { language } from "../../core/text.ts";
import { forgetPlace } from "./place.ts";
import { blankOrder, type KeptOrder, type KeptScan, store } from "./store.ts";
import { sendAdditions, sendWaiting } from "./sync.ts";

/** Logging out does not wait longer than this for a weak signal. */
const SEND_MS = 5000;

const userOf = ({ key }: KeptScan): number => Number(key.split(":")[0]);
const unsentOf = (userId: number): Promise<KeptScan[]> =>
  store.scans.filter((scan) => scan.waiting === 1 && userOf(scan) === userId).toArray();

async function sendAll(order: KeptOrder): Promise<void> {
  await sendWaiting(order);
  if (await sendAdditions(order)) await sendWaiting(order);
}

/** Sends what it can, and answers with the scans that are still only on this device. */
export async function sendBeforeLeaving(userId: number): Promise<KeptScan[]> {
  const orders = await store.orders.where({ userId }).toArray();
  const timeout = new Promise((resolve) => setTimeout(resolve, SEND_MS));
  await Promise.race([Promise.allSettled(orders.map(sendAll)), timeout]);
  return unsentOf(userId);
}

function saveNotes(scans: readonly KeptScan[], name: string): void {
  const notes = scans.flatMap(({ code, unsentNotes = [] }) => unsentNotes.map((note) => ({ ...note, code })));
  const lines = notes.filter(({ text }) => text !== "").map(({ code, text }) => `${code}\t${text}\r\n`);
  for (const { code, newLabel } of scans) {
    if (newLabel?.state === "unsent") lines.push(`${code}\t${QUEUE_REASON_NAMES[newLabel.reason][language.get()]}\r\n`);
  }
  if (lines.length > 0) download(new Blob(["\ufeff", ...lines], { type: "text/plain" }), `${name} notes.txt`);
  for (const { photo } of notes) if (photo) download(photo, photo.name);
}

/** A code to a line, which the counting page takes as a paste. Notes and photos get files of their own. */
export function saveAsFile(scans: readonly KeptScan[], name: string): void {
  const lines = scans.filter(({ takeBack }) => !takeBack).map(({ code }) => `${code}\r\n`);
  download(new Blob(["\ufeff", ...lines], { type: "text/plain" }), `${name}.txt`);
  saveNotes(scans, name);
}

/** Hands the user a file for each order, and then deletes these scans. */
export async function giveUp(scans: readonly KeptScan[]): Promise<void> {
  for (const key of new Set(scans.map((scan) => scan.key))) {
    const order = await store.orders.get(key);
    saveAsFile(
      scans.filter((scan) => scan.key === key),
      order?.name || "scans",
    );
  }
  await store.scans.bulkDelete(scans.map(({ number }) => number));
}

/**
 * For when nobody is logged in: deletes all that came from the register. Unsent scans stay for their user's next
 * login, as the server may have ended the last one at any moment. Answers with their number.
 */
export function forgetAllButUnsent(): Promise<number> {
  forgetPlace();
  return store.transaction("rw", store.orders, store.pages, store.scans, async () => {
    const unsent = await store.scans.filter(({ waiting }) => waiting === 1).toArray();
    const keys = new Set(unsent.map(({ key }) => key));
    const orders = await store.orders.filter(({ key }) => keys.has(key)).toArray();
    await Promise.all([store.orders.clear(), store.pages.clear(), store.scans.clear()]);
    await store.orders.bulkAdd(orders.map(({ userId, id }) => blankOrder(userId, id)));
    await store.scans.bulkAdd(unsent.map((scan) => ({ ...scan, name: "", holder: "", location: "" })));
    return unsent.length;
  });
}
