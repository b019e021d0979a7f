// What the page asks about the paper: the first label alone, copies, and a second job from another tab.
import { checkScreen, openAs } from "../support/browser.ts";
import { ALL_ASSETS, addNumberedAssets, button, expect, test } from "../support/print-desk.ts";
import { scan } from "../support/scan.ts";

test("a long roll begins with one label, copies are counted, and another tab's job waits", async ({
  page,
  context,
  desk,
  admin,
}) => {
  const codes = await addNumberedAssets(admin, 7);
  const printer = await desk.addPrinter({ status: false, paper: 8 });
  await openAs(page, admin, ALL_ASSETS);
  await page.getByLabel("每项份数").fill("3");
  await expect(button(page, "打印 21 张标签")).toBeEnabled();
  await checkScreen(page, "print-first-alone");
  await button(page, "先打一张，确认后再打其余").click();
  await expect(page.getByRole("img", { name: "要核对的标签 A0001" })).toBeVisible();
  await checkScreen(page, "job-first");
  expect(printer.printed).toBe(1);

  const other = await context.newPage();
  await other.goto(ALL_ASSETS);
  await other.getByLabel("每项份数").fill("1");
  await button(other, "打印 7 张标签").click();
  await expect(other.getByText("去确认")).toBeVisible();
  await checkScreen(other, "job-waiting");

  await button(page, "没问题，打印其余的").click();
  await expect(page.getByText("末尾是连续 3 张这样的标签吗？")).toBeVisible();
  await printer.until(() => printer.paperOut);
  printer.dropConnection({ powerCut: true });
  await button(page, "不是，提前停了").click();
  printer.loadPaper();
  await button(page, "打印机已就绪，不再出纸").click();
  await page.getByLabel("从列表中选择").selectOption({ label: "A0003" });
  await page.getByLabel("末尾连续有几张这样的标签？").fill("2");
  await checkScreen(page, "job-copies");
  await button(page, "确认").click();
  await expect(page.getByText("待确认：第 9 至 21 张。")).toBeVisible();
  await printer.waitForLabels(21);
  await button(page, "全部都打出来了").click();
  await printer.waitForLabels(28);
  await button(other, "全部都打出来了").click();
  await expect(other.getByText("打印完成")).toBeVisible();
  const onPaper = await Promise.all(printer.labels.map((label) => scan(label, { formats: ["Code128"] })));
  expect(onPaper.flat()).toEqual([...codes.flatMap((code) => [code, code, code]), ...codes]);
});
