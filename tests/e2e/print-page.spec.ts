import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { listAssets } from "../../web/common/assets/query.ts";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { checkScreen, openAs } from "../support/browser.ts";
import { decodeZpl } from "../support/plugin.ts";
import { ALL_ASSETS, addNumberedAssets, button, expect, previewed, test } from "../support/print-desk.ts";
import { bound, wdfx } from "../support/print-jobs.ts";
import { fromPng, scan } from "../support/scan.ts";

async function downloaded(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return file.path();
}
const pdfInfo = (path) => execFileSync("pdfinfo", [path], { encoding: "utf8" });
const neverPrinted = async (admin) =>
  (await admin.call(listAssets, { neverPrinted: true })).assets.map((a) => a.assetCoding);

test("preflight, fields, copies and marks, with the file printer", async ({ page, admin }) => {
  await addNumberedAssets(admin, 3, (at) => ({ quantity: at + 1, attributes: '{"SN":"<b>S9</b>"}' }));
  await admin.addAssets([{ code: "A0002中", name: "办公椅" }]);
  const templateContent = wdfx(bound("Barcode", "Asset code", 3) + bound("Text", "Machine number", 17));
  await admin.call(saveTemplate, { templateName: "Own", templateContent });
  await openAs(page, admin, ALL_ASSETS, "en");
  await expect(page.getByText("Error · 1 left out")).toBeVisible();
  await expect(page.getByText("the name matches only in part")).toBeVisible();
  await button(page, "Show").click();
  await expect(page.getByRole("figure")).toHaveText([/^3A0002中Left out/]);
  await expect(page.getByRole("img", { name: "Label 3" })).toBeVisible();
  await checkScreen(page, "print-problems-en");

  await page.getByLabel("Machine number").selectOption("SN");
  await button(page, "Confirm").click();
  await expect(page.getByText("Confirmed by")).toBeVisible();
  await page.reload();
  await expect(page.getByText("<b>S9</b>")).toBeVisible();
  await expect(page.getByText("matches only in part")).toBeHidden();
  await page.getByLabel("Copies of each").fill("0");
  await expect(page.getByText("Enter 1 to 999.")).toBeVisible();
  await expect(button(page, "Print")).toBeDisabled();
  await page.getByLabel("Copies of each").fill("2");
  await page.getByText("One for each of an asset's quantity").click();
  await button(page, "Save 12 labels as PDF").click();
  await button(page, "Go on").click();
  await expect(page.getByText("Saved as a file")).toBeVisible();
  expect(pdfInfo(await downloaded(page, button(page, "Download the PDF")))).toMatch(/Pages: +12\n/);
  await expect(button(page, "Open the PDF")).toHaveAttribute("href", /^blob:/);
  await checkScreen(page, "job-saved-en");
  expect(await neverPrinted(admin)).toHaveLength(4);
  await button(page, "Mark as printed").click();
  await expect(page.getByText("12 of 12 printed")).toBeVisible();
  expect(await neverPrinted(admin)).toEqual(["A0002中"]);

  await page.goBack();
  await page.getByText("Skip the 3 marked printed").click();
  await expect(button(page, "Save 0 labels as PDF")).toBeDisabled();
  await button(page, "Clear the print marks").click();
  await button(page.getByRole("alertdialog"), "Clear the print marks").click();
  await expect(button(page, "Save 3 labels as PDF")).toBeEnabled();
  await expect(page.getByRole("figure").first()).toContainText("Mark cleared");
  await page.getByLabel("Assets", { exact: true }).selectOption("Never printed");
  await expect(page.getByRole("heading", { name: "1 asset" })).toBeVisible();
});

test("one thread previews and checks, and a check that is slow gets others", async ({ page, admin }) => {
  await addNumberedAssets(admin, 2000);
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  const threads = [];
  const secondThread = new Promise((resolve) => page.on("worker", (worker) => threads.push(worker) === 2 && resolve()));
  const laterParts = /\/api\/Print\/Batch\/Columns\?.*part=[1-9]/;
  await page.route(laterParts, (route) => secondThread.then(() => route.continue()));
  await openAs(page, admin, ALL_ASSETS, "en");
  await expect(page.getByRole("img", { name: "Label 1", exact: true })).toBeVisible();
  await expect(button(page, "Save 2,000 labels as PDF")).toBeEnabled();
  expect(threads.map((worker) => worker.url())).toEqual(Array(2).fill(expect.stringContaining("print.worker")));
  await expect.poll(() => page.workers().length).toBe(1);
});

test("without a plugin: codes read back, a PDF on sheets, and the printer's own file", async ({
  page,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 5);
  await desk.plugin.kill();
  await openAs(page, admin, ALL_ASSETS);
  await page.getByText("试读每个条码").click();
  await expect(page.getByText("条码全部可以识读")).toBeVisible();
  const preview = fromPng(await previewed(page, 2));

  const dialog = page.getByRole("dialog");
  await button(page, "下载文件…").click();
  await dialog.getByLabel("纸张").selectOption("自定义排列");
  await dialog.getByLabel("列数").fill("5");
  await expect(dialog.getByText("标签会超出纸张。")).toBeVisible();
  await dialog.getByLabel("列数").fill("2");
  await dialog.getByLabel("行数").fill("3");
  await dialog.getByLabel("从第几格开始").fill("3");
  await checkScreen(page, "print-download");
  expect(pdfInfo(await downloaded(page, button(dialog, "下载")))).toMatch(/Pages: +2\n[\s\S]*\(A4\)/);
  await button(dialog, "关闭").click();
  expect(await neverPrinted(admin)).toHaveLength(5);

  await button(page, "下载文件…").click();
  await dialog.getByLabel("格式").selectOption("ZPL");
  const labels = decodeZpl(readFileSync(await downloaded(page, button(dialog, "下载"))));
  expect([labels.length, Buffer.compare(labels[1].bits, preview.bits)]).toEqual([codes.length, 0]);
  await button(dialog, "标记为已打印").click();
  await expect(page.getByText("跳过已打印的 5 项")).toBeVisible();
  const elsewhere = await page
    .context()
    .browser()
    .newPage({ baseURL: new URL(page.url()).origin });
  await openAs(elsewhere, admin, ALL_ASSETS);
  await expect(elsewhere.getByRole("figure").first()).toContainText("已打印");
  await elsewhere.context().close();
  expect(await neverPrinted(admin)).toEqual([]);
});

test("a template's own rows print by range, after a warning about a local address", async ({ page, desk, admin }) => {
  const printer = await desk.addPrinter();
  const rows = JSON.stringify(["a", "b", "c", "d"].map((key) => ({ key })));
  const templateContent = wdfx(bound("Qrcode", "http://localhost/[key]", 5), `<dataFile>${rows}</dataFile>`);
  const { templateID } = await admin.call(saveTemplate, { templateName: "自带数据", templateContent });
  await openAs(page, admin, `/asset/print?template=${templateID}&data=own&pages=2-5`);
  await expect(page.getByText("请输入 1 至 4 之间的页码")).toBeVisible();
  await page.getByLabel("页码范围").fill("2-3");
  await page.getByLabel("页码范围").press("Enter");
  await button(page, "打印 2 张标签").click();
  await expect(page.getByRole("alertdialog")).toContainText("链接指向 http://localhost");
  await button(page, "继续").click();
  await expect(page.getByText("打印完成")).toBeVisible();
  expect((await Promise.all(printer.labels.map((label) => scan(label)))).flat()).toEqual([
    "http://localhost/b",
    "http://localhost/c",
  ]);
});

test("a wrong label is left out until its text is overruled, and a shifted code stays out", async ({
  page,
  desk,
  admin,
}) => {
  const printer = await desk.addPrinter();
  await addNumberedAssets(admin, 3, (at) => ({ quantity: at === 0 ? 1 : 987654 }));
  const link = "<content>http://127.0.0.1:8080/sample</content>";
  const quantity = bound("Text", "Quantity", 17, "<autoReturn>0</autoReturn>").replace("<width>44", "<width>4");
  const templateContent = wdfx(bound("Qrcode", "Asset link", 3, link) + quantity);
  await admin.call(saveTemplate, { templateName: "Own", templateContent });
  await openAs(page, admin, ALL_ASSETS, "en");
  const panel = page.getByRole("region", { name: "Preflight" });
  await expect(panel).toContainText("Error · 2 left out“Quantity”: A number or date does not fit");
  await expect(panel).not.toContainText(/nothing is wrong|127\.0\.0\.1/);
  await expect(panel.getByRole("link", { name: "Edit the template" })).toBeVisible();
  await button(panel, "Show").click();
  await button(panel, "Print 2 anyway").click();
  await page.getByText("Print anyway", { exact: true }).first().click();
  await expect(panel).toContainText("Error · 1 left out");
  await checkScreen(page, "print-overrule-en");
  await button(page, "Print 2 labels").click();
  await expect(page.getByRole("alertdialog")).toContainText("1 has an error.");
  await button(page, "Go on").click();
  await expect(page.getByText("2 of 2 printed")).toBeVisible();
  expect((await Promise.all(printer.labels.map((label) => scan(label)))).flat()).toEqual(["A0001", "A0003"]);

  const [known] = (await desk.plugin.client.printers()).slice(-1);
  await desk.plugin.client.savePrinter({ ...known, profile: { ...known.profile, offsetXMm: 25 } });
  await openAs(page, admin, ALL_ASSETS);
  await expect(page.getByText("错误 · 3 项不会打印")).toBeVisible();
  await expect(page.getByRole("link", { name: "核对打印机" })).toBeVisible();
  await expect(page.getByText("仍要打印")).toBeHidden();
  await checkScreen(page, "print-offset");
});

test("a printer is set up, checked, tested and removed", async ({ page, desk, admin }) => {
  const printer = await desk.addPrinter({ language: "tspl" });
  await openAs(page, admin, "/print/printers", "en");
  const dialog = page.getByRole("dialog");
  await button(page, "Set up Test TSPL").click();
  await dialog.getByText("Shift and other settings").click();
  await dialog.getByLabel("Shift right").fill("far");
  await dialog.getByLabel("Address or host name").fill(`127.0.0.1:${printer.port}`);
  await button(dialog, "Save").click();
  await expect(dialog.getByText("Enter -50 to 50.")).toBeVisible();
  await expect(dialog.getByText("Enter the address alone")).toBeVisible();
  await checkScreen(page, "printer-dialog-en");
  await dialog.getByLabel("Address or host name").fill("127.0.0.1");
  await dialog.getByLabel("Shift right").fill("-0.5");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  expect((await desk.plugin.client.printers()).at(-1).profile.offsetXMm).toBe(-0.5);

  printer.set({ coverOpen: true });
  await button(page, "Check Test TSPL").click();
  await expect(page.getByRole("cell", { name: "The printer's cover is open." })).toBeVisible();
  await button(page, "Test label Test TSPL").click();
  await dialog.getByLabel("Label width").fill("40");
  await dialog.getByText("Calibrate first").click();
  await button(dialog, "Print the test label").click();
  await expect(dialog).toContainText("cover is open");
  printer.cutPower();
  await button(dialog, "Print the test label").click();
  await expect(dialog).toContainText("The printer cannot be reached.");
  printer.set({ off: false, coverOpen: false });
  await button(dialog, "Print the test label").click();
  await expect(page.getByText("The test label is printed")).toBeVisible();
  await expect(page.getByRole("link", { name: /MB$/ }).first()).toHaveAttribute("href", /api\/driver/);
  await checkScreen(page, "printers-en");
  expect([printer.calibrations, printer.labels.map(({ width }) => width)]).toEqual([1, [320]]);

  await button(page, "Delete Test TSPL").click();
  await button(page.getByRole("alertdialog"), "Delete").click();
  await expect(page.getByText("No label printer yet.")).toBeVisible();
});
