import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { deleteAsset, saveAsset, uploadPicture } from "../../web/common/assets/api.ts";
import { parseLabel } from "../../web/common/labels/node.ts";
import { freezeBatch } from "../../web/common/printing/api.ts";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { root } from "../support/command.ts";
import { bound, startJob, wdfx } from "../support/print-jobs.ts";
import { fromPng, scan } from "../support/scan.ts";

const card = (page, name) => page.getByRole("listitem", { name, exact: true });

async function pick(page, name, command) {
  await card(page, name)
    .getByRole("button", { name: /^(More|更多操作)$/ })
    .click();
  await page.getByRole("menuitem", { name: command }).click();
}

test("general templates show as pictures, and the current one is the asset page's label", async ({ page, admin }) => {
  const [{ id }] = await admin.addAssets([{ code: "A1", name: "办公椅" }]);
  await openAs(page, await admin.addSubUser(), "/template/public");
  await expect(page.getByRole("img", { name: "二维码资产标签 50×30 的样张" })).toBeVisible();
  await expect(card(page, "二维码资产标签 50×30").getByRole("link")).toHaveCount(0);
  await checkScreen(page, "templates-general");
  await page.getByLabel("搜索模板").fill("二维码资产标签 50*30");
  await expect(page.locator(".template-card")).toHaveCount(1);
  await pick(page, "二维码资产标签 50×30", "设为当前模板");

  await page.goto(`/asset/details?id=${id}`);
  const url = await page.getByRole("img", { name: "A1 的标签" }).evaluate((canvas) => canvas.toDataURL());
  expect(await scan(fromPng(Buffer.from(url.split(",")[1], "base64")))).toEqual(["A1"]);

  await page.getByRole("button", { name: /^账号：/ }).click();
  await page.getByRole("menuitem", { name: "退出登录" }).click();
  await expect.poll(() => page.evaluate(() => localStorage.getItem("tagstock.template"))).toBe('""');
});

test("a picture element can show the asset's own picture, and a job outlives that asset", async ({ page, admin }) => {
  const [{ id }] = await admin.addAssets([{ code: "A1", name: "办公椅" }]);
  const black = { width: 80, height: 80, data: Buffer.alloc(80 * 80 * 4, Buffer.of(0, 0, 0, 255)) };
  const picture = await admin.call(uploadPicture, { fileData: PNG.sync.write(black).toString("base64") });
  await admin.call(saveAsset, { id, picture: picture.id });
  const template = await admin.call(saveTemplate, {
    templateName: "照片",
    templateContent: wdfx(bound("Image", "资产图片", 5)),
  });
  await openAs(page, admin, `/asset/details?id=${id}`);
  const blackDots = await page.getByRole("img", { name: "A1 的标签" }).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value) => value === 0).length / 3;
  });
  expect(blackDots).toBeGreaterThanOrEqual(80 * 80);

  const batch = await admin.call(freezeBatch, { selection: { ids: [id] } });
  const job = await startJob(admin, batch, { template, bindings: { 资产图片: "field:picture" } });
  await admin.call(deleteAsset, { id });
  // Routing turns off the browser's cache, which still has the picture.
  await page.route("**/api/**", (route) => route.continue());
  await page.goto(`/print/job?id=${job.id}`);
  await expect(page.getByRole("img", { name: "标签 1" })).toBeVisible();
  await expect(page.getByRole("figure")).toContainText("找不到图片");
});

test("a template is imported, renamed, copied, restored, downloaded and deleted", async ({ page, admin }) => {
  await openAs(page, admin, "/template/private", "en");
  await expect(page.getByText("No templates of your own yet")).toBeVisible();
  const file = (name, content) => ({ name, mimeType: "text/xml", buffer: Buffer.from(content) });
  const reference = readFileSync(`${root}tests/fixtures/reference.wdfx`);
  await page
    .locator("input[type=file]")
    .setInputFiles([file("broken.wdfx", "<LPAPI><Page>"), file("Tag.wdfx", reference)]);
  await expect(page.getByText("broken.wdfx: The template is damaged")).toBeVisible();

  const name = "<i>Office</i>";
  await pick(page, "Tag", "Rename");
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
  await pick(page, name, "Duplicate");
  await expect(page.getByRole("img", { name: `Sample of ${name} (copy)` })).toBeVisible();
  await checkScreen(page, "templates-private-en");
  await pick(page, name, "Versions");
  await page.getByRole("combobox", { name: "Versions" }).selectOption("1");
  await page.getByRole("button", { name: "Restore this version" }).click();
  await expect(page.locator(".template-card h2")).toHaveText([name, `${name} (copy)`]);

  const [download] = await Promise.all([page.waitForEvent("download"), pick(page, name, "Download as .wdfx")]);
  expect((await parseLabel(readFileSync(await download.path()))).elements).toEqual(
    (await parseLabel(reference)).elements,
  );
  await pick(page, name, "Delete");
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.locator(".template-card h2")).toHaveText([`${name} (copy)`]);
});
