import { listMessages } from "../../web/common/messages/inbox.ts";
import { notify, notifyEach } from "../../web/server/platform/messages/notify.ts";
import { expect, openAs, test } from "../support/browser.ts";
import { MAIL_PASSWORD, startMailServer, startReceiver } from "../support/receivers.ts";
import { button, checkBothWays, MARKUP, openFromMenu } from "../support/screens.ts";

test("the admin sets up e-mail and a webhook, retries from the log, and reads a message", async ({
  page,
  admin,
  server,
}) => {
  const smtp = await startMailServer();
  const program = await startReceiver(() => ({ status: 503 }));
  const dialog = page.getByRole("dialog");
  async function add(kind, fields) {
    await button(page, "添加渠道").click();
    await page.getByRole("menuitem", { name: kind }).click();
    for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(String(value));
  }

  await openAs(page, admin, "/");
  await openFromMenu(page, "消息与提醒");
  await expect(page.getByRole("link", { name: /^消息($|，)/ })).toHaveCount(0);
  const { host, port, user, from } = smtp.channel.smtp;
  await add("电子邮件", { "SMTP 服务器": host, 端口: port, 用户名: user, 密码: MAIL_PASSWORD, 发件地址: from });
  await dialog.getByLabel("加密").selectOption("none");
  await checkBothWays(page, "channel-mail");
  await button(dialog, "保存").click();
  await button(page, "测试 电子邮件").click();
  await expect(page.getByText("测试消息已发出")).toBeVisible();
  expect(smtp.mails).toMatchObject([{ to: admin.email }]);

  await add("Webhook", { 地址: program.url });
  await button(dialog, "保存").click();
  await expect(page.getByLabel("签名密钥")).toHaveValue(/^whsec_/);
  await admin.addAssets([{ code: "A1", name: "桌" }]);
  const text = { zh: MARKUP, en: MARKUP };
  const content = { title: { zh: "今天的提醒", en: "Today" }, lines: [{ text, link: "/asset/list" }, { text }] };
  await admin.scope.write((tx) => notify(tx, "test.told", [{ userId: admin.id }], content));
  await server.whenIdle();
  await button(page, "测试 Webhook").click();
  await expect(page.getByRole("alert").filter({ hasText: "HTTP 503" })).toBeVisible();
  await checkBothWays(page, "channels");

  await page.getByRole("link", { name: "1 条待发" }).click();
  await expect(page.getByText("已试 1 次")).toBeVisible();
  await checkBothWays(page, "channel-log");
  program.answer = () => ({});
  await button(page, "全部重试").click();
  await page.getByLabel("状态").selectOption("sent");
  await expect(page.getByRole("row", { name: /assets\.changed.*已发出/ })).toBeVisible();

  await page.setViewportSize({ width: 390, height: 780 });
  await page.getByRole("link", { name: "消息，1 条未读" }).click();
  await expect(page.getByRole("link", { name: MARKUP })).toBeVisible();
  await expect(page.getByRole("banner").getByRole("link", { name: /未读/ })).toHaveCount(0);
  await expect(page.getByText("新", { exact: true })).toBeVisible();
  await checkBothWays(page, "inbox");
  program.close();
  await smtp.close();
});

test("messages on a page that she has not opened stay unread", async ({ page, admin }) => {
  const titles = Array.from({ length: 101 }, (_, index) => ({ zh: `第 ${index} 条`, en: `Number ${index}` }));
  const notices = titles.map((title) => ({ to: { userId: admin.id }, content: { title } }));
  await admin.scope.write((tx) => notifyEach(tx, "test.told", notices));
  await openAs(page, admin, "/messages");
  await expect(page.getByText("第 100 条")).toBeVisible();
  const shown = await page.getByText("新", { exact: true }).count();
  expect(shown).toBeLessThan(101);
  await expect.poll(async () => (await admin.call(listMessages, {})).unread).toBe(101 - shown);
});
