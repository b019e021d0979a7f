import { existsSync } from "node:fs";
import type { Message } from "../common/language.ts";
import { carryOver } from "../server/features/backups/restore.ts";
import { MIGRATIONS } from "../server/migrations/index.ts";
import { refuseIfInUse } from "../server/platform/backup/in-use.ts";
import { checkBackup } from "../server/platform/backup/read.ts";
import { restore, setAside } from "../server/platform/backup/restore.ts";
import { sqlitePath } from "../server/platform/db/database.ts";
import { refuseNewer } from "../server/platform/db/migrate.ts";
import { type DatabaseFlags, nameData, settingsOf, withOpenDatabase } from "./database.ts";
import { tell, terminalLanguage } from "./failure.ts";
import { onPath } from "./files.ts";

export interface RestoreFlags extends DatabaseFlags {
  nothingSince?: boolean;
}

const REPLACED = { zh: "原有数据已保存到 {{path}}", en: "the data that was here is saved in {{path}}" };
const WATCHING = {
  zh: "将观察一分钟，确认没有 0.1.0 版的服务器在使用该数据库",
  en: "watching for a minute, to be sure that no server of release 0.1.0 uses this database",
};
const DAMAGED = {
  zh: "原有数据库已损坏，已移至 {{path}}",
  en: "the database that was here is damaged, and was moved to {{path}}",
};

export async function restoreFrom(file: string, flags: RestoreFlags): Promise<void> {
  // All checks come before the database is opened, which would create or migrate it.
  const settings = await settingsOf(flags);
  const header = await onPath("read", file, () => checkBackup(file));
  refuseNewer(header.migrations, MIGRATIONS);
  await nameData(settings);
  const exists = settings.databaseUrl || existsSync(sqlitePath(settings.dataDir));
  if (exists && (await refuseIfInUse(settings, () => tell(WATCHING, {}))) === "damaged") {
    tell(DAMAGED, { path: await setAside(settings.dataDir) });
  }

  const entries: string[] = [];
  const onLogged = (company: string, entry: Message): void => {
    // A company's name must not steer the terminal.
    entries.push(`${company}: ${entry[terminalLanguage]}`.replace(/\p{Cc}/gu, " "));
  };
  const { rows, replaced } = await withOpenDatabase(settings, (database) => {
    const options = { header, dialect: database.dialect, nothingSince: flags.nothingSince === true, onLogged };
    return restore(database, file, settings.dataDir, MIGRATIONS, carryOver(options));
  });
  if (replaced) tell(REPLACED, { path: replaced });
  console.log([`Restored ${rows} rows from ${file}.`, ...entries].join("\n"));
}
