import { readFileSync } from "node:fs";
import { saveAsset } from "../../web/common/assets/api.ts";
import { startImport } from "../../web/common/import/api.ts";
import { readTable } from "../../web/common/spreadsheet/index.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { chooseFile, figure, nextButton, startButton } from "../support/import-page.ts";
import { button } from "../support/screens.ts";
import { cellsOf, csv, encodeAs, manyRows, upload } from "../support/sheets.ts";

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

const REGISTER = csv([
  ["固定资产台账"],
  ["资产编号", "资产名称", "类别", "使用部门", "经手人", "购置日期", "原值", "状态", "颜色"],
  ["001", "笔记本电脑", "电子设备", "总部/财务部", "张三", "03/04/2021", "6,500.00", "在用", "银"],
  ["002", "会议桌", "家具", "销售部", "李四", "05/06/2021", "1200元", "借调", ""],
  ["003", "投影仪", "电子设备", "总部", "", "N/A", "待询价", "闲置", ""],
  ["合计", "", "", "", "", "", "7700"],
]);

for (const language of ["zh", "en"]) {
  test(`a messy register is mapped, checked, imported and undone (${language})`, async ({ page, admin }) => {
    const say = (zh, en) => (language === "zh" ? zh : en);
    await admin.addDepartment("销售部", await admin.addDepartment("东区"));
    await admin.addDepartment("销售部", await admin.addDepartment("西区"));
    await openAs(page, admin, "/asset/import", language);
    await expect(page.getByText(say("尚未导入过文件", "Nothing imported yet"))).toBeVisible();
    await chooseFile(page, file("台账.csv", encodeAs(REGISTER, "gbk")));

    await expect(page.getByLabel(say("文件编码", "Encoding"))).toHaveValue("gb18030");
    await checkScreen(page, `import-mapping-${language}`);
    await page.getByLabel(say("“经手人”导入为", "Import “经手人” as")).selectOption("staff");
    await page.getByLabel(say("“借调”记为", "Take “借调” as")).selectOption("8");
    await nextButton(page).click();

    const question = (key) => page.locator(`[data-question^="${key}"]`);
    await expect(figure(page, "refused")).toHaveText("3");
    await expect(question("dateOrder")).toContainText("03/04/2021");
    await expect(question("dateOrder").getByRole("combobox")).toHaveValue("dmy");
    await expect(startButton(page)).toBeDisabled();
    await checkScreen(page, `import-questions-${language}`);
    await question("dateOrder").getByRole("button").click();
    await question("department").getByRole("combobox").selectOption({ label: "西区/销售部" });
    await expect(figure(page, "totalValue")).toHaveText("7,700.00");
    await expect(page.locator(".import-mark.error:visible")).toHaveText("待询价");
    const reason = page.locator("td.import-reason", { hasText: "待询价" });
    expect(await reason.evaluate((cell) => cell.scrollWidth - cell.clientWidth), "a reason is not cut off").toBe(0);
    await expect(page.locator(".import-totals")).toContainText("7,700.00");
    await checkScreen(page, `import-check-${language}`);
    await figure(page, "skipped").click();
    await expect(page.getByRole("row", { name: say(/合计或小计/, /A total or subtotal/) })).toContainText("7700");
    expect(await admin.scope.assets().selectAll().execute()).toEqual([]);
    await startButton(page).dblclick();

    await page.waitForURL(/importDetails/);
    await expect(figure(page, "created")).toHaveText("2");
    await expect(figure(page, "all")).toHaveText("4");
    await figure(page, "skipped").click();
    await expect(page.getByText("合计 | 7700")).toBeVisible();
    await checkScreen(page, `import-details-${language}`);
    expect(await admin.scope.assets().selectAll().orderBy("id").execute()).toMatchObject([
      { code: "001", boughtOn: "2021-04-03", staffId: expect.any(Number) },
      { code: "002", status: 8 },
    ]);
    await page.getByRole("link", { name: say("查看原因", "See why") }).click();
    await expect(page.getByText(/“待询价”/).first()).toBeVisible();
    await checkScreen(page, `import-cause-${language}`);
    const refused = await downloaded(page, button(page, say("下载未导入的行", "Download refused rows")));
    expect((await readTable(refused.bytes)).rows).toMatchObject([{ 资产编号: "003", 原值: "待询价" }]);

    await button(page, say("返回批量导入", "Back to bulk import")).click();
    await chooseFile(page, file("again.csv", REGISTER));
    await expect(page.getByLabel(say("“经手人”导入为", "Import “经手人” as"))).toHaveValue("staff");
    await button(page, say("换一个文件", "Choose another file")).click();
    await expect(page.getByRole("link", { name: "台账.csv" })).toBeVisible();
    await checkScreen(page, `import-history-${language}`);
    await page.getByRole("link", { name: "台账.csv" }).click();
    await button(page, say("撤销导入", "Undo the import")).click();
    await page
      .getByRole("alertdialog")
      .getByRole("button", { name: say("撤销导入", "Undo the import") })
      .click();
    await expect(page.getByText(say("已撤销 2 项", "Assets undone: 2"))).toBeVisible();
    expect(await admin.scope.assets().selectAll().execute()).toEqual([]);
  });
}

test("bad files are refused with their cause, also when dropped; the template downloads", async ({ page, admin }) => {
  await openAs(page, admin, "/asset/import", "en");
  const refusals = [
    [file("a.pdf", "x"), "Only one .xlsx, .xls or .csv"],
    [file("a.csv", "x".repeat(2 * 1024 * 1024 + 1)), "over the limit of 2 MB"],
    [file("a.csv", ""), "The file is empty"],
  ];
  for (const [bad, message] of refusals) {
    await chooseFile(page, bad);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["%PDF-1.7"], "renamed.xlsx"));
    return transfer;
  });
  await page.locator(".import-drop").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText("this is a PDF file");
  const template = await downloaded(page, button(page, "Download template"));
  await chooseFile(page, file(template.name, template.bytes));
  await expect(page.getByRole("alert")).toContainText("no rows below its header");
  await expect(page.getByLabel("Import “*Asset name” as")).toHaveValue("name");
});

test("a running import shows its progress and can be cancelled", async ({ page, admin }) => {
  const { recordID } = await admin.call(startImport, upload(manyRows(4)));
  await expect.poll(() => admin.scope.select("imports").select("state").execute()).toEqual([{ state: "done" }]);
  // A real one would end too soon to be looked at.
  await admin.scope.write((tx) => tx.update("imports").set({ state: "running", done: 1 }).execute());
  await openAs(page, admin, `/asset/importProgress?id=${recordID}`);
  await expect(page.getByRole("progressbar", { name: "导入进度" })).toHaveAttribute("aria-valuenow", "25");
  await checkScreen(page, "import-progress");
  await button(page, "取消导入").click();
  await page.waitForURL(/importFailCause/);
  await expect(page.getByRole("status").filter({ hasText: "导入已取消" })).toBeVisible();
  await expect(page.getByRole("main").getByText("已取消", { exact: true })).toBeVisible();
});

test("staff are imported from the organization page", async ({ page, admin }) => {
  await admin.addAssets([{ code: "A", name: "x", staffId: await admin.addStaff("王五", null, { jobNumber: "002" }) }]);
  await openAs(page, admin, "/organization/organization-list");
  await page.getByText("从表格导入").click();
  const rows = [
    "部门,姓名,工号,分机号,状态",
    "总部/财务部,张三,001,801,外派",
    "总部,李四,001,802,",
    "总部,王五,002,,离职",
  ];
  await chooseFile(page, file("员工.csv", rows.join("\n")));
  await page.getByLabel("“分机号”导入为").selectOption("phone");
  await checkScreen(page, "import-staff-mapping");
  await nextButton(page).click();
  await expect(page.getByText("已在第 2 行出现")).toBeVisible();
  await checkScreen(page, "import-staff");
  await button(page, "确认").click();
  await expect(page.getByText("张三 (001, 总部/财务部)")).toBeVisible();
  await startButton(page).click();
  await expect(button(page, "查看员工")).toBeVisible();
  await checkScreen(page, "import-staff-record");
  await page.getByRole("link", { name: /去交接/ }).click();
  await expect(page.getByRole("dialog").getByText("王五").first()).toBeVisible();
  await expect(page.getByText("张三").first()).toBeAttached();
});

test("the filtered assets and the transactions are exported", async ({ page, admin }) => {
  const departmentId = await admin.addDepartment("财务部", await admin.addDepartment("总部"));
  const staffId = await admin.addStaff("张三", departmentId, { jobNumber: "007" });
  const [asset] = await admin.addAssets([
    { code: "001", name: "=电脑", boughtOn: "2019-03-11", priceFen: 123_450, attributes: '{"颜色":"银"}' },
    { code: "002", name: "桌" },
  ]);
  await admin.call(createTransaction, {
    businessStatus: 16,
    AssetIds: [asset.id],
    affiliatedDept: departmentId,
    affiliatedStaff: staffId,
  });
  const onlyRow = ({ bytes }) => {
    const [headers, row, ...others] = cellsOf(bytes);
    expect(others).toEqual([]);
    return Object.fromEntries(headers.map(({ v }, column) => [v, row[column]?.v]));
  };

  await openAs(page, admin, "/asset/list?keyword=电脑");
  await button(page, "导出 Excel").click();
  const expanded = await downloaded(page, page.getByRole("menuitem", { name: /展开/ }));
  expect(expanded.name).toMatch(/^资产列表-\d{4}-\d\d-\d\d\.xlsx$/);
  expect(onlyRow(expanded)).toMatchObject({
    资产编码: "001",
    资产名称: "=电脑",
    购买日期: 43535,
    购买价格: 1234.5,
    所属部门: "总部/财务部",
    使用人工号: "007",
    颜色: "银",
  });
  await button(page, "导出 Excel").click();
  expect(onlyRow(await downloaded(page, page.getByRole("menuitem", { name: /合并/ })))).toMatchObject({
    自定义参数: '{"颜色":"银"}',
  });

  await page.goto("/asset/business");
  expect(onlyRow(await downloaded(page, button(page, "导出 Excel")))).toMatchObject({
    类型: "领用",
    资产编码: "001",
    部门: "总部/财务部",
    工号: "007",
    操作时间: expect.any(Number),
  });
});

test("an edited export comes back as an update, and a reload keeps its file and its answers", async ({
  page,
  admin,
}) => {
  const [{ id }] = await admin.addAssets([
    { code: "A1", name: "电脑", location: "一楼" },
    { code: "A2", name: "桌" },
  ]);
  await openAs(page, admin, "/asset/list");
  await button(page, "导出 Excel").click();
  const { columns, rows } = await readTable(
    (await downloaded(page, page.getByRole("menuitem", { name: /展开/ }))).bytes,
  );
  await admin.call(saveAsset, { id, depositSite: "二楼", remark: "已贴标" });
  const edited = rows.map((row) => columns.map((header) => (header === "存放地点" ? "三楼" : row[header])));

  await page.goto("/asset/import");
  await chooseFile(page, file("资产列表.csv", csv([columns, ...edited])));
  await page.getByLabel("“供应商”导入为").selectOption("ignore");
  await nextButton(page).click();
  const conflict = page.locator('[data-question="conflict:存放地点"]').getByRole("combobox");
  await expect(page.getByText(/把“一楼”改成了“二楼”/).first()).toBeVisible();
  await checkScreen(page, "import-conflict");
  await button(page, "确认").click();
  await expect(figure(page, "refused")).toHaveText("0");
  await expect(page.getByRole("row", { name: /A2/ })).toContainText(/空.* → 三楼/);

  await page.reload();
  await expect(conflict).toHaveValue("register");
  await expect(page.getByText(/已恢复 .* 未保存的草稿/)).toBeVisible();
  await startButton(page).click();
  await page.waitForURL(/importDetails/);
  expect(await admin.scope.assets().select(["location", "remark"]).orderBy("id").execute()).toEqual([
    { location: "二楼", remark: "已贴标" },
    { location: "三楼", remark: "" },
  ]);

  await button(page, "返回批量导入").click();
  await chooseFile(page, file("资产列表.csv", csv([columns, ...edited])));
  await expect(page.getByLabel("“供应商”导入为")).toHaveValue("ignore");
  await checkScreen(page, "import-remembered");
  await button(page, "不再沿用").click();
  await expect(page.getByLabel("“供应商”导入为")).toHaveValue("supplier");

  await page.reload();
  await button(page, "放弃草稿").click();
  await expect(page.getByText("把表格拖到这里")).toBeVisible();
});
