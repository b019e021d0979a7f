// Rows cross into the engine as one string a batch: only the bound values, each followed by a separator.
import type { LabelSummary, Row } from "./types.ts";

// Unicode reserves these two for a program's own use.
const SEPARATOR = "\uffff";
const ABSENT = "\ufffe";
const RESERVED = /[\ufffe\uffff]/;
/** The engine refuses longer text anyway. A picture in a cell may be far longer. */
const MAX_VALUE = 16 * 1024 * 1024;

export type Bindings = Pick<LabelSummary, "columns" | "optionalColumns" | "columnPositions">;

const folded = (name: string): string => name.normalize("NFKC").trim().toLowerCase();

function packValue(value: unknown): string {
  if (value === undefined) return ABSENT + SEPARATOR;
  const text = typeof value === "string" ? value : String(value ?? "");
  if (text.length > MAX_VALUE) return text.slice(0, MAX_VALUE) + SEPARATOR;
  return (RESERVED.test(text) ? text.replace(/[\ufffe\uffff]/g, "\ufffd") : text) + SEPARATOR;
}

/** An object lists the keys that are whole numbers before all others, whatever their columns' order. */
export const isIntegerKey = (column: string): boolean => /^\d+$/.test(column);

/** Packs one row at a time, so a caller may reuse its row object. */
export function rowPacker(
  { columns, optionalColumns, columnPositions }: Bindings,
  order: readonly string[] = [],
): (row: Row) => string {
  const moved = order.find(isIntegerKey);
  const names = [...columns, ...optionalColumns].map((name) => ({ name, key: folded(name) }));
  const foldings = new Map<string, string>();
  const lookUp = (row: Row, key: string): unknown => {
    for (const name of Object.keys(row)) {
      if (!foldings.has(name)) {
        if (foldings.size > 5000) foldings.clear();
        foldings.set(name, folded(name));
      }
      if (foldings.get(name) === key) return row[name] ?? "";
    }
    return undefined;
  };
  return (row) => {
    let packed = "";
    for (const { name, key } of names) {
      const value = row[name];
      packed += packValue(typeof value === "string" ? value : lookUp(row, key));
    }
    if (columnPositions.length > 0) {
      const values = moved !== undefined && moved in row ? order.map((name) => row[name]) : Object.values(row);
      for (const position of columnPositions) packed += packValue(values[position - 1]);
    }
    return packed;
  };
}
