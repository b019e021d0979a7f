// Many rows of many columns, read as one JSON array for each column. That is far quicker to write, to carry and to
// parse than their values one by one.
import { type SelectQueryBuilder, sql } from "kysely";
import { rowsOfColumns } from "../../../common/collections.ts";
import type { Dialect, Tables } from "./schema.ts";

/** The rows of a query that selects nothing yet, in no order. The columns must hold text, whole numbers or null. */
export async function readByColumns<Table extends keyof Tables, Column extends keyof Tables[Table] & string>(
  dialect: Dialect,
  query: SelectQueryBuilder<Tables, Table, Record<never, never>>,
  names: readonly Column[],
): Promise<Pick<Tables[Table], Column>[]> {
  const gather = sql.raw(dialect === "postgres" ? "json_agg" : "json_group_array");
  const arrays = names.map((name) => sql<string | null>`cast(${gather}(${sql.ref(name)}) as text)`.as(name as string));
  const texts: Record<string, string | null> = await query.select(arrays).executeTakeFirstOrThrow();
  // PostgreSQL gives null for no rows.
  const columns = Object.fromEntries(names.map((name) => [name, JSON.parse(texts[name] ?? "[]") as unknown[]]));
  const blank = Object.fromEntries(names.map((name) => [name, null])) as Pick<Tables[Table], Column>;
  return rowsOfColumns(blank, columns);
}
