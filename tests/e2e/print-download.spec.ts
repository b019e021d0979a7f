import { readFileSync } from "node:fs";
import { openLabel } from "../../web/common/labels/node.ts";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { checkScreen, openAs } from "../support/browser.ts";
import { decodeLabels, decodeZpl } from "../support/plugin.ts";
import { ALL_ASSETS, addNumberedAssets, button, expect, test } from "../support/print-desk.ts";
import { bound, wdfx } from "../support/print-jobs.ts";
import { scan } from "../support/scan.ts";

test("a long file is drawn by several threads, and has each label once, in order", async ({ page, admin }) => {
  const rows = JSON.stringify(Array.from({ length: 4100 }, (_, at) => ({ key: `K${at}` })));
  const templateContent = wdfx(bound("Text", "key", 5), `<dataFile>${rows}</dataFile>`);
  const { templateID } = await admin.call(saveTemplate, { templateName: "Long", templateContent });
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }));
  await openAs(page, admin, `/asset/print?template=${templateID}&data=own`);
  await button(page, "下载文件…").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("格式").selectOption("ZPL");
  let threads = 0;
  page.on("worker", () => threads++);
  const [file] = await Promise.all([page.waitForEvent("download"), button(dialog, "下载").click()]);
  expect(threads).toBe(2);
  const received = decodeZpl(readFileSync(await file.path()));
  const wrong = [];
  for await (const { index, bits } of (await openLabel(templateContent)).render()) {
    if (Buffer.compare(bits, received[index].bits) !== 0) wrong.push(index);
  }
  expect([received.length, wrong]).toEqual([4100, []]);
});

test("a Brother's file is previewed for its model and roll, and a printer's file follows its stock", async ({
  page,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 2);
  await desk.addPrinter({ language: "zpl" }, { across: 2, gutterMm: 2 });
  await openAs(page, admin, ALL_ASSETS, "en");
  const dialog = page.getByRole("dialog");
  async function downloaded() {
    const [file] = await Promise.all([page.waitForEvent("download"), button(dialog, "Download").click()]);
    await button(dialog, "Close").click();
    return readFileSync(await file.path());
  }
  await button(page, "Download…").click();
  await dialog.getByLabel("Format").selectOption("ZPL");
  expect(decodeZpl(await downloaded()).map(({ width }) => width)).toEqual([(50 + 2 + 50) * 8]);

  await button(page, "Download…").click();
  await dialog.getByLabel("Format").selectOption("Brother");
  await button(dialog, "Download").click();
  await expect(dialog.getByText("Choose the model.")).toBeVisible();
  await dialog.getByLabel("Model").selectOption("Brother QL-800");
  await dialog.getByLabel("Roll").selectOption("DK-11201");
  await checkScreen(page, "download-brother-en");
  await button(dialog, "Preview for this model").click();
  await expect(page.getByLabel("Resolution")).toHaveValue("300");
  await expect(page.getByRole("region", { name: "Preflight" })).toContainText("Error · 2 too large for the printer");
  await checkScreen(page, "download-target-en");
  await button(page, "Download…").click();
  await button(dialog, "Download").click();
  await expect(dialog.getByText("The label has ink where the printer does not reach")).toBeVisible();
  await button(dialog, "Cancel").click();

  await button(page, "Use “Brother DK-11201 90×29”").click();
  await expect(page.getByText("nothing is wrong")).toBeVisible();
  await button(page, "Download…").click();
  const labels = decodeLabels("brother-ql", await downloaded(), { model: "QL-800" });
  expect((await Promise.all(labels.map((label) => scan(label)))).flat()).toEqual(codes);
  await page.getByLabel("Printer", { exact: true }).selectOption({ index: 0 });
  await expect(page.getByLabel("Resolution")).toHaveValue("203");
});
