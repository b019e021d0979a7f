import type { Command } from "commander";
import type { Database } from "../server/db/database.ts";

export interface DatabaseFlags {
  dataDir?: string;
  databaseUrl?: string;
}

export function withDatabaseFlags(command: Command): Command {
  return command
    .option("--data-dir <dir>", "the folder of the SQLite database (default: ./data)")
    .option("--database-url <url>", "a postgres:// address, to use PostgreSQL instead");
}

/** Loads the server's code only now, so that commands without a database start quickly. */
export async function usingDatabase<T>(flags: DatabaseFlags, work: (database: Database) => Promise<T>): Promise<T> {
  const [{ openDatabase }, { readSettings }] = await Promise.all([
    import("../server/db/open.ts"),
    import("../server/settings.ts"),
  ]);
  const database = await openDatabase(readSettings({ dataDir: flags.dataDir, databaseUrl: flags.databaseUrl }));
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
