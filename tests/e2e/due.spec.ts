import { addDays } from "../../web/common/calendar.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { button, choose, MARKUP, tick } from "../support/screens.ts";

test("a category's plan reaches the home page, the list and the calendar, and is recorded on a phone", async ({
  page,
  admin,
}) => {
  const day = (days) => addDays(admin.scope.today(), days);
  const classificationId = await admin.addClassification("量具");
  await admin.addAssets([
    { code: "G1", name: "千分尺", classificationId },
    { code: "G2", name: MARKUP, classificationId },
    { code: "G3", name: "卡尺", classificationId, warrantyEnd: day(0) },
  ]);
  await admin.call(updateCompany, { settings: { dueTasks: true } });

  await openAs(page, admin, "/due/plans");
  await button(page, "新增计划").first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("计划名称").fill("年度校准");
  await dialog.getByLabel("类型").selectOption("calibration");
  await choose(page, "分类", "量具");
  await dialog.getByLabel("首次到期日").fill(day(-2));
  await button(dialog, "保存").click();
  await expect(page.getByRole("row", { name: /年度校准/ })).toContainText("每 12 个月");

  await page.getByRole("link", { name: "首页" }).first().click();
  await page.getByRole("link", { name: /逾期的保养、校准和检验\s*3/ }).click();
  const rows = page.locator("tbody > tr");
  await expect(rows).toHaveText(Array(3).fill(/逾期 2 天/));
  await page.setViewportSize({ width: 390, height: 780 });
  await tick(page, "选择 G1 千分尺 年度校准");
  await tick(page, "选择 G3 卡尺 年度校准");
  await checkScreen(page, "due-list");
  await button(page, "登记完成").click();
  await dialog.getByLabel("费用").fill("300");
  await dialog.getByLabel("下次到期日").fill(day(400));
  await dialog
    .locator("input[type=file]")
    .first()
    .setInputFiles({
      name: "证书.pdf",
      mimeType: "application/pdf",
      buffer: Buffer.from("certified"),
    });
  await expect(dialog.getByText("证书.pdf")).toBeVisible();
  await button(dialog, "保存").click();
  await expect(rows).toHaveText([/G2/]);

  await page.getByLabel("类型").selectOption("");
  await page.getByRole("radio", { name: "日历" }).click();
  await button(page, `${day(0)}：1 项`).click();
  await expect(rows).toHaveText([/G3 卡尺.*保修到期/]);
  await checkScreen(page, "due-calendar");

  await page.getByRole("link", { name: "G3 卡尺" }).click();
  const entry = page.locator(".history > li").first();
  await expect(entry).toContainText(new RegExp(`校准.*合格.*${day(400)}.*150.00`));
  await entry.getByRole("link", { name: "年度校准" }).click();
  await expect(page.getByText("证书.pdf")).toBeVisible();
});
