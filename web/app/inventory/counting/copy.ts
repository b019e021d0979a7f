import { fold } from "../../../common/fold.ts";
import type { FeedRow } from "../../../common/inventory/items.ts";
import { codeOfScan, epcKey } from "../../../common/inventory/model.ts";

/** An order's expected assets in memory, so that a scan is answered at once and with no network. */
export class OrderCopy {
  readonly rows = new Map<number, FeedRow>();
  readonly #byCode = new Map<string, number>();
  readonly #byEpc = new Map<string, number>();
  /** Counted here, which the feed may not show yet. */
  readonly #ours = new Set<number>();
  #countedOnServer = 0;

  add(rows: readonly FeedRow[]): void {
    for (const row of rows) {
      this.#countedOnServer += Number(row.counted) - Number(this.rows.get(row.id)?.counted ?? false);
      // A row comes again when it has been counted or taken back; either way the server now knows better.
      if (row.counted || this.rows.has(row.id)) this.#ours.delete(row.id);
      this.rows.set(row.id, row);
      this.#byCode.set(fold(row.code), row.id);
      if (row.epc) this.#byEpc.set(epcKey(row.epc), row.id);
    }
  }

  find(text: string): FeedRow | undefined {
    const id =
      this.#byCode.get(fold(text)) ?? this.#byCode.get(fold(codeOfScan(text))) ?? this.#byEpc.get(epcKey(text));
    return this.rows.get(id ?? 0);
  }

  isCounted({ id, counted }: FeedRow): boolean {
    return counted || this.#ours.has(id);
  }

  markCounted(id: number | null): void {
    if (this.rows.get(id ?? 0)?.counted === false) this.#ours.add(id ?? 0);
  }

  get counted(): number {
    return this.#countedOnServer + this.#ours.size;
  }
}
