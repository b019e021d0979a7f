import "./native-source.mjs";
import { sql } from "kysely";
import { build } from "../../scripts/build/node.mjs";
import { openDatabase } from "../../web/server/open-database.ts";
import { startPostgres } from "./postgres.ts";
import { DATABASES, newStorage } from "./storage.ts";

/** To copy it takes less than to run the migrations again for each server. */
async function migratedStorage(dialect) {
  const storage = await newStorage(dialect);
  const database = await openDatabase(storage.settings);
  // Each copy is an installation of its own.
  await sql`delete from installation`.execute(database.writer);
  await database.close();
  return storage;
}

/** TEST_POSTGRES_URL names a running PostgreSQL to use; the tests create and drop databases of their own in it. */
export default async function setup() {
  await build();
  const postgres = process.env.TEST_POSTGRES_URL ? undefined : await startPostgres();
  process.env.TEST_POSTGRES_URL ||= postgres.url;
  const storages = await Promise.all(DATABASES.map(migratedStorage));
  const settings = DATABASES.map((dialect, index) => [dialect, storages[index].settings]);
  process.env.TEST_MIGRATED = JSON.stringify(Object.fromEntries(settings));
  return async () => {
    for (const storage of storages) await storage.remove();
    postgres?.stop();
  };
}
