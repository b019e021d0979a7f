import { aliasKey } from "../../../common/assets/aliases.ts";
import { fold } from "../../../common/fold.ts";
import { codesInBarcode } from "../../../common/inventory/barcode-forms.ts";
import { codeOfScan } from "../../../common/inventory/model.ts";
import type { KeptRow } from "./store.ts";

/** What this device did to a row, which the server has yet to confirm. */
interface Assumption {
  readonly counted: boolean;
}

/** An order's expected assets in memory, so that a scan is answered at once and with no network. */
export class OrderCopy {
  readonly rows = new Map<number, KeptRow>();
  readonly #byCode = new Map<string, number>();
  readonly #byAlias = new Map<string, number[]>();
  readonly #assumptions = new Map<number, Assumption>();
  #countedOnServer = 0;
  #removed = 0;

  /** A row comes again whenever it changes. */
  add(rows: readonly KeptRow[]): void {
    for (const row of rows) {
      const former = this.rows.get(row.id);
      this.#countedOnServer += Number(row.counted) - Number(former?.counted ?? false);
      this.#removed += Number(row.removed ?? false) - Number(former?.removed ?? false);
      this.rows.set(row.id, row);
      this.#byCode.set(fold(row.code), row.id);
      for (const alias of row.aliases ?? [aliasKey(row.epc)]) this.#addAlias(alias, row.id);
    }
  }

  #addAlias(alias: string, id: number): void {
    const owners = this.#byAlias.get(alias) ?? [];
    // Two owners are enough to make it ambiguous.
    if (alias !== "" && owners.length < 2 && !owners.includes(id)) this.#byAlias.set(alias, [...owners, id]);
  }

  clear(): void {
    this.rows.clear();
    this.#byCode.clear();
    this.#byAlias.clear();
    this.#countedOnServer = 0;
    this.#removed = 0;
  }

  /** The one asset that the text stands for. The server, which knows every asset, has the last word. */
  find(text: string): KeptRow | undefined {
    const withCode = this.#byCode.get(fold(text)) ?? this.#byCode.get(fold(codeOfScan(text)));
    if (withCode) return this.rows.get(withCode);
    const padded = codesInBarcode(fold(text)).flatMap((code) => this.#byCode.get(code) ?? []);
    const [first, second] = new Set([...(this.#byAlias.get(aliasKey(text)) ?? []), ...padded]);
    return first && !second ? this.rows.get(first) : undefined;
  }

  isCounted(id: number): boolean {
    return this.#assumptions.get(id)?.counted ?? this.rows.get(id)?.counted ?? false;
  }

  assume(id: number, counted: boolean): void {
    this.#assumptions.set(id, { counted });
  }

  /** Answers with a function to call once the rows show all that has been assumed until now. */
  awaitConfirmation(): () => void {
    const sent = new Map(this.#assumptions);
    return () => {
      for (const [id, assumption] of sent) if (this.#assumptions.get(id) === assumption) this.#assumptions.delete(id);
    };
  }

  get progress(): { counted: number; expected: number } {
    let counted = this.#countedOnServer;
    let expected = this.rows.size - this.#removed;
    for (const [id, assumption] of this.#assumptions) {
      const row = this.rows.get(id);
      if (row) counted += Number(assumption.counted) - Number(row.counted);
      if (row?.removed && assumption.counted) expected += 1;
    }
    return { counted, expected };
  }
}
