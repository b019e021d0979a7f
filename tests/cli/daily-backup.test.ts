import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { currentLogin } from "../../web/common/accounts/login.ts";
import { listActivity } from "../../web/common/activity/api.ts";
import { nextCode, saveAsset } from "../../web/common/assets/api.ts";
import { codeAfter } from "../../web/common/assets/rules.ts";
import { backupStatus } from "../../web/common/backups/api.ts";
import { addDays, DAY, HOUR } from "../../web/common/calendar.ts";
import { myAssets } from "../../web/common/my/assets.ts";
import { backups } from "../../web/server/features/backups/index.ts";
import { backUpIfDue } from "../../web/server/features/backups/schedule.ts";
import { readInstallation } from "../../web/server/features/backups/state.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { backUp } from "../../web/server/platform/backup/backup.ts";
import { BackupFolder } from "../../web/server/platform/backup/folder.ts";
import { refuseIfInUse } from "../../web/server/platform/backup/in-use.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess, tagstock } from "../support/command.ts";
import { dump, logInTo, storeEverything } from "../support/everything.ts";
import { newCompany, startTestServer } from "../support/server.ts";
import { DATABASES, newStorage } from "../support/storage.ts";

async function storageOf(dialect) {
  const storage = await newStorage(dialect);
  onTestFinished(storage.remove);
  return storage;
}

/** A server in this process, on data that outlives it. */
async function visit({ settings }, work) {
  const server = await startTestServer("sqlite", settings);
  try {
    return await work(server);
  } finally {
    await server.close();
  }
}

/** All that a restore has no reason to change. */
function books({
  companies,
  sessions,
  apiTokens,
  personalLinks,
  activity,
  counters,
  printedCodes,
  transactionVersions,
  ...rest
}) {
  return rest;
}

describe.each(DATABASES)("on %s", (dialect) => {
  test("a killed server's automatic backup brings everything back, and nothing is given out twice", async () => {
    const storage = await storageOf(dialect);
    const { email, otherEmail, clerk, employee, stored } = await visit(storage, async (server) => {
      const admin = await server.newCompany();
      await storeEverything(admin);
      await admin.call(saveAsset, { assetCoding: "ZC000001", assetName: "椅子" });
      const { email: otherEmail } = await server.newCompany();
      return {
        email: admin.email,
        otherEmail,
        clerk: await admin.addSubUser(),
        employee: await admin.addEmployee(await admin.addStaff("员工乙")),
        stored: books(await dump(server.database)),
      };
    });

    const server = await serveProcess(storage.flags, { env: { TAGSTOCK_BACKUP_DAYS: undefined } });
    onTestFinished(() => server.stop("SIGKILL"));
    const admin = await logInTo(server.url, email);
    await expect.poll(async () => (await admin.call(backupStatus)).lastGood).not.toBeNull();
    const { path } = (await admin.call(backupStatus)).lastGood;
    expect(statSync(path).mode & 0o777).toBe(0o600);
    const lostId = await admin.call(saveAsset, { assetCoding: "ZC000002", assetName: "备份之后" });
    const database = await openDatabase(storage.settings);
    await database.writer.updateTable("users").set({ enabled: 0 }).where("id", "=", clerk.id).execute();
    const lostCompany = (await newCompany(database, "")).scope.companyId;
    await database.close();

    expect(await tagstock(["restore", path, ...storage.flags])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is using this database"),
    });
    await server.stop("SIGKILL");

    // Where the later data is at hand, and then once on a new machine with the other database.
    const targets = [[storage, "ZC000003", `Open again, though closed or removed after the backup: ${clerk.email}.`]];
    if (dialect === "sqlite") targets.push([await storageOf("postgres"), "ZC001002", clerk.email]);
    for (const [target, number, named] of targets) {
      expect(await tagstock(["restore", path, ...target.flags])).toMatchObject({
        code: 0,
        stderr: expect.stringContaining(target.settings.dataDir),
        stdout: expect.stringContaining(named),
      });
      await visit(target, async ({ url, database, newCompany }) => {
        expect(books(await dump(database))).toEqual(stored);
        expect((await apiClient(url, clerk.token).send(currentLogin)).http).toBe(401);
        expect((await apiClient(url, employee.token).send(myAssets)).error).toBe("linkEnded");
        const again = await logInTo(url, email);
        expect(JSON.stringify(await again.call(listActivity, { keyword: "backup.restore" }))).toContain(clerk.email);
        const { codeSuffix } = (await again.call(currentLogin)).settings;
        expect(codeSuffix).toMatch(target === storage ? /^$/ : /^-[A-Z]{5}$/);
        const code = number + codeSuffix;
        expect(await again.call(nextCode, { like: "ZC000001" })).toBe(code);
        // A series that the backup does not know, and that has one digit.
        expect(await again.call(nextCode, { like: "NEW-1" })).toBe(`NEW-2${codeSuffix}`);
        // One company follows the series that it imported, and the other the default pattern.
        const offered = [await again.call(nextCode, {}), await (await logInTo(url, otherEmail)).call(nextCode, {})];
        expect(offered).toEqual(
          target === storage ? ["010", "ZC000001"] : [`110${codeSuffix}`, `ZC100001${codeSuffix}`],
        );
        expect(await again.call(saveAsset, { assetCoding: code, assetName: "恢复之后" })).toBeGreaterThan(lostId);
        for (const like of ["ZC000001", code]) expect(await again.call(nextCode, { like })).toBe(codeAfter(code, 1));
        expect((await newCompany()).scope.companyId).toBeGreaterThan(lostCompany);
      });
    }
  });

  test("of several servers one makes it, once a day, and only the operator is told", async () => {
    const server = await startTestServer(dialect, { backupDays: 14 });
    onTestFinished(server.close);
    const round = (occasion = "round") => backUpIfDue(server.database, server.settings, occasion);
    expect(await round()).toBeUndefined();
    const operator = await server.newCompany();
    const customer = await server.newCompany();
    expect((await Promise.all([round(), round(), round("start")])).filter(Boolean)).toHaveLength(1);
    expect([await round(), await round("start")]).toEqual([undefined, undefined]);
    expect(await operator.call(backupStatus)).toMatchObject({ lastGood: { bytes: expect.any(Number) }, failure: null });
    expect(await customer.call(backupStatus)).toBeNull();
    server.settings.operator = customer.email;
    expect(await operator.call(backupStatus)).toBeNull();
    expect(await customer.call(backupStatus)).not.toBeNull();

    rmSync((await customer.call(backupStatus)).lastGood.path);
    expect(await round("start")).toBeDefined();

    // A server on another machine died while it made the next one.
    await server.database.writer
      .updateTable("installation")
      .set({ runner: "elsewhere 1 x", aliveAt: Date.now() - HOUR })
      .execute();
    expect((await round()).after.failure).toBeUndefined();
  });
});

test("a missing backup disk is reported, and the day's backup is made beside the data", async () => {
  const backupDir = join((await storageOf("sqlite")).settings.dataDir, "disk");
  const server = await startTestServer("sqlite", { backupDays: 14, backupDir, logLevel: "silent" });
  onTestFinished(server.close);
  const operator = await server.newCompany();
  async function change(edit) {
    const { state } = await readInstallation(server.database.reader);
    edit(state);
    await server.database.writer
      .updateTable("installation")
      .set({ backups: JSON.stringify(state) })
      .execute();
    await backups.upkeep(server);
    return operator.call(backupStatus);
  }
  expect((await change(() => {})).lastGood.path).toContain(backupDir);

  rmSync(backupDir, { recursive: true });
  const { failure, lastGood } = await change(({ lastGood }) => (lastGood.at -= DAY));
  expect([failure.reason, existsSync(backupDir)]).toEqual([expect.stringContaining(backupDir), false]);
  expect(lastGood.path).toContain(server.settings.dataDir);
  expect(server.terminal).toEqual([expect.stringContaining("Connect the disk")]);
  expect(await tagstock(["backups", ...server.storage.flags])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("backup failed"),
  });

  // The empty folder on which the disk is mounted is not the disk.
  mkdirSync(backupDir);
  const retry = (isOwnDisk) =>
    change(({ failure, chosen }) => {
      failure.at -= HOUR;
      chosen.isOwnDisk = isOwnDisk;
    });
  expect([(await retry(true)).failure.reason, readdirSync(backupDir)]).toEqual([failure.reason, []]);
  expect(await retry(false)).toMatchObject({ failure: null, lastGood: { path: expect.stringContaining(backupDir) } });

  const tooLarge = backUp(server.database, join(backupDir, "more"), { keepFree: Number.MAX_SAFE_INTEGER });
  await expect(tooLarge).rejects.toThrow("too full");
  expect(readdirSync(backupDir)).toHaveLength(1);
});

test("a 0.1.0 server on PostgreSQL is seen when its upkeep connects", async () => {
  const { settings } = await storageOf("postgres");
  const old = new pg.Client(settings.databaseUrl);
  const database = await openDatabase(settings);
  expect(await refuseIfInUse(settings, () => expect.unreachable())).toBe("sound");
  await database.writer.schema.dropTable("servers").execute();
  await database.close();
  let queried = null;
  const upkeep = () => {
    queried = old.connect().then(() => old.query("select 1"));
  };
  await expect(refuseIfInUse(settings, upkeep)).rejects.toThrow("is using this database");
  // The connection can be seen before its query has been answered.
  await queried;
  await old.end();
});

describe("a folder of backups", () => {
  /** One backup of 100 bytes for each day from 1 January, on a disk of so many bytes. */
  async function folderWith(days, diskSize) {
    const { dataDir } = (await storageOf("sqlite")).settings;
    const free = async () => diskSize - (await folder.list()).length * 100;
    const folder = new BackupFolder(dataDir, "0a1b2c3d", async () => ({ free: await free(), keepFree: 100 }));
    const paths = Array.from({ length: days }, (_, day) => folder.pathFor(`${addDays("2026-01-01", day)}T00:00:30`));
    for (const path of paths) writeFileSync(path, "x".repeat(100));
    return { folder, paths, left: async () => (await folder.list()).map(({ day }) => day.slice(5)) };
  }

  test("keeps the last days and each recent month's first, and never removes a file that it did not make", async () => {
    const { folder, paths, left } = await folderWith(215, 1e9);
    const strangers = ["reg.csv", `copy of ${basename(paths[1])}`, basename(paths[1]).replace("0a1b2c3d", "ffffffff")];
    for (const name of strangers) writeFileSync(join(folder.path, name), "kept");
    const link = folder.pathFor("2025-01-01T00:00:00");
    symlinkSync("reg.csv", link);
    writeFileSync(`${paths[0]}.123.part`, "left by a killed server");
    await folder.makeRoom(paths.at(-1));
    // The clock has been set back, so the last good one is not the last by name.
    await folder.rotate(paths[4], 2);
    expect(await left()).toEqual(["01-05", "03-01", "04-01", "05-01", "06-01", "07-01", "08-01", "08-02", "08-03"]);
    expect(readdirSync(folder.path)).toHaveLength(9 + strangers.length + 1);
    expect(readFileSync(link, "utf8")).toBe("kept");
  });

  test.each([
    [1000, ["01-01", "01-02", "01-03", "01-04"]],
    [450, ["01-03", "01-04"]],
    [300, ["01-01", "01-02", "01-03", "01-04"]],
  ])("on a disk of %i bytes gives up old ones only where that makes room", async (diskSize, days) => {
    const { folder, paths, left } = await folderWith(4, diskSize);
    await folder.makeRoom(paths.at(-1));
    expect(await left()).toEqual(days);
  });

  test.each([
    [600, ["01-03", "01-04", "01-05"]],
    [100, ["01-05"]],
  ])("on a disk of %i bytes takes at most half, but keeps the last", async (diskSize, days) => {
    const { folder, paths, left } = await folderWith(5, diskSize);
    await folder.rotate(paths.at(-1), 14);
    expect(await left()).toEqual(days);
  });
});

test("a damaged database is set aside by a restore, and a move leaves no gap in the codes", async () => {
  const storage = await storageOf("sqlite");
  const { dataDir } = storage.settings;
  const file = join(dataDir, "all");
  await visit(storage, async ({ database, newCompany }) => {
    await newCompany();
    await backUp(database, file);
  });
  const damaged = readFileSync(join(dataDir, "tagstock.db")).fill(7, 8192, 40_000);
  writeFileSync(join(dataDir, "tagstock.db"), damaged);
  const { code, stdout, stderr } = await tagstock(["restore", file, "--nothing-since", ...storage.flags]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("The next code is ZC000001.")]);
  expect(readFileSync(/was moved to (.*)/.exec(stderr)[1]).equals(damaged)).toBe(true);
});
