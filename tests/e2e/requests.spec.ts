import { expect, openAs, test } from "../support/browser.ts";
import { officeOf } from "../support/requests.ts";
import { button, checkBothWays, MARKUP } from "../support/screens.ts";

test("the admin sets a rule, a clerk's form becomes a request, and the admin approves it", async ({ page, server }) => {
  const { admin, clerk, li, newAsset, assetOf } = await officeOf(server);
  const id = await newAsset({ name: MARKUP, priceFen: 899_900, staffId: li.staffId });
  await openAs(page, admin, "/requests/rules");
  const scrapping = page.getByRole("region", { name: "报废和处置" });
  await button(scrapping, "添加审批步骤").click();
  await expect(page.getByRole("link", { name: "申请与审批", includeHidden: true })).toHaveCount(0);
  await scrapping.getByRole("combobox", { name: "第 1 步" }).selectOption("管理员");
  await scrapping.getByLabel("仅当价格高于").fill("5,000");
  await button(page, "保存").click();
  await expect(page.getByRole("link", { name: "申请与审批", includeHidden: true })).toHaveCount(1);
  await checkBothWays(page, "approval-rules");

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
