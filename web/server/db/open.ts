import { migrate } from "../migrations/migrate.ts";
import { Database, type DatabaseSettings } from "./database.ts";

/** Connects and brings the database up to date. */
export async function openDatabase(settings: DatabaseSettings): Promise<Database> {
  const database = new Database(settings);
  try {
    await migrate(database, async () => {});
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
