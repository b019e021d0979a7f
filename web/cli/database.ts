import type { Command } from "commander";
import type { Database } from "../server/platform/db/database.ts";
import type { Settings } from "../server/platform/settings/index.ts";

export interface DatabaseFlags {
  dataDir?: string;
  databaseUrl?: string;
}

export function withDatabaseFlags(command: Command): Command {
  return command
    .option("--data-dir <dir>", "the folder of the SQLite database (default: ./data)")
    .option("--database-url <url>", "a postgres:// address, to use PostgreSQL instead");
}

export async function settingsOf({ dataDir, databaseUrl }: DatabaseFlags): Promise<Settings> {
  return (await import("../server/platform/settings/index.ts")).readSettings({ dataDir, databaseUrl });
}

/** Loads the server's code only now, so that commands without a database start quickly. */
export async function usingDatabase<T>(flags: DatabaseFlags, work: (database: Database) => Promise<T>): Promise<T> {
  const { openDatabase } = await import("../server/open-database.ts");
  const database = await openDatabase(await settingsOf(flags));
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
