import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { backUp, backUpAsItIs } from "../../web/server/platform/backup/backup.ts";
import { restore } from "../../web/server/platform/backup/restore.ts";
import { appliedMigrations } from "../../web/server/platform/db/migrate.ts";
import { catalogue } from "../../web/server/platform/db/schema-builder.ts";
import { tagstock } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { dump, logInTo, storeEverything } from "../support/everything.ts";
import { startTestServer } from "../support/server.ts";
import { newStorage } from "../support/storage.ts";

async function another(dialect) {
  const server = await startTestServer(dialect);
  onTestFinished(server.close);
  return server;
}

onBothDatabases("a backup", (server) => {
  const inFolder = (name) => join(server.settings.dataDir, name);
  const otherDialect = server.dialect === "sqlite" ? "postgres" : "sqlite";

  test("holds every table, and brings everything back into the other database", async () => {
    const tables = (await server.database.reader.introspection.getTables()).map(({ name }) => name);
    const covered = (await catalogue(server.database.reader)).map(({ name }) => name);
    expect(tables.sort()).toEqual(
      [...covered, "catalogue", "migrations", "installation", "installationKey", "servers"].sort(),
    );

    const admin = await server.newCompany();
    await storeEverything(admin);
    expect(await tagstock(["backup", inFolder("all"), ...server.storage.flags])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(`data folder ${server.settings.dataDir}`),
    });
    const target = await another(otherDialect);
    await restore(target.database, inFolder("all"), target.settings.dataDir, MIGRATIONS);
    expect(await dump(target.database)).toEqual(await dump(server.database));
    await expect(backUpAsItIs(target.settings, inFolder("all"))).rejects.toThrow("backup of another database");
    await backUpAsItIs(server.settings, inFolder("all"));
    const moved = await logInTo(target.url, admin.email);
    await moved.call(saveAsset, { assetCoding: "010", assetName: "台式电脑" });
    expect((await moved.call(listAssets, { keyword: "电脑", length: 9 })).filterAssetCount).toBe(2);
  });

  test("is of one moment while the server is written to, and a restore first saves what it replaces", async () => {
    const admin = await server.newCompany();
    let writing = true;
    let written = 0;
    const writer = (async () => {
      while (writing) await admin.addAssets([{ code: `W${written++}`, name: "x" }]);
    })();
    await expect.poll(() => written).toBeGreaterThan(2);
    const before = written;
    await backUp(server.database, inFolder("busy"));
    writing = false;
    await writer;
    expect(written).toBeGreaterThan(before);

    const live = await dump(server.database);
    const { replaced } = await restore(server.database, inFolder("busy"), server.settings.dataDir, MIGRATIONS);
    const { assets, assetChanges, assetTotals } = await dump(server.database);
    const own = (rows) => rows.filter(({ companyId }) => companyId === admin.scope.companyId);
    expect([own(assetChanges).length, own(assetTotals)[0].assets]).toEqual([own(assets).length, own(assets).length]);
    await restore(server.database, replaced, server.settings.dataDir, MIGRATIONS);
    expect(await dump(server.database)).toEqual(live);
  });

  test("that is cut short, damaged, newer or no backup at all changes nothing", async () => {
    await server.newCompany();
    await backUp(server.database, inFolder("good"));
    await server.newCompany();
    const before = await dump(server.database);
    mkdirSync(inFolder("backups"), { recursive: true });
    const copies = () => readdirSync(inFolder("backups"));
    const copiesBefore = copies();
    const good = readFileSync(inFolder("good"));
    const edited = (from, to) => gzipSync(String(gunzipSync(good)).replace(from, to));
    for (const [bytes, message] of [
      [good.subarray(0, -4), "damaged"],
      [edited(/\{"end".*\n/, ""), "damaged"],
      [edited(/\n\[.*\n/, "\n"), "damaged|foreign key"],
      [edited('"version":1', '"version":2'), "newer"],
      [edited('"migrations":[', '"migrations":["future",'), "newer"],
      [Buffer.from("%PDF-1.7"), "not a Tagstock backup"],
      [Buffer.alloc(0), "not a Tagstock backup"],
    ]) {
      writeFileSync(inFolder("bad"), bytes);
      await expect(restore(server.database, inFolder("bad"), server.settings.dataDir, MIGRATIONS)).rejects.toThrow(
        new RegExp(message, "i"),
      );
    }
    expect(await dump(server.database)).toEqual(before);
    expect(copies()).toEqual(copiesBefore);
  });

  test("is made before a migration; a failed one changes nothing, and a newer database is refused", async () => {
    const old = await another(server.dialect);
    await old.newCompany("旧公司");
    const open = (migrations) => openDatabase(old.settings, migrations).then((database) => database.close());
    const later = (schema) => schema.column("companies", "motto", "text", "'none'");
    const broken = () => Promise.reject(new Error("half-way"));
    await expect(open({ ...MIGRATIONS, later, broken })).rejects.toThrow("half-way");
    await open({ ...MIGRATIONS, later });
    expect((await sql`select motto from companies`.execute(old.database.reader)).rows).toEqual([{ motto: "none" }]);
    await expect(open()).rejects.toThrow("from a newer Tagstock (it has later)");

    const copies = join(old.settings.dataDir, "backups");
    expect(readdirSync(copies)).toHaveLength(1);
    await restore(server.database, join(copies, readdirSync(copies).at(-1)), server.settings.dataDir, MIGRATIONS);
    expect((await dump(server.database)).companies).toMatchObject([{ name: "旧公司" }]);
  });

  test("leaves an older database as it is, and is refused where there is no data", async () => {
    const { settings, flags, remove } = await newStorage(server.dialect);
    onTestFinished(remove);
    const backup = (file = inFolder("older")) => tagstock(["backup", file, ...flags]);
    expect(await backup()).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/There is no (database|Tagstock data)/),
    });
    const { accounts, organization } = MIGRATIONS;
    const older = await openDatabase(settings, { accounts, organization });
    onTestFinished(() => older.close());
    expect(await backup()).toMatchObject({ code: 0 });
    // A wrong path is refused in the same way on either database.
    if (server.dialect === "sqlite") {
      expect((await tagstock(["restore", inFolder("typo"), ...flags])).stderr).toContain("typo: there is no such file");
      expect((await backup(inFolder("typo/file"))).stderr).toContain("typo/file: there is no such file or folder");
    }
    expect((await appliedMigrations(older.reader)).sort()).toEqual(["accounts", "organization"]);
  });
});
