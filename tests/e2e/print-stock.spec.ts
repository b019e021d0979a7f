// Setting a printer up by its model, RFID, and a NIIMBOT that the browser drives itself.
import { listAssets } from "../../web/common/assets/query.ts";
import { giai96 } from "../../web/common/printing/epc.ts";
import { checkScreen, openAs } from "../support/browser.ts";
import { plugIn } from "../support/browser-devices.ts";
import { ALL_ASSETS, addNumberedAssets, answerFromPaper, button, expect, test } from "../support/print-desk.ts";
import { scan } from "../support/scan.ts";

const OWN_EPC = "E28011700000020F1A2B3C4D";
const storedAssets = async (admin) => (await admin.call(listAssets, { sortKey: "assetCoding", isASC: true })).assets;
const codesOn = async (printer) => (await Promise.all(printer.labels.map((label) => scan(label)))).flat();

async function addByModel(page, printer, model) {
  const dialog = page.getByRole("dialog");
  await button(page, "Add a printer").click();
  await dialog.getByLabel("Model").selectOption(model);
  await dialog.getByLabel("Address or host name").fill("127.0.0.1");
  await dialog.getByLabel("Port").fill(String(printer.port));
  return dialog;
}

test("a printer is set up by model and roll, and an RFID printer writes and stores each tag", async ({
  page,
  admin,
  desk,
}) => {
  const epcs = [OWN_EPC, "", "12345"];
  await addNumberedAssets(admin, 3, (at) => ({ epc: epcs[at] }));
  const zebra = await desk.switchOn({ language: "zpl", rfid: true });
  const brother = await desk.switchOn({ language: "brother-ql", model: "QL-820NWB", roll: "DK-11201" });
  await openAs(page, admin, "/uesr/information?tab=company", "en");
  await page.getByText("RFID", { exact: true }).click();
  await page.getByLabel("GS1 company prefix").fill("0614141");
  await button(page, "Save").click();
  await expect(page.getByText("Saved")).toBeVisible();

  await page.goto("/print/printers");
  const dialog = await addByModel(page, zebra, "Zebra ZD621R");
  await dialog.getByLabel("After printing").selectOption("Peel off, one at a time");
  await expect(dialog.getByLabel("Labels across")).toBeHidden();
  await checkScreen(page, "printer-rfid-en");
  await button(dialog, "Save").click();
  await expect(page.getByRole("cell", { name: "Zebra ZD621R · Peel off, one at a time · RFID" })).toBeVisible();

  await page.goto(ALL_ASSETS);
  await expect(page.getByText("The EPC “12345” cannot be written")).toBeVisible();
  await expect(page.getByLabel("Copies of each")).toBeDisabled();
  await checkScreen(page, "print-rfid-en");
  zebra.voidNext(3);
  await button(page, "Print 2 labels").click();
  await button(page, "Go on").click();
  await expect(page.getByText("3 RFID tags could not be written")).toBeVisible();
  await checkScreen(page, "job-voids-en");
  expect((await storedAssets(admin)).filter(({ printTime }) => printTime)).toEqual([]);
  zebra.set({ paused: false });
  await expect(button(page, "Reprint")).toBeVisible();
  const assets = await storedAssets(admin);
  expect(assets.map(({ EPC }) => EPC)).toEqual([OWN_EPC, giai96("0614141", BigInt(assets[1].id)), "12345"]);
  expect(zebra.labels.map(({ tag }) => tag)).toEqual(
    assets.slice(0, 2).map(({ EPC, TID }) => ({ epc: EPC, tid: TID })),
  );

  await page.goto("/print/printers");
  await addByModel(page, brother, "Brother QL-820NWB");
  await dialog.getByLabel("Roll").selectOption("DK-11201");
  await checkScreen(page, "printer-model-en");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  await page.goto(ALL_ASSETS);
  await expect(page.getByText("This roll takes ink only in the middle")).toBeVisible();
  await checkScreen(page, "print-other-roll-en");
  await button(page, "Use “Brother DK-11201 90×29”").click();
  await button(page, "Print 3 labels").click();
  await expect(button(page, "Reprint")).toBeVisible();
  expect(await codesOn(brother)).toEqual(["A0001", "A0002", "A0003"]);

  // A second printer of a model, with more across than its head can take.
  await page.goto("/print/printers");
  await addByModel(page, await desk.switchOn({ language: "zpl" }), "Zebra ZD621R");
  await dialog.getByText("It holds RFID labels").click();
  await dialog.getByLabel("Labels across").fill("3");
  await button(dialog, "Save").click();
  await expect(page.getByRole("cell", { name: "Zebra ZD621R (2)", exact: true })).toBeVisible();
  await page.goto(ALL_ASSETS);
  await expect(page.getByRole("region", { name: "Preflight" })).toContainText(
    /Error · 3 too large for the printer3 labels of \d+ mm across do not fit the 104 mm head/,
  );
  await checkScreen(page, "print-across-en");
});

test.describe("on localhost, where the browser offers its devices", () => {
  test.use({ allowed: false, baseURL: ({ desk }, use) => use(`http://127.0.0.1:${desk.server.port}`) });

  test("a NIIMBOT prints by cable and by Bluetooth, and a reload loses and repeats nothing", async ({
    page,
    admin,
    desk,
  }) => {
    const codes = await addNumberedAssets(admin, 2);
    const printer = await desk.switchOn({ language: "niimbot", model: "D110", roll: "12x40" });
    await plugIn(page, printer);
    page.on("dialog", (question) => question.accept());
    await openAs(page, admin, "/print/printers");
    const dialog = page.getByRole("dialog");
    await button(page, "连接精臣标签机").click();
    await dialog.getByLabel("型号").selectOption("NIIMBOT D110");
    await dialog.getByLabel("标签纸").selectOption("12x40");
    await checkScreen(page, "direct-dialog");
    await button(dialog, "选择设备").click();
    await button(page, "检查 NIIMBOT D110").click();
    await expect(page.getByRole("cell", { name: "就绪" })).toBeVisible();
    await checkScreen(page, "direct-printers");

    // The page goes while the printer holds the first label, which then comes out unreported.
    await page.goto(ALL_ASSETS);
    await button(page, "改用“NIIMBOT D110 40×12”").click();
    printer.set({ holding: true });
    await button(page, "打印 2 张标签").click();
    await printer.until(() => printer.held === 1);
    await page.reload();
    printer.set({ holding: false });
    await expect(page.getByText("待确认：第 1 张。")).toBeVisible();
    await answerFromPaper(page, codes[0]);
    await expect(button(page, "补打")).toBeVisible();
    expect(await codesOn(printer)).toEqual(codes);
    expect((await storedAssets(admin)).map(({ printTime }) => Boolean(printTime))).toEqual([true, true]);

    const jobPage = page.url();
    await page.goto("/print/printers");
    await button(page, "设置 NIIMBOT D110").click();
    await dialog.getByLabel("连接方式").selectOption("蓝牙");
    await button(dialog, "选择设备").click();
    await expect(dialog).toBeHidden();
    await page.goto(jobPage);
    await button(page, "补打").click();
    await dialog.getByRole("textbox").first().fill("2");
    await dialog.getByRole("button", { name: /^打印/ }).click();
    await expect(page.getByText("连不上打印机")).toBeVisible();
    await checkScreen(page, "direct-reconnect");
    await button(page, "选择设备").click();
    await expect(button(page, "补打")).toBeVisible();
    expect(await codesOn(printer)).toEqual([...codes, codes[1]]);

    await page.goto("/print/printers");
    await button(page, "连接精臣标签机").click();
    await dialog.getByLabel("型号").selectOption("NIIMBOT D110");
    await button(dialog, "选择设备").click();
    await expect(page.getByRole("cell", { name: "NIIMBOT D110 (2)", exact: true })).toBeVisible();
  });
});
