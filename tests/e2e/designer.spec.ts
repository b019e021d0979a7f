import { readFileSync } from "node:fs";
import { Permission } from "../../web/common/api/permissions.ts";
import { listTemplates, readTemplate, saveTemplate } from "../../web/common/templates/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { csv, designerOn, dotsOf, shadedPicture, startBlank } from "../support/designer.ts";
import { test as atDesk } from "../support/print-desk.ts";
import { hasSamples, sample } from "../support/samples.ts";

async function savedContent(user) {
  const [{ templateID }] = (await user.call(listTemplates, { kind: "private" })).items;
  return (await user.call(readTemplate, { templateID })).templateContent;
}

atDesk(
  "a label built by mouse and keyboard is saved, reloaded and printed as the printer view shows it",
  async ({ page, admin, desk }) => {
    const printer = await desk.addPrinter({ language: "zpl" });
    const { button, panel, field, click, drag, enter, box, chooseFile, dots, layers, saveAs, status } =
      await startBlank(page, admin);

    await button("Add: Text").click();
    await page.keyboard.type("Lab ");
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", { text: "zi chan", selectionStart: 7, selectionEnd: 7 });
    await expect(field("Text")).toHaveValue("Lab ");
    await input.send("Input.insertText", { text: "资产" });
    await page.keyboard.type("x");
    await page.keyboard.press("Backspace");
    await expect(field("Text")).toHaveValue("Lab 资产");
    await page.keyboard.press("Escape");
    await page.keyboard.press("ArrowRight");
    expect((await box()).slice(0, 3)).toEqual([2.5, 2, 28]);

    await button("Add: Table").click();
    await enter({ "From the left": 2, "From the top": 9 });
    await drag([19.5, 17.5], [36, 17.5]);
    expect(await box()).toEqual([2, 9, 34, 17]);
    await click([8, 12]);
    await drag([8, 12], [28, 12]);
    await button("Merge cells").click();
    await page.keyboard.type("Merged heading");
    await expect(field("Column width")).toHaveValue("16.25");
    await drag([19, 23], [13, 23]);
    await expect(field("Column width")).toHaveValue("10.25");

    await button("Data · Samples").click();
    await chooseFile(
      () => button("Load a sheet…").click(),
      csv("Item,Room,Count\n示波器,301,2\n天平,302,1\n烘箱,303,1\n"),
    );
    await page.getByLabel("Copies").selectOption("Count");
    await button("Data · Spreadsheet").click();
    await page.getByRole("tab", { name: "Data fields" }).click();
    await click([25, 17.5]);
    await button("Add: Item").click();
    await expect(field("Field")).toHaveValue("Item");
    await page.getByRole("tab", { name: "Layers" }).click();

    await button("Add: 2D code").click();
    await enter({ "From the left": 40, "From the top": 4 });
    await drag([50, 9], [57, 9]);
    expect(await box()).toEqual([40, 4, 17, 17]);
    await panel.getByRole("radio", { name: "Data" }).click();
    await expect(field("Field")).toHaveValue("Room");

    await chooseFile(() => button("Add: Picture").click(), shadedPicture());
    await expect(layers).toHaveCount(4);
    const [left, top] = await box();
    await drag([left + 5, top + 5], [52.2, 32], () => checkScreen(page, "designer-dragging"));
    expect((await box())[0]).toBe(47);

    await button("Add: Serial").click();
    await enter({ "From the left": 2, "From the top": 30, Step: 5 });
    await checkScreen(page, "designer-serial");
    await saveAs("Lab equipment");
    await expect(status).toHaveText("Version 1");

    await page.reload();
    await expect(layers).toHaveText(["No.001", "Picture", "[Room]", "Table 3 × 2", "Lab 资产"]);
    expect(await savedContent(admin)).toContain("<group>1,1,1,2</group>");
    await page.getByRole("radio", { name: "Printer dots" }).click();
    await expect(page.getByRole("img", { name: "printer's dots" })).toBeVisible();
    const shown = [];
    for (const serial of ["No.001", "No.006", "No.011"]) {
      await expect(page.locator(".designer-paging")).toContainText(new RegExp(`/ 3\\s*${serial}`));
      shown.push(await dots());
      await page.keyboard.press("PageDown");
    }
    expect(new Set(shown).size).toBe(3);
    await expect(button("No problems")).toBeVisible();
    await checkScreen(page, "designer-dots");

    await button("Print").click();
    await checkScreen(page, "designer-print");
    await button("Next").click();
    await page.getByLabel("Printer", { exact: true }).selectOption({ label: "Test ZPL" });
    await button("Print 4 labels").click();
    await printer.waitForLabels(4);
    expect(printer.labels.map((label) => shown.indexOf(dotsOf(label)))).toEqual([0, 0, 1, 2]);
  },
);

test("selecting, copying, undoing, locking and live dates", async ({ page, admin }) => {
  const { button, field, click, drag, box, layers, panel, dots } = await startBlank(page, admin);
  await button("Add: Shape").click();
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+v");
  await expect(layers).toHaveCount(2);
  await drag([15, 8], [41, 24]);
  expect(await box()).toEqual([30, 20, 15, 5]);
  await drag([38, 22], [50, 30], () => page.keyboard.press("Escape"));
  await page.keyboard.press("Control+z");
  expect(await box()).toEqual([4, 4, 15, 5]);
  await page.keyboard.press("Control+y");

  await drag([55, 36], [10, 4]);
  await expect(panel.getByRole("heading")).toHaveText("2 elements");
  await button("Align top").click();
  await click([37, 4]);
  await page.keyboard.press("Control+e");
  expect(await box()).toEqual([35, -3, 5, 15]);
  await click([37, 8], { button: "right" });
  await checkScreen(page, "designer-menu");
  await page.getByRole("menuitem", { name: "Lock or unlock" }).click();
  await drag([37, 8], [50, 20]);
  await click([37, 8]);
  expect(await box()).toEqual([35, -3, 5, 15]);
  await expect(panel.getByRole("listitem")).toContainText("label");

  await layers.last().dragTo(layers.first(), { targetPosition: { x: 40, y: 2 } });
  await expect(layers.last().getByRole("button", { name: "Lock Shape" })).toHaveAttribute("aria-pressed", "true");

  await button("Add: Barcode").click();
  await field("Type").selectOption("ean8");
  await layers.first().click();
  await page.keyboard.press("Backspace");
  await page.keyboard.type("a9");
  await expect(field("Text")).toHaveValue("6901239");

  await button("Add: Serial").click();
  await page.keyboard.press("Enter");
  await expect(field("First value")).toHaveValue("No.001\n");
  await expect(page.locator(".designer-paging")).toContainText("999,999,999");
  await page.getByLabel("Page", { exact: true }).fill("1,200");
  await page.keyboard.press("Enter");
  await expect(page.locator(".designer-paging")).toContainText("No.1200");
  // A Dvorak keyboard has its Z where others have a slash.
  await page.locator("body").dispatchEvent("keydown", { key: "z", code: "Slash", ctrlKey: true });
  await expect(field("First value")).toHaveValue("No.001");

  await button("Add: Date").click();
  await page.getByRole("radio", { name: "Printer dots" }).click();
  await expect(page.getByRole("img", { name: "printer's dots" })).toBeVisible();
  const before = await dots();
  await expect.poll(async () => (await dots()) === before).toBe(false);
});

test("boxes follow the print scale, and centred dots are edited in colour", async ({ page, admin }) => {
  const { button, field, panel, enter, click, drag, box, spot } = await startBlank(page, admin);
  const selected = page.locator(".designer-selected");
  await button("Add: Shape").click();
  await enter({ "From the left": 20, "From the top": 20 });
  await button("Label settings").click();
  await enter({ Scale: 50 });
  await page.getByRole("radio", { name: "Printer dots" }).click();
  await expect(page.getByRole("img", { name: "printer's dots" })).toBeVisible();
  await drag([14, 11.25], [16, 11.25]);
  expect(await box()).toEqual([24, 20, 15, 5]);
  expect(Math.abs((await selected.boundingBox()).x - (await spot([12, 10]))[0])).toBeLessThan(2);

  await button("Label settings").click();
  await panel.getByText("Margins", { exact: true }).click();
  await panel.getByText("Centre the content").click();
  await expect(page.getByText("centred as they print")).toBeVisible();
  await page.getByRole("button", { name: "Shape", exact: true }).click();
  await expect(field("From the left")).toHaveValue("24");
  await expect(selected).toHaveCount(0);
  await click([30, 20]);
  await expect(page.getByRole("img", { name: "in colour" })).toBeVisible();
  await expect(selected).toHaveCount(1);

  await button("Label settings").click();
  await enter({ Height: 266 });
  await field("Turn the page").selectOption("90");
  await expect(page.getByText("more than 265 mm across the roll")).toBeVisible();
  await expect(field("Height")).toHaveValue("266");
});

test("unsaved work survives a reload, leaving asks first, and a colleague's save is never lost in silence", async ({
  page,
  admin,
}) => {
  const { button, layers, status, saveAs, menu, chooseFile } = await startBlank(page, admin);
  page.on("dialog", (dialog) => dialog.accept());
  await button("Add: Line").click();
  await expect(page).toHaveURL(/draft=/);
  await button("Back to the templates").click();
  await expect(page.getByRole("alertdialog")).toContainText("not saved");
  await button("Cancel").click();
  await page.reload();
  await expect(page.getByText(/unsaved draft from .* has been restored/)).toBeVisible();
  await expect(layers).toHaveText(["Line"]);
  await saveAs("Shared");

  const [{ templateID }] = (await admin.call(listTemplates, { kind: "private" })).items;
  const colleague = await admin.addSubUser({ permissions: [Permission.designLabels] });
  const templateContent = "<LPAPI><Page><Text><content>Theirs</content></Text></Page></LPAPI>";
  await colleague.call(saveTemplate, { templateID, templateVersion: 1, templateName: "Shared", templateContent });
  await button("Add: Shape").click();
  await button("Save").click();
  await expect(page.getByRole("dialog")).toContainText(`${colleague.email} saved version 2`);
  expect(await savedContent(admin)).toContain("Theirs");
  await checkScreen(page, "designer-conflict");
  await button("Save over it").click();
  await expect(status).toHaveText("Version 3");
  await menu("Versions");
  await button("Bring back version 2").click();
  await expect(layers).toHaveText(["Theirs"]);

  // After a crash nothing remembers the address, so the draft is offered at the start.
  await page.goto("/editor");
  await page.getByRole("button", { name: /^Shared/ }).click();
  await expect(layers).toHaveText(["Theirs"]);
  await button("Discard it").click();
  await button("Discard changes").click();
  await expect(layers).toHaveText(["Shape", "Line"]);

  await openAs(
    page,
    await admin.addSubUser({ permissions: [Permission.printLabels] }),
    `/editor?id=${templateID}`,
    "en",
  );
  await expect(page.getByRole("img", { name: "in colour" })).toBeVisible();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await expect(status).toHaveText("Read-only");
  await expect(page).not.toHaveURL(/draft=/);
  await chooseFile(() => page.keyboard.press("Control+o"), "tests/fixtures/reference.wdfx");
  await expect(page.getByLabel("Label name")).toHaveValue("reference");
  await button("Print").click();
  await expect(page.getByText("Only a saved template can be printed")).toBeVisible();

  await openAs(page, colleague, `/editor?id=${templateID}`, "en");
  await expect(page.getByRole("img", { name: "in colour" })).toBeVisible();
  await page.keyboard.press("Control+p");
  await page.keyboard.press("Control+/");
  await expect(page.getByRole("dialog").getByRole("heading").first()).toHaveText("Shortcuts");
});

test("a general template shows the company's assets, and a problem leads to its row", async ({ page, admin }) => {
  const names = ["笔记本电脑", "高温高湿交变试验箱及其配套的数据采集系统".repeat(3), "投影仪", "会议桌"];
  await admin.addAssets(names.map((name, at) => ({ code: `ZC00${at}`, name })));
  page.on("dialog", (dialog) => dialog.accept());
  await page.emulateMedia({ colorScheme: "dark" });
  await openAs(page, admin, "/editor");
  await expect(page.getByRole("img", { name: /标准资产标签/ })).toBeVisible();
  await checkScreen(page, "designer-start");
  await page.getByRole("button", { name: "固定资产卡片 60×40" }).click();
  await page.getByRole("button", { name: "1 个问题" }).click();
  await page.getByRole("button", { name: "查看第 3 页" }).click();
  await expect(page.getByLabel("页码")).toHaveValue("3");
  await expect(page.getByLabel("字段", { exact: true })).toHaveValue("资产名称");
  await checkScreen(page, "designer-problem");
  await page.getByLabel("页码").fill("9");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("页码")).toHaveValue("3");
  await page.getByRole("button", { name: "数据 · 公司资产" }).click();
  await page.getByRole("button", { name: "查看第 2 页" }).click();
  await expect(page.getByLabel("页码")).toHaveValue("2");
  await checkScreen(page, "designer-data");

  // Keys between commas are read from an asset as they are when it prints.
  await page.getByLabel("格式（方括号内是字段，可加文字）").fill("编码,颜色");
  await page.getByRole("button", { name: /个问题$/ }).click();
  await expect(page.getByText("数据中没有“颜色”列").first()).toBeVisible();
  await expect(page.getByText("数据中没有“编码”列")).toHaveCount(0);

  await page.reload();
  await page.getByRole("button", { name: "放弃草稿" }).click();
  await page.getByRole("button", { name: "放弃修改" }).click();
  await expect(page).toHaveURL(/\?id=[\w-]+$/);
  await page.keyboard.press("Control+/");
  await checkScreen(page, "designer-shortcuts");
});

test("a new code tells one asset from another, whether it is added before the fields or after", async ({
  page,
  admin,
}) => {
  await admin.addAssets([{ code: "A1", name: "Desk" }]);
  const { button, field } = await startBlank(page, admin);
  await button("Add: 2D code").click();
  await button("Use “Asset link” instead").click();
  await expect(field("Field")).toHaveValue("Asset link");
  await expect(button(/^Data · .*assets/i)).toBeVisible();
  await button("Add: Barcode").click();
  await expect(field("Field")).toHaveValue("Asset code");
});

test("files open and download, and one that is no template costs nothing", async ({ page, admin }) => {
  await startBlank(page, admin);
  const { button, layers, chooseFile, menu } = designerOn(page, 50);
  const open = (file) => chooseFile(() => page.keyboard.press("Control+o"), file);
  async function download(item) {
    const [file] = await Promise.all([page.waitForEvent("download"), menu(item)]);
    return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()), mimeType: "text/plain" };
  }

  await open("tests/fixtures/reference.wdfx");
  await expect(layers).toHaveCount(4);
  await open({ name: "notes.wdfx", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await expect(page.getByText("not a label template")).toBeVisible();
  await chooseFile(() => button("Add: Logo").click(), {
    name: "a.png",
    mimeType: "image/png",
    buffer: Buffer.from("no"),
  });
  await expect(page.getByText("cannot be read as a picture")).toBeVisible();
  await button("Add: Arc text").click();
  const json = await download("Download as JSON");
  expect(json.name).toBe("reference.json");
  await open({ ...json, name: "again.json" });
  await button("Discard changes").click();
  await expect(page.getByLabel("Label name")).toHaveValue("again");
  await expect(layers).toHaveCount(5);
  const sizeOf = ({ buffer }) => [buffer.readUInt32BE(16), buffer.readUInt32BE(20)];
  expect(sizeOf(await download("Export the printer's dots"))).toEqual([400, 240]);
  expect(sizeOf(await download("Export a colour picture"))).toEqual([1200, 720]);

  const padding = `<notes>${"x".repeat(2 ** 24 - 200)}</notes>`;
  await open({ name: "full.wdfx", mimeType: "text/plain", buffer: Buffer.from(`<LPAPI>${padding}</LPAPI>`) });
  await expect(page.getByLabel("Label name")).toHaveValue("full");
  await menu("Download as .wdfx");
  await expect(page.getByText("over 16 MB")).toBeVisible();

  for (const name of hasSamples ? ["ogopogo-employee-tag", "ogopogo-small-item-tag", "ohmstash-box-v2"] : []) {
    const path = sample(`templates/${name}.wdfx`);
    await open(path);
    if (name !== "ogopogo-employee-tag") await button("Discard changes").click();
    await expect(page.getByLabel("Label name")).toHaveValue(name);
    await button("Add: Line").click();
    const saved = String((await download("Download as .wdfx")).buffer);
    const unknown = (text) =>
      text.match(/<(backgroundPhotoFrame|multirowPrint|mirror[RCI]\w+|contentInputType|encoding)>[^<]*/g)?.sort();
    expect([saved.includes("<Line>"), unknown(saved)]).toEqual([true, unknown(readFileSync(path, "utf8"))]);
  }
});

test("a click takes the smallest element, and its mirror switches the label's on", async ({ page, admin }) => {
  const { button, panel, field, click, enter, box } = await startBlank(page, admin);
  for (const size of [8, 20]) {
    await button("Add: 2D code").click();
    await enter({ "From the left": 2, "From the top": 2, Width: size, Height: size });
  }
  await click([50, 35]);
  await panel.getByText("Cable flag and mirror").click();
  await expect(field("Mirror")).toHaveValue("none");
  await expect(panel.getByText("Print twice")).toHaveCount(0);
  await click([5, 5]);
  expect(await box()).toEqual([2, 2, 8, 8]);
  await field("Mirror").selectOption("mirrorOnly");
  await click([50, 5]);
  await panel.getByText("Cable flag and mirror").click();
  await expect(field("Mirror")).toHaveValue("mirrorOnly");
  await expect(panel.getByText("Print twice")).toBeVisible();
  await panel.getByText("Print twice").scrollIntoViewIfNeeded();
  await checkScreen(page, "designer-mirror");
});
