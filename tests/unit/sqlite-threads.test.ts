import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { insertMany } from "../../web/server/platform/db/bulk.ts";
import { Database } from "../../web/server/platform/db/database.ts";

async function newDatabase() {
  const dataDir = mkdtempSync(join(tmpdir(), "tagstock-threads-"));
  const database = await Database.connect({ dataDir });
  onTestFinished(() => database.close().then(() => rmSync(dataDir, { recursive: true })));
  return database;
}

test("once SQLite has rolled back by itself, as on a full disk, no later batch of rows is saved", async () => {
  const database = await newDatabase();
  await sql`create table numbers (value integer unique on conflict rollback)`.execute(database.writer);
  const insert = (rows) => database.write((db) => insertMany({ db, dialect: "sqlite" }, "numbers", rows));
  const stored = () => database.reader.selectFrom("numbers").selectAll().orderBy("value").execute();
  const rows = Array.from({ length: 3000 }, (_, value) => ({ value }));

  await expect(insert([rows[0], ...rows])).rejects.toThrow("UNIQUE");
  expect(await stored()).toEqual([]);
  await insert(rows);
  expect(await stored()).toEqual(rows);
});

test("a reader that has given a long result is replaced, and reads go on meanwhile", async () => {
  const { reader } = await newDatabase();
  // The setting marks this connection.
  await sql`pragma busy_timeout = 7`.execute(reader);
  const isMarked = async () => (await sql`pragma busy_timeout`.execute(reader)).rows[0].timeout === 7;
  expect(await isMarked()).toBe(true);
  const long = await sql`select hex(zeroblob(500000)) from json_each('[1,2,3,4,5]')`.execute(reader);
  expect(long.rows).toHaveLength(5);
  await expect.poll(isMarked).toBe(false);
});
