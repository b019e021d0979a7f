import { insertMany } from "../db/bulk.ts";
import type { Database } from "../db/database.ts";
import { applyMigrations, lockSchema, refuseNewer } from "../db/migrate.ts";
import { catalogue, type Migrations, SchemaBuilder } from "../db/schema-builder.ts";
import { keepCopy } from "./backup.ts";
import { backupErrors } from "./errors.ts";
import { readHeader, readPages } from "./read.ts";

async function dropEverything(schema: SchemaBuilder): Promise<void> {
  const tables = (await catalogue(schema.db)).map(({ name }) => name).reverse();
  for (const table of tables) await schema.run(`drop table "${table}"`);
  for (const table of ["catalogue", "migrations"]) await schema.run(`delete from ${table}`);
}

/** Replaces all data with the backup's, in one transaction. What was there is saved first, as `replaced`. */
export async function restore(
  database: Database,
  path: string,
  dataDir: string,
  known: Migrations,
): Promise<{ rows: number; replaced?: string }> {
  const { migrations } = await readHeader(path);
  refuseNewer(migrations, known);
  return database.write(async (db) => {
    const schema = new SchemaBuilder(db, database.dialect);
    await lockSchema(schema);
    // Writers wait from here on, so the saved copy misses nothing.
    if (database.dialect === "postgres") await schema.run("lock table companies in exclusive mode");
    const inUse = await db.selectFrom("companies").select("id").limit(1).executeTakeFirst();
    const replaced = inUse && (await keepCopy(database, dataDir, "before-restore"));

    await dropEverything(schema);
    await applyMigrations(schema, migrations, known);
    const tables = (await catalogue(db)).map(({ name }) => name);
    let rows = 0;
    for await (const page of readPages(path)) {
      if (!tables.includes(page.table)) throw backupErrors.damagedBackup({ path });
      await insertMany(schema, page.table, page.rows);
      rows += page.rows.length;
    }
    const later = Object.keys(known).filter((name) => !migrations.includes(name));
    await applyMigrations(schema, later, known);
    if (database.dialect === "postgres") await schema.run("analyze");
    return { rows, replaced };
  });
}
