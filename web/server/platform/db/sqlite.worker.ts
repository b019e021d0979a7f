// One SQLite connection. It has a thread of its own because better-sqlite3 is synchronous.
import { parentPort, workerData } from "node:worker_threads";
import Sqlite from "better-sqlite3";
import type { SqliteAnswer, SqliteOptions, SqliteRequest } from "./sqlite.ts";
import { forEachRow, isPackedColumns } from "./sqlite-columns.ts";
import { packRows } from "./sqlite-rows.ts";

const KEPT_STATEMENTS = 200;
const LONGEST_KEPT = 4000;
const LARGE_BLOB = 256 * 1024;

const { path, readOnly } = workerData as SqliteOptions;
// The wait is for other processes, such as `tagstock import` beside a running server.
const connection = new Sqlite(path, { timeout: 60_000 });
if (readOnly) connection.pragma("query_only = ON");
else connection.pragma("journal_mode = WAL");
connection.pragma("synchronous = FULL");
connection.pragma("foreign_keys = ON");
connection.pragma(`cache_size = ${readOnly ? -16_000 : -64_000}`);
// A checkpoint after every commit of an import would write each index page twice. Commits are durable without one.
connection.pragma("wal_autocheckpoint = 12000");
connection.pragma("journal_size_limit = 134217728");

const statements = new Map<string, Sqlite.Statement>();
let lastError: SqliteAnswer["error"];

function prepare(sql: string): Sqlite.Statement {
  const statement = statements.get(sql) ?? connection.prepare(sql);
  if (statements.size > KEPT_STATEMENTS) statements.clear();
  if (sql.length <= LONGEST_KEPT) statements.set(sql, statement);
  return statement;
}

/** A whole number would be bound as a real, and stored in a text column as "1.0". */
const bindable = (value: unknown): unknown => (Number.isSafeInteger(value) ? BigInt(value as number) : value);

function run({ sql, parameters }: SqliteRequest): SqliteAnswer {
  try {
    // After some faults, a full disk among them, SQLite has rolled back by itself.
    if (sql === "rollback" && !connection.inTransaction) return {};
    const statement = prepare(sql);
    if (isPackedColumns(parameters[0])) {
      forEachRow(parameters[0], bindable, (values) => statement.run(values));
      return {};
    }
    const values = parameters.map(bindable);
    if (!statement.reader) return { changes: statement.run(values).changes };
    const rows = statement.raw().all(values) as unknown[][];
    const columns = statement.columns().map(({ name }) => name);
    return { rows: packRows(columns, rows) };
  } catch (error) {
    const { message, code } = error as Error & { code?: string };
    return { error: { message, code } };
  }
}

function largeBlobsOf({ parameters }: SqliteRequest, { rows }: SqliteAnswer): ArrayBuffer[] {
  const sent = isPackedColumns(parameters[0]) ? parameters[0].columns : parameters;
  const firstRow = rows?.slices[0]?.[0];
  const values = Array.isArray(firstRow) ? [...sent, ...firstRow] : sent;
  const blobs = values.filter((value) => value instanceof Uint8Array && value.length >= LARGE_BLOB) as Uint8Array[];
  return [...new Set(blobs.map(({ buffer }) => buffer as ArrayBuffer))];
}

/** This thread seldom collects its garbage, so it gives a file's parts away with its answer. Nor does it cache them. */
function answerTo(request: SqliteRequest): void {
  const answer = request.isSequel && lastError ? { error: lastError } : run(request);
  lastError = answer.error;
  const blobs = largeBlobsOf(request, answer);
  parentPort?.postMessage(answer, blobs);
  if (blobs.length > 0) connection.pragma("shrink_memory");
}

parentPort?.on("message", (request: SqliteRequest | null) => {
  if (request) return answerTo(request);
  connection.close();
  parentPort?.close();
});
