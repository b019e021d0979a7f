// From a move of assets to their new labels, by way of a phone and a colleague's printer. The printer's own log decides.
import { Permission } from "../../web/common/api/permissions.ts";
import { saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { checkScreen, openAs } from "../support/browser.ts";
import { ALL_ASSETS, addNumberedAssets, answerFromPaper, button, expect, test } from "../support/print-desk.ts";
import { scan } from "../support/scan.ts";
import { choose } from "../support/screens.ts";

const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true, reducedMotion: "reduce" };

test("moved assets are outdated, and a phone has their labels printed once on a colleague's printer", async ({
  page,
  browser,
  desk,
  admin,
}) => {
  const research = await admin.addDepartment("研发部");
  await admin.addStaff("王芳", await admin.addDepartment("市场部"));
  const codes = await addNumberedAssets(admin, 6, () => ({ departmentId: research }));
  const assetsWith = async (filter) =>
    (await admin.call(listAssets, { ...filter, sortKey: "assetCoding", isASC: true })).assets;
  const ids = (await assetsWith({})).map(({ id }) => id);
  const printer = await desk.addPrinter();
  const onPaper = async () =>
    (await Promise.all(printer.labels.map((label) => scan(label, { formats: ["Code128"] })))).flat();

  // The phone has no plugin.
  const phones = await browser.newContext({ ...PHONE, baseURL: desk.origin });
  await phones.route(`${desk.plugin.address}/**`, (route) => route.abort());
  const phone = await phones.newPage();
  const clerk = await admin.addSubUser({ permissions: Object.values(Permission) });

  await openAs(phone, clerk, "/print/printers");
  await expect(phone.getByText("还没有共享的打印机")).toBeVisible();
  await checkScreen(phone, "shared-phone-none");

  await openAs(page, admin, "/print/printers");
  await button(page, "共享打印机").click();
  await page.getByLabel("同事看到的名称").fill("前台 50×30");
  await checkScreen(page, "shared-dialog");
  await button(page, "共享并打开打印站").click();
  await expect(page.getByText("打印站在线")).toBeVisible();

  // The tab stays a station on other screens, and through a reload.
  await page.goto(`/asset/businessInfo?type=receive&ids=${[ids[1], ids[3], ids[4]]}`);
  await phone.goto(ALL_ASSETS);
  await button(phone, "发送 6 张标签").click();
  await expect(phone.getByText("已打印 6 / 6 张")).toBeVisible();

  await choose(page, "人员", /王芳/);
  await button(page, "提交").click();
  await expect(button(page, "补打这 3 张")).toBeVisible();
  // A remark is not on the label.
  await admin.call(saveAsset, { id: ids[0], remark: "有划痕" });
  const moved = [codes[1], codes[3], codes[4]];
  await page.goto("/icon.svg");

  await phone.goto("/print/outdated");
  await expect(phone.getByRole("article")).toHaveText(moved.toReversed().map((code) => new RegExp(code)));
  for (const id of [ids[1], ids[3], ids[4]]) {
    await phone.goto(`/asset/details?id=${id}`);
    await button(phone, "加入补打队列").click();
    await expect(phone.getByText("已加入补打队列")).toBeVisible();
  }
  await phone.goto("/print/queue");
  await phone.getByRole("link", { name: "打印这 3 张" }).click();
  await expect(phone.getByText("打印站离线")).toBeVisible();
  await expect(button(phone, "发送 3 张标签")).toBeEnabled();
  await expect(phone.getByText("未检测到打印插件")).toBeHidden();
  await checkScreen(phone, "shared-phone-print");
  await button(phone, "发送 3 张标签").click();
  await expect(phone.getByRole("list", { name: "打印队列" })).toContainText("排队中");
  await checkScreen(phone, "shared-phone-job");
  await phone.goto("/print/printers");
  await expect(phone.getByRole("heading", { name: "前台 50×30" })).toBeInViewport();
  await expect(phone.getByText("未检测到打印插件")).toBeAttached();
  await expect(phone.getByText("未检测到打印插件")).toBeHidden();
  await checkScreen(phone, "shared-phone-printers");
  await phones.close();

  // The station comes back, and its printer runs out and loses its connection after one label.
  printer.loadPaper(1);
  await page.goto("/print/station");
  await expect(page.getByText("打印机缺纸")).toBeVisible();
  await checkScreen(page, "shared-station");
  printer.dropConnection({ powerCut: true });
  printer.loadPaper();
  await page.getByRole("link", { name: "去确认" }).click();
  await answerFromPaper(page, moved[0]);
  await expect(page.getByText("已打印 3 / 3 张")).toBeVisible();
  await printer.atRest();
  expect(await onPaper()).toEqual([...codes, ...moved]);
  expect([await assetsWith({ labelOutdated: true }), await assetsWith({ labelQueued: true })]).toEqual([[], []]);
});
