import { assetDetails } from "../../web/common/assets/api.ts";
import { AssetStatus } from "../../web/common/assets/model.ts";
import { deleteDepartment } from "../../web/common/organization/departments.ts";
import { saveView } from "../../web/common/views/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { photoOf } from "../support/camera.ts";
import { countClicks } from "../support/clicks.ts";
import { shoot } from "../support/gun.ts";
import { button, choose, tick } from "../support/screens.ts";

function paste(field, text) {
  return field.evaluate((input, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("a phone's check-out takes at most 10 clicks: scan, hand out, done", async ({ page, admin }) => {
  await admin.addStaff("王芳", await admin.addDepartment("财务部"));
  const [{ id }] = await admin.addAssets([{ code: "ZC-100", name: "液晶显示器" }]);
  const photo = { name: "photo.png", mimeType: "image/png", buffer: await photoOf("ZC-100") };
  await page.setViewportSize({ width: 390, height: 780 });
  await openAs(page, admin, "/asset/list");
  const clicks = await countClicks(page);

  await button(page, "扫码").click();
  await expect(page.getByText("直接用相机扫码需要 HTTPS")).toBeVisible();
  await checkScreen(page, "phone-scan");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "拍下标签").click()]);
  await chooser.setFiles(photo);
  await expect(button(page, "领用")).toBeInViewport({ ratio: 1 });
  await button(page, "领用").click();
  await choose(page, "人员", /王芳/);
  await button(page, "提交").click();
  await expect(page).toHaveURL(/businessDetails/);
  expect(await admin.call(assetDetails, { assetId: id })).toMatchObject({
    status: AssetStatus.inUse,
    StaffName: "王芳",
  });
  expect(await clicks()).toBeGreaterThanOrEqual(6);
  expect(await clicks()).toBeLessThanOrEqual(10);

  await page.getByRole("link", { name: "资产列表" }).first().click();
  await expect(page.getByRole("list", { name: "资产列表" })).toContainText(/ZC-100液晶显示器在用.*使用人王芳/);
  await tick(page, "选择 ZC-100");
  await expect(button(page, "归还")).toBeInViewport({ ratio: 1 });
  await expect(button(page, "领用"), "what does not apply is not offered").toHaveCount(0);
});

test("on a phone, Scan adds an asset to the operation that is open", async ({ page, admin }) => {
  await admin.addAssets([{ code: "ZC-100" }]);
  await page.setViewportSize({ width: 390, height: 780 });
  await openAs(page, admin, "/asset/businessInfo?type=16");
  await expect(page.getByText("还没有选择资产")).toBeVisible();
  await button(page, "扫码").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "拍下标签").click()]);
  await chooser.setFiles({ name: "photo.png", mimeType: "image/png", buffer: await photoOf("ZC-100") });
  await expect(page.getByRole("link", { name: "ZC-100" })).toBeVisible();
  await expect(button(page, "提交")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a name is found without its accents, and a category by its name", async ({ page, admin }) => {
  await admin.addStaff("José Álvarez");
  const classificationId = await admin.addClassification("Laptops");
  await admin.addAssets([{ code: "A1", name: "MacBook", classificationId }]);
  await openAs(page, admin, "/asset/list?keyword=laptop", "en");
  await page.getByRole("link", { name: "Show the category “Laptops”" }).click();
  await expect(page.getByRole("link", { name: "A1", exact: true }).first()).toBeVisible();

  await page.keyboard.press("Control+k");
  const finder = page.getByRole("dialog", { name: "Find" });
  await finder.getByRole("combobox").fill("jose alv");
  await expect(finder.getByRole("option")).toHaveText([/^José Álvarez/]);
  await finder.getByRole("combobox").fill("laptop");
  await expect(finder.getByRole("option")).toHaveText(["Laptops"]);
});

test("lists are found by paste, filter and view; Ctrl+K and a gun lead on, and spare a form", async ({
  page,
  admin,
}) => {
  await admin.addStaff("张伟");
  const laptop = (code, priceFen, memory) => ({
    code,
    name: "笔记本",
    serial: `SN-${code}`,
    priceFen,
    attributes: JSON.stringify({ 内存: memory }),
  });
  const [first, second] = await admin.addAssets([
    laptop("A-1", 400_000, "8"),
    laptop("A-2", 900_000, "8"),
    laptop("A-3", 900_000, "32"),
  ]);
  const emptied = await admin.addDepartment("筹备组");
  await admin.call(saveView, {
    name: "筹备",
    isShared: true,
    content: { filter: { affiliatedDept: emptied }, columns: [] },
  });
  await admin.call(deleteDepartment, { id: emptied });
  await openAs(page, admin, "/asset/list");
  const codes = page.getByRole("link", { name: /^A-\d$/ });
  const chips = page.getByRole("list", { name: "当前筛选条件" }).getByRole("listitem");

  // So long a list does not fit into an address.
  await paste(page.getByLabel("搜索资产"), ["A-1", "sn-a-3", "LOST-7", ...Array(4000).fill("A-1")].join("\r\n"));
  await expect(page.getByRole("alert")).toHaveText(/1 项没有找到：LOST-7$/);
  await page.reload();
  await expect(codes).toHaveText(["A-3", "A-1"]);
  await button(page, "移除筛选 粘贴的清单").click();

  await button(page, "高级筛选").click();
  await page.getByLabel("添加筛选条件").selectOption("priceFen");
  await expect(page.getByLabel("购买价格（元）（起）")).toBeFocused();
  await page.keyboard.insertText("5,000");
  await page.getByLabel("添加筛选条件").selectOption("parameter:内存");
  await page.getByLabel("内存（止）").fill("16");
  await expect(chips).toHaveText(["购买价格（元）：≥ 5,000", "内存：≤ 16"]);
  await expect(codes).toHaveText(["A-2"]);
  await checkScreen(page, "asset-filters");
  await button(page, "视图").click();
  await page.getByRole("menuitem", { name: "另存为视图" }).click();
  await expect(page.getByRole("menuitem")).toHaveCount(0);
  await expect.soft(page.getByLabel("视图名称")).toBeFocused();
  await page.getByLabel("视图名称").fill("该加内存了");
  await page.getByLabel("视图名称").press("Enter");
  await button(page, "视图：该加内存了").click();
  await page.getByRole("menuitem", { name: "筹备" }).click();
  await expect(chips).toHaveText([/所属部门：已删除/]);
  await expect(page.getByText("没有符合条件的资产")).toBeVisible();
  await button(page, "视图：筹备").click();
  await page.getByRole("menuitem", { name: "该加内存了" }).last().click();
  await expect(codes).toHaveText(["A-2"]);

  await shoot(page, "SN-A-1");
  await expect(page).toHaveURL(new RegExp(`details\\?id=${first.id}$`));
  await page.keyboard.press("Control+k");
  const finder = page.getByRole("combobox", { name: "查找资产、员工、地点或页面" });
  await finder.fill("zw");
  await expect(page.getByRole("option", { name: "张伟" })).toBeVisible();
  await finder.fill("bjb");
  await expect(page.getByRole("option", { name: /笔记本/ })).toHaveCount(3);
  await checkScreen(page, "finder");
  await finder.fill("zcrk");
  await page.keyboard.press("Enter");

  await page.getByRole("textbox", { name: "资产名称" }).fill("还没保存");
  await shoot(page, "https://assets.example/a/A-2");
  await expect(page.getByText("扫到 A-2 笔记本")).toBeVisible();
  await expect(page.locator(".bp6-toast a")).toHaveAttribute("href", `/asset/details?id=${second.id}`);
  await expect(page.getByRole("textbox", { name: "资产名称" })).toHaveValue("还没保存");
  await page.getByRole("textbox", { name: "规格型号" }).focus();
  await page.evaluate(() => addEventListener("submit", () => Object.assign(window, { wasSent: true }), true));
  await shoot(page, "T14-GEN5");
  await expect(page.getByRole("textbox", { name: "规格型号" })).toHaveValue("T14-GEN5");
  expect(await page.evaluate(() => window.wasSent), "the gun's Enter saves no form").toBeUndefined();
  await expect(page).toHaveURL(/asset\/info$/);

  await page.goto("/asset/businessInfo?type=4");
  await page.getByRole("textbox", { name: "备注" }).fill("屏幕碎了");
  await shoot(page, "https://assets.example/a/A-3");
  await expect(codes, "a form that collects scans gets them wherever the cursor is").toHaveText(["A-3"]);
  await page.getByRole("textbox", { name: "备注" }).focus();
  await shoot(page, "A-2");
  await expect(codes.filter({ hasText: "A-2" }), "and plain codes too").toBeVisible();
  await expect(page.getByRole("textbox", { name: "备注" })).toHaveValue("屏幕碎了");
});
