// Lost answers and stale screens, as a clerk meets them.
import { assetDetails, resolveBin, saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { listStaff } from "../../web/common/organization/staff.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { expect, openAs, test } from "../support/browser.ts";
import { button, checkBothWays, tick } from "../support/screens.ts";

/** The server does the next `times` writes to this path, but the page never hears of it. */
async function loseAnswers(page, server, path, times, lose = (route) => route.abort()) {
  let left = times;
  await page.route(`**${path}`, async (route) => {
    if (route.request().method() !== "POST" || left-- <= 0) return route.fallback();
    await route.fetch({ url: server.url + path });
    return lose(route);
  });
}

const codesOf = async (admin) => (await admin.call(listAssets, {})).assets.map(({ assetCoding }) => assetCoding);

test("a write whose answer is lost is saved once, also after a reload or an edit", async ({ page, server, admin }) => {
  await openAs(page, admin, "/asset/info");
  await expect(page.getByLabel("资产编码")).toHaveValue("ZC000001");
  const gatewayTimeout = (route) => route.fulfill({ status: 408, json: { message: "Request Timeout" } });
  await loseAnswers(page, server, "/api/asset", 1, gatewayTimeout);
  await page.getByLabel("资产名称").fill("桌子");
  await button(page, "保存").click();
  await expect(page.getByRole("heading", { name: "桌子" }), "the page tried again by itself").toBeVisible();

  await page.goto("/asset/info");
  await expect(page.getByLabel("资产编码")).toHaveValue("ZC000002");
  await loseAnswers(page, server, "/api/asset", 3);
  await page.getByLabel("资产名称").fill("椅子");
  await button(page, "保存").click();
  await expect(page.getByText("网络异常")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("资产名称")).toHaveValue("椅子");
  await page.getByLabel("资产名称").fill("转椅");
  await button(page, "保存").click();
  await expect(page.getByText("先前的提交已经保存")).toBeVisible();
  await expect(page.getByRole("heading", { name: "椅子", exact: true })).toBeVisible();
  expect(await codesOf(admin)).toEqual(["ZC000002", "ZC000001"]);

  // A dialog has no draft, and so no key of its own.
  await loseAnswers(page, server, "/api/Staff", 3);
  for (const outcome of ["网络异常", "保存成功"]) {
    await page.goto("/organization/staff-list");
    await button(page, "新增员工").first().click();
    await page.getByRole("dialog").getByLabel("姓名").fill("王芳");
    await button(page.getByRole("dialog"), "保存").click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  expect((await admin.call(listStaff)).total).toBe(1);
});

test("a deletion takes exactly what its question named", async ({ page, admin }) => {
  const add = (...codes) => admin.addAssets(codes.map((code) => ({ code, name: code[0] === "C" ? "椅子" : "桌子" })));
  const [chair, desk] = await add("C1", "D1", "D2", "D3");
  const question = page.getByRole("alertdialog");
  await openAs(page, admin, "/asset/list");
  await tick(page, "选择 C1");
  await tick(page, "选择 D1");
  await page.getByLabel("搜索资产").fill("桌子");
  await page.keyboard.press("Enter");
  await button(page, "其中 1 项不在本页").click();
  await expect(page.getByRole("checkbox", { name: "C1 椅子" })).toBeChecked();
  await checkBothWays(page, "hidden-ticks");
  await page.keyboard.press("Escape");
  await button(page, "删除").click();
  await expect(question).toContainText(/这 2 项资产.*C1 椅子.*D1 桌子/);
  await checkBothWays(page, "delete-question");
  await admin.call(saveAsset, { id: desk.id, remark: "留用" });
  await button(question, "删除").click();
  await expect(page.getByText(/刚被他人修改.*example\.com.*D1 编辑；备注：（空） → 留用/)).toBeVisible();
  await expect(page.getByText("已选 1 项")).toBeVisible();
  expect(await codesOf(admin)).toHaveLength(4);

  await button(page, "选择全部 3 项").click();
  await add("D4");
  await button(page, "删除").click();
  await expect(question).toContainText(/这 4 项资产.*刚才显示的是 3 项/);
  await add("D5");
  await button(question, "删除").click();
  await expect(page.getByText("已将 4 项资产移入回收站")).toBeVisible();
  expect(await codesOf(admin)).toEqual(["D5", "C1"]);

  await page.getByRole("link", { name: "回收站" }).click();
  await expect(page.getByText("共 4 条")).toBeVisible();
  await button(page, "清空回收站").click();
  await expect(question).toContainText("这 4 项资产");
  await admin.call(saveAsset, { ids: [chair.id] });
  await button(question, "永久删除").click();
  await expect(page.getByText("已永久删除 4 项资产")).toBeVisible();
  expect((await admin.call(resolveBin)).ids).toEqual([chair.id]);
});

test("a repair that a colleague has returned is not returned again", async ({ page, admin }) => {
  const department = await admin.addDepartment("财务部");
  const holder = { affiliatedDept: department, affiliatedStaff: await admin.addStaff("王芳", department) };
  const rows = await admin.addAssets(["A", "B"].map((code) => ({ code, name: "投影仪" })));
  const [a, b] = rows.map(({ id }) => id);
  const enter = (kind, AssetIds, more) =>
    admin.call(createTransaction, { businessStatus: TransactionKind[kind], AssetIds, ...more });
  const userOf = async (assetId) => (await admin.call(assetDetails, { assetId })).StaffName;
  await enter("borrow", [a, b], holder);
  await enter("maintain", [a, b]);

  await openAs(page, admin, "/asset/list");
  await tick(page, "选择 A");
  await tick(page, "选择 B");
  await enter("return", [a]);
  await button(page, "归还").click();
  await expect(page.getByText("有 1 项资产在您选择之后有了变动")).toBeVisible();
  await button(page, "提交").click();
  await expect(page.getByRole("alert").filter({ hasText: /A 归还.*状态：维修中 → 借用/ })).toBeVisible();
  await checkBothWays(page, "stale-return");
  await button(page, "移除有变动的").click();
  await expect(page.getByText("共 1 条").filter({ visible: true })).toBeVisible();
  await button(page, "提交").click();
  await expect(page.getByText("状态：维修中 → 借用").first()).toBeVisible();
  await page.getByRole("link", { name: "资产列表" }).first().click();
  await expect(page.getByText("已选 1 项"), "B is done, and A is not").toBeVisible();

  // From the repair's page; then from an address that names only the asset, with a read in the background.
  for (const isFromRepair of [true, false]) {
    const repair = await enter("maintain", [a]);
    await page.goto(isFromRepair ? `/asset/businessDetails?id=${repair}` : `/asset/businessInfo?type=return&ids=${a}`);
    await expect(page.getByText("维修中").first()).toBeVisible();
    await enter("return", [a]);
    if (isFromRepair) await button(page, "归还").click();
    else await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
    await expect(page.getByText("有 1 项资产在您选择之后有了变动")).toBeVisible();
    await button(page, "提交").click();
    await expect(page.getByText("刚被他人修改")).toBeVisible();
    expect(await userOf(a)).toBe("王芳");
  }
  await button(page, "按现状办理").click();
  await button(page, "提交").click();
  await expect(page.getByText("状态：借用 → 闲置")).toBeVisible();
});
