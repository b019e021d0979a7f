// Outdated labels beyond the random test: what is told of them, their queue, and printing them room by room.
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { deleteAsset, purgeBin, saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { DAY } from "../../web/common/calendar.ts";
import { saveClassification } from "../../web/common/classifications/api.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { needsToday } from "../../web/common/dashboard/today.ts";
import { askForLabel } from "../../web/common/inventory/new-labels.ts";
import * as engine from "../../web/common/labels/node.ts";
import { saveDepartment } from "../../web/common/organization/departments.ts";
import * as printing from "../../web/common/printing/api.ts";
import { LABEL_FIELD_KEYS } from "../../web/common/printing/fields.ts";
import { Labels } from "../../web/common/printing/labels.ts";
import * as api from "../../web/common/printing/outdated.ts";
import { countLabels } from "../../web/common/printing/plan.ts";
import { checkRows, runsOf } from "../../web/common/printing/preflight.ts";
import { redraw } from "../../web/common/printing/redraw.ts";
import { showsOf, valuesReader } from "../../web/common/printing/shown.ts";
import { labelsOf } from "../../web/common/printing/stream.ts";
import { unseenColumns } from "../../web/common/printing/unseen-columns.ts";
import { listTemplates, saveTemplate } from "../../web/common/templates/api.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { listViews, saveView } from "../../web/common/views/api.ts";
import { noteRenames } from "../../web/server/features/accounts/renames.ts";
import { checkLeftLabels } from "../../web/server/features/assets/labels/checks.ts";
import { readsAny } from "../../web/server/features/assets/labels/columns.ts";
import { currentAssets } from "../../web/server/features/assets/labels/current.ts";
import { CHECKED_AT_ONCE } from "../../web/server/features/assets/labels/outdated.ts";
import { sqlitePath } from "../../web/server/platform/db/database.ts";
import { root } from "../support/command.ts";
import { dump, logInTo } from "../support/everything.ts";
import { codes, newOrder, scan } from "../support/inventory.ts";
import { bound, jobRequest, startJob, suppliesOf, wdfx } from "../support/print-jobs.ts";
import { startTestServer } from "../support/server.ts";
import { importFile } from "../support/sheets.ts";
import { newStorage } from "../support/storage.ts";

const ON_PAPER = { destination: { via: "plugin", printerId: "p1", printerName: "ZPL" } };
const NAME = { 名称: "field:name" };

const server = {};
beforeAll(async () => void Object.assign(server, await startTestServer()));
afterAll(() => server.close());

const freeze = (user, filter = {}, walk = undefined) =>
  user.call(printing.freezeBatch, { selection: { filter, sortKey: "assetCoding", isASC: true }, walk });
const outdated = (user, filter) => codes(user, { labelOutdated: true, ...filter });

async function print(user, bindings = NAME, filter = {}) {
  const { id, total } = await startJob(user, await freeze(user, filter), { bindings });
  await user.call(printing.reportProgress, { id, confirmed: total });
}

async function company(details = {}) {
  const admin = await server.newCompany();
  const rows = await admin.addAssets([..."ABC"].map((code) => ({ code, name: "椅子", ...details })));
  return { admin, ids: rows.map(({ id }) => id) };
}

test("the old label stands beside the new one, on the home page and in a view, and outlives its job", async () => {
  const { admin, ids } = await company({ priceFen: 123_456, attributes: '{"税额":"160.49"}' });
  const tasks = async () => (await admin.call(needsToday, {})).tasks.filter(({ name }) => name === "labelOutdated");
  expect(await admin.call(api.readLastLabel, { assetId: ids[0] })).toEqual({ label: null });
  expect(await admin.call(api.readOutdated, {})).toMatchObject({ hasPrinted: false, ids: [] });
  await print(admin, { ...NAME, 价格: "field:price", 税额: "parameter:税额" });
  await admin.scope.write(async (tx) => {
    for (const table of ["printJobs", "printBatches", "printParts"]) await tx.delete(table).execute();
  });
  expect(await tasks()).toEqual([]);

  await admin.call(saveAsset, { id: ids[0], assetName: "转椅", buyPrice: 987.65 });
  expect(await tasks()).toEqual([{ name: "labelOutdated", count: 1 }]);
  const { label } = await admin.call(api.readLastLabel, { assetId: ids[0] });
  expect(label.values.map(({ printed, current, hasChanged }) => [printed, current, hasChanged])).toEqual([
    ["椅子", "转椅", true],
    ["1234.56", "987.65", true],
    ["160.49", "160.49", false],
  ]);
  const told = await (await admin.addSubUser()).call(api.readLastLabel, { assetId: ids[0] });
  expect(told.label.values.map(({ isHidden }) => isHidden)).toEqual([false, true, true]);
  expect(JSON.stringify(told)).not.toMatch(/1234\.56|987\.65|160\.49/);

  const first = await admin.call(api.readOutdated, {});
  expect([first.ids, (await admin.call(api.readOutdated, first)).ids]).toEqual([[ids[0]], null]);
  await admin.call(saveView, {
    name: "过时",
    isShared: false,
    content: { filter: { labelOutdated: true }, columns: [] },
  });
  expect(await codes(admin, (await admin.call(listViews, {})).views[0].filter)).toEqual(["A"]);

  await admin.call(updateCompany, { settings: { currency: "USD" }, keepAmounts: true });
  expect(await outdated(admin)).toEqual(["A", "B", "C"]);
  await admin.call(deleteAsset, { id: ids[0] });
  await admin.call(purgeBin, { ids: [ids[0]] });
  expect(await admin.scope.select("printedLabels").select("assetId").execute()).toHaveLength(2);
});

test("each field of a label knows exactly the columns that change it", async () => {
  const { admin } = await company();
  const [base] = await admin.scope.assets().selectAll().execute();
  const forms = LABEL_FIELD_KEYS.filter((key) => key !== "netValue").map((key) =>
    showsOf({ bindings: { 列: `field:${key}` }, language: "zh" }, {}),
  );
  const others = {
    departmentId: await admin.addDepartment("研发"),
    staffId: await admin.addStaff("张伟", null, { jobNumber: "07" }),
    classificationId: await admin.call(saveClassification, { name: "家具" }),
    parentId: base.id,
    attributes: '{"序列号":"S1"}',
    status: 8,
  };
  const columns = Object.keys(base).filter((column) => column !== "id");
  const rows = columns.map((column) => ({ ...base, [column]: others[column] ?? (base[column] === "" ? "x" : 7) }));
  const [before, ...changed] = await currentAssets(admin.scope, [base, ...rows], forms);
  for (const shows of forms) {
    const valuesOf = valuesReader(shows, { companyName: "青禾", publicAddress: "" });
    const telling = columns.filter((_, at) => valuesOf(changed[at])[0] !== valuesOf(before)[0]);
    const [source] = shows.sources;
    expect(
      columns.filter((column) => readsAny(source, new Set([column]))),
      source,
    ).toEqual(telling);
  }
});

test("a column that leaves no mark outdates nothing", async () => {
  const elements = bound("Text", "名称", 0) + bound("Text", "备注", 10, "<printing>false</printing>");
  const label = await engine.openLabel(wdfx(elements, "<printCopyBindName>数量</printCopyBindName>"));
  const bindings = { ...NAME, 备注: "field:remark", 数量: "field:quantity" };
  const { admin, ids } = await company();
  const request = jobRequest(await freeze(admin), { bindings });
  request.rendering.unseenColumns = unseenColumns(label, bindings);
  const { id } = await admin.call(printing.createJob, request);
  await admin.call(printing.reportProgress, { id, confirmed: 3 });
  await admin.call(saveAsset, { id: ids[0], remark: "旧", quantity: 2 });
  await admin.call(saveAsset, { id: ids[1], assetName: "转椅" });
  expect(await outdated(admin)).toEqual(["B"]);
});

test("a person who is renamed by an import, and a net value in a new month", async () => {
  const admin = await server.newCompany();
  const staffId = await admin.addStaff("张伟", null, { jobNumber: "07" });
  const value = { priceFen: 600_000, boughtOn: admin.scope.today(), lifeMonths: 60 };
  await admin.addAssets([..."AB"].map((code) => ({ code, name: "电脑", staffId, ...value })));
  await print(admin, { 使用人: "field:user" }, { assetCoding: "A" });
  await print(admin, { 净值: "field:netValue" }, { assetCoding: "B" });
  await importFile(admin, "工号,姓名\n07,张玮", { kind: "staff", answers: { renamed: "same" } });
  await server.whenIdle();
  expect(await outdated(admin)).toEqual(["A"]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 62 * DAY });
  await checkLeftLabels(server).finally(() => vi.useRealTimers());
  expect(await outdated(admin)).toEqual(["A", "B"]);
});

test("many labels are checked in steps, which the upkeep finishes after a stop", async () => {
  const admin = await server.newCompany();
  const departmentId = await admin.addDepartment("研发");
  const count = CHECKED_AT_ONCE + 1;
  const assets = Array.from({ length: count }, (_, at) => ({ code: `${at}`, name: "椅", departmentId }));
  const ids = (await admin.addAssets(assets)).map(({ id }) => id);
  await print(admin, { 部门: "field:department", 地点: "field:location" });
  const counted = async (filter) =>
    (await admin.call(listAssets, { labelOutdated: true, length: 0, ...filter })).filterAssetCount;
  await admin.call(saveDepartment, { id: departmentId, deptName: "研究院" });
  expect(await counted()).toBe(count);

  await admin.scope.write(async (tx) => {
    await tx.update("departments").set({ name: "研发" }).execute();
    await noteRenames(tx, "department", [departmentId]);
  });
  await checkLeftLabels(server);
  expect(await counted()).toBe(0);

  const move = (AssetIds, depositSite) =>
    admin.call(createTransaction, { businessStatus: TransactionKind.alter, AssetIds, depositSite });
  await move(ids, "101");
  const changedBy = String(await move(ids.slice(0, 2), "102"));
  expect([await counted(), await counted({ changedBy })]).toEqual([count, 2]);
  expect((await admin.send(listAssets, { changedBy: "1,x" })).http).toBe(400);
});

test("of two people who reprint the same labels, only one does", async () => {
  const { admin, ids } = await company();
  await print(admin);
  for (const id of ids.slice(0, 2)) await admin.call(saveAsset, { id, assetName: "转椅" });
  const first = await freeze(admin, { labelOutdated: true });
  const second = await freeze(admin, { labelOutdated: true });
  const { id } = await startJob(admin, first, { ...ON_PAPER, bindings: NAME });
  const again = async () => (await admin.send(printing.createJob, jobRequest(second, ON_PAPER))).error;
  expect(await again()).toBe("printedSince");
  expect(await freeze(admin, { labelOutdated: true })).toMatchObject({ count: 0, reprints: { inJobs: 2 } });
  await admin.call(printing.reportProgress, { id, confirmed: 2 });
  expect([await again(), await outdated(admin)]).toEqual(["printedSince", []]);

  // A job that nobody ever finished holds its assets back only until their next print.
  await startJob(admin, await freeze(admin), ON_PAPER);
  await setTimeout(2);
  await print(admin, NAME, { assetCoding: "A" });
  for (const id of ids.slice(0, 2)) await admin.call(saveAsset, { id, assetName: "长椅" });
  const rest = await freeze(admin, { labelOutdated: true });
  expect(rest).toMatchObject({ count: 1, reprints: { inJobs: 1 } });
  expect((await startJob(admin, rest, ON_PAPER)).total).toBe(1);
});

test("a counter's request waits in the queue once, until a label that is true has been printed", async () => {
  const { admin, ids } = await company();
  await print(admin);
  const counter = await admin.addSubUser({ permissions: [Permission.inventory] });
  const anlageninventurId = await newOrder(admin, { selection: { ids } });
  await scan(counter, anlageninventurId, { id: "a", text: "A" }, { id: "x", text: "unknown" });
  const ask = async (scanId, ageMs = 0) =>
    (await counter.call(askForLabel, { anlageninventurId, scanId, reason: "damaged", ageMs })).isQueued;
  expect([await ask("a"), await ask("a"), await ask("x")]).toEqual([true, true, false]);
  await admin.call(api.queueLabels, { ids: ids.slice(1) });
  await admin.call(api.unqueueLabels, { ids: [ids[2]] });
  const { labels } = await admin.call(api.listQueuedLabels, {});
  expect(labels.map(({ assetCoding }) => assetCoding).sort()).toEqual(["A", "B"]);

  const { id } = await startJob(admin, await freeze(admin, { labelQueued: true }), { ...ON_PAPER, bindings: NAME });
  await admin.call(saveAsset, { id: ids[1], assetName: "转椅" });
  await admin.call(printing.reportProgress, { id, confirmed: 2 });
  expect(await codes(admin, { labelQueued: true })).toEqual(["B"]);
  // The phone had lost the answer, and sends its request again.
  expect(await ask("a", DAY)).toBe(false);
});

test("a label that is true again leaves the queue, unless it is damaged", async () => {
  const { admin, ids } = await company();
  await print(admin);
  const rename = (assetName) => Promise.all(ids.slice(0, 2).map((id) => admin.call(saveAsset, { id, assetName })));
  await rename("转椅");
  await admin.call(api.queueLabels, { ids, reason: "outdated" });
  await admin.call(api.queueLabels, { ids: [ids[1]], reason: "damaged" });
  await admin.call(api.queueLabels, { ids, reason: "outdated" });
  expect(await codes(admin, { labelQueued: true })).toEqual(["A", "B"]);
  await rename("椅子");
  expect(await codes(admin, { labelQueued: true })).toEqual(["B"]);
});

test("the old label is drawn as it was printed, and the new one as it would be", async () => {
  const { admin, ids } = await company({ priceFen: 123_456 });
  const serial =
    "<Text><x>3</x><y>21</y><width>30</width><height>8</height><contentType>1</contentType><content>001</content></Text>";
  const templateContent = wdfx(bound("Text", "名称", 0) + bound("Text", "价格", 10) + serial);
  await admin.call(saveTemplate, { templateName: "价签", templateContent });
  const template = (await admin.call(listTemplates, {})).items.find((each) => each.templateName === "价签");
  const bindings = { ...NAME, 价格: "field:price" };
  async function dotsOfB() {
    const batch = await freeze(admin);
    const { rendering } = jobRequest(batch, { bindings });
    return (await (await Labels.open(engine, { templateContent, batch, rendering }, suppliesOf(admin))).page(1)).bits;
  }
  const onPaper = await dotsOfB();
  const { id } = await startJob(admin, await freeze(admin), { template, bindings });
  await admin.call(printing.reportProgress, { id, confirmed: 3 });
  await admin.call(saveAsset, { id: ids[1], assetName: "转椅" });
  const { label } = await admin.call(api.readLastLabel, { assetId: ids[1] });
  const { printed, current } = await redraw(engine, label, "CNY", suppliesOf(admin));
  expect([printed.bits, current.bits]).toEqual([onPaper, await dotsOfB()]);
  expect(printed.bits).not.toEqual(current.bits);
});

test("a label is not outdated by the EPC and the TID that its own tag brings", async () => {
  const { admin, ids } = await company();
  const batch = await admin.call(printing.freezeBatch, { selection: { ids: [ids[0]] }, writesTags: true });
  const [{ tagEpc: epc }] = await suppliesOf(admin).part(batch.id, 0);
  const { id } = await startJob(admin, batch, { ...ON_PAPER, bindings: { EPC: "field:epc", TID: "field:tid" } });
  await admin.call(printing.reportProgress, { id, confirmed: 1, tags: [{ index: 0, epc, tid: "E2801170200013D4" }] });
  expect([await codes(admin, { filled: "TID" }), await outdated(admin)]).toEqual([["A"], []]);
});

test("walking order goes room by room. A divider takes no serial number, no copies and no asset's print", async () => {
  const admin = await server.newCompany();
  const departmentId = await admin.addDepartment("研发");
  const places = { A: "10号楼/101", B: "", C: "2号楼/1001", D: "2号楼/902", E: "2号楼/902", F: "2号楼" };
  const assets = Object.entries(places).map(([code, location]) => ({ code, name: "椅", location, departmentId }));
  const ids = (await admin.addAssets(assets)).map(({ id }) => id);
  const clerk = await admin.addSubUser({ permissions: [Permission.printLabels], departments: [departmentId] });
  const serial =
    "<Text><x>3</x><y>15</y><width>30</width><height>8</height><contentType>1</contentType><content>001</content></Text>";
  const templateContent = wdfx(bound("Text", "编码", 0) + serial);
  const bindings = { 编码: "field:code" };
  const open = (batch) =>
    Labels.open(
      engine,
      { templateContent, batch, rendering: jobRequest(batch, { bindings }).rendering },
      suppliesOf(clerk),
    );
  async function paper(labels, runs, from = 0) {
    const all = [];
    for await (const { bits, width, height, copies = 1 } of labelsOf(labels, runs, from, countLabels(runs))) {
      all.push(...Array(copies).fill(`${width} ${height} ${Buffer.from(bits).toString("base64")}`));
    }
    return all;
  }

  const batch = await freeze(clerk, {}, "withDividers");
  const rows = await suppliesOf(clerk).part(batch.id, 0);
  expect(rows.map((row) => (row.divider ? `[${row.depositSite}]` : row.assetCoding)).join("")).toBe(
    "[2号楼]F[2号楼/902]DE[2号楼/1001]C[10号楼/101]A[]B",
  );
  const labels = await open(batch);
  const copies = { each: 2, byQuantity: false, without: new Set([ids[2]]) };
  const runs = runsOf(await checkRows(labels, 0, batch.count), copies);
  const whole = await paper(labels, runs);
  const plain = await open(await freeze(clerk, {}, "byPlace"));
  const undivided = await paper(plain, runsOf(await checkRows(plain, 0, 6), copies));
  const dividers = whole.flatMap((label, at) => (undivided.includes(label) ? [] : [at]));
  expect([dividers, new Set(dividers.map((at) => whole[at])).size]).toEqual([[0, 3, 8, 11], 4]);
  expect(whole.filter((_, at) => !dividers.includes(at))).toEqual(undivided);
  expect(new Set(whole.map((label) => label.split(" ", 2).join()))).toEqual(new Set(["400,240"]));

  const { id } = await startJob(clerk, batch, { ...ON_PAPER, bindings, runs });
  const frozen = await open((await clerk.call(printing.readJob, { id })).batch);
  for (let from = 0; from < whole.length; from++) expect(await paper(frozen, runs, from)).toEqual(whole.slice(from));
  const report = await clerk.call(printing.reportProgress, { id, confirmed: 4, cancelled: true });
  expect(report.printedAssetIds).toEqual([ids[5]]);
  const { range } = await clerk.call(printing.readRest, { id });
  const rest = await clerk.call(printing.reprintJob, { id, key: randomUUID(), ...range });
  await clerk.call(printing.reportProgress, { id: rest.id, confirmed: rest.total });
  expect(await codes(admin, { neverPrinted: true })).toEqual(["C"]);
  expect((await clerk.call(api.readLastLabel, { assetId: ids[0] })).label.page).toBe(4);
});

test("labels that release 0.1.0 printed count too", async () => {
  const { settings, remove } = await newStorage();
  const path = sqlitePath(settings.dataDir);
  writeFileSync(path, gunzipSync(readFileSync(`${root}tests/fixtures/stored/0.1.0/tagstock.db.gz`)));
  const old = new Database(path);
  const plan = JSON.parse(old.prepare(`select plan from "printJobs"`).pluck().get());
  plan.rendering.bindings = { 单位: "field:unit" };
  old.prepare(`update "printJobs" set plan = ?, confirmed = 2`).run(JSON.stringify(plan));
  // The marks, as that release wrote them. The label of 009 has not come out.
  old.exec(`
    update assets set "printedAt" = "createdAt" where code in ('007', '008');
    insert into "assetChanges"
      select assets.id + 17, 1, assets.id, 'print', job.id, job."userId", job."userName", "printedAt", '[]', ''
      from assets, "printJobs" as job where "printedAt" is not null;
    update assets set unit = '箱' where code in ('008', '009');
  `);
  old.close();
  const upgraded = await startTestServer("sqlite", settings);
  onTestFinished(() => upgraded.close().then(remove));
  const { users, printedLabels } = await dump(upgraded.database);
  const admin = await logInTo(upgraded.url, users[0].email);
  expect([printedLabels.length, await outdated(admin)]).toEqual([2, ["008"]]);
});
