// Reads assets as the books hold them. A batch comes as one JSON text, which is far quicker to carry than its rows.
import { type Expression, type RawBuilder, sql } from "kysely";
import { BLANK_SOURCE, RARE_FIELDS, SOURCE_FIELDS } from "../../../common/books/book.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { ClosedAssetRow, NamedSource } from "./tables.ts";

const UNNAMED_COLUMNS = ["id", ...SOURCE_FIELDS] as const;
const COLUMNS = [...UNNAMED_COLUMNS, "code", "name"] as const;
/** Most assets have no others. */
const PLAIN_COLUMNS = UNNAMED_COLUMNS.slice(0, -RARE_FIELDS.length);
const IS_PLAIN = sql.join(
  RARE_FIELDS.map((field) => sql`${sql.ref(field)} is null`),
  sql` and `,
);
const BLANK: NamedSource = { id: 0, ...BLANK_SOURCE, code: "", name: "" };

/** The values of `COLUMNS`. A row may end early, where the rest is blank or is not asked for. */
export type Packed = readonly [id: number, ...values: unknown[]];

export function unpack(row: Packed): NamedSource {
  const source = { ...BLANK };
  const fields: Record<keyof NamedSource, unknown> = source;
  const count = Math.min(row.length, COLUMNS.length);
  for (let at = 0; at < count; at++) fields[COLUMNS[at] ?? "id"] = row[at];
  return source;
}

function arrayOf(scope: Scope, columns: readonly string[]): RawBuilder<unknown> {
  const list = sql.join(columns.map((column) => sql.ref(column)));
  return scope.dialect === "postgres" ? sql`json_build_array(${list})` : sql`json_array(${list})`;
}

async function readPacked(scope: Scope, rows: Expression<unknown>, row: RawBuilder<unknown>): Promise<Packed[]> {
  const packed = scope.dialect === "postgres" ? sql`json_agg(${row})::text` : sql`'[' || group_concat(${row}) || ']'`;
  const result = await sql<{ batch: string | null }>`select ${packed} as batch from ${rows} as batch`.execute(scope.db);
  return (JSON.parse(result.rows[0]?.batch ?? "[]") as Packed[]).sort((a, b) => a[0] - b[0]);
}

export interface IdWindow {
  /** Ids above this, and up to `last`. */
  readonly after: number;
  readonly last: number;
}

/** The first so many of the company's assets in the window, with their own methods. Names are blank unless asked for. */
export async function readLive(scope: Scope, window: IdWindow, limit: number, withNames: boolean): Promise<Packed[]> {
  const columns = withNames ? COLUMNS : UNNAMED_COLUMNS;
  const whole = arrayOf(scope, columns);
  const row = withNames ? whole : sql`case when ${IS_PLAIN} then ${arrayOf(scope, PLAIN_COLUMNS)} else ${whole} end`;
  const rows = scope.companyAssets().select(columns).where("id", ">", window.after).where("id", "<=", window.last);
  return readPacked(scope, rows.orderBy("id").limit(limit), row);
}

export interface ClosedVersion extends Pick<ClosedAssetRow, "month"> {
  readonly source: NamedSource;
  readonly isDeleted: boolean;
}

/** Each asset's versions up to a month, oldest first. */
export async function readClosed(
  scope: Scope,
  condition: Expression<boolean>,
  through: string,
): Promise<Map<number, ClosedVersion[]>> {
  const columns = [...COLUMNS, "month", "isDeleted"] as const;
  const rows = scope.select("closedAssets").select(columns).where(condition).where("month", "<=", through);
  const byId = new Map<number, ClosedVersion[]>();
  for (const row of await readPacked(scope, rows, arrayOf(scope, columns))) {
    const version = { source: unpack(row), month: String(row.at(-2)), isDeleted: row.at(-1) === 1 };
    const earlier = byId.get(row[0]);
    if (earlier) earlier.splice(earlier.findLastIndex(({ month }) => month < version.month) + 1, 0, version);
    else byId.set(row[0], [version]);
  }
  return byId;
}
