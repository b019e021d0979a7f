import { listAssets } from "../../web/common/assets/query.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { countClicks } from "../support/clicks.ts";
import { chooseFile, nextButton, startButton } from "../support/import-page.ts";
import { button, tick } from "../support/screens.ts";

/** Two departments of one name. 王芳 works in Wuxi's, and also uses a projector of the office's. */
async function twoPlants(admin) {
  const wuxi = await admin.addDepartment("研发一部", await admin.addDepartment("无锡工厂"));
  const suzhou = await admin.addDepartment("研发一部", await admin.addDepartment("苏州工厂"));
  const office = await admin.addDepartment("行政部");
  const staffId = await admin.addStaff("王芳", wuxi, { jobNumber: "E0001", position: "工程师" });
  const colleague = await admin.addStaff("李雷", suzhou, { jobNumber: "E0002" });
  const assets = await admin.addAssets([
    { code: "A1", name: "笔记本电脑", staffId, departmentId: wuxi },
    { code: "A2", name: "示波器", staffId, departmentId: wuxi },
    { code: "A3", name: "投影仪", staffId, departmentId: office },
  ]);
  return { staffId, colleague, ids: assets.map(({ id }) => id) };
}

async function holders(admin) {
  const { assets } = await admin.call(listAssets, { sortKey: "assetCoding", isASC: true });
  return assets.map(({ deptLabel, StaffName }) => `${deptLabel} ${StaffName}`.trim());
}

test("a leaver's assets are returned or given away, and her row says what is left", async ({ page, admin }) => {
  const { staffId, ids } = await twoPlants(admin);
  await admin.addSubUser({ staffId });
  await admin.call(createTransaction, { businessStatus: TransactionKind.maintain, AssetIds: [ids[1]] });
  await openAs(page, admin, "/organization");
  const dialog = page.getByRole("dialog");

  await button(page, "编辑 王芳").click();
  await dialog.getByLabel("在职状态").selectOption("true");
  await expect(dialog.getByText("子用户将被停用")).toBeVisible();
  await button(dialog, "保存").click();
  await expect(button(dialog, "归还 2 项")).toBeVisible();
  await checkScreen(page, "hand-over-zh");

  // The screen is stale: the return must not take A1 from its new user.
  await admin.call(createTransaction, {
    businessStatus: TransactionKind.alter,
    AssetIds: [ids[0]],
    affiliatedStaff: await admin.addStaff("赵敏"),
  });
  await button(dialog, "归还 2 项").click();
  await expect(dialog.getByRole("alert")).toContainText("赵敏");
  await button(dialog, "归还 1 项").click();
  await expect(dialog.getByRole("link", { name: "查看单据" })).toBeVisible();
  await button(dialog, "关闭").click();
  await expect(button(page, "待交接 1 项 王芳")).toBeVisible();
  await checkScreen(page, "leaver-row-zh");

  await button(page, "English").click();
  await checkScreen(page, "leaver-row-en");
  await button(page, "Still holds 1 王芳").click();
  await dialog.getByText("Give to someone else", { exact: true }).click();
  await dialog.getByLabel("Recipient").click();
  await page.getByRole("option", { name: /李雷/ }).click();
  await expect(page.getByRole("listbox")).toBeHidden();
  await checkScreen(page, "hand-over-give-en");
  await button(dialog, "Hand over 1").click();
  await expect(dialog.getByText("No assets are left")).toBeVisible();
  expect(await holders(admin)).toEqual(["无锡工厂/研发一部 赵敏", "苏州工厂/研发一部 李雷", "行政部"]);
});

test("a leaver takes at most 10 clicks, and people move and departments merge from their pages", async ({
  page,
  admin,
}) => {
  await twoPlants(admin);
  await openAs(page, admin, "/asset/list");
  const dialog = page.getByRole("dialog");
  const link = (name) => page.getByRole("main").getByRole("link", { name, exact: true }).first();
  async function choose(label, name) {
    await dialog.getByRole("combobox", { name: label }).click();
    await page.getByRole("option", { name }).click();
    await expect(page.getByRole("listbox")).toBeHidden();
  }
  async function checkBothWidths(name) {
    await page.setViewportSize({ width: 390, height: 800 });
    await checkScreen(page, `${name}-390`);
    await page.setViewportSize({ width: 1440, height: 900 });
    if (process.env.SCREENSHOTS) await checkScreen(page, `${name}-1440`);
  }

  const clicks = await countClicks(page);
  await link("王芳").click();
  await expect(page.getByRole("radio", { name: "资产 3" })).toBeVisible();
  await expect(link("A3")).toBeVisible();
  await checkBothWidths("person");
  await button(page, "办理离职").click();
  await dialog.getByText("移交给他人", { exact: true }).click();
  await tick(page, "选择 A3");
  await choose("接收人", /李雷/);
  await dialog.getByText("未勾选的资产归还").click();
  await expect(dialog.getByText("移交给 李雷")).toHaveCount(2);
  await checkBothWidths("leaving");
  await button(dialog, "办理离职").click();
  await expect(dialog.getByText("王芳已标记为离职")).toBeVisible();
  await button(dialog, "关闭").click();
  expect(await clicks()).toBeLessThanOrEqual(10);
  expect(await holders(admin)).toEqual(["苏州工厂/研发一部 李雷", "苏州工厂/研发一部 李雷", "行政部"]);

  await page.getByRole("radio", { name: "变更记录" }).click();
  await expect(link("李雷")).toBeVisible();
  await checkBothWidths("person-history");
  await link("李雷").click();
  await link("苏州工厂/研发一部").click();
  await page.getByRole("radio", { name: "员工 1" }).click();
  await tick(page, "选择 李雷");
  await checkBothWidths("department");
  await button(page, "调动部门").click();
  await choose("调入部门", "行政部");
  await expect(dialog.getByText("共调动 1 人、2 项资产")).toBeVisible();
  await checkBothWidths("move-people");
  await button(dialog, "调动").click();
  await expect(dialog).toBeHidden();
  expect(await holders(admin)).toEqual(["行政部 李雷", "行政部 李雷", "行政部"]);

  await link("苏州工厂").click();
  await expect(page.getByRole("heading", { name: "苏州工厂", exact: true })).toBeVisible();
  await button(page, "合并").click();
  await choose("并入", /^无锡工厂$/);
  await expect(dialog.getByText("苏州工厂/研发一部 并入“无锡工厂/研发一部”").getByRole("link")).toBeVisible();
  await checkBothWidths("merge");
  await button(dialog, "合并").click();
  await expect(page.getByRole("heading", { name: "无锡工厂", exact: true })).toBeVisible();
});

test("after a staff import, a person's assets move with her to a department of the same name", async ({
  page,
  admin,
}) => {
  const { colleague, ids } = await twoPlants(admin);
  await admin.addSubUser({ staffId: colleague });
  await openAs(page, admin, "/organization", "en");
  const dialog = page.getByRole("dialog").last();

  await page.getByRole("link", { name: /^Import/ }).click();
  const sheet = "姓名,工号,部门,在职状态\n王芳,E0001,苏州工厂/研发一部,在职\n李雷,E0002,,离职";
  await chooseFile(page, { name: "staff.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  await nextButton(page).click();
  await expect(page.getByText("their sub-users will be closed: 李雷")).toBeVisible();
  await checkScreen(page, "staff-import-en");
  await startButton(page).click();
  await page.locator('a[href*="importId="]').click();
  await expect(button(dialog, "Move assets 王芳")).toBeVisible();
  await checkScreen(page, "hand-over-list-en");
  await button(dialog, "Move assets 王芳").click();
  await expect(button(dialog, "Move 2")).toBeVisible();
  await checkScreen(page, "move-assets-en");
  await button(dialog, "Move 2").click();
  await expect(dialog.getByText("Moved 2.")).toBeVisible();
  expect(await holders(admin)).toEqual(["苏州工厂/研发一部 王芳", "苏州工厂/研发一部 王芳", "行政部 王芳"]);

  await page.goto("/asset/list");
  await expect(page.getByText("苏州工厂/研发一部")).toHaveCount(2);
  await checkScreen(page, "namesakes-list-en");
  await page.goto(`/asset/details?id=${ids[0]}`);
  await expect(page.getByText("无锡工厂/研发一部 → 苏州工厂/研发一部")).toBeVisible();
});
