import { saveAsset } from "../../web/common/assets/api.ts";
import { moveParameters } from "../../web/common/assets/field-parameters.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { listAttachments } from "../../web/common/attachments/api.ts";
import { ParameterType, saveClassification } from "../../web/common/classifications/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { countClicks } from "../support/clicks.ts";
import { reload } from "../support/drafts.ts";
import { button, choose, tick } from "../support/screens.ts";

const inOrder = async (admin) => (await admin.call(listAssets, { sortKey: "id", isASC: true })).assets;

test("30 laptops go from their boxes to their labels in at most 10 clicks", async ({ page, admin }) => {
  await admin.addClassification("电脑");
  await admin.addAssets([{ code: "OLD-1", name: "旧电脑", serial: "PF-OLD1" }]);
  const serials = Array.from({ length: 30 }, (_, at) => `PF${1000 + at}`);
  await openAs(page, admin, "/asset/list");
  const clicks = await countClicks(page);
  await page.getByRole("link", { name: "采购入库" }).click();
  const textbox = (name) => page.getByRole("textbox", { name });
  await textbox("资产名称").fill("笔记本电脑");
  await page.keyboard.press("Enter");
  await choose(page, "资产分类", "电脑");
  await textbox("购买价格").fill("5999");
  await textbox("订单或发票号").fill("FP-2025-7");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "添加文件").click()]);
  await chooser.setFiles({ name: "发票.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.4\n") });
  await expect(button(page, /发票\.pdf/).first()).toBeVisible();

  const field = textbox("扫描或粘贴序列号");
  await field.click();
  await page.keyboard.type([...serials.slice(0, 3), "pf1001", "PFOLD1", ""].join("\n"));
  await expect(page.getByText("已在列表中，未重复添加：pf1001")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "PFOLD1" })).toContainText("已登记于 OLD-1");
  await button(page, "移除 PFOLD1").click();
  await field.evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, serials.slice(3).join("\r\n"));
  await expect(page.getByRole("list", { name: "序列号" }).getByRole("listitem")).toHaveCount(30);
  await checkScreen(page, "purchase");
  await reload(page);
  expect(await inOrder(admin)).toHaveLength(1);
  await button(page, "入库 30 项资产").click();
  await button(page, "打印 30 张标签").click();

  const [, ...bought] = await inOrder(admin);
  await expect(page.getByRole("figure").first()).toContainText(bought[0].assetCoding);
  await expect(page.getByRole("heading", { name: "30 项资产", exact: true })).toBeVisible();
  await expect(page.getByText("已逐张检查，没有发现问题。")).toBeVisible();
  expect(await clicks()).toBeLessThanOrEqual(10);
  const shared = { assetName: "笔记本电脑", ClassifyName: "电脑", buyPrice: 5999, orderNumber: "FP-2025-7" };
  expect(bought).toMatchObject(serials.map((serial) => ({ ...shared, serial })));
  const attached = await admin.call(listAttachments, { owner: "asset", ownerId: bought[29].id });
  expect(JSON.stringify(attached)).toContain("发票.pdf");
});

test("a bulk edit is previewed, saved and undone, but for what a colleague has changed", async ({ page, admin }) => {
  const rows = await admin.addAssets(
    [900, 900, 50].map((price, at) => ({ code: `A${at}`, name: "椅子", remark: "旧", priceFen: price * 100 })),
  );
  await openAs(page, admin, "/asset/list");
  await tick(page, "选择本页");
  await button(page, "批量修改").click();
  const addField = (label) => page.getByLabel("添加要修改的字段").selectOption({ label });
  await addField("残值（元）");
  await page.keyboard.type("100\n");
  await addField("备注");
  await tick(page, "清空备注");
  await addField("资产编码：重新编号");
  await page.keyboard.insertText("Y-01");
  await expect(page.getByText("资产编码：A0 → Y-0")).toBeVisible();
  const renumbered = /A1 → (Y-0\d)/.exec(await page.locator(".bulk-lines").innerText())[1];
  await expect(page.getByText("备注：旧 → （空）")).toHaveCount(2);
  await expect(page.getByText("残值不能高于购买价格（1 项）")).toBeVisible();
  await checkScreen(page, "bulk-edit");
  await button(page, "修改 2 项资产").click();

  await button(page, "撤销").click();
  await admin.call(saveAsset, { id: rows[1].id, unit: "把" });
  await button(page.getByRole("alertdialog"), "撤销").click();
  await expect(page.getByRole("listitem").filter({ hasText: `A1 → ${renumbered}` })).toContainText(
    "此后又有变动：编辑",
  );
  await checkScreen(page, "bulk-edit-undone");
  expect(
    (await inOrder(admin)).map(({ assetCoding, remark, surplusValue }) => [assetCoding, remark, surplusValue]),
  ).toEqual([
    ["A0", "旧", null],
    [renumbered, "", 100],
    ["A2", "旧", null],
  ]);
});

test("a purchase does not ask for a parameter that has become a field", async ({ page, admin }) => {
  const attributes = ["保修", "内存"].map((name) => ({ name, type: ParameterType.text }));
  await admin.call(saveClassification, { name: "电脑", attributes });
  await admin.call(saveAsset, { assetCoding: "A1", assetName: "旧电脑", attributeValues: '{"保修":"2029-04-03"}' });
  await admin.call(moveParameters, { moves: [{ field: "warrantyEnd", name: "保修" }] });
  await openAs(page, admin, "/asset/purchase");
  await choose(page, "资产分类", "电脑");
  await expect(page.getByRole("textbox", { name: "内存" })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "保修", exact: true })).toBeHidden();
});
