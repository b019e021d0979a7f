import { v4 as uuid } from "uuid";
import { codeOfScan, isOpen, MAX_SCAN_LENGTH } from "../../../common/inventory/model.ts";
import { liesWithin } from "../../../common/places/path.ts";
import type { QueueReason } from "../../../common/printing/outdated.ts";
import { isNetworkFailure, messageOf } from "../../core/api.ts";
import { OrderCopy } from "./copy.ts";
import {
  blankOrder,
  dropCopy,
  type KeptOrder,
  type KeptRow,
  type KeptScan,
  keyOf,
  type Place,
  store,
  waitingScans,
} from "./store.ts";
import { isOrderGone, keepNames, keepOutdated, readChanges, sendAdditions, sendWaiting } from "./sync.ts";

const SYNC_MS = 4000;
/** The outdated labels come as one list, which may be long, so they are asked for less often. */
const LABELS_SYNC_MS = 15_000;

export interface CounterState {
  readonly order?: KeptOrder;
  readonly counted: number;
  readonly expected: number;
  readonly offline: boolean;
  /** The order has been deleted, or holds nothing of the user's departments any more. */
  readonly gone: boolean;
  /** Why the server turned the last try down. The scans stay in the queue. */
  readonly refusal?: string;
}

export interface Sighting {
  /** A scanned text, or a row that was ticked by hand. */
  readonly subject: string | KeptRow;
  readonly place: Place;
}

/** The server refuses a whole batch for one text that is empty, too long or holds a NUL. */
function sendable(text: string): string {
  const printable = text.replace(/\p{Cc}/gu, "").trim();
  return printable.slice(0, MAX_SCAN_LENGTH) || "?";
}

function isOffline(error: unknown): boolean {
  return isNetworkFailure(error) || (error as Error).name === "TimeoutError";
}

/** Whether the scan is the one that made its asset counted. */
export const isNewCount = ({ outcome }: Pick<KeptScan, "outcome">): boolean =>
  outcome === "found" || outcome === "elsewhere";

/** One person counting in one order. A scan is on disk before it is answered, and sent when it can be. */
export class Counter {
  readonly key: string;
  readonly copy = new OrderCopy();
  #state: CounterState = { counted: 0, expected: 0, offline: false, gone: false };
  readonly #listeners = new Set<() => void>();
  readonly #loaded: Promise<void>;
  #paths?: { of: KeptOrder["places"]; byId: Map<number, string> };
  #isSyncing = false;
  #needsSync = false;
  #hasFreshNames = false;
  #labelsReadAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly userId: number,
    private readonly orderId: number,
  ) {
    this.key = keyOf(userId, orderId);
    this.#loaded = this.#load();
  }

  readonly getState = (): CounterState => this.#state;

  /** It syncs for as long as someone listens. */
  readonly subscribe = (listener: () => void): (() => void) => {
    const sync = (): void => void this.#sync();
    const timer = setInterval(sync, SYNC_MS);
    addEventListener("online", sync);
    this.#listeners.add(listener);
    sync();
    return () => {
      clearInterval(timer);
      removeEventListener("online", sync);
      this.#listeners.delete(listener);
    };
  };

  /** The scans that it answers with say what our copy makes of each. */
  async count(given: readonly Sighting[]): Promise<KeptScan[]> {
    await this.#loaded;
    const scans = given.map(({ subject, place }) => {
      const scan = this.#newScan(subject, place);
      this.#assumeEffectOf(scan);
      return scan;
    });
    const numbers = await store.scans.bulkAdd(scans, { allKeys: true });
    this.#show({});
    void this.#sync();
    return scans.map((scan, index) => ({ ...scan, number: numbers[index] as number }));
  }

  /** The scan joins the queue again, so this works with no network too. */
  async takeBack(scan: KeptScan): Promise<void> {
    this.#assumeEffectOf({ ...scan, takeBack: true });
    await store.scans.update(scan.number, { takeBack: true, waiting: 1 });
    this.#show({});
    void this.#sync();
  }

  /** The note waits with its scan, so this works with no network too. */
  async addNote(scan: KeptScan, text: string, photo: File | undefined): Promise<void> {
    const note = { id: uuid(), text, photo, at: Date.now() };
    await store.scans.update(scan.number, (kept) => {
      kept.unsentNotes = [...(kept.unsentNotes ?? []), note];
      kept.noteCount = (kept.noteCount ?? 0) + 1;
      kept.waiting = 1;
    });
    void this.#sync();
  }

  /** The request waits with its scan, as a note does. */
  async askForLabel(scan: KeptScan, reason: QueueReason): Promise<void> {
    await store.scans.update(scan.number, { newLabel: { reason, at: Date.now(), state: "unsent" }, waiting: 1 });
    void this.#sync();
  }

  /** Undefined for a place that this device does not know. */
  pathOf(placeId: number | null | undefined): string | undefined {
    const places = this.#state.order?.places;
    if (this.#paths?.of !== places)
      this.#paths = { of: places, byId: new Map(places?.map(({ id, path }) => [id, path])) };
    return this.#paths?.byId.get(placeId ?? 0);
  }

  #assumeEffectOf(scan: Omit<KeptScan, "number">): void {
    if (scan.assetId !== null && isNewCount(scan)) this.copy.assume(scan.assetId, !scan.takeBack);
  }

  #expectedOutcome(row: KeptRow | undefined, { depositSite }: Place): KeptScan["outcome"] {
    if (this.#state.order && !isOpen(this.#state.order.status)) return "late";
    if (!row) return "unchecked";
    if (this.copy.isCounted(row.id)) return "already";
    // Its place may have had a new name since the order was made.
    const registered = [row.location, this.pathOf(row.placeId) ?? row.location];
    return !depositSite || registered.some((text) => liesWithin(text, depositSite)) ? "found" : "elsewhere";
  }

  #newScan(given: string | KeptRow, place: Place): Omit<KeptScan, "number"> {
    const isTick = typeof given !== "string";
    const text = isTick ? "" : sendable(given);
    const row = isTick ? given : this.copy.find(text);
    return {
      key: this.key,
      id: uuid(),
      text,
      tickedId: isTick ? given.id : undefined,
      place,
      at: Date.now(),
      waiting: 1,
      outcome: this.#expectedOutcome(row, place),
      assetId: row?.id ?? null,
      code: row?.code ?? codeOfScan(text),
      name: row?.name ?? "",
      holder: row?.holder,
      location: this.pathOf(row?.placeId) ?? row?.location,
    };
  }

  async #load(): Promise<void> {
    const order = await store.orders.get(this.key);
    await store.pages.where({ key: this.key }).each(({ rows }) => this.copy.add(rows));
    await waitingScans(this.key).each((scan) => this.#assumeEffectOf(scan));
    this.#show({ order, gone: order?.gone ?? false });
  }

  async #sync(): Promise<void> {
    this.#needsSync = true;
    if (this.#isSyncing) return;
    this.#isSyncing = true;
    try {
      await this.#loaded;
      while (this.#needsSync) {
        this.#needsSync = false;
        await this.#exchange();
      }
    } catch (error) {
      await this.#showFailure(error);
    } finally {
      this.#isSyncing = false;
    }
  }

  async #exchange(): Promise<void> {
    const kept = this.#state.order ?? blankOrder(this.userId, this.orderId);
    const confirm = this.copy.awaitConfirmation();
    await sendWaiting(kept);
    for await (const { order, rows, isFirstPage } of readChanges(kept)) {
      if (isFirstPage) {
        this.copy.clear();
        this.#hasFreshNames = false;
      }
      this.copy.add(rows);
      this.#show({ order, offline: false, gone: false, refusal: undefined });
    }
    confirm();
    this.#show({});
    if (!this.#hasFreshNames) {
      this.#show({ order: await keepNames(this.#state.order ?? kept) });
      this.#hasFreshNames = true;
    }
    if (performance.now() - this.#labelsReadAt > LABELS_SYNC_MS) {
      this.#show({ order: await keepOutdated(this.#state.order ?? kept) });
      this.#labelsReadAt = performance.now();
    }
    // They come last, so that a photo which the server refuses holds no scan back.
    if (await sendAdditions(kept)) this.#needsSync = true;
  }

  async #showFailure(error: unknown): Promise<void> {
    if (isOffline(error)) return this.#show({ offline: true, refusal: undefined });
    if (!isOrderGone(error)) return this.#show({ offline: false, refusal: messageOf(error) });
    const order = this.#state.order && (await dropCopy(this.#state.order));
    this.copy.clear();
    this.#show({ order, offline: false, gone: true, refusal: undefined });
  }

  #show(change: Partial<CounterState>): void {
    this.#state = { ...this.#state, ...change, ...this.copy.progress };
    for (const listener of this.#listeners) listener();
  }
}
