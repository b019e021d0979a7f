// What users bring to the designer: pictures, fonts and spreadsheets.
import { writeFileSync } from "node:fs";
import { checkScreen, expect, test } from "../support/browser.ts";
import { csv, dotsOf, shadedPicture, startBlank } from "../support/designer.ts";
import { fontNamed } from "../support/fonts.ts";
import { photo } from "../support/photo.ts";
import { test as atDesk } from "../support/print-desk.ts";

const svg = (content) => ({
  name: "art.svg",
  mimeType: "image/svg+xml",
  buffer: Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90">${content}</svg>`),
});

test("pictures are dropped and pasted", async ({ page, admin, server }, info) => {
  const { layers, box, spot } = await startBlank(page, admin);
  const files = [info.outputPath("a.png"), info.outputPath("b.jpg")];
  const [x, y] = await spot([30, 20]);
  writeFileSync(files[0], shadedPicture().buffer);
  // The camera was held on its side.
  writeFileSync(files[1], await photo(3000, 1500, 6));
  const input = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await input.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
  await expect(layers).toHaveText(["Picture", "Picture"]);
  expect((await box()).slice(2)).toEqual([5, 10]);

  // Only a secure page can fill the clipboard.
  const other = await page.context().newPage();
  await page.context().grantPermissions(["clipboard-write"], { origin: server.url });
  await other.goto(`${server.url}/icon.svg`);
  await other.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ "image/png": new Blob([Uint8Array.from(bytes)], { type: "image/png" }) }),
      ]),
    [...shadedPicture().buffer],
  );
  await other.close();
  await page.keyboard.press("Control+v");
  await expect(layers).toHaveCount(3);
  expect((await box()).slice(2)).toEqual([10, 10]);
});

atDesk("a company's font and a border print, and a background does not", async ({ page, admin, desk }) => {
  const printer = await desk.addPrinter({ language: "zpl" });
  const { button, panel, field, enter, chooseFile, menu, dots, saveAs } = await startBlank(page, admin);
  async function changed(change) {
    const before = await dots();
    await change();
    await expect.poll(async () => (await dots()) === before).toBe(false);
  }
  await panel.getByText("Background and border").click();
  await changed(() => chooseFile(() => field("Background (not printed)").click(), shadedPicture()));
  await page.getByRole("radio", { name: "Printer dots" }).click();
  await expect(page.getByRole("img", { name: "printer's dots" })).toBeVisible();
  expect(await dots()).not.toContain("1");
  const frame = svg('<rect width="90" height="90" fill="none" stroke="black" stroke-width="4"/>');
  await changed(() => chooseFile(() => field("Border (printed)").click(), frame));

  await button("Add: Text").click();
  await enter({ "From the left": 10, "From the top": 10 });
  await changed(() => field("Text").fill("illicit"));
  await menu("Company fonts");
  const font = { name: "a.ttf", mimeType: "font/ttf", buffer: fontNamed("Greenfield Std") };
  await chooseFile(() => button("Upload a font…").click(), font);
  await expect(page.getByRole("rowheader")).toHaveText("Greenfield Std");
  await checkScreen(page, "designer-fonts");
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await changed(() => field("Typeface").selectOption("Greenfield Std"));
  await expect(button("No problems")).toBeVisible();
  const shown = await dots();

  await saveAs("Own font");
  await button("Print").click();
  await button("Next").click();
  await button("Print 1 label").click();
  await printer.waitForLabels(1);
  expect(dotsOf(printer.labels[0]) === shown).toBe(true);
});

test("an SVG waits for its module, which a first start builds last", async ({ page, admin }) => {
  const module = /\/static\/svg-.*\.wasm$/;
  await page.context().route(module, (route) => route.fulfill({ status: 404 }));
  const { button, chooseFile, dots } = await startBlank(page, admin);
  await chooseFile(() => button("Add: Picture").click(), svg('<rect width="90" height="90"/>'));
  await expect(page.getByRole("alert")).toContainText("just started for the first time");
  await expect(button("Not checked")).toBeVisible();

  await page.context().unroute(module);
  await button("Try again").click();
  await expect.poll(dots).toContain("1111111111");
  await expect(button("No problems")).toBeVisible();
});

test("a spreadsheet is read again with another encoding or header row", async ({ page, admin }) => {
  const { button, chooseFile } = await startBlank(page, admin);
  const load = (content) => chooseFile(() => button("Load a sheet…").click(), csv(content));
  const fields = page.getByRole("tabpanel").getByRole("listitem");
  await page.getByRole("tab", { name: "Data fields" }).click();
  await button("Data · Samples").click();
  // 喆 in GBK: too rare a character to tell the encoding by.
  await load(Buffer.from("Room,East\nName,Code\n\x86\xb4,A1\n", "latin1"));
  await expect(fields).toHaveText(["RoomName", "EastCode"]);
  await button("Read as").click();
  await page.getByLabel("Header", { exact: true }).selectOption("Row 2");
  await expect(fields).toHaveText(["Name†´", "CodeA1"]);
  await page.getByLabel("Encoding").selectOption("gb18030");
  await expect(fields).toHaveText(["Name喆", "CodeA1"]);
  await checkScreen(page, "designer-reading");
  const [rows, statusBar] = await Promise.all(
    [".designer-drawer .grid", ".designer-statusbar"].map((selector) => page.locator(selector).boundingBox()),
  );
  expect(rows.height).toBeGreaterThan(100);
  expect(rows.y + rows.height, "the rows end above the status bar").toBeLessThanOrEqual(statusBar.y + 1);
  await page.getByLabel("Header", { exact: true }).selectOption("None");
  await expect(fields).toHaveText(["ARoom", "BEast"]);
  await button("Undo").click();
  await button("Read as").click();
  await expect(page.getByLabel("Header", { exact: true })).toHaveValue("2");

  await load(`a,b,c,d,e,f,g,h,i,j\n${"1,2,3,4,5,6,7,8,9,0\n".repeat(50_001)}`);
  await expect(page.getByText("“rows.csv” is too large")).toBeVisible();
  await expect(fields).toHaveText(["Name喆", "CodeA1"]);
});
