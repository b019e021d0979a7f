import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { insertMany } from "../../web/server/platform/db/bulk.ts";
import { Database } from "../../web/server/platform/db/database.ts";

test("once SQLite has rolled back by itself, as on a full disk, no later batch of rows is saved", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "tagstock-rows-"));
  const database = await Database.connect({ dataDir });
  onTestFinished(() => database.close().then(() => rmSync(dataDir, { recursive: true })));
  await sql`create table numbers (value integer unique on conflict rollback)`.execute(database.writer);
  const insert = (rows) => database.write((db) => insertMany({ db, dialect: "sqlite" }, "numbers", rows));
  const stored = () => database.reader.selectFrom("numbers").selectAll().orderBy("value").execute();
  const rows = Array.from({ length: 3000 }, (_, value) => ({ value }));

  await expect(insert([rows[0], ...rows])).rejects.toThrow("UNIQUE");
  expect(await stored()).toEqual([]);
  await insert(rows);
  expect(await stored()).toEqual(rows);
});
