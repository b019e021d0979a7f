import { existsSync } from "node:fs";
import type { Command } from "commander";
import { type DatabaseFlags, settingsOf, usingDatabase, withDatabaseFlags } from "../database.ts";

async function backup(file: string, flags: DatabaseFlags): Promise<void> {
  const [{ backUp }, { sqlitePath }] = await Promise.all([
    import("../../server/backup/backup.ts"),
    import("../../server/db/database.ts"),
  ]);
  const { dataDir, databaseUrl } = await settingsOf(flags);
  // A mistyped folder must not give a fine backup of nothing.
  if (!databaseUrl && !existsSync(sqlitePath(dataDir))) throw new Error(`There is no database in ${dataDir}.`);
  const { rows } = await usingDatabase(flags, (database) => backUp(database, file));
  console.log(`Saved ${rows} rows to ${file}.`);
}

async function restore(file: string, flags: DatabaseFlags): Promise<void> {
  const restoring = await import("../../server/backup/restore.ts");
  const { dataDir } = await settingsOf(flags);
  const { rows, replaced } = await usingDatabase(flags, (database) => restoring.restore(database, file, dataDir));
  if (replaced) console.error(`tagstock: the data that was here is saved in ${replaced}`);
  console.log(`Restored ${rows} rows from ${file}.`);
}

export function addBackup(program: Command): void {
  withDatabaseFlags(program.command("backup <file>"))
    .description("save everything in one file; the server may be running")
    .action(backup);
  withDatabaseFlags(program.command("restore <file>"))
    .description("replace everything with a backup's content, on either database")
    .action(restore);
}
