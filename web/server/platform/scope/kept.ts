// Work on a company's list of names that is too much to do for each request, such as sorting it by pinyin.
// It is done again only when the rows that it reads differ, and they are compared only after a write to names.
import { type RawBuilder, sql } from "kysely";
import type { Database } from "../db/database.ts";
import { type NameTable, readNamesVersion } from "./names-version.ts";
import type { Scope } from "./scope.ts";

const KEPT_COMPANIES = 20;

/** A value that differs once one of the company's rows does in `row`. Text would take longer to fetch than to make. */
async function stateOf(scope: Scope, table: string, row: RawBuilder<unknown>): Promise<string> {
  const all = sql`string_agg(${row}, '|')`;
  const state = scope.dialect === "sqlite" ? sql`cast(${all} as blob)` : sql`sha256(textsend(${all}))`;
  const query = sql<{ state: Uint8Array | null }>`
    select ${state} as state from ${sql.table(table)} where id >= ${scope.firstId} and id < ${scope.endId}`;
  const bytes = (await query.execute(scope.db)).rows[0]?.state;
  return bytes ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1") : "";
}

interface Kept<T> {
  readonly state: string;
  readonly result: T;
  /** Where and when a snapshot last found the rows in that state. */
  readonly database?: Database;
  readonly version: number;
}

/** `row` is a text of all that `work` reads of a row of the table. The result must not depend on the user. */
export function keptUntilChanged<T>(
  table: NameTable,
  row: RawBuilder<unknown>,
  work: (scope: Scope) => Promise<T>,
): (scope: Scope) => Promise<T> {
  async function renewed(view: Scope, known?: Kept<T>): Promise<Kept<T>> {
    // A transaction's own writes are not yet in the version, so it always compares the rows.
    const database = view.snapshotOf;
    const version = database ? await view.once(readNamesVersion) : 0;
    if (database && known?.database === database && known.version === version) return known;
    const state = await stateOf(view, table, row);
    return { state, result: known?.state === state ? known.result : await work(view), database, version };
  }

  // The least recently used comes first.
  const kept = new Map<number, Kept<T>>();
  async function current(view: Scope): Promise<T> {
    const entry = await renewed(view, kept.get(view.companyId));
    kept.delete(view.companyId);
    kept.set(view.companyId, entry);
    const [oldest = 0] = kept.keys();
    if (kept.size > KEPT_COMPANIES) kept.delete(oldest);
    return entry.result;
  }
  return (scope) => scope.snapshot((view) => view.once(current));
}
