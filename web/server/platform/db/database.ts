import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, sql } from "kysely";
import { defineErrors } from "../../../common/api/errors.ts";
import type { Settings } from "../settings/index.ts";
import { postgresDialect } from "./postgres.ts";
import type { Db, Dialect, Tables } from "./schema.ts";
import { sqliteDialect } from "./sqlite.ts";

export type DatabaseSettings = Pick<Settings, "dataDir" | "databaseUrl">;

export const sqlitePath = (dataDir: string): string => join(dataDir, "tagstock.db");

const errors = defineErrors({
  noDatabase: { zh: "{{dataDir}} 中没有数据库。", en: "There is no database in {{dataDir}}." },
  sqlite: { zh: "无法打开数据库 {{path}}：{{reason}}", en: "Cannot open the database {{path}}: {{reason}}" },
  postgres: { zh: "无法连接 PostgreSQL：{{reason}}", en: "Cannot connect to PostgreSQL: {{reason}}" },
});

/** For a command that makes no sense on a new database: a mistyped folder must not become one. */
export function requireDatabase({ dataDir, databaseUrl }: DatabaseSettings): void {
  if (!databaseUrl && !existsSync(sqlitePath(dataDir))) throw errors.noDatabase({ dataDir });
}

/** Readers and writers have their own connections, so that a queue of writers never holds a reader up. */
export class Database {
  readonly dialect: Dialect;
  readonly reader: Db;
  readonly writer: Db;

  private constructor({ dataDir, databaseUrl }: DatabaseSettings) {
    this.dialect = databaseUrl ? "postgres" : "sqlite";
    const path = sqlitePath(dataDir);
    this.reader = new Kysely<Tables>({
      dialect: databaseUrl ? postgresDialect(databaseUrl, 8) : sqliteDialect({ path, readOnly: true }, 4),
    });
    this.writer = new Kysely<Tables>({
      dialect: databaseUrl ? postgresDialect(databaseUrl, 6) : sqliteDialect({ path, readOnly: false }, 1),
    });
  }

  /** As it is: `openDatabase` also brings it up to date. A failure never shows the address, which holds a password. */
  static async connect(settings: DatabaseSettings): Promise<Database> {
    const database = new Database(settings);
    try {
      if (database.dialect === "sqlite") mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
      await sql`select 1`.execute(database.reader);
      return database;
    } catch (error) {
      await database.close();
      const reason = (error as Error).message || codeOf(error);
      throw errors[database.dialect]({ path: sqlitePath(settings.dataDir), reason });
    }
  }

  /** A transaction on rows that no company owns; for the others, `Scope.write`. Never start one inside another. */
  write<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.writer.transaction().execute(work);
  }

  /** Reads that all see the same moment. */
  snapshot<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.reader.transaction().setIsolationLevel("repeatable read").execute(work);
  }

  async close(): Promise<void> {
    await this.reader.destroy();
    await this.writer.destroy();
  }
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function isDuplicate(error: unknown): boolean {
  return ["SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY", "23505"].includes(codeOf(error));
}

export function isDiskFull(error: unknown): boolean {
  return ["SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100", "ENOSPC"].includes(codeOf(error));
}
