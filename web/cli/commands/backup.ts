import type { Command } from "commander";
import { fill } from "../../common/language.ts";
import { type DatabaseFlags, settingsOf, usingDatabase, withDatabaseFlags } from "../database.ts";
import { terminalLanguage } from "../failure.ts";
import { onPath } from "../files.ts";

const REPLACED = { zh: "原有数据已保存到 {{replaced}}", en: "the data that was here is saved in {{replaced}}" };

async function backup(file: string, flags: DatabaseFlags): Promise<void> {
  const { backUpAsItIs } = await import("../../server/platform/backup/backup.ts");
  const settings = await settingsOf(flags);
  const { rows } = await onPath("write", file, () => backUpAsItIs(settings, file));
  console.log(`Saved ${rows} rows to ${file}.`);
}

async function restore(file: string, flags: DatabaseFlags): Promise<void> {
  const restoring = await import("../../server/platform/backup/restore.ts");
  const { readHeader } = await import("../../server/platform/backup/read.ts");
  const { MIGRATIONS } = await import("../../server/migrations/index.ts");
  // Before the database is opened, which would create or migrate it.
  await onPath("read", file, () => readHeader(file));
  const { dataDir } = await settingsOf(flags);
  const { rows, replaced } = await usingDatabase(flags, (database) =>
    restoring.restore(database, file, dataDir, MIGRATIONS),
  );
  if (replaced) console.error(`tagstock: ${fill(REPLACED, terminalLanguage, { replaced })}`);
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
