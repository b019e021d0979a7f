import { readFileSync } from "node:fs";
import { openLabel } from "../../web/common/labels/node.ts";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { openAs } from "../support/browser.ts";
import { decodeZpl } from "../support/plugin.ts";
import { button, expect, test } from "../support/print-desk.ts";
import { bound, wdfx } from "../support/print-jobs.ts";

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
