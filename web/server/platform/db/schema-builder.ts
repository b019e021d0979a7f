import { sql } from "kysely";
import type { Db, Dialect } from "./schema.ts";

type BaseType = "int" | "text" | "blob";
/** A final `?` allows null. */
export type ColumnType = BaseType | `${BaseType}?`;

// PostgreSQL is told to order text by code point, as SQLite does.
const SQL_TYPES: Record<Dialect, Record<BaseType, string>> = {
  sqlite: { int: "integer", text: "text", blob: "blob" },
  postgres: { int: "bigint", text: 'text collate "C"', blob: "bytea" },
};

const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");

/** The changes that a migration can make, the same on both databases. */
export class SchemaBuilder {
  constructor(
    readonly db: Db,
    readonly dialect: Dialect,
  ) {}

  async run(statement: string): Promise<void> {
    await sql.raw(statement).execute(this.db);
  }

  /** `companyId` refers to the company. Nothing counts up by itself: ids come from `WriteScope.newIds`. */
  async table(name: string, columns: Record<string, ColumnType>, key: readonly string[] = ["id"]): Promise<void> {
    const lines = Object.entries(columns).map(([column, type]) => this.#column(column, type));
    if ("companyId" in columns) lines.push('foreign key ("companyId") references companies (id)');
    // SQLite is slow to look through a table without rowids whose rows are large.
    const byKey = key.length > 1 && !Object.values(columns).some((type) => type.startsWith("blob"));
    const options = this.dialect === "postgres" ? "" : byKey ? "strict, without rowid" : "strict";
    await this.run(`create table "${name}" (${lines.join(", ")}, primary key (${quoted(key)})) ${options}`);
    const position = sql`(select coalesce(max(position), 0) + 1 from catalogue)`;
    await sql`insert into catalogue values (${name}, ${position}, ${key.join(",")})`.execute(this.db);
  }

  async dropTable(name: string): Promise<void> {
    await this.run(`drop table "${name}"`);
    await sql`delete from catalogue where name = ${name}`.execute(this.db);
  }

  /** `fill` is the SQL value that existing rows get. */
  async column(table: string, name: string, type: ColumnType, fill?: string): Promise<void> {
    await this.run(`alter table "${table}" add ${this.#column(name, type)} ${fill ? `default ${fill}` : ""}`);
  }

  /** `nullable` columns sort their blanks first, on both databases. `include` is for PostgreSQL alone. */
  async index(
    table: string,
    columns: readonly string[],
    {
      unique = false,
      where = "",
      nullable = [] as readonly string[],
      include = [] as readonly string[],
      name = `${table}_${columns.join("_")}`,
    } = {},
  ): Promise<void> {
    const first = (column: string): boolean => this.dialect === "postgres" && nullable.includes(column);
    const keys = columns.map((column) => `"${column}"${first(column) ? " nulls first" : ""}`).join(", ");
    const carried = include.length > 0 ? `include (${quoted(include)})` : "";
    const filter = where && `where ${where}`;
    await this.run(`create ${unique ? "unique" : ""} index "${name}" on "${table}" (${keys}) ${carried} ${filter}`);
  }

  #column(name: string, type: ColumnType): string {
    const base = type.replace("?", "") as BaseType;
    return `"${name}" ${SQL_TYPES[this.dialect][base]}${base === type ? " not null" : ""}`;
  }
}

export interface TableEntry {
  readonly name: string;
  readonly key: readonly string[];
}

/** Every table that `SchemaBuilder.table` has made, each after those it refers to. This is what a backup holds. */
export async function catalogue(db: Db): Promise<TableEntry[]> {
  const { rows } = await sql<{ name: string; key: string }>`select * from catalogue order by position`.execute(db);
  return rows.map(({ name, key }) => ({ name, key: key.split(",") }));
}

export type Migration = (schema: SchemaBuilder) => Promise<void>;
/** By name, in the order in which they apply. */
export type Migrations = Record<string, Migration>;
