import { execFileSync } from "node:child_process";
import { listAssets } from "../../web/common/assets/query.ts";
import { assetStatistics } from "../../web/common/dashboard/api.ts";
import { assetBreakdown } from "../../web/common/dashboard/breakdown.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { fillDemo } from "../../web/server/features/demo/fill.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { button, checkBothWays, choose, MARKUP, tick } from "../support/screens.ts";

test("assets are lent, the slip is printed, they come back, and the return is deleted", async ({ page, admin }) => {
  await admin.addStaff("王芳", await admin.addDepartment("财务部"));
  const rows = await admin.addAssets(
    Array.from({ length: 120 }, (_, at) => ({ code: `A${at}`, name: "投影仪", priceFen: 10 })),
  );
  await admin.call(createTransaction, { businessStatus: 4, AssetIds: [rows[3].id] });
  const borrowed = async () => (await admin.call(listAssets, { status: 8, length: 0 })).filterAssetCount;
  await openAs(page, admin, "/asset/list");
  await button(page, "选择全部 120 项").click();
  await tick(page, "选择 A119");
  await button(page, "借用").click();
  await expect(page.getByText("有 1 项资产的当前状态不能办理借用")).toBeVisible();
  await button(page, "提交").click();
  await expect(page.getByText("请选择人员")).toBeVisible();
  await choose(page, "人员", /王芳/);
  await page.getByLabel("原因").fill(MARKUP);
  await page.getByLabel("预计归还时间", { exact: true }).fill("2099-01-01");
  await checkBothWays(page, "transaction-form");
  await button(page, "提交").click();
  await expect(page.getByRole("alert").filter({ hasText: "A3 (已报废)" })).toBeVisible();
  await button(page, "移除它们").click();
  await expect(page.getByText("共 118 条")).toBeVisible();
  await page.getByLabel("输入或扫描资产编码").fill("A119");
  for (const total of [119, 118]) {
    await page.getByRole("option", { name: /A119/ }).click();
    await expect(page.getByText(`共 ${total} 条`)).toBeVisible();
  }
  await page.getByLabel("输入或扫描资产编码").fill("https://assets.example/a/a119");
  await page.keyboard.press("Enter");
  await expect(page.getByText("共 119 条")).toBeVisible();
  await page.getByLabel("借用时间", { exact: true }).fill("2020-01-01");
  await button(page, "提交").click();
  await expect(page.getByText("操作时间不能早于当前时间")).toBeVisible();
  await page.getByLabel("借用时间", { exact: true }).fill("");
  await button(page, "提交").click();

  await expect(page.getByText("状态：闲置 → 借用").first()).toBeVisible();
  await expect(page.getByText(MARKUP)).toBeVisible();
  expect(await borrowed()).toBe(119);
  await checkBothWays(page, "transaction");
  await page.getByRole("link", { name: "打印交接单" }).click();
  await expect(page.getByRole("row", { name: /^合计/ })).toHaveText(/合计\s*119\s*11\.90/);
  await checkBothWays(page, "slip");
  await page.getByRole("link", { name: "返回" }).click();

  await button(page, "删除").waitFor();
  const loan = page.url();
  await button(page, "归还").click();
  await expect(page.getByRole("heading", { name: "资产归还" })).toBeVisible();
  await button(page, "提交").click();
  await expect(page.getByText("状态：借用 → 闲置").first()).toBeVisible();
  const back = page.url();
  for (const [url, outcome] of [
    [loan, "请先删除那些单据"],
    [back.replace("businessDetails", "businessInfo"), "共 2 条"],
  ]) {
    await page.goto(url);
    await button(page, "删除").click();
    await button(page.getByRole("alertdialog"), "删除").click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await expect(page.getByText(/等 119 项/).first()).toBeVisible();
  expect(await borrowed()).toBe(119);
});

test("each sheet of a long slip is numbered, no amount wraps, and the signatures are never alone", async ({
  page,
  admin,
}) => {
  const affiliatedDept = await admin.addDepartment("研发一部", await admin.addDepartment("苏州工厂"));
  const holder = { affiliatedDept, affiliatedStaff: await admin.addStaff("王芳", affiliatedDept) };
  const departmentId = await admin.addDepartment("研发一部", await admin.addDepartment("无锡工厂"));
  const specifications = "Precision 7960 Xeon w9-3495X/512GB/4TB/RTX6000Ada 含三年上门服务及显示器";
  const like = { name: "图形工作站", specifications, priceFen: 12_850_000, unit: "台", departmentId };
  const rows = await admin.addAssets(
    Array.from({ length: 200 }, (_, at) => ({ ...like, code: `ZC2026-0${1000 + at}` })),
  );
  const id = await admin.call(createTransaction, {
    businessStatus: 16,
    AssetIds: rows.map((row) => row.id),
    ...holder,
  });
  await openAs(page, admin, `/asset/businessSlip?id=${id}`);
  await expect(page.getByRole("row", { name: /^合计/ })).toContainText("25,700,000.00");
  // One of these paper lengths ends a sheet just before the signatures.
  for (const height of ["297mm", "280mm", "270mm", "260mm"]) {
    const path = process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/slip-${height}.pdf`;
    const input = await page.pdf({ width: "210mm", height, path });
    const sheets = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" })
      .split("\f")
      .slice(0, -1);
    expect(sheets.length).toBeGreaterThan(2);
    for (const [at, sheet] of sheets.entries()) {
      expect(sheet).toMatch(/LY\d{8}-0001/);
      expect(sheet).toMatch(new RegExp(`^ *${at + 1} ?/ ?${sheets.length}$`, "m"));
    }
    expect(sheets.join().match(/128,500\.00/g)).toHaveLength(200);
    expect(sheets.at(-1)).toMatch(/128,500\.00.*合计.*接收人签字/s);
  }
});

test("the admin is shown what an older release left impossible, until it is mended", async ({ page, admin }) => {
  const [{ id }] = await admin.addAssets([
    { code: "A1", name: "桌子" },
    { code: "A2", name: "椅子" },
  ]);
  const left = { staffId: await admin.addStaff("王芳"), contradiction: "idleWithUser" };
  await admin.scope.write((tx) => tx.db.updateTable("assets").set(left).where("id", "=", id).execute());
  await openAs(page, admin, "/dashboard");
  const link = page.getByRole("link", { name: "闲置，却有使用人 (1)" });
  await link.waitFor();
  await checkBothWays(page, "contradictions");
  await link.click();
  await expect(page.getByText("共 1 条")).toBeVisible();
  await admin.call(createTransaction, { businessStatus: 2, AssetIds: [id], affiliatedStaff: null });
  await page.goto("/dashboard");
  await expect(page.getByRole("img", { name: /在用: / })).toBeVisible();
  await expect(link).toBeHidden();
});

test("the dashboard's figures open the lists that they count", async ({ page, admin }) => {
  await admin.scope.write(fillDemo);
  const { counts, overdueCount } = await admin.call(assetStatistics);
  await openAs(page, admin, "/dashboard");
  await expect(page.getByRole("img", { name: /在用: / })).toBeVisible();
  await checkBothWays(page, "dashboard");
  await page.getByRole("link", { name: "已到期资产" }).click();
  await expect(page.getByText(`共 ${counts[6].toLocaleString("en")} 条`)).toBeVisible();
  await page.goBack();

  await page.getByRole("radio", { name: "购买年份" }).click();
  const [latestYear] = (await admin.call(assetBreakdown, { by: "purchaseYear" })).groups;
  await page.getByRole("link", { name: latestYear.name, exact: true }).click();
  await expect(page.getByText(`共 ${latestYear.count} 条`)).toBeVisible();
  await page.goBack();

  await page.getByRole("link", { name: `借出的资产逾期未还 ${overdueCount}` }).click();
  await expect(page.getByText("已逾期").first()).toBeVisible();
  await button(page, "重置").click();
  await expect(page.getByRole("link", { name: /^LY/ }).first()).toBeVisible();
  await checkBothWays(page, "transactions");
  await page.getByLabel(/（止）$/).fill("2001-01-01");
  await expect(page.getByText("共 0 条")).toBeVisible();
  await page.goBack();

  await button(page, "常用范围").click();
  await page.getByRole("menuitem", { name: "最近三个月" }).click();
  await expect(page.getByText("每日入库资产价值")).toBeVisible();
  const recent = await admin.call(assetStatistics, Object.fromEntries(new URL(page.url()).searchParams));
  await page.getByRole("link", { name: /^\d+ 在用$/ }).click();
  await expect(page.getByText(`共 ${recent.counts[1]} 条`)).toBeVisible();
  await button(page, "重置").click();
  await expect(page.getByText("高级筛选", { exact: true })).toBeVisible();
  await expect(page.getByText(`共 ${recent.counts[1]} 条`)).toBeHidden();
  await checkScreen(page, "asset-list-demo");

  const grid = page.getByRole("group", { name: "资产列表" });
  await grid.focus();
  await page.keyboard.press("End");
  const last = (await admin.call(listAssets, { location: 49, length: 1 })).assets[0];
  await expect(page.getByRole("link", { name: last.assetCoding })).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: last.assetName })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("link", { name: last.assetCoding }), "the list keeps its place").toBeInViewport();
  await expect(page.getByRole("checkbox", { name: `选择 ${last.assetCoding}` }).locator("..")).toBeInViewport();
});
