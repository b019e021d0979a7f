import { keepCopy } from "../backup/backup.ts";
import { MIGRATIONS } from "../migrations/index.ts";
import { migrate } from "../migrations/migrate.ts";
import { Database, type DatabaseSettings } from "./database.ts";

/** Connects and brings the database up to date. */
export async function openDatabase(settings: DatabaseSettings, migrations = MIGRATIONS): Promise<Database> {
  const database = await Database.connect(settings);
  try {
    await migrate(
      database,
      async () => void (await keepCopy(database, settings.dataDir, "before-upgrade")),
      migrations,
    );
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
