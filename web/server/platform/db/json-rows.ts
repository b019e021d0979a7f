// Rows of many columns, read as one JSON text each. That is far quicker to carry than their values one by one.
import { type RawBuilder, sql } from "kysely";
import type { Dialect } from "./schema.ts";

/** The values of these columns. They must hold text, whole numbers or null. */
export function jsonArray(dialect: Dialect, columns: readonly string[]): RawBuilder<string> {
  const list = sql.join(columns.map((column) => sql.ref(column)));
  return dialect === "postgres" ? sql`json_build_array(${list})::text` : sql`json_array(${list})`;
}

/** Makes the function that turns a `jsonArray` of these columns into its row. */
export function jsonRowReader<Row>(columns: readonly (keyof Row & string)[]): (json: string) => Row {
  // V8 keeps copies of one object in its fast form, which it would not do for objects built key by key.
  const blank: Record<string, unknown> = Object.fromEntries(columns.map((column) => [column, null]));
  return (json) => {
    const values = JSON.parse(json) as unknown[];
    const row = { ...blank };
    for (let index = 0; index < columns.length; index++) {
      if (values[index] !== null) row[columns[index] as string] = values[index];
    }
    return row as Row;
  };
}
