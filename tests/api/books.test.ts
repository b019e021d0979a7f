// What each kind of write does to the past, and the rules of closing. The figures' own rules are in books-examples.

import { expect, test } from "vitest";
import { listActivity } from "../../web/common/activity/api.ts";
import { Permission } from "../../web/common/api/permissions.ts";
import {
  assetDetails,
  assetHistory,
  deleteAsset,
  purgeBin,
  restoreAssets,
  saveAsset,
} from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { bookStatus, closeMonth, monthEnd, reopenMonth } from "../../web/common/books/closing.ts";
import { applyDefaults, countLackingDefaults } from "../../web/common/books/defaults.ts";
import { depreciationAssets, depreciationReport } from "../../web/common/books/depreciation.ts";
import * as events from "../../web/common/books/events.ts";
import { bookAssets, chargeToCome, listVouchers, rollForward } from "../../web/common/books/reports.ts";
import { saveBookSettings } from "../../web/common/books/settings.ts";
import { deleteClassification, saveClassification } from "../../web/common/classifications/api.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { undoImport } from "../../web/common/import/api.ts";
import { deleteDepartment, saveDepartment } from "../../web/common/organization/departments.ts";
import { freezeBatch, readBatchPart } from "../../web/common/printing/api.ts";
import { defaultBindings, rowMaker } from "../../web/common/printing/bindings.ts";
import { createTransaction, deleteTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { chargesText, companyOn } from "../support/books.ts";
import { onBothDatabases } from "../support/databases.ts";
import { finish, newOrder, settle } from "../support/inventory.ts";
import { importFile, whenEnded } from "../support/sheets.ts";

/** 100 a month, from 2025-01 to 2025-12. */
const DESK = { buyPrice: 1200, lossCycle: 12, buyDate: "2024-12-10" };

onBothDatabases("the books", (server) => {
  /** A desk that was entered in January, in a company that has reached June. */
  async function inJune(fields = {}) {
    const company = await companyOn(server, "2025-01-10");
    const sales = await company.addDepartment("销售部");
    const office = await company.addDepartment("行政部");
    const id = await company.add({ ...DESK, affiliatedDept: sales, ...fields });
    await company.goTo("2025-06-15");
    const report = (month) => company.call(depreciationReport, { month });
    return {
      company,
      sales,
      office,
      id,
      report,
      charges: async () => chargesText(await company.schedule(id)),
      places: async (month) =>
        (await report(month)).groups.map((group) => `${group.deptPath} ${group.ClassifyName}`.trim()),
      transact: (kind, day, more) =>
        company.call(createTransaction, {
          businessStatus: TransactionKind[kind],
          AssetIds: [id],
          operationTime: `${day}T04:00:00Z`,
          ...more,
        }),
      refusal: async (endpoint, input) => (await company.send(endpoint, input)).error,
    };
  }

  test("the register answers for any day, and a closed month's days never change", async () => {
    const { company, id, office, transact, refusal } = await inJune({ quantity: 4 });
    const late = await company.add({ ...DESK, buyDate: "2025-05-06", affiliatedDept: office });
    await transact("alter", "2025-05-08", { affiliatedDept: office });
    await company.book("split", id, { quantity: 1, date: "2025-05-12", code: "PART" });
    await company.book("improve", id, { amount: 50, date: "2025-05-14" });
    await company.book("impair", late, { recoverable: 1000, date: "2025-05-16" });
    await company.book("dispose", id, { cost: 190, date: "2025-05-20" });
    await company.book("dispose", late, { date: "2025-05-25" });
    const registerOn = async (day, filter) => {
      const { assets } = await company.call(bookAssets, { on: `2025-05-${day}`, ...filter });
      return assets.map(({ code, departmentPath, cost, depreciation, closingNet }) =>
        [code, departmentPath, cost.closing, depreciation.closing, closingNet].join(" "),
      );
    };
    const part = "PART 行政部 300 100 200";
    const days = {
      "05": ["A1 销售部 1200 400 800"],
      "07": ["A1 销售部 1200 400 800", "A2 行政部 1200 0 1200"],
      "08": ["A1 行政部 1200 400 800", "A2 行政部 1200 0 1200"],
      12: ["A1 行政部 900 300 600", "A2 行政部 1200 0 1200", part],
      16: ["A1 行政部 950 300 650", "A2 行政部 1200 0 1000", part],
      25: ["A1 行政部 760 240 520", part],
      31: ["A1 行政部 760 300 460", "PART 行政部 300 125 175"],
    };
    for (const [day, lines] of Object.entries(days)) expect(await registerOn(day), day).toEqual(lines);
    expect(await registerOn("07", { affiliatedDept: office })).toEqual([days["07"][1]]);

    await company.close("2025-05");
    await company.edit(id, { buyPrice: 2000, assetCoding: "NEW", treatment: "correct" });
    await company.call(deleteAsset, { id });
    for (const [day, lines] of Object.entries(days)) expect(await registerOn(day), day).toEqual(lines);
    expect(await company.call(bookAssets, { on: "2025-05-31" })).toEqual(
      await company.call(bookAssets, { to: "2025-05" }),
    );
    expect(await refusal(bookAssets, { on: "2025-05-05", list: "added" })).toBe("dayOnlyForRegister");
  });

  test("each edit and event of a month counts from its own day, and its end knows only the last", async () => {
    const { company, id, charges } = await inJune({ quantity: 4 });
    const restored = await company.add(DESK);
    await company.goTo("2025-07-05");
    await company.edit(id, { buyPrice: 400 });
    await company.edit(restored, { buyPrice: 5000 });
    await company.goTo("2025-07-10");
    await company.edit(id, { buyPrice: 9999 });
    await company.edit(id, { buyPrice: 1800 });
    await company.edit(restored, { lossCycle: null });
    await company.goTo("2025-07-20");
    await company.edit(id, { lossCycle: 18 });
    await company.edit(id, { buyPrice: 2400, treatment: "correct" });
    await company.edit(restored, { lossCycle: 12, buyPrice: 1200 });
    expect(await charges()).toBe("2025-01: 6 × 100.00, 12 × 150.00 until 2026-06");
    expect(await company.call(bookAssets, { list: "changed" })).toMatchObject({ assets: [{ assetId: id }] });

    // Its share is of a price that the asset had only from the 10th.
    const early = await company.book("dispose", id, { quantity: 1, date: "2025-07-07" });
    const costOn = async (on) => (await company.call(bookAssets, { on })).assets[0].cost.closing;
    expect([await costOn("2025-07-09"), await costOn("2025-07-10")]).toEqual([400, 1800]);
    await company.call(events.takeBackBookEvent, { id: early.id });
    await company.goTo("2025-07-25");
    await company.book("estimate", id, { lifeMonths: 30 });
    await company.book("dispose", id, { quantity: 1, date: "2025-07-15" });

    const days = {
      "04": ["1200 600 12", "1200 600 12"],
      "05": ["400 0 12", "5000 4400 12"],
      "09": ["400 0 12", "5000 4400 12"],
      10: ["2400 1800 12", "1200 600 12"],
      15: ["1800 1350 12", "1200 600 12"],
      20: ["1800 1350 18", "1200 600 12"],
      25: ["1800 1350 30", "1200 600 12"],
    };
    async function expectDays() {
      for (const [day, lines] of Object.entries(days)) {
        const { assets } = await company.call(bookAssets, { on: `2025-07-${day}` });
        const shown = assets.map(({ cost, closingNet, lifeMonths }) => `${cost.closing} ${closingNet} ${lifeMonths}`);
        expect(shown, day).toEqual(lines);
      }
    }
    await expectDays();
    await company.close("2025-07");
    await company.edit(id, { buyPrice: 3000 });
    await expectDays();
  });

  test("an edit changes from now on, unless it is a correction or the asset was entered this month", async () => {
    const { company, id, charges } = await inJune();
    await company.edit(id, { lossCycle: 19 });
    expect(await charges()).toBe("2025-01: 5 × 100.00, 14 × 50.00 until 2026-07");
    await company.edit(id, { lossCycle: 12 });
    expect((await company.call(bookAssets, { list: "changed" })).count).toBe(0);
    await company.edit(id, { lossCycle: 24, treatment: "correct" });
    expect(await charges()).toBe("2025-01: 24 × 50.00 until 2026-12");

    const fresh = await company.add(DESK);
    await company.edit(fresh, { buyPrice: 2400 });
    expect(chargesText(await company.schedule(fresh))).toBe("2025-01: 12 × 200.00 until 2025-12");
  });

  test("a mistyped new price is corrected back to its own month, and a wrong cost through an improvement", async () => {
    const { company, id } = await inJune();
    const costs = async () => [
      (await company.moved("2025-05")).cost.closing,
      (await company.moved("2025-06")).cost.closing,
    ];
    await company.book("improve", id, { amount: 100, date: "2025-06-01" });
    await company.edit(id, { buyPrice: 1500, treatment: "correct" });
    expect(await costs()).toEqual([1400, 1500]);
    await company.edit(id, { buyPrice: 24_000, treatment: "change" });
    await company.edit(id, { buyPrice: 2400, treatment: "correct" });
    expect(await costs()).toEqual([1400, 2400]);
  });

  test("an old asset that was imported today leaves its past with its department, however it is moved", async () => {
    const { company, id, office, places } = await inJune();
    await company.call(deleteAsset, { id });
    const header = ["资产编码", "资产名称", "所属部门", "购买价格", "购买日期", "折旧月数"];
    const row = (code, department) => [code, "桌", department, "1200", "2024-12-10", "12"];
    await importFile(company, [header, row("B1", "销售部"), row("B2", "销售部"), row("B3", "")]);
    const [placeless, , edited] = (await company.call(listAssets)).assets;
    await company.edit(edited.id, { affiliatedDept: office, buyPrice: 2400 });
    await importFile(company, [header, row("B2", "行政部"), row(placeless.assetCoding, "销售部")], { update: true });
    expect([await places("2025-05"), await places("2025-06")]).toEqual([["销售部"], ["销售部", "行政部"]]);
    expect((await company.moved("2025-05")).cost.closing).toBe(4800);
    await company.edit(placeless.id, { affiliatedDept: office, treatment: "correct" });
    expect(await places("2025-05")).toEqual(["销售部", "行政部"]);
  });

  test("an input that is cleared and filled in again leaves the past alone", async () => {
    const { company, id, report, charges } = await inJune();
    await company.edit(id, { lossCycle: null });
    expect([await report("2025-05"), await report("2025-06")]).toMatchObject([
      { total: { netValue: 700 } },
      { unvaluedCount: 1 },
    ]);
    await company.edit(id, { lossCycle: 12 });
    expect(await charges()).toBe("2025-01: 12 × 100.00 until 2025-12");
  });

  test("a transaction counts from its date, and its deletion takes that back", async () => {
    const { company, sales, office, places, transact } = await inJune();
    const transfer = await transact("alter", "2025-04-20", { affiliatedDept: office });
    expect([await places("2025-03"), await places("2025-04")]).toEqual([["销售部"], ["行政部"]]);
    const { groups } = await company.call(rollForward, { from: "2025-01", to: "2025-06", by: "department" });
    expect(groups.map(({ departmentLabel, charge, cost }) => [departmentLabel, charge, cost.moved])).toEqual([
      ["销售部", 300, -1200],
      ["行政部", 300, 1200],
    ]);

    const clerk = await company.addSubUser({ permissions: [Permission.seePrices], departments: [sales] });
    expect((await clerk.call(depreciationReport)).groups).toEqual([]);
    expect((await clerk.call(bookAssets, { to: "2025-03" })).assets).toMatchObject([{ isGone: true, closingNet: 900 }]);
    const [seen] = (await clerk.call(depreciationAssets, { month: "2025-03" })).assets;
    expect(seen).toMatchObject({ DeptName: "销售部", netValue: 900, revision: 1 });

    await company.call(deleteTransaction, { id: transfer });
    expect(await places("2025-04")).toEqual(["销售部"]);
  });

  test("both parts of a split that is dated before a transfer move with it", async () => {
    const { company, id, office, places, transact } = await inJune();
    await transact("alter", "2025-04-20", { affiliatedDept: office });
    await company.book("split", id, { cost: 300, date: "2025-02-10" });
    expect([await places("2025-03"), await places("2025-04")]).toEqual([["销售部"], ["行政部"]]);
  });

  test("an import's update is dated, and its undo leaves no trace", async () => {
    const { company, places, charges } = await inJune();
    const rows = [
      ["资产编码", "折旧月数", "所属部门"],
      ["A1", "19", "新部门"],
    ];
    const record = await importFile(company, rows, { update: true });
    expect([await places("2025-05"), await places("2025-06")]).toEqual([["销售部"], ["新部门"]]);
    expect(await charges()).toContain("5 × 100.00, 14 × 50.00");
    await company.call(undoImport, record);
    await whenEnded(company, record);
    expect([await places("2025-06"), await charges()]).toEqual([["销售部"], "2025-01: 12 × 100.00 until 2025-12"]);
  });

  test("past months keep a department's and a category's name, place and method", async () => {
    const { company, id, sales, office, places, charges, transact } = await inJune();
    const category = await company.call(saveClassification, { name: "家具" });
    await company.edit(id, { assetClassify: category, treatment: "correct" });
    await company.call(saveDepartment, { id: sales, deptName: "市场部", affiliatedDept: office });
    await company.call(saveClassification, { id: category, name: "陈列品", depreciationMethod: "none" });
    expect([await places("2025-05"), await places("2025-06")]).toEqual([["销售部 家具"], ["行政部/市场部 陈列品"]]);
    expect(await charges()).toBe("2025-01: 5 × 100.00 until 2025-05");
    expect((await company.call(bookAssets)).assets).toMatchObject([{ method: "none", monthsUsed: 0 }]);
    expect((await company.moved("2025-06", "2025-06", { affiliatedDept: office })).cost).toMatchObject({
      opening: 0,
      moved: 1200,
    });

    await transact("alter", "2025-06-15", { affiliatedDept: office });
    await company.call(deleteDepartment, { id: sales });
    await company.call(deleteClassification, { id: category });
    expect([await places("2025-05"), await places("2025-06")]).toEqual([["销售部 家具"], ["行政部"]]);
    await company.close("2025-06");
    expect([await places("2025-05"), await places("2025-06")]).toEqual([["销售部 家具"], ["行政部"]]);
  });

  test("what a correction, a late entry or a deletion does to closed months is booked in the first open one", async () => {
    const { company, id, report } = await inJune();
    await company.close("2025-04");
    const closed = await Promise.all(["2025-02", "2025-04"].map(report));
    await company.edit(id, { buyPrice: 2400, treatment: "correct" });
    expect(await company.moved("2025-05")).toMatchObject({
      cost: { opening: 1200, added: 1200, corrected: 1200 },
      depreciation: { opening: 400, added: 600, corrected: 400, closing: 1000 },
    });
    await company.call(deleteAsset, { id });
    expect(await company.postings("2025-05", "depreciation")).toEqual(["1602 400", "6602 -400"]);
    await company.call(purgeBin, { ids: [id] });
    const late = await company.add(DESK);
    const migrated = await company.add({ ...DESK, opening: { month: "2025-03", accumulatedDepreciation: 300 } });
    const { assets } = await company.call(bookAssets, { to: "2025-05", list: "corrected" });
    expect(assets).toMatchObject([
      { assetId: id, code: "A1", isGone: true, changes: ["deletion"], charge: -400 },
      { assetId: late, changes: ["correction"], charge: 500 },
      { assetId: migrated, charge: 200, cost: { broughtIn: 1200 }, depreciation: { broughtIn: 300, corrected: 100 } },
    ]);
    expect(await Promise.all(["2025-02", "2025-04"].map(report))).toEqual(closed);
    expect((await company.call(depreciationAssets, { month: "2025-04" })).assets).toMatchObject([
      { assetCoding: "A1", netValue: 800 },
    ]);

    const may = await company.moved("2025-05");
    await company.close("2025-05");
    await company.call(reopenMonth, { month: "2025-05", reason: "漏记" });
    expect(await company.moved("2025-05")).toEqual(may);
  });

  test("an opening balance that is mended or deleted after a close is no expense, and has no voucher", async () => {
    const opening = { month: "2025-03", accumulatedDepreciation: 300 };
    const { company, id, transact } = await inJune();
    await company.edit(id, { opening });
    await expect(transact("scrap", "2025-03-10")).rejects.toThrow("2025-04 is the earliest month");
    await company.close("2025-04");
    await company.edit(id, { opening: { ...opening, accumulatedDepreciation: 390 } });
    // 810 is left for nine months, so April was charged 10 too much.
    expect(await company.moved("2025-05")).toMatchObject({
      charge: 80,
      depreciation: { broughtIn: 90, corrected: -10 },
    });
    await company.call(deleteAsset, { id });
    expect(await company.postings("2025-05", "additions")).toEqual([]);
    expect(await company.postings("2025-05", "depreciation")).toEqual(["1602 100", "6602 -100"]);
    await company.add({ ...DESK, opening });
    expect(await company.moved("2025-05")).toMatchObject({ charge: 100, cost: { added: 0, broughtIn: 0 } });
  });

  test("a split cannot be taken back while a part of its part stands, even through the bin", async () => {
    const { company, id, refusal } = await inJune();
    const first = await company.book("split", id, { cost: 600 });
    await company.book("split", first.newAssetId, { cost: 300 });
    await company.call(deleteAsset, { id: first.newAssetId });
    expect(await refusal(events.takeBackBookEvent, first)).toBe("takeBackLatest");
  });

  test("the ready role Finance can do the books' work, but for reopening", async () => {
    const { company, id, sales } = await inJune();
    const role = company.scope.select("roles").select("permissions").where("name", "=", "财务");
    const permissions = JSON.parse((await role.executeTakeFirstOrThrow()).permissions);
    const accountant = await company.addSubUser({ permissions });
    await accountant.call(saveClassification, { name: "家具", lifeMonths: 60 });
    await accountant.call(saveAsset, { id, lossCycle: 24 });
    for (const kind of ["split", "dispose"])
      await accountant.call(events.enterBookEvent, { kind, assetId: id, cost: 9 });
    const narrower = await company.addSubUser({ permissions, departments: [sales] });
    expect(await narrower.call(monthEnd)).toMatchObject({ canClose: false });
    await accountant.call(closeMonth, await accountant.call(monthEnd));
    expect((await accountant.send(reopenMonth, { month: "2025-05", reason: "漏记" })).http).toBe(403);
  });

  test("a scrap dated in a closed month is a disposal of the first open one, and deleting its record books nothing", async () => {
    const { company, id, transact } = await inJune();
    await company.close("2025-04");
    await transact("scrap", "2025-03-05");
    expect(await company.moved("2025-05")).toMatchObject({ cost: { removed: 1200 }, charge: -100, gain: -900 });
    await company.close("2025-05");
    await company.call(deleteAsset, { id });
    expect((await company.call(listVouchers, {})).vouchers).toEqual([]);
    await company.close("2025-06");
    await company.call(restoreAssets, { ids: [id] });
    expect((await company.call(listVouchers, { to: "2025-07" })).vouchers).toEqual([]);
  });

  test("an asset that a stock-take writes off is disposed of as lost, until it is reinstated", async () => {
    const { company } = await inJune();
    const order = await newOrder(company);
    await finish(company, order);
    const disposed = async () => (await company.call(bookAssets, { list: "disposed" })).assets;
    await settle(company, order, "scrap", ["A1"]);
    expect(await disposed()).toMatchObject([{ disposal: { way: "loss", date: "2025-06-15" }, gain: -600 }]);
    await settle(company, order, "reinstate", ["A1"]);
    expect(await disposed()).toEqual([]);
  });

  test("months close in order, from the opening one, and only the latest reopens", async () => {
    const { company, id, refusal } = await inJune({ opening: { month: "2025-01", accumulatedDepreciation: 100 } });
    await company.add({ buyPrice: 5 });
    expect(await refusal(closeMonth, { month: "2024-12" })).toBe("beforeOpening");
    expect(await refusal(closeMonth, { month: "2025-07" })).toBe("monthNotBegun");
    const seen = await company.call(monthEnd, { month: "2025-03" });
    expect(seen).toMatchObject({ canClose: true, counts: { closing: 1, unvalued: 1 }, departments: [{ charge: 100 }] });
    await company.edit(id, { surplusValue: 110, treatment: "correct" });
    expect(await refusal(closeMonth, seen)).toBe("figuresChanged");
    await company.call(closeMonth, await company.call(monthEnd, { month: "2025-03" }));

    expect(await refusal(closeMonth, { month: "2025-02" })).toBe("alreadyClosed");
    expect(await refusal(closeMonth, { month: "2025-05" })).toBe("closeInOrder");
    expect(await refusal(saveBookSettings, { timing: "government" })).toBe("timingFixed");
    expect(await refusal(updateCompany, { settings: { currency: "USD" }, keepAmounts: true })).toBe("currencyIsClosed");
    const impairment = { kind: "impair", assetId: id, recoverable: 1, date: "2025-03-31" };
    expect(await refusal(events.enterBookEvent, impairment)).toBe("monthClosed");
    const april = await company.call(monthEnd);
    const twice = await Promise.all([company.send(closeMonth, april), company.send(closeMonth, april)]);
    expect(twice.map(({ http }) => http).sort()).toEqual([200, 409]);

    expect(await refusal(reopenMonth, { month: "2025-03", reason: "漏记" })).toBe("reopenLatest");
    expect(await refusal(reopenMonth, { month: "2025-04" })).toBe("reasonRequired");
    await company.call(reopenMonth, { month: "2025-04", reason: "漏记" });
    expect(await company.call(bookStatus)).toMatchObject({
      closedThrough: "2025-03",
      closes: [{ month: "2025-04", reopened: { reason: "漏记" } }, { reopened: null }],
    });
    expect(JSON.stringify(await company.call(listActivity))).toContain("Reopened the month 2025-04. Reason: 漏记");
  });

  // It is slow, and about batches rather than SQL.
  test.runIf(server.dialect === "sqlite")("what is changed while a large register closes is counted once", async () => {
    const { company, id, office } = await inJune();
    const desks = Array.from({ length: 4100 }, (_, at) => ({
      code: `B${at}`,
      name: "桌",
      priceFen: 1200,
      lifeMonths: 12,
      boughtOn: "2024-12-10",
    }));
    const last = (await company.addAssets(desks)).at(-1);
    const correct = (assetId, buyPrice) => company.edit(assetId, { buyPrice, treatment: "correct" });
    await Promise.all([company.close("2025-04"), correct(id, 2400), correct(last.id, 24)]);
    await company.call(deleteAsset, { id: last.id - 1 });
    const may = await company.moved("2025-05");
    expect(may.cost).toMatchObject({
      opening: (await company.moved("2025-04")).cost.closing,
      closing: 2400 + 4100 * 12,
    });
    await company.call(createTransaction, {
      businessStatus: TransactionKind.alter,
      selection: { filter: {} },
      affiliatedDept: office,
    });
    const moved = await company.moved("2025-05", "2025-06", { affiliatedDept: office });
    expect(moved).toMatchObject({ closingCount: 4100, cost: { opening: 0, moved: may.cost.closing } });
    const page = await company.call(bookAssets, { to: "2025-04", after: last.id - 3, length: 9 });
    expect([page.count, page.assets.map(({ code }) => code)]).toEqual([null, ["B4097", "B4098", "B4099"]]);
  });

  test("an event has a frozen slip and a place in the history, and can be taken back while it is the latest", async () => {
    const foreign = { buyPrice: undefined, originalPrice: 200, originalCurrency: "USD", exchangeRate: 6 };
    const { company, id, refusal, transact } = await inJune({ ...foreign, quantity: 4 });
    const [{ revision, ...before }] = (await company.call(listAssets)).assets;
    const input = { kind: "improve", assetId: id, date: "2025-03-10", amount: 600, replacedCost: 120, lifeMonths: 24 };
    const effect = await company.call(events.previewBookEvent, input);
    expect(effect).toMatchObject({ after: { cost: 1680, net: 1410 }, disposal: { gain: -90 } });
    const improved = await company.call(events.enterBookEvent, { ...input, revision });
    expect(await refusal(events.enterBookEvent, { ...input, revision })).toBe("stale");
    expect(await refusal(events.enterBookEvent, { ...input, date: "2025-02-10" })).toBe("eventTooEarly");
    await expect(transact("scrap", "2025-02-10")).rejects.toThrow("2025-03 is the earliest month");
    expect(await refusal(saveAsset, { id, buyPrice: 100, treatment: "correct" })).toBe("contradictsBooks");

    const split = await company.book("split", id, { quantity: 1 });
    const sold = await company.book("dispose", id, { way: "sale", proceeds: 5 });
    expect(await refusal(events.enterBookEvent, { ...input, date: undefined })).toBe("statusForbids");
    expect(await refusal(events.takeBackBookEvent, improved)).toBe("takeBackLatest");
    expect((await company.call(listAssets)).assets).toMatchObject([
      { assetCoding: "A1-1", buyPrice: 420 },
      { status: 32 },
    ]);
    for (const slip of [sold, split, improved])
      await company.call(events.takeBackBookEvent, { ...slip, reason: "录错" });
    expect((await company.call(listAssets)).assets).toMatchObject([before]);
    expect(await company.call(events.bookSlipDetails, improved)).toMatchObject({
      ...effect,
      takenBack: { reason: "录错" },
    });
    const { records } = await company.call(assetHistory, { assetId: id });
    expect(records.map(({ kind }) => kind).join(" ")).toBe("takeBack takeBack takeBack dispose split improve create");

    const again = await company.call(events.enterBookEvent, input);
    await company.close("2025-03");
    expect(await refusal(events.takeBackBookEvent, again)).toBe("takeBackClosed");
  });

  test("units of work are charged as they are recorded, from the date of use", async () => {
    const byUnits = { depreciationMethod: "unitsOfWork", totalUnits: 900, lossCycle: null, inUseDate: "2025-02-01" };
    const { company, id, report, charges, refusal } = await inJune(byUnits);
    const units = (month, done) => ({ month, assets: [{ assetId: id, units: done }] });
    expect((await report("2025-01")).total.assetCount).toBe(0);
    expect(await refusal(events.recordUnits, units("2025-02", 5))).toBe("notByUnits");
    await company.call(events.recordUnits, units("2025-03", 100));
    expect((await company.call(monthEnd, { month: "2025-04" })).counts.lackingUnits).toBe(1);
    await company.call(events.recordUnits, units("2025-05", 850));
    expect(await charges()).toBe("2025-03: 133.33, 1066.67 until 2025-05");
  });

  test("an opening balance in mid-year gives that year's roll-forward, and no vouchers for what the old ledger has", async () => {
    const company = await companyOn(server, "2025-08-01");
    const opening = {
      month: "2025-06",
      monthsUsed: 30,
      accumulatedDepreciation: 3100,
      yearDepreciation: 640,
      impairment: 200,
    };
    await company.add({ buyPrice: 6000, lossCycle: 60, buyDate: "2022-12-05", opening });
    const year = await company.call(rollForward, { from: "2025-01", to: "2025-12" });
    expect(year).toMatchObject({
      estimatedThrough: "2025-06",
      total: { depreciation: { opening: 2460, added: 640 + 6 * 90 }, impairment: { opening: 200, added: 0 } },
    });
    const { vouchers } = await company.call(listVouchers, { from: "2025-05", to: "2025-07" });
    expect(vouchers).toMatchObject([{ date: "2025-07-31", total: 90 }]);
    expect(await company.call(chargeToCome, { months: 30 })).toMatchObject({ total: 28 * 90 });

    const batch = await company.call(freezeBatch, { selection: { filter: {} } });
    const [onLabel] = (await company.call(readBatchPart, { id: batch.id, part: 0 })).assets;
    expect(rowMaker(defaultBindings(["净值"]), {})(onLabel)).toEqual({ 净值: "2520.00" });
    expect((await company.call(listAssets)).assets).toMatchObject([{ netValue: 2520 }]);
  });

  test("a category gives its defaults and its accounts, and a department its expense account", async () => {
    const { company, id, sales, charges } = await inJune({ lossCycle: null });
    const assetClassify = await company.call(saveClassification, { name: "家具", lifeMonths: 12, residualRate: 5 });
    await company.edit(id, { assetClassify, treatment: "correct" });
    const team = await company.addDepartment("一组", sales);
    const fresh = await company.add({ ...DESK, lossCycle: null, assetClassify, affiliatedDept: team });
    expect(await company.call(assetDetails, { assetId: fresh })).toMatchObject({
      surplusValue: 60,
      expireDate: "2025-12-10",
    });
    expect(await company.call(countLackingDefaults, { assetClassify })).toEqual({ count: 1 });
    expect(await company.call(applyDefaults, { assetClassify })).toEqual({ count: 1 });
    expect(await charges()).toBe("2025-01: 12 × 95.00 until 2025-12");

    await company.call(saveBookSettings, {
      departments: { [sales]: { code: "01", expense: { code: "6601", name: "销售费用" } } },
      classifications: { [assetClassify]: { depreciation: { code: "1602.03", name: "家具" } } },
    });
    expect(await company.postings("2025-06", "depreciation")).toEqual(["6601 95", "6601 95", "1602.03 -190"]);
  });
});
