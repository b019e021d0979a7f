import { LIMITS } from "../../web/common/limits.ts";
import { saveRules } from "../../web/common/requests/rules.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { photoOf } from "../support/camera.ts";
import { newOrder } from "../support/inventory.ts";
import { photo } from "../support/photo.ts";
import { fromPng, readCodes } from "../support/scan.ts";
import { button, checkOnPhone, MARKUP, PHONE } from "../support/screens.ts";
import { STROKES } from "../support/signature.ts";

test.use({ viewport: PHONE });

async function draw(page, pad) {
  await pad.hover();
  const { x, y, width } = await pad.boundingBox();
  const at = ([across, down]) => [x + (across * width) / 600, y + (down * width) / 600];
  for (const [first, ...rest] of STROKES) {
    await page.mouse.move(...at(first));
    await page.mouse.down();
    for (const point of rest) await page.mouse.move(...at(point));
    await page.mouse.up();
  }
}

test("nothing of it shows until the admin turns it on", async ({ page, admin }) => {
  const staffId = await admin.addStaff("王芳");
  await page.setViewportSize({ width: 1280, height: 800 });
  const entries = page.getByRole("link", { name: /^(签收|员工报修|申请与审批)$/, includeHidden: true });
  await openAs(page, admin, `/people/${staffId}`);
  await expect(button(page, "办理离职")).toBeVisible();
  await expect(button(page, "个人链接")).toHaveCount(0);
  await expect(entries).toHaveCount(0);

  await page.goto("/uesr/information?tab=company");
  await page.getByText("向员工开放“我的资产”").click();
  await page.getByLabel("个人链接的有效天数").fill("7");
  await page.getByLabel("个人链接的有效天数").press("Enter");
  await expect(entries).toHaveText(["签收", "员工报修"]);
  await button(page, "给所有使用人发送链接").scrollIntoViewIfNeeded();
  await checkScreen(page, "my-assets-settings");
});

test("on a phone, from a request to its approval, the hand-over, her signature and her own count", async ({
  page,
  browser,
  baseURL,
  admin,
}) => {
  const departmentId = await admin.addDepartment("研发部");
  const manager = await admin.addEmployee(await admin.addStaff("李雷", departmentId));
  const staffId = await admin.addStaff("王芳", departmentId, { managerId: manager.staffId });
  await admin.addAssets([
    { code: "ZC001", name: "笔记本电脑", specifications: "14 英寸", departmentId, priceFen: 765_432 },
    { code: "ZC002", name: "显示器", departmentId, staffId, location: "总部/301" },
    { code: "ZC003", name: "示波器", departmentId, staffId: manager.staffId },
  ]);
  await admin.call(saveRules, { rules: { receive: { isOpen: true, steps: [{ by: "manager" }] } } });
  const office = await browser.newPage({ baseURL, viewport: PHONE });
  const dialog = page.getByRole("dialog");
  const tab = (name) => page.getByRole("navigation", { name: "我的资产" }).getByRole("link", { name });

  await openAs(office, admin, `/people/${staffId}`);
  await button(office, "个人链接").click();
  await button(office, "出示二维码").click();
  const link = await office.getByRole("textbox", { name: "个人链接" }).inputValue();
  await checkOnPhone(office, "link");
  const qr = fromPng(await office.getByRole("img", { name: "个人链接" }).screenshot());
  expect(await readCodes(qr)).toMatchObject([{ text: link }]);

  // A browser with a login keeps the link only while it stays on her pages.
  await office.goto(link);
  await office.getByRole("link", { name: "记录" }).click();
  await office.reload();
  await expect(office.locator(".my-frame header")).toContainText("王芳");
  await office.goto("/dashboard");
  await office.goto("/my");
  await expect(office.locator(".my-frame header")).toContainText(admin.email);

  await page.goto(link);
  await expect(page.getByRole("article")).toHaveText([/显示器/]);
  await tab("申请").click();
  await button(page, "申请资产").click();
  await dialog.getByRole("radio", { name: /ZC001/ }).locator("..").click();
  await dialog.getByLabel("事由").fill("出差用");
  await checkOnPhone(page, "ask");
  await button(dialog, "提交申请").click();
  await expect(page).toHaveURL(/\/my\/requests\/\d+/);

  // His link, opened in the same tab, shows nothing of hers.
  await page.goto(`/my#${manager.token}`);
  await expect(page.getByRole("article")).toHaveText([/示波器/]);
  await tab("申请").click();
  await page.getByRole("link", { name: /笔记本电脑/ }).click();
  await expect(button(page, "同意")).toBeVisible();
  await checkOnPhone(page, "decide");
  await button(page, "同意").click();
  await expect(page.getByText("已办理")).toBeVisible();
  await tab("资产").click();
  await page.evaluate((address) => location.assign(address), link);
  await expect(page.getByRole("article")).toHaveText([/笔记本电脑/, /显示器/]);
  await expect(page.getByText(/7,?654/)).toHaveCount(0);

  const orderId = await newOrder(admin);
  await office.goto(`/inventory/details?id=${orderId}`);
  await button(office, "请员工自盘").click();
  await button(office.getByRole("alertdialog"), "请员工自盘").click();
  await expect(office.getByText("2 人尚未答复")).toBeVisible();
  // Her browser remembers the link.
  await page.goto("/my");
  await expect(page.getByRole("link", { name: /请扫码确认 2 项/ })).toBeVisible();
  await checkOnPhone(page, "home");

  await page.getByRole("link", { name: /请签收/ }).click();
  await button(page, "提出异议").click();
  await dialog.getByLabel("哪里不对？").fill(`没有电源 ${MARKUP}`);
  await button(dialog, "提交").click();
  await expect(page.getByText("有异议", { exact: true })).toBeVisible();
  await expect(dialog).toBeHidden();
  await checkOnPhone(page, "hand-over");
  await office.goto("/asset/signatures?state=disputed");
  await expect(office.getByText(`异议：没有电源 ${MARKUP}`)).toBeVisible();
  await checkOnPhone(office, "signatures");
  await button(page, "签收").click();
  await button(dialog, "确认签收").click();
  await expect(dialog.getByRole("alert")).toHaveText("请在框内写下您的姓名。");
  await draw(page, dialog.getByRole("img", { name: "在此签名" }));
  await expect(dialog.getByRole("alert")).toBeHidden();
  await checkOnPhone(page, "sign");
  await button(dialog, "确认签收").click();
  const inkOf = (where) => where.getByRole("img", { name: "王芳 的签名" }).locator("path").getAttribute("d");
  const ink = await inkOf(page);
  expect(ink.match(/M/g)).toHaveLength(STROKES.length);
  await office.getByRole("link", { name: /^领用/ }).click();
  await expect(office.getByText("通过管理员出示的链接签名")).toBeVisible();
  if (process.env.SCREENSHOTS) await checkOnPhone(office, "operation");
  await office.getByRole("link", { name: "打印交接单" }).click();
  await expect(office.locator(".slip")).toBeVisible();
  expect(await inkOf(office)).toBe(ink);
  await checkOnPhone(office, "slip");

  await tab("资产").click();
  await button(page.getByRole("article", { name: "ZC002" }), "报修").click();
  await dialog.getByLabel("故障情况").fill("屏幕闪烁");
  const picture = { name: "a.jpg", mimeType: "image/jpeg", buffer: await photo(80, 60) };
  await dialog.locator("[type=file]").setInputFiles(picture);
  await checkOnPhone(page, "fault");
  await dialog.locator("[type=file]").setInputFiles(Array(LIMITS.faultPhotos + 1).fill(picture));
  await expect(page.getByText("最后 2 张没有添加")).toBeVisible();
  await button(dialog, "提交").click();
  await expect(dialog).toBeHidden();
  await office.goto("/asset/faults");
  await expect(office.getByRole("article").locator("img").filter({ visible: true })).toHaveCount(LIMITS.faultPhotos);
  await checkOnPhone(office, "faults");

  await tab("记录").click();
  await expect(page.getByText("已签收", { exact: true })).toBeVisible();
  await checkOnPhone(page, "records");
  await tab(/消息/).click();
  await expect(page.getByText(/请签收交接单/)).toBeVisible();
  await checkOnPhone(page, "my-messages");

  await tab("资产").click();
  await page.getByRole("link", { name: /请扫码确认/ }).click();
  async function photograph(code) {
    const file = { name: "label.png", mimeType: "image/png", buffer: await photoOf(code) };
    await page.locator("[capture]").setInputFiles(file);
  }
  await photograph("ZC003");
  await expect(page.getByText("ZC003 不是需要您确认的资产")).toBeVisible();
  await photograph("ZC001");
  await expect(page.getByText("共 2 项，还有 1 项")).toBeVisible();
  await checkOnPhone(page, "count");
  // The phone's own camera app opens a label's link.
  await page.goto("/a/ZC002");
  await expect(page.getByText("都已答复，谢谢！")).toBeVisible();

  await office.goto(`/inventory/details?id=${orderId}`);
  await expect(office.getByRole("radio", { name: "本人自盘 2" })).toBeVisible();
  await checkOnPhone(office, "order");
  await button(office, "查看名单").click();
  await button(office, "提醒 李雷").click();
  await expect(office.getByText("已通知 1 人")).toBeVisible();
  await checkOnPhone(office, "unanswered");

  await office.goto(`/people/${staffId}`);
  await button(office, "个人链接").click();
  await button(office, "全部收回").click();
  await expect(office.getByText("目前没有有效的链接。")).toBeVisible();
  await tab("记录").click();
  await expect(page.getByRole("link", { name: "登录" })).toBeVisible();
  await expect(page.getByText("此链接已过期或已被收回")).toBeVisible();
  await checkOnPhone(page, "ended");
  await office.close();
});
