// What users stored with any release must open in every later one. tests/fixtures/stored has a folder for each
// release that changed a format. STORE_FIXTURES=NAME adds one; none is ever changed or removed.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseLabel } from "../../dist/labels/node.js";
import { Permission } from "../../web/common/api/permissions.ts";
import { assetHistory, assetPicture, saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { assetStatistics } from "../../web/common/dashboard/api.ts";
import { exportAssets } from "../../web/common/export/api.ts";
import { listOrders } from "../../web/common/inventory/orders.ts";
import { saveChannel } from "../../web/common/messages/channels.ts";
import { readBatchPart, readJob } from "../../web/common/printing/api.ts";
import { requestDetails } from "../../web/common/requests/api.ts";
import { listTransactions } from "../../web/common/transactions/api.ts";
import { listFaults } from "../../web/common/transactions/faults.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { backUp } from "../../web/server/platform/backup/backup.ts";
import { restore } from "../../web/server/platform/backup/restore.ts";
import { openSecret } from "../../web/server/platform/backup/secrets.ts";
import { sqlitePath } from "../../web/server/platform/db/database.ts";
import { scopeOfUser } from "../../web/server/platform/scope/open.ts";
import { root, tagstock } from "../support/command.ts";
import { dump, logInTo, ODD_TEXT, storeEverything } from "../support/everything.ts";
import { startReceiver, webhookTo } from "../support/receivers.ts";
import { startTestServer } from "../support/server.ts";
import { DATABASES, newStorage } from "../support/storage.ts";

const STORED = join(root, "tests/fixtures/stored");

if (process.env.STORE_FIXTURES) {
  const file = (name) => join(STORED, process.env.STORE_FIXTURES, name);
  mkdirSync(file(""));
  const server = await startTestServer();
  const admin = await server.newCompany();
  await storeEverything(admin);
  // Its address is sealed. It is paused, so no later test sends to it.
  const receiver = await startReceiver();
  await admin.call(saveChannel, { ...webhookTo(`${receiver.url}/sealed`), isPaused: true });
  receiver.close();
  await backUp(server.database, file("backup.tagstock"));
  const copy = join(server.settings.dataDir, "copy");
  await sql`vacuum into ${copy}`.execute(server.database.writer);
  writeFileSync(file("tagstock.db.gz"), gzipSync(readFileSync(copy)));
  await server.close();
  await tagstock(["convert", join(root, "tests/fixtures/reference.wdfx"), file("template.json")]);
  await tagstock(["convert", file("template.json"), file("template.wdfx")]);
}

/** What the first release could not store. */
async function expectLaterRecords(admin, { requests, channels }) {
  expect(await admin.call(requestDetails, { id: requests[0].id })).toMatchObject({
    kind: "return",
    askerName: "员工甲",
  });
  expect(JSON.stringify(await admin.call(listFaults, {}))).toContain("快门卡住");
  expect(channels).toMatchObject([{ kind: "webhook", isPaused: 1 }]);
}

async function expectWhole(server, release) {
  const isFirst = release === "0.1.0";
  const tables = await dump(server.database);
  const { users, printJobs, imports, templates } = tables;
  expect([users, printJobs, imports, templates].map(({ length }) => length)).toEqual([2, isFirst ? 1 : 2, 1, 1]);
  const admin = await logInTo(server.url, users[0].email);
  const { assets } = await admin.call(listAssets, {});
  expect(assets).toMatchObject([
    { assetCoding: "009", remark: ODD_TEXT, status: 8, StaffName: "员工甲" },
    { assetCoding: "008", ClassifyName: "办公家具" },
    { assetCoding: "007", buyPrice: 9999999999.99, deptPath: "研发部/一组", attributeValues: '{"颜色":"银色"}' },
  ]);
  expect(String(await admin.call(assetPicture, { assetId: assets[0].id }))).toContain("WEBP");
  expect(JSON.stringify(await admin.call(assetHistory, { assetId: assets[0].id }))).toContain("borrow");
  expect((await admin.call(listTransactions, {})).businesses).toHaveLength(1);
  expect((await admin.call(listOrders, {})).anlageninventurs).toMatchObject([{ counts: { found: 1, surplus: 1 } }]);
  const { batch } = await admin.call(readJob, { id: printJobs[0].id });
  const frozen = await admin.call(readBatchPart, { id: batch.id, part: 0 });
  expect(frozen.assets.map(({ assetCoding }) => assetCoding).sort()).toEqual(["007", "008", "009"]);
  if (!isFirst) await expectLaterRecords(admin, tables);
  // The sub-user's role could only add assets. In the first release everyone saw prices and could export.
  const clerk = await logInTo(server.url, users[1].email);
  const implied = isFirst ? [Permission.seePrices, Permission.exportData] : [];
  expect((await scopeOfUser(server.database, users[1].id)).actor.permissions).toEqual([
    Permission.addAsset,
    ...implied,
  ]);
  const exported = await clerk.send(exportAssets, { ids: [assets[2].id] });
  expect(exported).toMatchObject(isFirst ? { resultInfo: [{ buyPrice: 9999999999.99 }] } : { error: "forbidden" });
  await admin.call(saveAsset, { assetCoding: "010", assetName: "台式电脑" });
  expect((await admin.call(listAssets, { keyword: "电脑", length: 9 })).filterAssetCount).toBe(2);
  expect((await admin.call(assetStatistics, {})).totalCount).toBe(4);
}

describe.each(readdirSync(STORED))("what %s stored", (release) => {
  const file = (name) => join(STORED, release, name);

  test("opens as a database", async () => {
    const { settings, remove } = await newStorage();
    writeFileSync(sqlitePath(settings.dataDir), gunzipSync(readFileSync(file("tagstock.db.gz"))));
    const server = await startTestServer("sqlite", settings);
    onTestFinished(() => server.close().then(remove));
    await expectWhole(server, release);
    for (const { address } of (await dump(server.database)).channels) {
      expect(await openSecret({ db: server.database.reader }, address)).toMatch(/\/sealed$/);
    }
  });

  test.each(DATABASES)("restores into %s", async (dialect) => {
    const server = await startTestServer(dialect);
    onTestFinished(server.close);
    await restore(server.database, file("backup.tagstock"), server.settings.dataDir, MIGRATIONS);
    await expectWhole(server, release);
  });

  test.each(["template.wdfx", "template.json"])("opens as %s", async (name) => {
    const reference = await parseLabel(readFileSync(join(root, "tests/fixtures/reference.wdfx"), "utf8"));
    expect(await parseLabel(readFileSync(file(name), "utf8"))).toEqual(reference);
  });
});
