import { text } from "node:stream/consumers";
import sharp from "sharp";
import { assetDetails, assetPicture, findAsset, resolveBin, saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { listClassifications, saveClassification } from "../../web/common/classifications/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { photo } from "../support/photo.ts";
import { button, checkBothWays, choose, MARKUP, tick } from "../support/screens.ts";

const codeOf = (at) => `ZC${String(at).padStart(6, "0")}`;

test("the list is filtered, sorted and selected across pages; what is deleted comes back from the bin", async ({
  page,
  admin,
}) => {
  const centre = await admin.addDepartment("研发中心");
  const team = await admin.addDepartment("一组", centre);
  const asset = (_, at) => ({
    code: codeOf(at),
    name: at % 2 ? "笔记本电脑" : MARKUP,
    priceFen: at * 12_345,
    departmentId: at < 110 ? team : null,
  });
  await admin.addAssets(Array.from({ length: 130 }, asset));
  await openAs(page, admin, "/asset/list");
  await expect(page.getByText(MARKUP).first()).toBeVisible();
  await page.getByLabel("搜索资产").fill("电脑");
  await page.keyboard.press("Enter");
  await expect(page.getByText("共 65 条")).toBeVisible();
  await button(page, "高级筛选").click();
  await choose(page, "所属部门", /^研发中心$/);
  await expect(page.getByText("共 55 条")).toBeVisible();
  await button(page, "资产编码").click();
  await expect(page).toHaveURL(/sortKey=assetCoding/);
  await page.reload();

  await tick(page, `选择 ${codeOf(1)}`);
  await tick(page, `选择 ${codeOf(5)}`, { modifiers: ["Shift"] });
  await expect(page.getByText("已选 3 项")).toBeVisible();
  await checkBothWays(page, "asset-list");
  await button(page, "下一页").click();
  await expect(page.getByRole("link", { name: codeOf(101) })).toBeVisible();
  await page.getByRole("group", { name: "资产列表" }).focus();
  for (const key of ["ArrowDown", "Space", "Shift+ArrowDown"]) await page.keyboard.press(key);
  await expect(page.getByText("已选 5 项")).toBeVisible();
  await button(page, "选择全部 55 项").click();
  await tick(page, `选择 ${codeOf(103)}`);
  await button(page, "删除").click();
  await expect(page.getByRole("alertdialog")).toContainText(/54 项资产.*30 天/);
  await button(page.getByRole("alertdialog"), "删除").click();
  await expect(page.getByText("共 1 条")).toBeVisible();
  await expect(page.getByRole("link", { name: codeOf(103) })).toBeVisible();

  await admin.addAssets([{ code: codeOf(1), name: "占用" }]);
  await page.getByRole("link", { name: "回收站" }).click();
  await expect(page.getByText("共 54 条")).toBeVisible();
  await checkBothWays(page, "asset-bin");
  await button(page, "全部恢复").click();
  await expect(page.getByText(`未能恢复：${codeOf(1)}`)).toBeVisible();
  await expect(page.getByText("共 1 条").filter({ visible: true })).toBeVisible();
  await button(page, "清空回收站").click();
  await expect(page.getByRole("alertdialog")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("alertdialog"), "a question goes with its page").toBeHidden();
  await page.goForward();
  // Nor is it asked on another page, if the server was slow to say what the bin holds.
  const isResolving = (url) => url.pathname === resolveBin.path;
  const held = new Promise((hold) => page.route(isResolving, hold, { times: 1 }));
  await button(page, "清空回收站").click();
  const slow = await held;
  await page.goBack();
  await expect(button(page, "清空回收站")).toBeHidden();
  await Promise.all([page.waitForEvent("requestfinished", (request) => request === slow.request()), slow.continue()]);
  await page.goForward();
  await button(page, "清空回收站").click();
  await button(page.getByRole("alertdialog"), "永久删除").click();
  await expect(page.getByText("回收站是空的")).toBeVisible();
  expect((await admin.call(listAssets, { length: 0 })).filterAssetCount).toBe(130);
});

test("a deleted asset is no longer ticked, wherever it was deleted", async ({ page, admin }) => {
  await admin.addAssets([0, 1, 2].map((at) => ({ code: codeOf(at), name: "椅子" })));
  await openAs(page, admin, "/asset/list");
  for (const at of [0, 1, 2]) await tick(page, `选择 ${codeOf(at)}`);
  async function deleteBy(menu) {
    await menu.click();
    await page.getByRole("menuitem", { name: "删除" }).click();
    await button(page.getByRole("alertdialog"), "删除").click();
  }
  await deleteBy(page.getByRole("button", { name: new RegExp(codeOf(0)) }));
  await expect(page.getByText("已选 2 项")).toBeVisible();
  await page.getByRole("link", { name: codeOf(1) }).click();
  await expect(page.getByRole("heading", { name: "椅子" })).toBeVisible();
  await deleteBy(button(page, "操作"));
  await expect(page.getByText("已选 1 项")).toBeVisible();
});

test("a classification is made, and an asset entered with its parameters and a cropped picture", async ({
  page,
  admin,
}) => {
  await admin.addStaff("王芳", await admin.addDepartment("财务部"));
  await admin.addAssets([{ code: codeOf(7), name: "旧" }]);
  await openAs(page, admin, "/asset/classify");
  await button(page, "新增分类").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("分类名称").fill("电脑");
  await button(dialog, "添加参数").click();
  await dialog.getByLabel("参数名称").fill("内存");
  await dialog.getByLabel("参数类型").selectOption("下拉选择");
  await button(dialog, "保存").click();
  await expect(dialog.getByRole("alert")).toContainText("至少需要一个选项");
  await dialog.getByLabel("选项，每行一个").fill("8G\n16G\n");
  await checkBothWays(page, "classification-form");
  await button(dialog, "保存").click();
  await expect(button(page, "编辑 电脑")).toBeVisible();
  await checkScreen(page, "classifications");
  await button(page, "编辑 电脑").click();
  const [stored] = (await admin.call(listClassifications)).assetClassifys;
  await admin.call(saveClassification, { ...stored, name: "电脑类" });
  await button(dialog, "保存").click();
  await expect(dialog.getByRole("alert")).toContainText("刚被他人修改");
  await button(dialog, "取消").click();
  await expect(button(page, "编辑 电脑类"), "the next try starts from the newer one").toBeVisible();

  await page.getByRole("link", { name: "资产入库" }).click();
  await expect(page.getByLabel("资产编码")).toHaveValue(codeOf(8));
  await page.getByLabel("购买价格").fill("12,5");
  await button(page, "添加参数").click();
  await page.getByLabel("参数名称").fill("内存");
  await page.getByLabel("参数值").fill(MARKUP);
  await choose(page, "资产分类", "电脑");
  await button(page, "保存").click();
  for (const words of ["请输入资产名称", "最多两位小数", "参数名称已存在"])
    await expect(page.getByText(words)).toBeVisible();
  await page.getByLabel("参数名称").fill("来源");
  await page.getByLabel("资产名称").fill(MARKUP);
  await page.getByLabel("购买价格").fill("6,299.5");
  await page.getByLabel("折旧周期").fill("36");
  await page.getByLabel("内存", { exact: true }).selectOption("16G");
  await choose(page, "使用人", /王芳/);
  await page.getByLabel("购买日期").fill("2025-2-30");
  await button(page, "保存").click();
  await expect(page.getByLabel("购买日期")).toBeFocused();
  await page.getByLabel("购买日期").fill("20250203");
  await button(page, "打开日历").first().click();
  await expect(button(page, "今天")).toBeVisible();
  await checkScreen(page, "calendar");
  await page.getByRole("gridcell", { name: "18" }).click();

  const pick = (buffer) =>
    page.locator("input[accept*=webp]").setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer });
  await pick(Buffer.from("no picture"));
  await expect(page.getByText("无法读取图片")).toBeVisible();
  await pick(await photo(400, 200));
  await expect(dialog.getByAltText("a.jpg")).toBeVisible();
  await checkScreen(page, "asset-crop");
  const box = await dialog.getByAltText("a.jpg").boundingBox();
  await dialog.locator(".ReactCrop__drag-handle.ord-se").hover();
  await page.mouse.down();
  await page.mouse.move(box.x + 160, box.y + box.height, { steps: 3 });
  await page.mouse.up();
  await button(dialog, "上传").click();
  await expect(dialog).toBeHidden();
  await page.getByLabel("资产编码").fill(codeOf(7));
  await button(page, "保存").click();
  await expect(page.getByText("资产编码重复")).toBeVisible();
  await page.getByLabel("资产编码").fill("PC-01");
  await checkBothWays(page, "asset-form");
  await button(page, "保存").click();

  await expect(page.getByRole("heading", { name: MARKUP })).toBeVisible();
  await expect(page.getByRole("img", { name: MARKUP })).toBeVisible();
  await checkBothWays(page, "asset-page");
  const { id: assetId } = await admin.call(findAsset, { code: "PC-01" });
  const saved = await admin.call(assetDetails, { assetId });
  expect(saved).toMatchObject({
    buyPrice: 6299.5,
    buyDate: "2025-02-18",
    expireDate: "2028-02-18",
    DeptName: "财务部",
    status: 4,
  });
  expect(JSON.parse(saved.attributeValues)).toEqual({ 内存: "16G", 来源: MARKUP });
  const { dominant, channels } = await sharp(await admin.call(assetPicture, { assetId })).stats();
  expect([dominant.r > 200, channels[2].max < 60], "only the red half is left").toEqual([true, true]);
});

test("a stale edit is refused; a copy is made; a former code's link opens on a phone", async ({ page, admin }) => {
  const code = "旧/%2F 1";
  const [{ id }] = await admin.addAssets([{ code, name: "桌子", priceFen: 100 }]);
  await openAs(page, admin, `/asset/info?id=${id}`);
  await page.getByLabel("资产名称").fill("我的桌子");
  await button(page, "English").click();
  await expect(page.getByLabel("Asset name"), "the other language keeps what was typed").toHaveValue("我的桌子");
  await button(page, "中文").click();
  await admin.call(saveAsset, { id, assetCoding: "D-09" });
  await button(page, "保存").click();
  await expect(page.getByText("刚被他人修改")).toBeVisible();
  await button(page, "放弃我的修改并重新加载").click();
  await expect(page.getByLabel("资产编码")).toHaveValue("D-09");
  await page.getByLabel("购买价格").fill("860");
  await admin.call(saveAsset, { id, assetCoding: "X-1", remark: "同事写的" });
  await button(page, "保存").click();
  await expect(button(page, "保留双方的修改")).toBeVisible();
  await page.getByLabel("备注").fill("我写的");
  await expect(button(page, "保留双方的修改"), "both changed the remark").toBeHidden();
  await page.getByLabel("备注").fill("");
  await button(page, "保留双方的修改").click();
  await expect(page.getByText("购买价格（元）：1.00 → 860.00")).toBeVisible();
  const both = await admin.scope.assets().select(["code", "remark"]).executeTakeFirst();
  expect(both).toEqual({ code: "X-1", remark: "同事写的" });
  await admin.call(saveAsset, { id, assetCoding: "D-09" });

  await page.goto(`/asset/info?id=${id}`);
  await button(page, "外币").click();
  await button(page, "保存").click();
  await expect(page.getByText("请输入大于 0 的汇率")).toBeVisible();
  await page.getByLabel("汇率").fill("7.1");
  await expect(page.getByLabel("购买价格")).toHaveValue("6106.00");
  await checkScreen(page, "asset-form-foreign");
  await button(page, "保存").click();
  await expect(page.getByText("US$860.00")).toBeVisible();

  await button(page, "操作").click();
  await page.getByRole("menuitem", { name: "复制" }).click();
  await page.getByLabel("份数").fill("3");
  await expect(page.getByText("D-10 至 D-12")).toBeVisible();
  await button(page.getByRole("dialog"), "复制").click();
  await expect(page.getByText("已新增 3 项资产")).toBeVisible();

  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(`/a/${encodeURIComponent(code)}`);
  await expect(page.getByText(`${code} 是这项资产以前的编码`)).toBeVisible();
  await expect(page.getByRole("heading", { name: "桌子" })).toBeVisible();
  await checkScreen(page, "asset-phone");
  await page.goto("/a/nothing");
  await expect(page.getByText("找不到这项资产")).toBeVisible();
});

test("an empty company is shown its first steps, and a reader is offered nothing that changes", async ({
  page,
  admin,
}) => {
  await openAs(page, admin, "/");
  await expect(page.getByRole("link", { name: "导入现有的资产表格" })).toBeVisible();
  await checkScreen(page, "dashboard-empty");
  await page.getByRole("link", { name: "资产总数" }).click();
  await expect(page.getByText("该账号下暂无资产数据")).toBeVisible();
  await checkScreen(page, "asset-list-empty");

  await admin.addAssets([{ code: "A1", name: "桌子", attributes: '{"颜色":"灰色"}' }]);
  await page.setViewportSize({ width: 1920, height: 720 });
  await openAs(page, await admin.addSubUser(), "/asset/list");
  await button(page, "显示列").click();
  await tick(page, "颜色");
  await page.reload();
  await expect(page.getByText("灰色")).toBeVisible();
  await button(page, "A1 的操作").click();
  await expect(page.getByRole("menuitem")).toHaveText(["记录"]);
  await expect(button(page, /删除|领用|更多/)).toHaveCount(0);
  await page.goto("/asset/businessInfo?type=16");
  await expect(page).toHaveURL(/error\/401/);
});

test("an asset gets a serial number, parts and attachments, and an old parameter moves into its field", async ({
  page,
  admin,
}) => {
  const parameters = JSON.stringify({ 保修到期: "2029年3月1日" });
  const [whole] = await admin.addAssets([
    { code: codeOf(1), name: "工作站", location: "机房", attributes: parameters },
    { code: codeOf(2), name: "显卡", serial: "PF-3K8" },
  ]);
  await openAs(page, admin, `/asset/info?id=${whole.id}`);
  await page.getByLabel("序列号").fill("pf3k8");
  await expect(page.getByRole("status").filter({ hasText: "序列号重复" })).toContainText(codeOf(2));
  const invoice = { name: "发票.html", mimeType: "text/html", buffer: Buffer.from(MARKUP) };
  await page.locator("[data-files]").setInputFiles(invoice);
  await expect(button(page, "移除 发票.html")).toBeVisible();
  await button(page, "保存").click();

  await button(page, "移入字段…").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("2029年3月1日 → 2029-03-01");
  await checkScreen(page, "move-parameters");
  await button(dialog, "移入").click();
  await expect(page.getByRole("definition").filter({ hasText: "2029-03-01" })).toBeVisible();

  await button(page, "添加部件").click();
  // As a scanner does it, with no wait for the matches.
  await dialog.getByRole("combobox").pressSequentially(`${codeOf(2)}\n`);
  await expect(dialog.getByRole("listitem")).toContainText("显卡");
  await button(dialog, "保存").click();
  await expect(button(page, `拆下 ${codeOf(2)}`)).toBeVisible();

  await page.setViewportSize({ width: 390, height: 1900 });
  await page
    .locator("[capture]")
    .setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer: await photo(3000, 30) });
  await expect(page.locator(".attachment-thumbnail img")).toBeVisible();
  await checkScreen(page, "asset-parts");
  await button(page, /^照片/).click();
  await expect(dialog.getByRole("img")).toHaveJSProperty("naturalWidth", 2560);
  await button(dialog, "关闭").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, /^发票/).click()]);
  expect(await text(await download.createReadStream())).toBe(MARKUP);

  await page.goto(page.url().replace("details", "info"));
  await expect(page.locator("form .attachment-name")).toContainText(["发票", "照片"]);
});
