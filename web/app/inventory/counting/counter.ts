import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { fold } from "../../../common/fold.ts";
import type { FeedRow } from "../../../common/inventory/items.ts";
import { codeOfScan, isOpen, MAX_SCAN_LENGTH } from "../../../common/inventory/model.ts";
import { CallError, messageOf, Outcome } from "../../core/api.ts";
import { OrderCopy } from "./copy.ts";
import { type KeptOrder, type KeptScan, keyOf, type Place, store, waitingScans } from "./store.ts";
import { keepOrder, readChanges, sendWaiting } from "./sync.ts";

const SYNC_MS = 4000;

export interface CounterState {
  readonly order?: KeptOrder;
  readonly counted: number;
  readonly expected: number;
  readonly offline: boolean;
  /** Why the server turned the last try down. The scans stay in the queue. */
  readonly refusal?: string;
}

/** One person counting in one order. A scan is on disk before it is answered, and sent when it can be. */
export class Counter {
  readonly key: string;
  readonly copy = new OrderCopy();
  #state: CounterState = { counted: 0, expected: 0, offline: false };
  readonly #listeners = new Set<() => void>();
  readonly #loaded: Promise<void>;
  #syncing = false;
  #again = false;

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

  /** Takes scanned texts, or rows ticked by hand. Answers with what our copy says of each. */
  async count(given: readonly (string | FeedRow)[], place: Place): Promise<KeptScan["outcome"][]> {
    await this.#loaded;
    const scans = given.map((each) => this.#judge(each, place));
    await store.scans.bulkAdd(scans);
    this.#show({});
    void this.#sync();
    return scans.map(({ outcome }) => outcome);
  }

  #judge(given: string | FeedRow, place: Place): Omit<KeptScan, "number"> {
    // The server refuses a whole batch for one text that is too long or holds a NUL.
    const text =
      typeof given === "string"
        ? given
            .replace(/\p{Cc}/gu, "")
            .trim()
            .slice(0, MAX_SCAN_LENGTH) || "?"
        : "";
    const row = typeof given === "string" ? this.copy.find(text) : given;
    const moved = place.depositSite && row && fold(place.depositSite) !== fold(row.location);
    let outcome: KeptScan["outcome"] = !row
      ? "unchecked"
      : this.copy.isCounted(row)
        ? "already"
        : moved
          ? "elsewhere"
          : "found";
    if (this.#state.order && !isOpen(this.#state.order.status)) outcome = "late";
    else this.copy.markCounted(row?.id ?? null);
    return {
      key: this.key,
      id: bytesToHex(randomBytes(12)),
      text,
      place,
      at: Date.now(),
      waiting: 1,
      outcome,
      assetId: row?.id ?? null,
      code: row?.code ?? codeOfScan(text),
      name: row?.name ?? "",
      tickedId: typeof given === "string" ? undefined : given.id,
    };
  }

  async #load(): Promise<void> {
    const order = await store.orders.get(this.key);
    await store.pages.where({ key: this.key }).each(({ rows }) => this.copy.add(rows));
    await waitingScans(this.key).each(({ assetId }) => this.copy.markCounted(assetId));
    this.#show({ order });
  }

  async #sync(): Promise<void> {
    this.#again = true;
    if (this.#syncing) return;
    this.#syncing = true;
    try {
      await this.#loaded;
      while (this.#again) {
        this.#again = false;
        const kept = this.#state.order ?? (await keepOrder(this.userId, this.orderId));
        await sendWaiting(kept);
        for await (const { order, rows } of readChanges(kept)) {
          this.copy.add(rows);
          this.#show({ order, offline: false, refusal: undefined });
        }
      }
    } catch (error) {
      const offline =
        error instanceof CallError ? error.outcome === Outcome.network : (error as Error).name === "TimeoutError";
      this.#show({ offline, refusal: offline ? undefined : messageOf(error) });
    } finally {
      this.#syncing = false;
    }
  }

  #show(change: Partial<CounterState>): void {
    this.#state = { ...this.#state, ...change, counted: this.copy.counted, expected: this.copy.rows.size };
    for (const listener of this.#listeners) listener();
  }
}
