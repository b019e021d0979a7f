import { setWhole } from "../../web/common/assets/parts.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { countClicks } from "../support/clicks.ts";
import { button, checkBothWays, openFromMenu, tick } from "../support/screens.ts";

test("an office moves in a few clicks, and its new room is renamed and labelled", async ({ page, server }) => {
  const admin = await server.newCompany();
  const staffId = await admin.addStaff("王芳", await admin.addDepartment("财务部"));
  const at = (code, location, more) => ({ code, name: "办公桌", location, priceFen: 120_000, ...more });
  const [first, , cooler] = await admin.addAssets([
    at("ZC-1", "总部/2号楼/301", { staffId }),
    at("ZC-2", "总部 > 2号楼301"),
    at("ZC-3", "总部/2号楼/301", { name: "空调" }),
    at("ZC-4", "总部/2号楼/301", { status: 32 }),
    at("ZC-5", "总部/2号楼/302"),
  ]);
  // Once it is unticked, it must stay although its parent moves.
  await admin.call(setWhole, { parentId: first.id, parts: [{ id: cooler.id }] });
  const texts = async () => (await admin.call(listAssets, { isASC: true })).assets.map((asset) => asset.depositSite);
  const link = (name) => page.getByRole("link", { name, exact: true });
  const dialog = page.getByRole("dialog");
  await openAs(page, admin, "/");
  const clicks = await countClicks(page);

  await openFromMenu(page, "地点");
  await expect(link("302")).toBeVisible();
  await checkScreen(page, "places");
  await link("301").click();
  await button(page, "搬迁资产").click();
  await dialog.getByLabel("搬到").fill("总部/5号楼/502");
  await expect(dialog.getByText("新地点")).toBeVisible();
  await tick(page, "ZC-3");
  await checkScreen(page, "place-relocate");
  await button(dialog, "搬迁 2 项资产").click();
  await page.waitForURL(/businessDetails/);
  expect(await clicks()).toBeLessThanOrEqual(10);
  const stayed = ["总部/2号楼/301", "总部/2号楼/301", "总部/2号楼/302"];
  expect(await texts()).toEqual(["总部/5号楼/502", "总部/5号楼/502", ...stayed]);

  // The link on the old room's label.
  await page.goto(`/p/${first.placeId}`);
  await expect(link("ZC-3")).toBeVisible();
  await checkScreen(page, "place");
  await page.getByRole("radio", { name: "变更记录" }).click();
  await link("总部/5号楼/502").first().click();
  await link("5号楼").click();
  await button(page, "更多").click();
  await page.getByRole("menuitem", { name: "重命名" }).click();
  await dialog.getByLabel("新名称").fill("六号楼");
  await expect(dialog.getByRole("row").last()).toHaveText("总部/5号楼/502总部/六号楼/502");
  await checkScreen(page, "place-rename");
  // A quick typist presses Enter before the new name's preview has been asked for.
  await dialog.getByLabel("新名称").evaluate((input) => {
    input.select();
    document.execCommand("insertText", false, "研发楼");
    setTimeout(() => input.form.requestSubmit());
  });
  await expect(page.getByRole("heading", { name: "研发楼" })).toBeVisible();
  expect(await texts()).toEqual(["总部/研发楼/502", "总部/研发楼/502", ...stayed]);

  await link("打印地点标签").click();
  await expect(page.getByRole("heading", { name: "1 个地点" })).toBeVisible();
  await expect(page.getByLabel("模板", { exact: true }).locator(":checked")).toHaveText("地点标签 50×30");
  await expect(button(page, /下载/)).toBeEnabled();
  await checkScreen(page, "place-label");

  await page.goBack();
  await page.setViewportSize({ width: 390, height: 780 });
  await page.getByRole("radio", { name: "变更记录" }).click();
  await expect(page.getByText("把地点“总部/5号楼”更名为“总部/研发楼”")).toBeVisible();
  await checkBothWays(page, "place-history");

  // The move's line in the asset's history still has the old name.
  await page.goto(`/asset/details?id=${first.id}`);
  await link("总部/5号楼/502").last().click();
  await expect(page.getByRole("heading", { name: "502" })).toBeVisible();
});
