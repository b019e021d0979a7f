import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sql } from "kysely";
import { defineErrors } from "../../../common/api/errors.ts";
import type { Settings } from "../settings/index.ts";
import { followUpsOf } from "./after-commit.ts";
import { Pool } from "./pool.ts";
import { postgresDialect } from "./postgres.ts";
import type { Db, Dialect } from "./schema.ts";
import { sqliteDialect } from "./sqlite.ts";

export type DatabaseSettings = Pick<Settings, "dataDir" | "databaseUrl">;

export const sqlitePath = (dataDir: string): string => join(dataDir, "tagstock.db");

export const sqliteFiles = (dataDir: string): string[] => ["", "-wal", "-shm"].map((end) => sqlitePath(dataDir) + end);

const errors = defineErrors({
  noDatabase: {
    zh: "{{dataDir}} 中没有数据库。请用 --data-dir 指明数据文件夹。",
    en: "There is no database in {{dataDir}}. Name the data folder with --data-dir.",
  },
  noData: { zh: "该数据库中没有 Tagstock 的数据。", en: "There is no Tagstock data in that database." },
  sqlite: { zh: "无法打开数据库 {{path}}：{{reason}}", en: "Cannot open the database {{path}}: {{reason}}" },
  postgres: { zh: "无法连接 PostgreSQL：{{reason}}", en: "Cannot connect to PostgreSQL: {{reason}}" },
});

/** Makes the database private to its owner. SQLite gives its other files the mode of the first. */
function prepareFiles(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  // One that exists is never opened here: closing it would lift the locks of this process's connections.
  if (!existsSync(sqlitePath(dataDir))) writeFileSync(sqlitePath(dataDir), "", { flag: "a", mode: 0o600 });
  for (const file of sqliteFiles(dataDir)) {
    const mode = statSync(file, { throwIfNoEntry: false })?.mode ?? 0;
    try {
      if (mode & 0o077) chmodSync(file, 0o600);
    } catch {
      // It is another user's file, or on a disk that knows no modes.
    }
  }
}

export async function hasTable(db: Db, table: string): Promise<boolean> {
  return (await db.introspection.getTables()).some(({ name }) => name === table);
}

/** Refuses a folder or a database that Tagstock has never used, and creates nothing. */
export async function requireData(settings: DatabaseSettings): Promise<void> {
  const { dataDir, databaseUrl } = settings;
  if (!databaseUrl && !existsSync(sqlitePath(dataDir))) throw errors.noDatabase({ dataDir: resolve(dataDir) });
  const database = await Database.connect(settings);
  if (!(await hasTable(database.reader, "catalogue").finally(() => database.close()))) throw errors.noData();
}

/** Readers and writers have their own connections, so that a queue of writers never holds a reader up. */
export class Database {
  readonly dialect: Dialect;
  readonly #readers: Pool;
  readonly #writers: Pool;

  private constructor({ dataDir, databaseUrl }: DatabaseSettings) {
    this.dialect = databaseUrl ? "postgres" : "sqlite";
    const path = sqlitePath(dataDir);
    // A company's transactions run one at a time anyway.
    if (databaseUrl) {
      this.#readers = new Pool(postgresDialect(databaseUrl, 9), 7);
      this.#writers = new Pool(postgresDialect(databaseUrl, 5), 1);
    } else {
      this.#readers = new Pool(sqliteDialect({ path, readOnly: true }, 5), 4);
      this.#writers = new Pool(sqliteDialect({ path, readOnly: false }, 1), 1);
    }
  }

  get reader(): Db {
    return this.#readers.whole;
  }

  get writer(): Db {
    return this.#writers.whole;
  }

  readerOf(companyId: number): Db {
    return this.#readers.shareOf(companyId);
  }

  /** As it is: `openDatabase` also brings it up to date. A failure never shows the address, which holds a password. */
  static async connect(settings: DatabaseSettings): Promise<Database> {
    const database = new Database(settings);
    try {
      if (database.dialect === "sqlite") prepareFiles(settings.dataDir);
      await sql`select 1`.execute(database.reader);
      return database;
    } catch (error) {
      await database.close();
      const reason = (error as Error).message || codeOf(error);
      throw errors[database.dialect]({ path: sqlitePath(settings.dataDir), reason });
    }
  }

  /** A transaction. For a company's rows, use `Scope.write`. Never start one inside another. */
  async write<T>(work: (db: Db) => Promise<T>, companyId?: number): Promise<T> {
    const writer = companyId === undefined ? this.writer : this.#writers.shareOf(companyId);
    const { db, result } = await writer.transaction().execute(async (db) => ({ db, result: await work(db) }));
    for (const followUp of followUpsOf(db)) followUp(this);
    return result;
  }

  /** Reads that all see the same moment. */
  snapshot<T>(work: (db: Db) => Promise<T>, companyId?: number): Promise<T> {
    const reader = companyId === undefined ? this.reader : this.readerOf(companyId);
    return reader.transaction().setIsolationLevel("repeatable read").execute(work);
  }

  async close(): Promise<void> {
    await this.#readers.close();
    await this.#writers.close();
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
