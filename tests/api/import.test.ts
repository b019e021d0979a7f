import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { nextCode } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import * as api from "../../web/common/import/api.ts";
import { readTable } from "../../web/common/spreadsheet/index.ts";
import { createTransaction, deleteTransaction } from "../../web/common/transactions/api.ts";
import { readAssets } from "../../web/server/features/assets/query/select.ts";
import { editOf, updateAssets } from "../../web/server/features/assets/store/index.ts";
import { onBothDatabases } from "../support/databases.ts";
import { dayOf } from "../support/days.ts";
import { importFile, manyRows, upload, whenEnded, workbook } from "../support/sheets.ts";

const assetsOf = async (user) => (await user.call(listAssets, { sortKey: "assetCoding", isASC: true })).assets;
const namesIn = async ({ scope }, table) =>
  (await scope.select(table).select("name").orderBy("id").execute()).map(({ name }) => name);
const preview = (user, ...file) => user.call(api.previewImport, upload(...file));
const faults = ({ errors }) => errors.map(({ row, kind }) => `${row} ${kind}`);
const edit = ({ scope }, id, patch, kind = "edit") =>
  scope.write(async (tx) =>
    updateAssets(tx, [{ before: (await readAssets(tx, [id]))[0], ...editOf(patch) }], { kind }),
  );

onBothDatabases("importing", (server) => {
  test("a dry run tells what the import then does, and saves nothing", async () => {
    const admin = await server.newCompany();
    await admin.addDepartment("IT Support");
    await admin.addAssets([{ code: "OLD", name: "旧" }]);
    const rows = [
      ["编码", "名称", "分类", "部门", "使用人", "原值", "颜色"],
      ["A1", "电脑", "电子", "it\u200bsupport ", "张三", "100.10", "黑"],
      ["A2", "桌", "家具", "青禾科技/总部/财务部", "", "0.20"],
      [],
      ["old", "椅", "不要", "不要", "不要", "1"],
      ["A3", "柜", "", "", "", "贵"],
    ];
    const counts = { created: 2, updated: 0, skipped: 1, refused: 2, totalValue: 100.3 };
    const dry = await preview(admin, rows);
    expect(dry).toMatchObject({
      ...counts,
      additions: {
        departments: { names: ["总部", "总部/财务部"] },
        staff: { names: ["张三 (IT Support)"] },
        classifications: { count: 2 },
      },
    });
    expect(faults(dry)).toEqual(["5 codeTaken", "6 badNumber"]);
    expect([await assetsOf(admin), await namesIn(admin, "departments")]).toMatchObject([[{}], ["IT Support"]]);

    const record = await importFile(admin, rows);
    expect(record).toMatchObject({ ...counts, importStatus: 3 });
    expect(await assetsOf(admin)).toMatchObject([
      {
        assetCoding: "A1",
        ClassifyName: "电子",
        deptPath: "IT Support",
        StaffName: "张三",
        status: 4,
        attributeValues: '{"颜色":"黑"}',
      },
      { assetCoding: "A2", deptPath: "总部/财务部", buyPrice: 0.2, status: 4 },
      { assetName: "旧" },
    ]);
    expect(await admin.call(listAssets, { keyword: "电脑", importId: record.recordID, length: 9 })).toMatchObject({
      filterAssetCount: 1,
    });
    expect(
      await admin.call(api.listImports, { name: "REGIS", importDate: record.importDate, importStatus: 3 }),
    ).toMatchObject({ count: 1 });
    expect(await admin.call(api.listImports, { importStatus: 2 })).toMatchObject({ count: 0 });
  });

  test("refused rows come back with their reasons, and mean the same on their own", async () => {
    const admin = await server.newCompany();
    const rows = [
      ["单位：万元"],
      ["编码", "名称", "金额", "Purchase date"],
      ["A", "甲", "2,5", "23/10/2022"],
      ["", "乙", "1,250", "03/04/2022"],
    ];
    const { recordID } = await importFile(admin, rows);
    expect(await admin.call(api.listImportProblems, { recordID })).toMatchObject({
      count: 1,
      problems: [{ row: 4, column: "编码" }],
    });
    const file = await admin.call(api.refusedRowsFile, { recordID });
    expect((await readTable(file)).rows).toMatchObject([
      { 金额: "万元" },
      { "Reason refused": "编码: Asset code is required.", "Original row": "4" },
    ]);
    await importFile(admin, file, { generateCodes: true }, "refused.xlsx");
    expect((await assetsOf(admin))[1]).toMatchObject({
      assetCoding: "ZC000001",
      buyPrice: 12500,
      buyDate: "2022-04-03",
      attributeValues: "{}",
    });
  });

  test("an update changes only mapped columns, and a blank keeps or clears as chosen", async () => {
    const admin = await server.newCompany();
    await admin.addAssets([
      {
        code: "A",
        name: "两\n行",
        supplier: "甲",
        location: "一楼",
        priceFen: 500,
        attributes: '{"色":"红","号":"1"}',
      },
      { code: "B", name: "乙", location: "二楼" },
    ]);
    const rows = [
      ["编码", "名称", "存放地点", "使用人", "色"],
      ["a", "两\n行", "", "张三", ""],
      ["B", "", "二楼", "", ""],
      ["C", "", "三楼"],
    ];
    const dry = await preview(admin, rows, { update: true });
    expect(dry).toMatchObject({ updated: 1, unchanged: 1, changes: [{ row: 2, columns: ["使用人"] }] });
    expect(faults(dry)).toEqual(["4 required"]);
    await importFile(admin, rows, { update: true });
    const kept = { assetCoding: "A", assetName: "两\n行", supplier: "甲", buyPrice: 5, StaffName: "张三", status: 4 };
    expect(await assetsOf(admin)).toMatchObject([{ ...kept, depositSite: "一楼" }, { revision: 1 }]);
    await importFile(admin, rows, { update: true, blankClears: true });
    expect(await assetsOf(admin)).toMatchObject([
      { ...kept, depositSite: "", attributeValues: '{"号":"1"}' },
      { assetName: "乙", revision: 1 },
    ]);
  });

  test("a unit price and a residual rate apply to the quantity and price that an update leaves", async () => {
    const admin = await server.newCompany();
    await admin.addAssets(["A", "B", "C"].map((code) => ({ code, name: "椅", quantity: 3, priceFen: 6000 })));
    const amounts = async (content, options) => {
      await importFile(admin, content, { update: true, ...options });
      return (await assetsOf(admin)).map((each) => [each.quantity, each.buyPrice, each.surplusValue]);
    };
    expect(await amounts("编码,单价,数量,残值率\nA,33.3333,,5%\nB,10,2,5%\nC,,,10%")).toEqual([
      [3, 100, 5],
      [2, 20, 1],
      [3, 60, 6],
    ]);
    expect((await amounts("编码,单价,残值率\nA,10,10%"))[0]).toEqual([3, 30, 3]);
    expect((await amounts("编码,单价,数量\nA,10,", { blankClears: true }))[0]).toEqual([1, 10, 3]);
    expect(faults(await preview(admin, "编码,单价\nC,900000000000", { update: true }))).toEqual(["2 outOfRange"]);
  });

  test("a classification's parameters take only their own values", async () => {
    const admin = await server.newCompany();
    await admin.addClassification("车辆");
    const parameters = JSON.stringify([{ name: "燃料", type: 1, items: ["汽油", "电"] }]);
    await admin.scope.write((tx) => tx.update("classifications").set({ parameters }).execute());
    const rows = [
      ["编码", "名称", "分类", "燃料"],
      ["A", "x", "车辆", "电"],
      ["B", "x", "车辆", "煤"],
      ["C", "x", "", "煤"],
    ];
    expect((await preview(admin, rows)).errors).toMatchObject([
      { row: 3, column: "燃料", message: expect.stringContaining("汽油, 电") },
    ]);
  });

  test("people match by job number, then by name in the department; what is ambiguous is asked", async () => {
    const admin = await server.newCompany();
    const east = await admin.addDepartment("东区");
    const west = await admin.addDepartment("西区");
    const [, westSales] = [await admin.addDepartment("销售部", east), await admin.addDepartment("销售部", west)];
    const numbered = await admin.addStaff("王伟", east, { jobNumber: "007" });
    const other = await admin.addStaff("王伟", east);
    const local = await admin.addStaff("王伟", west);
    const rows = [
      ["编码", "名称", "部门", "使用人", "工号"],
      ["A", "x", "西区", "", "007"],
      ["B", "x", "西区", "王 伟"],
      ["C", "x", "东区", "王伟"],
      ["D", "x", "销售部"],
      ["E", "x", "东区", "李四", "007"],
    ];
    const dry = await preview(admin, rows);
    expect(faults(dry)).toEqual(["4 unanswered", "5 unanswered", "6 otherPerson"]);
    const [who, where] = dry.questions;
    expect(where.choices.slice(0, -1).map(({ label }) => label)).toEqual(["东区/销售部", "西区/销售部"]);
    await importFile(admin, rows, { choices: { [who.key]: other, [where.key]: westSales } });
    expect((await assetsOf(admin)).map((each) => each.affiliatedStaff ?? each.affiliatedDept)).toEqual([
      numbered,
      local,
      other,
      westSales,
    ]);
  });

  test("a sub-user imports only into their scope, and creates only what they may", async () => {
    const admin = await server.newCompany();
    const own = await admin.addDepartment("一部");
    const foreign = await admin.addDepartment("二部");
    await admin.addAssets([{ code: "F", name: "别人的", departmentId: foreign }]);
    const { addAsset, editAsset, organization } = Permission;
    const clerk = await admin.addSubUser({ permissions: [addAsset], departments: [own] });
    const rows = [
      ["编码", "名称", "部门", "分类"],
      ["A", "x"],
      ["B", "x", "二部"],
      ["C", "x", "一部/新组"],
      ["D", "x", "三部"],
      ["E", "x", "一部", "新类"],
      ["F", "x", "一部"],
    ];
    expect(faults(await preview(clerk, rows))).toEqual([
      "3 departmentOutOfScope",
      "4 mayNotCreate",
      "5 departmentOutOfScope",
      "6 mayNotCreate",
      "7 codeTaken",
    ]);
    expect((await clerk.send(api.startImport, upload(rows, { update: true }))).http).toBe(403);

    const manager = await admin.addSubUser({ permissions: [addAsset, editAsset, organization], departments: [own] });
    const { recordID } = await importFile(manager, rows, { update: true });
    expect((await assetsOf(admin)).map((each) => `${each.assetCoding} ${each.deptPath}`)).toEqual([
      "A 一部",
      "C 一部/新组",
      "F 二部",
    ]);
    expect((await clerk.send(api.readImport, { recordID })).http).toBe(404);

    await edit(admin, (await assetsOf(admin))[0].id, { departmentId: foreign });
    const undone = await whenEnded(manager, await manager.call(api.undoImport, { recordID }));
    expect(undone).toMatchObject({ undone: 1, leftAlone: 1 });
    expect(await manager.call(api.listImportProblems, { recordID, leftAlone: true })).toMatchObject({ count: 0 });
  });

  test("undo removes and reverts, but leaves alone what has changed since", async () => {
    const admin = await server.newCompany();
    const [, edited] = await admin.addAssets([
      { code: "U1", name: "原名", priceFen: 5 },
      { code: "U2", name: "原名" },
    ]);
    const rows = [
      ["编码", "名称", "部门", "使用人", "分类"],
      ["N1", "新", "甲/乙", "张三", "类"],
      ["N2", "新", "丙"],
      ["N3", "新"],
      ["U1", "新名", "甲"],
      ["U2", "新名"],
    ];
    const first = await importFile(admin, rows, { update: true });
    const [, moved, printed] = await assetsOf(admin);
    await edit(admin, moved.id, { location: "别处" });
    await edit(admin, edited.id, { remark: "改过" });
    await edit(admin, printed.id, { printedAt: 1 }, "print");
    const second = await importFile(
      admin,
      [
        ["编码", "存放地点"],
        ["N1", "仓库"],
      ],
      { update: true },
    );
    await whenEnded(admin, await admin.call(api.undoImport, second));

    expect(await whenEnded(admin, await admin.call(api.undoImport, first))).toMatchObject({
      state: "undone",
      undone: 3,
      leftAlone: 2,
    });
    expect(await assetsOf(admin)).toMatchObject([
      { assetCoding: "N2" },
      { assetName: "原名", deptPath: "", buyPrice: 0.05 },
      { assetName: "新名" },
    ]);
    expect(await admin.scope.assets("binned").select("code").execute()).toEqual([{ code: "N3" }]);
    expect(
      await Promise.all(["departments", "staff", "classifications"].map((table) => namesIn(admin, table))),
    ).toEqual([["丙"], [], []]);
    const { problems } = await admin.call(api.listImportProblems, { recordID: first.recordID, leftAlone: true });
    expect(problems.map(({ assetId }) => assetId)).toEqual([edited.id, moved.id]);
    expect((await admin.send(api.undoImport, first)).error).toBe("importNotUndoable");
  });

  test("the record proves the result over several sheets, with old and new values and the answers given", async () => {
    const admin = await server.newCompany();
    const attributes = '{"型号号":"123"}';
    await admin.addAssets([{ code: "A", name: "旧", priceFen: 100, specifications: "6377021234567890", attributes }]);
    const header = ["编码", "名称", "原值", "状态", "规格", "型号号"];
    const book = workbook({
      甲: [header, ["A", "旧", 2, "", "6.37702E+15", "1.2E+15"], ["合计", "", 3]],
      乙: [header, ["B", "新", 4, "待修"], ["C", "新", "贵"]],
    });
    const options = { update: true, blankClears: true, answers: { "status:待修": "maintenance" } };
    const record = await importFile(admin, book, options, "a.xlsx");
    expect(record).toMatchObject({
      reconciliation: {
        rows: 4,
        sheets: ["甲", "乙"],
        updated: { ranges: [[2, 2]] },
        created: { ranges: [[10_000_002, 10_000_002]] },
        skippedRows: [{ row: 3, reason: "total" }],
        totals: [{ stated: 3, sum: 2, difference: 1 }],
      },
      changes: [{ code: "A", values: [{ column: "原值", from: "1.00", to: "2.00" }] }],
      answers: [{ answer: "Under maintenance" }],
    });
    expect((await admin.call(api.listImportProblems, record)).problems).toMatchObject([{ sheet: "乙", row: 3 }]);
    expect(await readTable(await admin.call(api.refusedRowsFile, record))).toMatchObject({
      sheet: "乙",
      rows: [{ 编码: "C" }],
    });
  });

  test("a foreign amount keeps its original, and a company with no amounts may take the file's currency", async () => {
    const admin = await server.newCompany();
    const dollars = "Code,Name,Cost\nA,Desk,$100";
    expect(await preview(admin, dollars)).toMatchObject({
      refused: 1,
      questions: [{ key: "rate:USD", likely: "adopt" }],
    });
    await importFile(admin, dollars, { answers: { "rate:USD": "adopt" } });
    const euros = "Code,Name,Cost\nB,Desk,€100";
    expect((await preview(admin, euros, { answers: { rate: "adopt" } })).questions).toMatchObject([{ answer: null }]);
    await importFile(admin, euros, { answers: { "rate:EUR": "1.1" } });
    expect(await assetsOf(admin)).toMatchObject([
      { currency: "USD", buyPrice: 100, originalPrice: null },
      { buyPrice: 110, originalPrice: 100, originalCurrency: "EUR", exchangeRate: 1.1 },
    ]);
  });

  test("the code of a refused row is left for it, by the import and by the form", async () => {
    const admin = await server.newCompany();
    const rows = "编码,名称,金额,残值\nA1,桌,5,\nA2,椅,约5,\nA3,柜,5,9\n,灯,5,";
    await importFile(admin, rows, { generateCodes: true });
    expect((await assetsOf(admin)).map(({ assetCoding }) => assetCoding)).toEqual(["A1", "A4"]);
    await importFile(admin, "编码,名称,金额\nB1,桌,5\nB2,椅,约5");
    expect(await admin.call(nextCode, {})).toBe("B3");

    const other = await server.newCompany();
    await importFile(other, "编码,名称,金额\nZC000001,椅,约5\n,灯,5", { generateCodes: true });
    expect(await assetsOf(other)).toMatchObject([{ assetCoding: "ZC000002" }]);
  });

  test("a second click on Start is the same import", async () => {
    const admin = await server.newCompany();
    const request = { ...upload("名称\n桌\n椅", { generateCodes: true }), requestKey: "click" };
    const [one, two] = await Promise.all([admin.call(api.startImport, request), admin.call(api.startImport, request)]);
    await whenEnded(admin, one);
    expect([two.recordID, (await admin.call(api.startImport, request)).recordID]).toEqual([one.recordID, one.recordID]);
    expect((await assetsOf(admin)).map(({ assetCoding }) => assetCoding)).toEqual(["ZC000001", "ZC000002"]);
  });

  test("bad files are refused with their cause, and leave no trace", async () => {
    const admin = await server.newCompany();
    const refusal = async (...file) => (await admin.send(api.startImport, upload(...file))).message;
    expect(await refusal(Buffer.alloc(2 * 1024 * 1024 + 1, "a"))).toMatch(/limit of 2 MB.*raise the limit to 50 MB/);
    expect(await refusal("%PDF-1.4", {}, "a.xlsx")).toMatch(/PDF file, not a spreadsheet/);
    expect(await refusal("a", {}, "a.pdf")).toMatch(/Only one .xlsx/);
    expect(await refusal("")).toMatch(/empty/);
    expect(await refusal("Name\nx")).toMatch(/No code column/);
    expect(await admin.call(api.listImports, {})).toMatchObject({ count: 0 });
    expect(await importFile(admin, "Code,Name\nA,")).toMatchObject({
      importStatus: 2,
      refused: 1,
      failCause: expect.stringContaining("Every row"),
    });
  });

  test("api/Excel and /api/import take the files and rows of other programs", async () => {
    const admin = await server.newCompany();
    const excel = (content) => ({ explain: 3, suffix: ".csv", fileData: upload(content).fileData });
    expect((await admin.send(api.latestImport)).statusCode).toBe(10003);
    expect(await admin.send(api.uploadExcel, excel("a,b\n1,2"))).toMatchObject({
      statusCode: 10009,
      message: expect.stringMatching(/, please check if the specified template is used for uploading\./),
    });
    expect(
      (await admin.send(api.startImport, upload(await admin.call(api.importTemplate, {}), {}, "t.xlsx"))).message,
    ).toMatch(/no rows/);
    await whenEnded(admin, await admin.call(api.uploadExcel, excel(manyRows(1))));
    expect(await admin.call(api.latestImport)).toMatchObject({ importStatus: 3, created: 1 });

    const payload = {
      name: "rows.xlsx",
      titleList: JSON.stringify(["甲", "乙", "丙", "丁", "色", "略"]),
      dataList: JSON.stringify([["007", "桌", 43535, 1.234, "红", "x"]]),
      matchDict: JSON.stringify({
        assetCoding: 0,
        assetName: 1,
        buyDate: 2,
        buyPrice: 3,
        EPC: -1,
        attributeValues: "4",
      }),
    };
    await whenEnded(admin, await admin.call(api.importTable, payload));
    expect((await assetsOf(admin))[0]).toMatchObject({
      assetCoding: "007",
      buyDate: "2019-03-11",
      buyPrice: 1.23,
      attributeValues: '{"色":"红"}',
    });
    expect((await admin.send(api.importTable, { ...payload, dataList: "[1" })).message).toMatch(/dataList/);
  });

  test("departments and staff come from a sheet, and a second import adds nothing", async () => {
    const admin = await server.newCompany();
    await admin.addStaff("赵一", null, { jobNumber: "001" });
    const file = upload([
      ["部门", "上级部门", "姓名", "工号", "职务", "在职状态", "籍贯"],
      ["一组", "研发部", "赵一", "001", "组长"],
      ["研发部", "总部"],
      ["总部/财务部", "", "钱二", "002", "", "离职"],
      ["总部", "", "孙三", "002"],
      ["制表人：李四"],
    ]);
    const counts = {
      updated: 1,
      refused: 1,
      ignoredColumns: ["籍贯"],
      warnings: [{ kind: "skippedRows" }],
      additions: { departments: { count: 4 }, staff: { count: 1 } },
    };
    expect(await admin.call(api.importOrganization, { ...file, dryRun: true })).toMatchObject(counts);
    expect(await namesIn(admin, "departments")).toEqual([]);
    expect(await admin.call(api.importOrganization, file)).toMatchObject(counts);
    const tree = await admin.scope.departmentTree();
    const staff = await admin.scope.select("staff").selectAll().orderBy("id").execute();
    expect(staff.map((each) => [tree.path(each.departmentId).join("/"), each.position, each.hasLeft])).toEqual([
      ["总部/研发部/一组", "组长", 0],
      ["总部/财务部", "", 1],
    ]);
    expect(await admin.call(api.importOrganization, file)).toMatchObject({
      updated: 0,
      unchanged: 3,
      additions: { departments: { count: 0 }, staff: { count: 0 } },
    });
  });

  test("an update scraps today, a new asset on an unknown day, and deleting an older transaction cannot bring it back", async () => {
    const admin = await server.newCompany();
    const [{ id }] = await admin.addAssets([{ code: "A", name: "旧" }]);
    const repair = await admin.call(createTransaction, { businessStatus: 8, AssetIds: [id] });
    const days = [dayOf(Date.now())];
    await importFile(
      admin,
      [
        ["编码", "名称", "状态", "报废日期"],
        ["A", "旧", "报废"],
        ["B", "新", "报废"],
        ["C", "新", "报废", "2020-01-02"],
      ],
      { update: true, answers: { updateScrapDate: "today" } },
    );
    expect((await admin.send(deleteTransaction, { id: repair })).error).toBe("changedSince");
    const today = expect.toBeOneOf([...days, dayOf(Date.now())]);
    expect(await assetsOf(admin)).toMatchObject(
      [today, null, "2020-01-02"].map((scrapDate) => ({ status: 32, scrapDate })),
    );
  });

  test("undo keeps the user and the department that an asset will return to from its repair", async () => {
    const admin = await server.newCompany();
    const workshop = await admin.addDepartment("维修部");
    const mechanic = await admin.addStaff("李四", workshop);
    const record = await importFile(admin, "编码,名称,部门,使用人\nA,电脑,财务部,张三");
    const [{ id }] = await assetsOf(admin);
    const repair = { businessStatus: 8, affiliatedDept: workshop, affiliatedStaff: mechanic };
    await admin.call(createTransaction, { ...repair, AssetIds: [id] });
    expect(await whenEnded(admin, await admin.call(api.undoImport, record))).toMatchObject({ leftAlone: 1 });
    await admin.call(createTransaction, { businessStatus: 64, AssetIds: [id] });
    expect(await assetsOf(admin)).toMatchObject([{ DeptName: "财务部", StaffName: "张三", status: 4 }]);
  });

  test("undo leaves an edit alone, also when a transaction was deleted after it", async () => {
    const admin = await server.newCompany();
    const [{ id }] = await admin.addAssets([{ code: "A", name: "原名" }]);
    const repair = await admin.call(createTransaction, { businessStatus: 8, AssetIds: [id] });
    const record = await importFile(
      admin,
      [
        ["编码", "名称"],
        ["A", "导入的"],
      ],
      { update: true },
    );
    await edit(admin, id, { name: "改过的" });
    await admin.call(deleteTransaction, { id: repair });
    expect(await whenEnded(admin, await admin.call(api.undoImport, record))).toMatchObject({ leftAlone: 1 });
    expect(await assetsOf(admin)).toMatchObject([{ assetName: "改过的" }]);
  });
});
