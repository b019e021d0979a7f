import * as engine from "../../web/common/labels/node.ts";
import { freezeBatch, reportProgress } from "../../web/common/printing/api.ts";
import { defaultBindings } from "../../web/common/printing/bindings.ts";
import { listQueuedLabels } from "../../web/common/printing/outdated.ts";
import { readTemplate } from "../../web/common/templates/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { finish, newOrder, scan as sendScan } from "../support/inventory.ts";
import { STANDARD, startJob } from "../support/print-jobs.ts";
import { button, MARKUP } from "../support/screens.ts";

test("a renamed department ends with its labels, which are compared, queued in a count and printed by room", async ({
  page,
  admin,
}) => {
  const [research, sales] = [await admin.addDepartment("研发部"), await admin.addDepartment("市场部")];
  const assets = await admin.addAssets([
    { code: "A1", name: "办公椅", departmentId: research, location: "东楼/1001" },
    { code: "A2", name: MARKUP, departmentId: research, location: "东楼/902" },
    { code: "A3", name: "会议桌", departmentId: sales, location: "东楼/902" },
  ]);
  const { templateContent } = await admin.call(readTemplate, { templateID: STANDARD.templateID });
  const bindings = defaultBindings((await engine.openLabel(templateContent)).columns);
  const { id } = await startJob(admin, await admin.call(freezeBatch, { selection: { filter: {} } }), { bindings });
  await admin.call(reportProgress, { id, confirmed: 3 });

  await page.setViewportSize({ width: 1280, height: 1400 });
  await openAs(page, admin, `/organization/organization-list?department=${research}`);
  await button(page, "修改部门名称").click();
  await page.getByRole("dialog").getByRole("textbox").fill("研究院");
  await page.keyboard.press("Enter");
  await expect(button(page, "补打这 2 张")).toBeVisible();
  await checkScreen(page, "outdated-offer");
  await button(page, "补打这 2 张").click();
  await expect(page.locator(".preview-cell figcaption .grow")).toHaveText(["A2", "A1"]);
  await page.getByLabel("打印顺序").selectOption("withDividers");
  await expect(page.locator(".preview-cell figcaption")).toHaveText([/分隔标签/, /A2/, /分隔标签/, /A1/]);
  await expect(page.getByRole("button", { name: /4 张/ })).toBeVisible();
  await checkScreen(page, "outdated-dividers");
  await expect(page.getByText("跳过已打印")).toBeHidden();

  await page.goto("/");
  await page.getByRole("link", { name: /标签内容已过时\s*2/ }).click();
  await button(page, "新旧对比").click();
  const first = page.getByRole("article", { name: "A1" });
  await expect(first).toContainText("研发部 → 研究院");
  await expect(first.getByRole("img")).toHaveCount(2);
  await expect(page.getByRole("article")).toHaveCount(2);
  await checkScreen(page, "outdated-compare");

  await page.setViewportSize({ width: 390, height: 780 });
  const orderId = await newOrder(admin);
  await page.goto(`/inventory/count?id=${orderId}`);
  const entry = page.getByPlaceholder("用扫码枪扫描，或输入编码");
  const label = page.locator(".count-label");
  async function scan(code) {
    await entry.fill(code);
    await entry.press("Enter");
    await expect(page.locator(".count-answer")).toContainText(code);
  }
  await scan("A3");
  await button(label, "标签损坏").click();
  await expect(label).toContainText("已加入补打队列");
  await page.context().setOffline(true);
  await scan("A1");
  await expect(label).toContainText("标签已过时");
  await checkScreen(page, "outdated-count");
  await button(label, "加入补打队列").click();
  await expect(label).toContainText("补打请求待上传");
  await page.context().setOffline(false);
  await expect(label).toContainText("已加入补打队列");

  await page.goto(`/asset/details?id=${assets[1].id}`);
  await expect(page.getByRole("img", { name: "已打印的标签" })).toBeVisible();
  await checkScreen(page, "outdated-asset");
  await button(page, "加入补打队列").click();
  await expect(page.getByText("已加入补打队列")).toBeVisible();
  await page.goto("/print/queue");
  await button(page, "移出队列 A2").click();
  await expect(page.getByRole("link", { name: "打印这 2 张" })).toBeVisible();
  await checkScreen(page, "outdated-queue");
  const { labels } = await admin.call(listQueuedLabels, {});
  expect(labels.map(({ assetCoding, reason }) => `${assetCoding} ${reason}`)).toEqual(["A1 outdated", "A3 damaged"]);

  // A move that the count has found outdates one more.
  await sendScan(admin, orderId, { text: "A3", affiliatedDept: research });
  await finish(admin, orderId);
  await page.goto(`/inventory/details?id=${orderId}&result=elsewhere`);
  await page.getByRole("checkbox", { name: "选择 A3" }).last().check({ force: true });
  await button(page, "按实盘变更 (1)").click();
  await expect(button(page, "补打这 3 张")).toBeVisible();
});
