// Rows on their way from SQLite's thread to the main one. They travel as arrays, which are copied three times as fast
// as objects, and a long result travels in slices, so that other requests are served while it is unpacked.
import { setImmediate } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";

type Values = unknown[];

export interface PackedRows {
  readonly columns: readonly string[];
  /** Each is a list of rows, or the bytes of one. */
  readonly slices: readonly (Values[] | Uint8Array)[];
}

/** Roughly in bytes. A slice takes a few milliseconds to unpack. */
const SLICE_WEIGHT = 1_000_000;
const VALUE_WEIGHT = 50;

export function packRows(columns: readonly string[], rows: Values[]): PackedRows {
  const slices: Uint8Array[] = [];
  let start = 0;
  let weight = 0;
  for (const [index, row] of rows.entries()) {
    if (weight > SLICE_WEIGHT) {
      slices.push(serialize(rows.slice(start, index)));
      start = index;
      weight = 0;
    }
    for (const value of row) weight += VALUE_WEIGHT + (typeof value === "string" ? value.length : 0);
  }
  return { columns, slices: [...slices, rows.slice(start)] };
}

export async function unpackRows({ columns, slices }: PackedRows): Promise<Record<string, unknown>[]> {
  // V8 keeps copies of one object in its fast form, which it would not do for objects built key by key.
  const blank: Record<string, unknown> = Object.fromEntries(columns.map((column) => [column, null]));
  const rows: Record<string, unknown>[] = [];
  for (const slice of slices) {
    if (rows.length > 0) await setImmediate();
    for (const values of Array.isArray(slice) ? slice : (deserialize(slice) as Values[])) {
      const row = { ...blank };
      for (let index = 0; index < columns.length; index++) {
        if (values[index] !== null) row[columns[index] as string] = values[index];
      }
      rows.push(row);
    }
  }
  return rows;
}
