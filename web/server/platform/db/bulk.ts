// The few pieces of SQL that the two databases spell differently, and statements on many rows.
import { CompiledQuery, type Expression, type RawBuilder, type SqlBool, sql } from "kysely";
import { batchesOf } from "../../../common/batches.ts";
import type { Db, Dialect } from "./schema.ts";
import { type SqliteRequest, Statements } from "./sqlite.ts";
import { packColumns } from "./sqlite-columns.ts";

/** PostgreSQL counts a statement's parameters in 16 bits. */
const MAX_PARAMETERS = 30_000;
/** Preparing a batch holds this thread up. SQLite's are smaller, since they wait for no answer in between. */
const ROWS_AT_ONCE = { postgres: 2048, sqlite: 512 };

/** `column in (…)` for a list of any length, the empty one included. */
export function among(dialect: Dialect, column: string, values: readonly (number | string)[]): RawBuilder<SqlBool> {
  if (values.length === 0) return sql`1 = 0`;
  // A short list is spelt out, so that the planner sees how short it is.
  if (values.length <= 20) return sql`${sql.ref(column)} in (${sql.join(values)})`;
  return dialect === "postgres"
    ? sql`${sql.ref(column)} = any(${values})`
    : sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;
}

/** These numbers as a table with the column `value`. For many rows of one number each, it beats `insertMany`. */
export function numberTable(dialect: Dialect, values: readonly number[]): RawBuilder<unknown> {
  return dialect === "postgres"
    ? sql`unnest(${values}::bigint[]) as numbers (value)`
    : sql`json_each(${JSON.stringify(values)})`;
}

/** Whether the text is part of the column's. No character of it is special. */
export function contains(dialect: Dialect, column: string | Expression<string>, text: string): RawBuilder<SqlBool> {
  const haystack = typeof column === "string" ? sql.ref(column) : column;
  return dialect === "postgres"
    ? sql`${haystack} like ${`%${text.replace(/[\\%_]/g, "\\$&")}%`}`
    : sql`instr(${haystack}, ${text}) > 0`;
}

/** `contains` for a column that is stored as typed. Both databases know the letter case of ASCII alone. */
export function containsTyped(
  dialect: Dialect,
  column: string | Expression<string>,
  text: string,
): RawBuilder<SqlBool> {
  const lowered = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return contains(dialect, sql<string>`lower(${typeof column === "string" ? sql.ref(column) : column})`, lowered);
}

export interface BulkTarget {
  readonly db: Db;
  readonly dialect: Dialect;
  /** Is told of each table that is written to. */
  noteWrite?(table: string): void;
}

/** A list for each column. Going row by row keeps each row in the processor's cache. */
function byColumn(rows: readonly object[], columns: readonly string[]): unknown[][] {
  const lists = columns.map(() => new Array<unknown>(rows.length));
  for (const [at, row] of (rows as readonly Record<string, unknown>[]).entries()) {
    for (let place = 0; place < columns.length; place++) {
      (lists[place] as unknown[])[at] = row[columns[place] as string] ?? null;
    }
  }
  return lists;
}

/** The rows' values as statements for PostgreSQL take them: "($1,$2),($1,$3)", where $1 is shared. */
function* tuplesOf(
  rowCount: number,
  shared: readonly unknown[],
  lists: readonly unknown[][],
): Generator<{ tuples: string; parameters: unknown[] }> {
  const rowsAtOnce = Math.floor(MAX_PARAMETERS / Math.max(shared.length + lists.length, 1));
  const sharedMarks = shared.map((_, index) => `$${index + 1}`);
  for (let start = 0; start < rowCount; start += rowsAtOnce) {
    const parameters = [...shared];
    const tuples: string[] = [];
    for (let at = start; at < Math.min(start + rowsAtOnce, rowCount); at++) {
      const marks = lists.map((list) => `$${parameters.push(list[at])}`);
      tuples.push(`(${[...sharedMarks, ...marks].join(",")})`);
    }
    yield { tuples: tuples.join(","), parameters };
  }
}

/** Runs a statement for each batch of the rows, on SQLite. */
async function runInBatches<Row>(
  db: Db,
  rows: readonly Row[],
  statementFor: (batch: readonly Row[]) => SqliteRequest,
): Promise<void> {
  function* requests(): Generator<SqliteRequest> {
    for (const batch of batchesOf(rows, ROWS_AT_ONCE.sqlite)) yield statementFor(batch);
  }
  if (rows.length > 0) await db.executeQuery(CompiledQuery.raw("", [new Statements(requests())]));
}

/**
 * Inserts rows that all have the first one's keys. The SQL is written directly: the query builder would spend
 * longer on it than the database does. `suffix` is trusted SQL, such as an `on conflict` clause. `shared` has the
 * columns whose value is the same in every row.
 */
export async function insertMany(
  target: BulkTarget,
  table: string,
  rows: readonly object[],
  suffix = "",
  shared: Readonly<Record<string, string | number | null>> = {},
): Promise<void> {
  const { db, dialect } = target;
  if (rows.length > 0) target.noteWrite?.(table);
  const columns = Object.keys(rows[0] ?? {}).filter((column) => !(column in shared));
  const sharedValues = Object.values(shared);

  // A column that is null in every row is left out. Most of a new asset's are, and copying them takes time.
  function filledPartOf(batch: readonly object[]): { head: string; lists: unknown[][] } {
    const all = byColumn(batch, columns);
    const isFilled = all.map((list) => list.some((value) => value !== null));
    const names = [...Object.keys(shared), ...columns.filter((_, place) => isFilled[place])];
    const head = `insert into "${table}" (${names.map((name) => `"${name}"`).join(",")}) values`;
    return { head, lists: all.filter((_, place) => isFilled[place]) };
  }

  if (dialect === "sqlite") {
    return runInBatches(db, rows, (batch) => {
      const { head, lists } = filledPartOf(batch);
      const marks = [...sharedValues, ...lists].map(() => "?").join(",");
      return { sql: `${head} (${marks}) ${suffix}`, parameters: [packColumns(batch.length, sharedValues, lists)] };
    });
  }
  for (const batch of batchesOf(rows, ROWS_AT_ONCE.postgres)) {
    const { head, lists } = filledPartOf(batch);
    for (const { tuples, parameters } of tuplesOf(batch.length, sharedValues, lists)) {
      await db.executeQuery(CompiledQuery.raw(`${head} ${tuples} ${suffix}`, parameters));
    }
  }
}

/** Sets these columns of rows that exist, each to its own values. The rows must be whole. */
export async function updateMany<Row extends { readonly id: number }>(
  target: BulkTarget,
  table: string,
  rows: readonly Row[],
  columns: readonly (keyof Row & string)[],
): Promise<void> {
  // For PostgreSQL, an upsert is the one statement on many different rows that needs no column types.
  if (target.dialect === "postgres") return insertMany(target, table, rows, orUpdate(["id"], columns));
  if (rows.length > 0) target.noteWrite?.(table);
  const statement = `update "${table}" set ${columns.map((column) => `"${column}" = ?`).join(",")} where id = ?`;
  return runInBatches(target.db, rows, (batch) => ({
    sql: statement,
    parameters: [packColumns(batch.length, [], byColumn(batch, [...columns, "id"]))],
  }));
}

/** Runs parts of one transaction side by side. If one fails, it waits for the others: none may outlive the transaction. */
export async function together(...parts: Promise<void>[]): Promise<void> {
  await Promise.allSettled(parts);
  await Promise.all(parts);
}

const onConflict = (key: readonly string[]): string => `on conflict ("${key.join('","')}") do update set`;

/** The `suffix` that makes `insertMany` overwrite these columns where the key is taken. */
export function orUpdate(key: readonly string[], columns: readonly string[]): string {
  const assignments = columns.map((column) => `"${column}" = excluded."${column}"`);
  return `${onConflict(key)} ${assignments.join(",")}`;
}

/** The `suffix` that adds to these columns instead. */
export function orAdd(table: string, key: readonly string[], sums: readonly string[]): string {
  const assignments = sums.map((sum) => `"${sum}" = "${table}"."${sum}" + excluded."${sum}"`);
  return `${onConflict(key)} ${assignments.join(",")}`;
}

/** The `suffix` that raises this column instead: to the new value, or by one if that is no greater. */
export function orRaise(table: string, key: readonly string[], column: string): string {
  const stored = `"${table}"."${column}"`;
  const raised = `case when excluded."${column}" > ${stored} then excluded."${column}" else ${stored} + 1 end`;
  return `${onConflict(key)} "${column}" = ${raised}`;
}

/** The same condition, in a form for which neither database uses an index. */
export function unplanned(condition: RawBuilder<SqlBool>): RawBuilder<SqlBool> {
  return sql`coalesce(${condition}, false)`;
}
