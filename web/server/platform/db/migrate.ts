import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { sql } from "kysely";
import { defineErrors } from "../../../common/api/errors.ts";
import type { Database } from "./database.ts";
import type { Db } from "./schema.ts";
import { type Migrations, SchemaBuilder } from "./schema-builder.ts";

const migrationErrors = defineErrors({
  newerData: {
    zh: "这些数据来自更新版本的 Tagstock（含有 {{names}}）。请升级 Tagstock；数据未被改动。",
    en: "This data is from a newer Tagstock (it has {{names}}). Upgrade Tagstock; nothing was changed.",
  },
});

/** Any number will do that other programs on the same database are unlikely to take. */
const SCHEMA_LOCK = 7_246_786;

export async function appliedMigrations(db: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select name from migrations`.execute(db);
  return rows.map(({ name }) => name);
}

export function refuseNewer(applied: readonly string[], known: Migrations): void {
  const unknown = applied.filter((name) => !(name in known));
  if (unknown.length > 0) throw migrationErrors.newerData({ names: unknown.join(", ") });
}

/** Takes the schema for this transaction, so that two servers starting at once take turns. */
export async function lockSchema({ db, dialect }: SchemaBuilder): Promise<void> {
  if (dialect === "postgres") await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(db);
  await sql`create table if not exists migrations (name text primary key)`.execute(db);
  await sql`create table if not exists catalogue (name text primary key, position integer, key text)`.execute(db);
}

/** The tables of `backup/tables.ts`. They are in no migration, since a restore must leave them as they are. */
async function prepareInstallation(db: Db): Promise<void> {
  await sql`create table if not exists servers (runner text primary key, "aliveAt" bigint not null)`.execute(db);
  await sql`
    create table if not exists installation (id text primary key, runner text, "aliveAt" bigint not null, backups text)
  `.execute(db);
  await sql`create table if not exists "installationKey" (id integer primary key, secret text not null)`.execute(db);
  const secret = randomBytes(32).toString("hex");
  await sql`insert into "installationKey" values (1, ${secret}) on conflict do nothing`.execute(db);
  if ((await sql`select id from installation`.execute(db)).rows.length > 0) return;
  await sql`insert into installation (id, "aliveAt") values (${randomBytes(4).toString("hex")}, 0)`.execute(db);
}

export async function applyMigrations(
  schema: SchemaBuilder,
  names: readonly string[],
  known: Migrations,
): Promise<void> {
  for (const [name, migration] of Object.entries(known)) {
    if (!names.includes(name)) continue;
    await migration(schema);
    await sql`insert into migrations (name) values (${name})`.execute(schema.db);
  }
}

/** Brings the database up to date in one transaction. `backUp` runs first when there is data to change, and gives its file. */
export async function migrate(database: Database, backUp: () => Promise<string>, known: Migrations): Promise<void> {
  await database.write(async (db) => {
    const schema = new SchemaBuilder(db, database.dialect);
    await lockSchema(schema);
    const applied = await appliedMigrations(db);
    refuseNewer(applied, known);
    const pending = Object.keys(known).filter((name) => !applied.includes(name));
    const copy = applied.length > 0 && pending.length > 0 ? await backUp() : undefined;
    try {
      await prepareInstallation(db);
      await applyMigrations(schema, pending, known);
    } catch (error) {
      // Nothing has changed, and a service that is restarted again and again would fill the disk with copies.
      if (copy) await rm(copy, { force: true });
      throw error;
    }
  });
}
