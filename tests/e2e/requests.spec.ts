import { addDays } from "../../web/common/calendar.ts";
import { requestRules, saveRules } from "../../web/common/requests/rules.ts";
import { expect, openAs, test } from "../support/browser.ts";
import { finish, newOrder, rowOf } from "../support/inventory.ts";
import { approve, officeOf } from "../support/requests.ts";
import { button, checkBothWays, checkOnPhone, MARKUP, PHONE, tick } from "../support/screens.ts";

test("the admin sets a rule, a clerk's form becomes a request, and the admin approves it", async ({ page, server }) => {
  const { admin, clerk, li, newAsset, assetOf } = await officeOf(server);
  const id = await newAsset({ name: MARKUP, priceFen: 899_900, staffId: li.staffId });
  await openAs(page, admin, "/requests/rules");
  const scrapping = page.getByRole("region", { name: "报废和处置" });
  await button(scrapping, "添加审批步骤").click();
  await expect(page.getByRole("link", { name: "申请与审批", includeHidden: true })).toHaveCount(0);
  await scrapping.getByRole("combobox", { name: "第 1 步" }).selectOption("管理员");
  await scrapping.getByLabel("仅当价格高于").fill("5,000");
  // A stale save is refused in words, and the next keeps both changes.
  await admin.call(saveRules, { rules: { return: { isOpen: true } } });
  await button(page, "保存").click();
  await expect(page.getByRole("alert").filter({ hasText: "刚被他人修改" })).toBeVisible();
  await expect(scrapping.getByLabel("仅当价格高于")).toHaveValue("5,000");
  await button(page, "保存").click();
  await expect(scrapping.getByLabel("仅当价格高于")).toHaveValue("5000");
  expect((await admin.call(requestRules)).rules.find(({ kind }) => kind === "return").isOpen).toBe(true);
  await expect(page.getByRole("link", { name: "申请与审批", includeHidden: true })).toHaveCount(1);
  await checkBothWays(page, "approval-rules");
  const wide = page.viewportSize();
  await page.setViewportSize(PHONE);
  await scrapping.scrollIntoViewIfNeeded();
  await checkOnPhone(page, "approval-rules");
  await page.setViewportSize(wide);

  await openAs(page, clerk, `/asset/businessInfo?type=scrap&ids=${id}`);
  await expect(page.getByText("A1", { exact: true })).toBeVisible();
  await button(page, "提交").click();
  await button(page, "提交申请").click();
  await expect(page.getByText("等待审批：管理员")).toBeVisible();
  await expect(button(page, "同意")).toHaveCount(0);

  await openAs(page, admin, "/requests");
  await page.getByRole("link", { name: /^报废 · A1/ }).click();
  await expect(page.getByText("8,999.00")).toBeVisible();
  await checkBothWays(page, "request");
  await button(page, "同意").click();
  await expect(page.getByRole("link", { name: /^BF/ })).toBeVisible();
  expect((await assetOf(id)).status).toBe(32);
});

test("on a phone, she books a loan and asks to hand over, and a clerk confirms the booking", async ({
  page,
  server,
}) => {
  const { admin, clerk, li, newAsset, setRules } = await officeOf(server);
  await newAsset({ name: "投影仪" });
  await newAsset({ staffId: li.staffId });
  const open = { isOpen: true };
  await setRules({ receive: open, borrow: open, return: open, alter: open, maintain: open });
  const day = (offset) => addDays(admin.scope.today(), offset);
  const dialog = page.getByRole("dialog");
  await page.setViewportSize(PHONE);
  await page.goto(`/my#${li.token}`);
  await expect(button(page, "申请移交")).toBeVisible();
  await checkOnPhone(page, "held");
  await button(page, "申请移交").click();
  await dialog.getByRole("combobox", { name: "接收的同事" }).fill("赵");
  await page.getByRole("option", { name: /赵磊/ }).click();
  await button(dialog, "提交申请").click();
  await expect(page.getByRole("heading", { name: "移交申请" })).toBeVisible();

  await page.goto("/my/requests");
  await button(page, "申请资产").click();
  await dialog.getByRole("radio", { name: "借用", exact: true }).click();
  await dialog
    .getByRole("radio", { name: /投影仪/ })
    .locator("..")
    .click();
  await dialog.getByLabel("开始日期").fill(day(2));
  await dialog.getByLabel("归还日期").fill(day(3));
  await dialog.getByLabel("事由").fill("展会");
  await checkOnPhone(page, "book");
  await button(dialog, "提交申请").click();
  await expect(page.getByText(`${day(2)} 至 ${day(3)}`)).toBeVisible();
  await page.goto("/my/requests");
  await expect(page.getByRole("link", { name: /投影仪/ })).toBeVisible();
  await checkOnPhone(page, "my-requests");

  await openAs(page, clerk, "/requests");
  await expect(page.getByRole("link", { name: /投影仪/ })).toBeVisible();
  await checkOnPhone(page, "requests");
  await page.getByRole("link", { name: /投影仪/ }).click();
  await button(page, "同意").click();
  await expect(page.getByText(`借用将在 ${day(2)} 自动开始。`)).toBeVisible();
});

test("an inventory's write-off becomes a request, whose approval settles the row", async ({ page, server }) => {
  const { admin, clerk, newAsset, setRules } = await officeOf(server);
  await newAsset();
  const orderId = await newOrder(admin);
  await finish(admin, orderId);
  await setRules({ scrap: { steps: [{ by: "admin" }] } });
  await openAs(page, clerk, `/inventory/details?id=${orderId}`);
  await tick(page, "选择 A1");
  await button(page, "盘亏报废 (1)").click();
  await button(page.getByRole("alertdialog"), "盘亏报废").click();
  await button(page, "提交申请").click();
  await expect(page).toHaveURL(/\/requests\/\d+/);
  await approve(admin, { id: Number(page.url().split("/").at(-1)) });
  expect(await rowOf(admin, orderId, "A1")).toMatchObject({ resolution: "scrapped" });
});

test("a leaver's hand-over becomes a request, and she is marked as left at once", async ({ page, server }) => {
  const { admin, clerk, li, newAsset, assetOf, setRules } = await officeOf(server);
  const id = await newAsset({ staffId: li.staffId });
  await setRules({ return: { steps: [{ by: "admin" }] } });
  await page.setViewportSize(PHONE);
  await openAs(page, clerk, `/people/${li.staffId}`);
  await button(page, "办理离职").click();
  await button(page.getByRole("dialog"), "办理离职").click();
  await button(page, "提交申请").click();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText([/已标记为离职/, /1 项正在等待审批/]);
  await checkOnPhone(page, "leaver-request");
  await page.getByRole("link", { name: "查看申请" }).click();
  await expect(page).toHaveURL(/\/requests\/\d+/);
  await approve(admin, { id: Number(page.url().split("/").at(-1)) });
  expect((await assetOf(id)).staffId).toBeNull();
});
