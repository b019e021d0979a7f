import { readFileSync } from "node:fs";
import { read, utils } from "xlsx";
import { Permission } from "../../web/common/api/permissions.ts";
import { assetDetails, saveAsset } from "../../web/common/assets/api.ts";
import { rollForward } from "../../web/common/books/reports.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { newOrder, scan } from "../support/inventory.ts";
import { PHONE } from "../support/screens.ts";

const A = { priceFen: 1_000_000, residualFen: 50_000, lifeMonths: 36, boughtOn: "2024-03-15", storedOn: "2024-03-15" };
const DECLINING = { priceFen: 10_000_000, residualFen: 400_000, lifeMonths: 60, depreciationMethod: "doubleDeclining" };

async function downloadBy(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

test("a year's books are completed, closed, followed to their assets and handed to the auditor", async ({
  page,
  admin,
}) => {
  const departmentId = await admin.addDepartment("一车间");
  const classificationId = await admin.addClassification("机器设备");
  await admin.addAssets([
    { code: "SOLD", name: "叉车", ...A, departmentId, classificationId },
    { code: "WORN", name: "=冲床", ...A, departmentId, classificationId },
    { code: "FAST", name: "服务器", ...A, ...DECLINING, boughtOn: "2024-09-10", storedOn: "2024-09-10" },
    { code: "LATE", name: "货架", ...A, lifeMonths: null, boughtOn: "2025-03-05", storedOn: "2025-03-05" },
  ]);
  const ids = await admin.scope.select("assets").select("id").orderBy("id").execute();
  const [sold, worn, fast] = ids.map(({ id }) => id);
  await scan(admin, await newOrder(admin), "WORN");
  const button = (name) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");

  // The delete dialog leads to a disposal, whose preview is what its slip says.
  await openAs(page, admin, `/asset/details?id=${sold}`);
  await button("操作").click();
  await page.getByRole("menuitem", { name: "删除" }).click();
  await button("改为处置").click();
  await dialog.getByLabel("日期").first().fill("2025-06-20");
  await dialog.getByLabel("含税收入").fill("7,910");
  await dialog.getByLabel("增值税率").fill("13");
  await dialog.getByLabel("清理费用").fill("２００。00元");
  await expect(dialog.getByRole("definition")).toHaveText(["7,000.00", "910.00", "200.00", "758.35"]);
  await checkScreen(page, "books-disposal");
  await button("确认并生成单据").click();
  await page.getByRole("listitem").filter({ hasText: "处置" }).getByRole("link").click();
  await expect(page.getByRole("article")).toContainText(/固定资产处置单.*3,958\.35.*6,041\.65.*758\.35/);

  await page.goto(`/asset/details?id=${worn}`);
  await button("操作").click();
  await page.getByRole("menuitem", { name: "账务" }).hover();
  await page.getByRole("menuitem", { name: "减值" }).click();
  await dialog.getByLabel("日期").first().fill("2025-12-31");
  await dialog.getByLabel("可收回金额").fill("9000");
  await expect(dialog).toContainText("无需计提减值");
  await dialog.getByLabel("可收回金额").fill("3000");
  await expect(dialog.getByRole("row", { name: "减值准备" })).toContainText("1,458.31");
  await button("确认并生成单据").click();
  await expect(dialog).toBeHidden();

  await page.goto("/books/settings");
  await page.getByLabel("添加部门").click();
  await page.getByRole("option", { name: "一车间" }).click();
  await page.getByRole("group", { name: "一车间" }).getByLabel("折旧费用", { exact: true }).fill("510101");
  await page.getByLabel("财务软件中的部门编码").fill("002");
  await button("保存").click();
  await expect(page.getByText("保存成功")).toBeVisible();

  await page.goto("/books/month-end?month=2025-12");
  await expect(page.getByRole("region", { name: "本月变动" })).toContainText("WORN");
  await expect(page.getByRole("link", { name: "一车间" }).first()).toHaveAttribute(
    "href",
    `/departments/${departmentId}`,
  );
  await checkScreen(page, "books-month-end");
  await button("补充 LATE").click();
  await dialog.getByLabel("折旧周期").fill("36");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "无法计算" })).toBeHidden();
  await button("结账").click();
  // A colleague's change refuses the close, and sends her back to the figures.
  await admin.call(saveAsset, { id: fast, affiliatedDept: await admin.addDepartment("机房"), treatment: "correct" });
  await dialog.getByRole("button", { name: "结账" }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole("cell", { name: "机房" })).toBeVisible();
  await button("结账").click();
  await expect(dialog).toContainText("期末净值 ¥64,625.03");
  await dialog.getByRole("button", { name: "结账" }).click();
  await expect(button("反结账")).toBeVisible();

  // An old asset's new price is asked about, and leaves the closed year alone.
  await page.goto(`/asset/info?id=${fast}`);
  await page.getByLabel("购买价格").fill("110000");
  await button("保存").click();
  await expect(page.getByText("请选择一项")).toBeVisible();
  expect((await admin.call(assetDetails, { assetId: fast })).buyPrice).toBe(100_000);
  await page.getByText("更正错误 ·").click();
  await button("保存").click();
  await page.waitForURL(/asset\/details/);
  expect((await admin.call(rollForward, { to: "2026-01" })).total.cost.corrected).toBe(10_000);

  await page.goto("/books/reports?from=2025-01&to=2025-12");
  await expect(page.getByRole("row", { name: "期末账面价值" })).toContainText("64,625.03");
  await checkScreen(page, "books-roll-forward");
  await page.setViewportSize(PHONE);
  await expect(page.getByRole("columnheader")).toHaveText(["项目", "合计"]);
  await page.getByRole("combobox", { name: "增减变动表" }).selectOption("机器设备");
  await expect(page.getByRole("row", { name: "期末账面价值" })).toHaveText("期末账面价值3,000.00");
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole("link", { name: "3,958.35" }).first().click();
  await expect(page.getByRole("link", { name: "SOLD" })).toBeVisible();
  const disposals = read(await downloadBy(page, button("导出")));
  const sheet = (book, name) => utils.sheet_to_json(book.Sheets[name]);
  expect(Object.fromEntries(sheet(disposals, "报表条件").map((row) => [row.项目, row.内容]))).toMatchObject({
    期间: "2025-01 至 2025-12",
    分类: "机器设备",
    结账状态: "已结账",
  });
  expect(sheet(disposals, "减少明细")).toMatchObject([
    { 资产编码: "SOLD", 处置方式: "出售", 处置损益: 758.35 },
    { 资产编码: "合计", 原值: 10_000 },
  ]);
  await page.getByRole("link", { name: "打印", exact: true }).click();
  await expect(page.getByRole("article")).toContainText(/2025-01 至 2025-12.*机器设备.*SOLD.*758\.35/);

  await page.goto("/books/reports?report=closing&to=2025-12");
  await expect(page.getByRole("link", { name: "WORN" })).toBeVisible();
  await expect(page.getByRole("link", { name: "SOLD" })).toBeHidden();
  await page.getByLabel("截止日期").fill("2025-06-15");
  await expect(page.getByRole("link", { name: "SOLD" })).toBeVisible();
  await checkScreen(page, "books-register-on-a-day");
  const register = read(await downloadBy(page, button("导出")));
  expect(sheet(register, "报表条件")).toContainEqual({ 项目: "期间", 内容: "截至 2025-06-15" });
  expect(sheet(register, "资产台账").map((row) => row.资产编码)).toContain("SOLD");
  await page.getByRole("link", { name: "打印", exact: true }).click();
  await expect(page.getByRole("article")).toContainText(/截至 2025-06-15.*SOLD/);

  await page.goto("/books/reports?report=vouchers&to=2025-12");
  await button("导出到财务软件").click();
  const yonyou = new TextDecoder("gbk").decode(await downloadBy(page, button("下载")));
  expect(yonyou).toMatch(/^2025-12-31,记,1,0,2025-12 计提折旧,510101,263\.89,0\.00,.*,002\r$/m);

  await button("审计资料包").click();
  const pack = read(await downloadBy(page, page.getByRole("dialog", { name: "审计资料包" }).getByText("下载")));
  const totals = sheet(pack, "增减变动表").flatMap((row) => (row.项目.startsWith("其中") ? [] : (row.合计 ?? [])));
  expect(totals).toEqual([
    ...[120_000, 10_000, 10_000, 120_000],
    ...[14_750.01, 43_125, 3958.35, 53_916.66],
    ...[0, 1458.31, 0, 1458.31],
    ...[64_625.03, 105_249.99],
  ]);
  expect(sheet(pack, "资产台账")).toMatchObject([
    { 资产名称: "=冲床", 净值: 3000, 盘点结果: "已盘到", 盘点单: "年终" },
    { 资产编码: "FAST", 原值: 100_000, 盘点结果: "从未盘点" },
    { 资产编码: "LATE" },
    { 资产编码: "合计", 净值: 64_625.03 },
  ]);
  const sums = sheet(pack, "凭证").at(-1);
  expect(sums.借方).toBeGreaterThan(43_125);
  expect(sums.贷方).toBe(sums.借方);
  expect(sheet(pack, "变动单").map((row) => row.业务)).toEqual(["处置", "减值"]);
  expect(sheet(pack, "结账记录")).toMatchObject([{ 月份: "2025-12" }]);

  await openAs(page, admin, "/books/month-end?month=2025-12", "en");
  await button("Reopen").click();
  await dialog.getByLabel("Reason").fill("A late invoice");
  await dialog.getByRole("button", { name: "Reopen" }).click();
  await expect(page.getByRole("cell", { name: "A late invoice" })).toBeVisible();

  await openAs(page, await admin.addSubUser({ permissions: [Permission.seePrices] }), "/books/reports", "en");
  await expect(page.getByRole("link", { name: "Print", exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: /Export|Auditor/ })).toHaveCount(0);

  // Her scope is all assets, so her report must not say that it is only a part.
  await page.getByRole("link", { name: "Print", exact: true }).click();
  await expect(page.getByRole("article")).toContainText(/clerk\d+@example\.com · /);
});
