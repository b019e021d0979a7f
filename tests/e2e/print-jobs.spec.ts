// A job from the click to the last label, through what goes wrong on the way. The printer's own log decides.
import { listAssets } from "../../web/common/assets/query.ts";
import { freezeBatch } from "../../web/common/printing/api.ts";
import { defaultBindings } from "../../web/common/printing/bindings.ts";
import { checkScreen, openAs } from "../support/browser.ts";
import { shoot } from "../support/gun.ts";
import { ALL_ASSETS, addNumberedAssets, answerFromPaper, button, expect, test } from "../support/print-desk.ts";
import { startJob } from "../support/print-jobs.ts";
import { fromPng, scan } from "../support/scan.ts";
import { startVendorPlugin } from "../support/vendor-plugin.ts";

const codesOn = async (labels) =>
  (await Promise.all(labels.map((label) => scan(label, { formats: ["Code128"] })))).flat();

async function markedCodes(admin) {
  const { assets } = await admin.call(listAssets, { sortKey: "assetCoding", isASC: true });
  return assets.filter(({ printTime }) => printTime).map(({ assetCoding }) => assetCoding);
}

test("paper out, a reload, a pause, a cancellation and a reprint lose no label and repeat none", async ({
  page,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 60);
  const printer = await desk.addPrinter({ paper: 12 });
  await openAs(page, admin, ALL_ASSETS);
  await button(page, "打印 60 张标签").click();
  await expect(page.getByText("打印机缺纸")).toBeVisible();
  // The twelfth may have been under the head, so it is not confirmed yet.
  await expect.poll(() => markedCodes(admin)).toEqual(codes.slice(0, 11));
  await checkScreen(page, "job-fault");

  await page.reload();
  await expect(page.getByText("已打印 11 / 60 张")).toBeVisible();
  await button(page, "暂停").click();
  await expect(button(page, "继续")).toBeVisible();
  printer.loadPaper(23);
  await printer.until(() => printer.held === 0);
  await expect(page.getByText(`已打印 ${printer.printed} / 60 张`)).toBeVisible();
  expect(printer.printed).toBeLessThan(35);
  await button(page, "继续").click();

  // It goes on while the user is on another screen.
  await page.getByRole("main").getByRole("link", { name: "打印记录" }).click();
  await expect.poll(() => markedCodes(admin)).toEqual(codes.slice(0, 34));
  await page.goBack();
  await button(page, "取消打印").click();
  await button(page.getByRole("alertdialog"), "取消打印").click();
  await expect(page.getByText("把它关掉再打开")).toBeVisible();
  await checkScreen(page, "job-make-ready");
  printer.dropConnection({ powerCut: true });
  await answerFromPaper(page, "A0035");
  await button(page, "打印其余 25 张").click();
  printer.loadPaper();
  expect(await markedCodes(admin)).toEqual(codes.slice(0, 35));
  await page.getByRole("dialog").getByLabel("到第几张").fill("61");
  await page.getByRole("dialog").getByLabel("到第几张").press("Enter");
  await expect(page.getByText("请输入 36 至 60 之间的整数。")).toBeVisible();
  await page.getByRole("dialog").getByLabel("到第几张").fill("60");
  await button(page, "打印 25 张").click();
  await expect(page.getByText("打印完成")).toBeVisible();
  expect([await codesOn(printer.labels), await markedCodes(admin)]).toEqual([codes, codes]);

  await page.goBack();
  await expect(page.getByText("其余的标签已交给另一个任务打印。")).toBeVisible();
  await expect(button(page, "打印其余 25 张")).toBeHidden();
  await checkScreen(page, "job-rest-taken");

  await page.getByRole("main").getByRole("link", { name: "打印记录" }).click();
  await expect(page.getByText("共 2 条")).toBeVisible();
  await expect(page.getByText("标准资产标签 50×30（补打）")).toBeVisible();
  await checkScreen(page, "jobs");
});

test("a printer without status marks only what the user saw, while the plugin and the server come and go", async ({
  page,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 9);
  const printer = await desk.addPrinter({ status: false, paper: 5 });
  await openAs(page, admin, ALL_ASSETS, "en");
  await button(page, "Print 9 labels").click();
  await expect(page.getByText("In doubt: labels 1 to 9.")).toBeVisible();
  await printer.waitForLabels(5);
  printer.dropConnection({ powerCut: true });
  printer.loadPaper();
  await desk.plugin.kill();
  await expect(page.getByText("The print plugin does not answer.")).toBeVisible();
  await desk.plugin.restart();
  await expect(page.getByText("The print plugin does not answer.")).toBeHidden();

  await expect(page.getByRole("img", { name: "The label to look for A0009" })).toBeVisible();
  await checkScreen(page, "job-question-en");
  await button(page, "No, it stopped early").click();
  await button(page, "It is ready and has stopped").click();
  await page.getByLabel("Code on the last label").focus();
  await shoot(page, "https://assets.example/a/A0050");
  await expect(page.getByText("No label in doubt has this code.")).toBeVisible();
  await checkScreen(page, "job-last-label-en");
  await page.getByLabel("Code on the last label").fill(" a0005");
  await button(page, "Next").click();
  await expect(page.getByRole("img", { name: "The label to look for A0005" })).toBeVisible();
  expect(await markedCodes(admin)).toEqual([]);
  await button(page, "Confirm").click();
  await expect(page.getByText("In doubt: labels 6 to 9.")).toBeVisible();
  await expect.poll(() => markedCodes(admin)).toEqual(codes.slice(0, 5));
  await page.route("**/api/Print/**", (route) => route.abort());
  await button(page, "They all came out").click();
  await expect(page.getByText("The server cannot be reached.")).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText("Finished", { exact: true })).toBeVisible();
  await printer.atRest();
  expect([await codesOn(printer.labels), await markedCodes(admin)]).toEqual([codes, codes]);
});

test("a job begun on another computer goes on only from the label that the user names", async ({
  page,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 5);
  const printer = await desk.switchOn();
  const destination = { via: "plugin", printerId: (await desk.plugin.addPrinter(printer)).id, printerName: "ZPL" };
  const batch = await admin.call(freezeBatch, { selection: { filter: {}, sortKey: "id", isASC: true } });
  const bindings = defaultBindings(["公司名称", "资产编码", "资产名称", "所属部门", "使用人", "资产链接"]);
  await startJob(admin, batch, { destination, bindings });
  await openAs(page, admin, "/asset/print");
  await expect(page.getByText("要为哪些资产打印标签？")).toBeVisible();
  await page.getByRole("link", { name: "查看或继续" }).click();
  await page.getByLabel("最后一张完好的标签").fill("3");
  expect(printer.connections).toBe(0);
  await button(page, "确认").click();
  await button(page, "打印其余 2 张").click();
  await button(page, "打印 2 张").click();
  await expect(page.getByText("打印完成")).toBeVisible();
  expect([await codesOn(printer.labels), await markedCodes(admin)]).toEqual([codes.slice(3), codes]);
});

test("an old plugin and a refusing browser are told apart, and the plugin's window takes the job", async ({
  page,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 3);
  const printer = await desk.addPrinter();
  const old = { statusCode: 0, resultInfo: { version: "0.0.1", protocol: 1, platform: "linux-amd64", allowed: true } };
  await page.route(`${desk.plugin.address}/**`, (route) =>
    route.fulfill({ json: old, headers: { "access-control-allow-origin": "*" } }),
  );
  await openAs(page, admin, ALL_ASSETS, "en");
  await expect(page.getByText("This computer has version 0.0.1.")).toBeVisible();

  // The page's own requests fail, as a refusing browser makes them; the plugin's window is another page.
  await page.route(`${desk.plugin.address}/**`, (route) => route.abort());
  await expect(page.getByText("Printer plugin not detected")).toBeVisible();
  await expect(button(page, "Print 3 labels")).toBeDisabled();
  await checkScreen(page, "print-no-plugin-en");
  await page.evaluate(() => {
    Object.defineProperty(window, "isSecureContext", { value: true });
    navigator.permissions.query = async () => ({ state: "denied" });
  });
  await expect(page.getByText("The browser keeps this site from the local network")).toBeVisible();
  await button(page, "Connect through the plugin's window").click();
  await button(page, "Print 3 labels").click();
  await expect(page.getByText("Finished", { exact: true })).toBeVisible();
  expect(await codesOn(printer.labels)).toEqual(codes);
});

const withVendor = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  vendor: async ({}, use) => {
    const vendor = await startVendorPlugin({ version: "dtpweb/2.3.20230621" });
    await use(vendor);
    await vendor.stop();
  },
  serverSettings: ({ vendor }, use) => use({ vendorPluginAddresses: vendor.address }),
});

withVendor("the vendor's plugin prints, once it is new enough", async ({ page, desk, admin, vendor }) => {
  const codes = await addNumberedAssets(admin, 3);
  await desk.plugin.kill();
  await openAs(page, admin, ALL_ASSETS);
  await expect(page.getByText("需要 2.6.20250512 或更新的版本")).toBeVisible();
  vendor.version = "dtpweb/2.6.20250512";
  await page.reload();
  await button(page, "打印 3 张标签").click();
  await button(page, "全部都打出来了").click();
  await expect(page.getByText("打印完成")).toBeVisible();
  expect([await codesOn(vendor.printed.map(({ png }) => fromPng(png))), await markedCodes(admin)]).toEqual([
    codes,
    codes,
  ]);
});
