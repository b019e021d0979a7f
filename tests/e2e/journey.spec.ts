// The product's main job, by hand from end to end: register, import, select, preview, print.

import { PNG } from "pngjs";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { listAssets } from "../../web/common/assets/query.ts";
import { openLabel } from "../../web/common/labels/node.ts";
import { listTemplates, readTemplate } from "../../web/common/templates/api.ts";
import { checkScreen } from "../support/browser.ts";
import { registerAndLogIn } from "../support/entrance.ts";
import { importThroughPage } from "../support/import-page.ts";
import { decodeZpl } from "../support/plugin.ts";
import { button, expect, previewed, test } from "../support/print-desk.ts";
import { hasSamples, sample } from "../support/samples.ts";
import { fromPng, scan } from "../support/scan.ts";

const COMPANY = "青禾科技";
const TEMPLATE = "标准资产标签 50×30";

test.use({ allowed: false });

async function allowSiteAndAddPrinter(page, printer) {
  await page.getByRole("link", { name: "设置打印机" }).click();
  await expect(page.getByRole("heading", { name: "打印机", exact: true })).toBeVisible();
  const opened = page.waitForEvent("popup");
  await button(page, "允许本网站").click();
  await button(await opened, "允许").click();
  await button(page, "添加打印机").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("型号").selectOption("其他型号");
  await dialog.getByLabel("名称").fill("仓库标签机");
  await dialog.getByLabel("IP 地址或主机名").fill("127.0.0.1");
  await dialog.getByLabel("端口").fill(String(printer.port));
  await dialog.getByLabel("指令语言").selectOption("ZPL");
  await button(dialog, "保存").click();
  await expect(page.getByRole("cell", { name: "仓库标签机", exact: true })).toBeVisible();
  await page.goBack();
}

/** What the engine makes of these assets, bound here without the product's own matching. */
async function enginePages(user, assets) {
  const { templateID } = (await user.call(listTemplates)).items.find((item) => item.templateName === TEMPLATE);
  const label = await openLabel((await user.call(readTemplate, { templateID })).templateContent);
  const rows = assets.map(({ assetCoding, assetName, DeptName, StaffName }) => ({
    公司名称: COMPANY,
    资产编码: assetCoding,
    资产链接: assetCoding,
    资产名称: assetName,
    所属部门: DeptName,
    使用人: StaffName,
  }));
  const pages = [];
  for await (const each of label.render(rows)) pages.push(each);
  return pages;
}

/** Answers with the printed assets, in order. */
async function journey({ page, desk }, { file, imported, keyword, matching = imported, screenshot }) {
  const printer = await desk.switchOn({ language: "zpl" });
  const user = await registerAndLogIn(page, desk.server, COMPANY);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.goto("/asset/import");
  await importThroughPage(page, file, imported);

  const count = matching.toLocaleString("en");
  await page.getByRole("navigation", { name: "主菜单" }).getByRole("link", { name: "资产列表" }).click();
  if (keyword) {
    await page.getByLabel("搜索资产").fill(keyword);
    await page.getByLabel("搜索资产").press("Enter");
  }
  await expect(page.getByText(`共 ${count} 条`)).toBeVisible();
  await page.getByRole("button", { name: /选择全部/ }).click();
  await button(page, "打印标签").click();
  await allowSiteAndAddPrinter(page, printer);
  await page.getByLabel("模板", { exact: true }).selectOption(TEMPLATE);
  await expect(page.getByLabel("打印机", { exact: true }).locator(":checked")).toHaveText("仓库标签机");
  await expect(button(page, `打印 ${count} 张标签`)).toBeEnabled();
  if (screenshot) await checkScreen(page, screenshot);

  const previews = new Map();
  for (let step = 0; step < 20; step++) {
    const index = Math.round((step * (matching - 1)) / 19);
    previews.set(index, await previewed(page, index + 1));
  }
  expect(previews.size).toBe(20);
  await button(page, `打印 ${count} 张标签`).click();
  await expect(page.getByText("打印完成")).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText(`已打印 ${count} / ${count} 张`)).toBeVisible();

  const { assets } = await user.call(listAssets, { keyword, length: 5000 });
  const expected = await enginePages(user, assets);
  const received = decodeZpl(printer.received());
  expect([received.length, printer.printed, expected.length]).toEqual([matching, matching, matching]);
  const differs = ({ width, height, bits }, at) =>
    width !== 400 || height !== 240 || Buffer.compare(bits, expected[at].bits) !== 0;
  expect(received.flatMap((label, at) => (differs(label, at) ? [at] : []))).toEqual([]);

  const { zplToBase64Async } = await import("zpl-renderer-js");
  for (const [index, preview] of previews) {
    const drawn = Buffer.from(await zplToBase64Async(received[index].source, 50, 30, 8), "base64");
    expect(PNG.sync.read(drawn).data.equals(PNG.sync.read(preview).data), `label ${index + 1}`).toBe(true);
    for (const format of ["QRCode", "Code128"]) {
      expect(await scan(fromPng(drawn), { formats: [format] })).toEqual([assets[index].assetCoding]);
    }
  }
  expect(assets.filter(({ printTime }) => !printTime)).toEqual([]);
  expect((await user.call(listAssets, { neverPrinted: true, length: 0 })).filterAssetCount).toBe(imported - matching);
  return assets;
}

test("2,000 assets go from a spreadsheet to a ZPL printer, dot for dot as previewed", async ({ page, desk }) => {
  const csv = madeUpCsv(2000);
  const others = Array.from({ length: 30 }, (_, at) => `OLD-${at},旧书架,办公家具,,个,,,,,行政部,,\n`).join("");
  const file = { name: "资产台账.csv", mimeType: "text/csv", buffer: Buffer.from(csv + others) };
  const printed = await journey(
    { page, desk },
    { file, imported: 2030, keyword: "ZC20", matching: 2000, screenshot: "print" },
  );

  const cells = csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  expect(printed.map((a) => [a.assetCoding, a.assetName, a.DeptName, a.StaffName].join()).sort()).toEqual(
    cells.map((cell) => [cell[0], cell[1], cell[9], cell[10]].join()).sort(),
  );
  await page.goBack();
  await expect(page.getByLabel("跳过已打印的 2,000 项")).toBeAttached();
});

for (const [name, imported] of [
  ["zh-hoho-import-test.xlsx", 27],
  ["snipeit-assets-sample.csv", 22],
]) {
  test(`${name} goes the same way`, async ({ page, desk }) => {
    test.skip(!hasSamples, "The sample files are not beside this checkout");
    await journey({ page, desk }, { file: sample(`registers/${name}`), imported });
  });
}
