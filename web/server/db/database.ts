import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely } from "kysely";
import type { Settings } from "../settings.ts";
import { postgresDialect } from "./postgres.ts";
import type { Db, Dialect, Tables } from "./schema.ts";
import { sqliteDialect } from "./sqlite.ts";

export type DatabaseSettings = Pick<Settings, "dataDir" | "databaseUrl">;

export const sqlitePath = (dataDir: string): string => join(dataDir, "tagstock.db");

/** Readers and writers have their own connections, so that a queue of writers never holds a reader up. */
export class Database {
  readonly dialect: Dialect;
  readonly reader: Db;
  readonly writer: Db;

  constructor({ dataDir, databaseUrl }: DatabaseSettings) {
    this.dialect = databaseUrl ? "postgres" : "sqlite";
    if (!databaseUrl) mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const path = sqlitePath(dataDir);
    this.reader = new Kysely<Tables>({
      dialect: databaseUrl ? postgresDialect(databaseUrl, 8) : sqliteDialect({ path, readOnly: true }, 4),
    });
    this.writer = new Kysely<Tables>({
      dialect: databaseUrl ? postgresDialect(databaseUrl, 6) : sqliteDialect({ path, readOnly: false }, 1),
    });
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
