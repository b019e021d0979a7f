// Messages, e-mail, robots, webhooks and the digest, against a real SMTP server and real sockets.
import { createHmac } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { listActivity } from "../../web/common/activity/api.ts";
import { Permission } from "../../web/common/api/permissions.ts";
import { price } from "../../web/common/api/prices.ts";
import { saveAsset } from "../../web/common/assets/api.ts";
import { DAY, HOUR, MINUTE } from "../../web/common/calendar.ts";
import { Clock } from "../../web/common/clock.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { undoImport } from "../../web/common/import/api.ts";
import { importFinished, importUndone } from "../../web/common/import/webhook.ts";
import * as api from "../../web/common/messages/channels.ts";
import { webhookEvent } from "../../web/common/messages/events.ts";
import { listMessages, readMessages } from "../../web/common/messages/inbox.ts";
import { createToken } from "../../web/common/tokens/api.ts";
import { assetChangeEvent } from "../../web/server/features/assets/webhook.ts";
import { messages } from "../../web/server/features/messages/index.ts";
import { dingTalkSign, feishuSign } from "../../web/server/features/messages/robots.ts";
import { RETRY_DELAYS } from "../../web/server/features/messages/sender.ts";
import { Audience } from "../../web/server/platform/messages/audience.ts";
import { emit } from "../../web/server/platform/messages/events.ts";
import { announce, notify, notifyEach } from "../../web/server/platform/messages/notify.ts";
import { startServer } from "../../web/server/server.ts";
import { apiClient } from "../support/client.ts";
import { onBothDatabases } from "../support/databases.ts";
import { opened } from "../support/opened.ts";
import { addWebhook, MAIL_PASSWORD, startMailServer, startReceiver, webhookTo } from "../support/receivers.ts";
import { importFile, manyRows } from "../support/sheets.ts";

const said = (text) => ({ zh: text, en: `${text} (en)` });
const paid = webhookEvent({ name: "test.paid", label: said(""), access: "user", data: z.object({ amount: price }) });

/** By company. */
const remindersOf = new Map();
const feature = messages({
  events: [assetChangeEvent, importFinished, importUndone, paid],
  reminders: [
    async function* (scope) {
      yield* remindersOf.get(scope.companyId)?.() ?? [];
    },
  ],
  personalLink: async (_tx, staffId, path) => `${path}#token-of-${staffId}`,
});

async function upkeep(...servers) {
  await Promise.all(servers.map((server) => feature.upkeep(server)));
  for (const server of servers) await server.whenIdle();
}

function setTime(moment) {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  vi.setSystemTime(moment);
}
afterEach(() => vi.useRealTimers());

const tell = (admin, to, title, more = {}) =>
  admin.scope.write((tx) => notify(tx, "test.told", to, { title: said(title), ...more }));
const logOf = async (user, channelId) => (await user.call(api.listDeliveries, { channelId })).deliveries.reverse();
const statesOf = async (user, channelId) => (await logOf(user, channelId)).map(({ state }) => state);
const setRow = (admin, table, id, values) =>
  admin.scope.write((tx) => tx.update(table).set(values).where("id", "=", id).execute());

const serverMail = await startMailServer();
afterAll(serverMail.close);

function declare(server) {
  beforeAll(() => upkeep(server));

  async function secondServer() {
    const second = await startServer({ ...server.settings, port: 0 }, () => {}, DAY);
    onTestFinished(second.close);
    await second.whenIdle();
    return second;
  }

  test("a message reaches each person once, in the product and by e-mail, and no leaver", async () => {
    const smtp = await opened(startMailServer());
    const admin = await server.newCompany();
    await admin.call(updateCompany, { settings: { publicAddress: "https://assets.example.com" } });
    const staff = (email, more) => admin.addStaff("张三", null, { email, ...more });
    const [linked, plain, leaver, leaving, noMail, shared] = [
      await staff("record@example.com"),
      await staff("plain@example.com"),
      await staff("leaver@example.com", { hasLeft: 1 }),
      await staff("leaving@example.com"),
      await staff(""),
      await staff("team@example.com"),
    ];
    await staff("team@example.com");
    const clerk = await admin.addSubUser({ staffId: linked });
    expect(await tell(admin, [{ userId: clerk.id }], "Before")).toEqual({ reached: 1, mailed: 0 });
    const { id } = await admin.call(api.saveChannel, smtp.channel);

    const failing = admin.scope.write(async (tx) => {
      await notify(tx, "test.told", [{ staffId: plain }], { title: said("Never") });
      throw new Error("Rolled back");
    });
    await expect(failing).rejects.toThrow("Rolled back");
    const everyone = [linked, plain, leaver, leaving, noMail, shared, 1].map((staffId) => ({ staffId }));
    await admin.scope.write(async (tx) => {
      const content = { title: said("请签收\r\nBcc: x@example.com"), lines: [{ text: said("电脑") }], link: "/my" };
      expect(await notify(tx, "test.told", [{ userId: clerk.id }, ...everyone], content)).toEqual({
        reached: 5,
        mailed: 4,
      });
      await tx.update("staff").set({ hasLeft: 1 }).where("id", "=", leaving).execute();
    });
    await server.whenIdle();

    expect(smtp.mails.map(({ to }) => to)).toEqual([clerk.email, "plain@example.com", "team@example.com"]);
    expect(smtp.connections).toBe(1);
    expect(smtp.mails[0].headers.bcc).toBeUndefined();
    expect(smtp.mails[0].text).toContain("- 电脑\n\nhttps://assets.example.com/my\n");
    expect(smtp.mails[1].text).toContain(`https://assets.example.com/my#token-of-${plain}\n`);
    expect(smtp.mails[2].text).not.toContain("https://");
    expect(await statesOf(admin, id)).toEqual(["sent", "sent", "skipped", "sent"]);

    const inbox = await clerk.call(listMessages, {});
    expect(inbox).toMatchObject({ total: 2, unread: 2, messages: [{ link: "/my" }, { title: said("Before") }] });
    await clerk.call(readMessages, { throughId: inbox.messages[1].id });
    expect((await clerk.call(listMessages, {})).messages.map(({ isRead }) => isRead)).toEqual([false, true]);
    expect((await admin.call(listMessages, {})).total).toBe(0);

    const sales = await admin.addDepartment("Sales");
    const seller = await admin.addSubUser({ permissions: [Permission.scrap], departments: [sales] });
    const audience = await Audience.read(admin.scope);
    const who = (...question) => audience.who(...question).map(({ userId }) => userId);
    expect([who([Permission.scrap], sales), who([Permission.scrap], null)]).toEqual([
      [admin.id, seller.id],
      [admin.id],
    ]);
  });

  test("a refused e-mail holds up no other, and a wrong password is neither told nor sent elsewhere", async () => {
    const smtp = await opened(startMailServer());
    smtp.onRecipient = (address) => {
      const responseCode = { gone: 550, busy: 450 }[address.split("@")[0]];
      if (responseCode) throw Object.assign(new Error("Not here"), { responseCode });
    };
    const admin = await server.newCompany();
    const { id } = await admin.call(api.saveChannel, { ...smtp.channel, secret: "wrong-password" });
    const to = [];
    for (const name of ["gone", "busy", "well"]) {
      to.push({ staffId: await admin.addStaff(name, null, { email: `${name}@example.com` }) });
    }
    await tell(admin, to, "Hello");
    await server.whenIdle();
    const log = await logOf(admin, id);
    expect(log.map(({ tries }) => tries)).toEqual([1, 0, 0]);
    expect(log[0].problem.en).toBe("The mail server refused: 535 No login with …");

    const moved = {
      ...smtp.channel,
      id,
      secret: "",
      smtp: { ...smtp.channel.smtp, port: serverMail.channel.smtp.port },
    };
    expect((await admin.send(api.saveChannel, moved)).error).toBe("mailPasswordNeeded");
    await admin.call(api.saveChannel, { ...smtp.channel, id });
    await server.whenIdle();
    expect(await statesOf(admin, id)).toEqual(["failed", "waiting", "sent"]);

    smtp.onRecipient = () => {};
    await admin.call(api.saveChannel, { ...smtp.channel, id, secret: "", name: "Renamed" });
    await admin.call(api.retryDeliveries, { channelId: id });
    await server.whenIdle();
    expect(await admin.call(api.testChannel, { id })).toEqual({ problem: null });
    expect(smtp.mails.map((mail) => mail.to).sort()).toEqual([
      admin.email,
      ...["busy", "gone", "well"].map((name) => `${name}@example.com`),
    ]);
    const told = [await admin.call(api.listChannels), await admin.call(listActivity), await logOf(admin, id)];
    expect(JSON.stringify(told)).not.toContain(MAIL_PASSWORD);
  });

  test("the server's own mail service sends a company's share each day, and the rest the day after", async () => {
    const admin = await server.newCompany();
    const { id } = await admin.call(api.saveChannel, { kind: "mail", name: "Mail", language: "en" });
    for (const title of ["1", "2", "3"]) await tell(admin, [{ userId: admin.id }], title);
    await server.whenIdle();
    expect(await statesOf(admin, id)).toEqual(["sent", "sent", "waiting"]);
    setTime(Date.now() + DAY + MINUTE);
    await upkeep(server);
    const subjects = serverMail.mails.splice(0).map(({ headers }) => headers.subject);
    expect(subjects).toEqual(["1 (en)", "2 (en)", "3 (en)"]);
  });

  test("bulk e-mails let others go first, and leave them a part of the day's share", async () => {
    const admin = await server.newCompany();
    await admin.call(api.saveChannel, { kind: "mail", name: "Mail", language: "en" });
    const notices = ["1", "2", "3"].map((text) => ({ to: { userId: admin.id }, content: { title: said(text) } }));
    const sent = () => server.whenIdle().then(() => serverMail.mails.splice(0).map(({ headers }) => headers.subject));
    await admin.scope.write((tx) => notifyEach(tx, "test.told", notices, { isBulk: true }));
    expect(await sent()).toEqual(["1 (en)"]);
    await tell(admin, [{ userId: admin.id }], "Urgent");
    expect(await sent()).toEqual(["Urgent (en)"]);
    setTime(Date.now() + DAY + MINUTE);
    await tell(admin, [{ userId: admin.id }], "First");
    expect(await sent()).toEqual(["First (en)", "2 (en)"]);
    await admin.scope.write((tx) => tx.delete("channels").execute());
  });

  test("a newer digest takes the turn of a person's unsent older one", async () => {
    const admin = await server.newCompany();
    const { id } = await admin.call(api.saveChannel, { kind: "mail", name: "Mail", language: "en" });
    const staffId = await admin.addStaff("Last", null, { email: "last@example.com" });
    async function sentWithDigestOf(day) {
      const notices = [{ userId: admin.id }, { staffId }].map((to) => ({ to, content: { title: said(day) } }));
      await admin.scope.write((tx) => notifyEach(tx, "digest.daily", notices, { isBulk: true }));
      await server.whenIdle();
      return serverMail.mails.splice(0).map(({ to, headers }) => [to, headers.subject]);
    }
    expect(await sentWithDigestOf("Monday")).toEqual([[admin.email, "Monday (en)"]]);
    setTime(Date.now() + DAY + MINUTE);
    expect(await sentWithDigestOf("Tuesday")).toEqual([["last@example.com", "Tuesday (en)"]]);
    expect(await statesOf(admin, id)).toEqual(["sent", "skipped", "waiting", "sent"]);
    expect((await logOf(admin, id))[1].problem.en).toContain("A newer digest");
    await admin.scope.write((tx) => tx.delete("channels").execute());
  });

  test("robots get their topics, signed and at their pace, and a refusal inside HTTP 200 is a failure", async () => {
    const robot = await opened(
      startReceiver(({ url }) => ({ body: url.pathname === "/feishu" ? { code: 0 } : { errcode: "0" } })),
    );
    const admin = await server.newCompany();
    const ids = {};
    for (const kind of ["dingtalk", "wecom", "feishu"]) {
      const channel = { kind, name: kind, address: `${robot.url}/${kind}?key=k3y`, secret: "SECx", topics: ["faults"] };
      ids[kind] = (await admin.call(api.saveChannel, channel)).id;
    }
    const titles = (path) =>
      robot.requests.filter(({ url }) => url.pathname === path).map(({ body }) => body.content.text);
    await admin.scope.write(async (tx) => {
      await announce(tx, "requests", { title: said("Not chosen") });
      await announce(tx, "faults", { title: said("一") });
      await announce(tx, "faults", { title: said("二") });
    });
    await expect.poll(() => titles("/feishu")).toEqual(["【青禾科技】一", "【青禾科技】二"]);
    const [first, second] = robot.requests.filter(({ url }) => url.pathname === "/feishu");
    expect(second.at - first.at).toBeGreaterThan(600);
    expect(first.body).toMatchObject({ msg_type: "text", sign: feishuSign("SECx", Number(first.body.timestamp)) });
    const [dingTalk, weCom] = ["/dingtalk", "/wecom"].map((path) =>
      robot.requests.find(({ url }) => url.pathname === path),
    );
    const { key, timestamp, sign } = Object.fromEntries(dingTalk.url.searchParams);
    expect([key, sign]).toEqual(["k3y", dingTalkSign("SECx", Number(timestamp))]);
    expect(Math.abs(timestamp - dingTalk.at)).toBeLessThan(MINUTE);
    const body = { msgtype: "text", text: { content: "【青禾科技】一" } };
    expect([dingTalk.body, weCom.body, weCom.url.search]).toEqual([body, body, "?key=k3y"]);

    const problemWith = async (body) => {
      robot.answer = () => ({ body });
      return (await admin.call(api.testChannel, { id: ids.dingtalk })).problem.en;
    };
    expect(await problemWith({ errcode: 310000, errmsg: "sign not match" })).toContain("(310000): sign not match");
    expect(await problemWith("A login page")).toContain("not this kind of robot's");
    expect(JSON.stringify([await admin.call(api.listChannels), await admin.call(listActivity)])).not.toMatch(
      /k3y|SECx/,
    );
    for (const id of Object.values(ids)) await admin.call(api.deleteChannel, { id });
  });

  test("a webhook is signed, and is told what its owner may see when it is sent", async () => {
    const program = await opened(startReceiver());
    const admin = await server.newCompany();
    const [sales, other] = [await admin.addDepartment("Sales"), await admin.addDepartment("Other")];
    const clerk = await admin.addSubUser({ permissions: [Permission.exportData], departments: [sales] });
    const { secret } = await addWebhook(admin, `${program.url}/admin`);
    const { id } = await addWebhook(clerk, `${program.url}/clerk`);
    await setRow(admin, "channels", id, { topics: JSON.stringify(["assets.changed", "test.paid"]) });
    const taken = async (path) => {
      await server.whenIdle();
      return program.requests.filter(({ url }) => url.pathname === path);
    };

    const [desk] = await admin.addAssets([
      { code: "A1", name: "桌", departmentId: sales, priceFen: 777_700 },
      { code: "B1", name: "别处", departmentId: other },
    ]);
    await admin.call(saveAsset, { id: desk.id, buyPrice: 8888, remark: "改", attributeValues: { 月折旧额: "6666" } });
    for (const departmentId of [sales, other, null]) {
      await admin.scope.write((tx) => emit(tx, paid, { amount: 5555 }, { departmentId }));
    }

    const [created, edited] = await taken("/admin");
    expect(created.body.data.assets.map(({ assetCoding }) => assetCoding)).toEqual(["A1", "B1"]);
    expect(edited.body).toMatchObject({
      type: "assets.changed",
      data: { records: [{ kind: "edit" }], assets: [{ buyPrice: 8888 }] },
    });
    expect(edited.raw).toMatch(/777700.*6666/);
    const { "webhook-id": sentId, "webhook-timestamp": seconds, "webhook-signature": signature } = edited.headers;
    const hmac = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"));
    expect(signature).toBe(`v1,${hmac.update(`${sentId}.${seconds}.${edited.raw}`).digest("base64")}`);

    const narrow = await taken("/clerk");
    expect(narrow.map(({ body }) => body.data)).toMatchObject([
      { records: [{ assetId: desk.id }], assets: [{ assetCoding: "A1", buyPrice: null }] },
      { records: [{ changes: [{ field: "remark" }] }] },
      { amount: null },
    ]);
    expect(JSON.stringify([narrow.map(({ raw }) => raw), await logOf(clerk, id)])).not.toMatch(
      /7777|8888|6666|5555|别处/,
    );

    await setRow(admin, "users", clerk.id, { enabled: 0 });
    await admin.call(saveAsset, { id: desk.id, remark: "再改" });
    expect(await taken("/clerk")).toHaveLength(3);
    expect((await logOf(admin, id)).at(-1)).toMatchObject({
      state: "skipped",
      problem: { en: expect.stringContaining("closed") },
    });

    const byToken = apiClient(server.url, (await admin.call(createToken, { name: "Sync" })).token);
    expect((await byToken.send(api.saveChannel, webhookTo(program.url))).error).toBe("channelByToken");
  });

  test("an import and its undo are one event each, and a large write comes in parts", async () => {
    const program = await opened(startReceiver());
    const admin = await server.newCompany();
    await addWebhook(admin, program.url, ["assets.changed", "import.finished", "import.undone"]);
    const { recordID } = await importFile(admin, manyRows(250));
    await admin.call(undoImport, { recordID });
    await expect.poll(() => program.requests.length).toBe(2);
    await admin.addAssets(Array.from({ length: 201 }, (_, at) => ({ code: `B${at}`, name: "桌" })));
    await server.whenIdle();
    expect(program.requests.map(({ body: { type, data } }) => [type, data.created ?? data.records.length])).toEqual([
      ["import.finished", 250],
      ["import.undone", 250],
      ["assets.changed", 200],
      ["assets.changed", 1],
    ]);
  });

  test("a failure is tried again later under the same id, is given up in the end, and leaves the log with age", async () => {
    const program = await opened(startReceiver(() => ({ status: 503 })));
    const admin = await server.newCompany();
    const { id } = await addWebhook(admin, program.url);
    await admin.addAssets([{ code: "A1", name: "桌" }]);
    await server.whenIdle();
    await upkeep(server);
    expect(program.requests).toHaveLength(1);
    for (const delay of RETRY_DELAYS) {
      setTime(Date.now() + delay + 1);
      await upkeep(server);
    }
    const problem = { en: "The answer was HTTP 503." };
    expect(await logOf(admin, id)).toMatchObject([{ state: "failed", tries: 9, nextTime: null, problem }]);
    program.answer = () => ({});
    await admin.call(api.retryDeliveries, { channelId: id });
    await server.whenIdle();
    expect(await statesOf(admin, id)).toEqual(["sent"]);
    expect(new Set(program.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
    setTime(Date.now() + 30 * DAY);
    await upkeep(server);
    expect(await admin.scope.select("outbox").selectAll().execute()).toEqual([]);
  });

  test("two servers write one digest a person, at the company's hour, and send each e-mail once", async () => {
    const smtp = await opened(startMailServer());
    const robot = await opened(startReceiver());
    const admin = await server.newCompany();
    await admin.call(updateCompany, { settings: { timeZone: "Asia/Kathmandu" } });
    await admin.call(api.saveChannel, smtp.channel);
    await admin.call(api.saveChannel, { kind: "wecom", name: "IT", address: robot.url, topics: ["digest"] });
    const ids = await admin.scope.write(async (tx) => {
      const first = await tx.newIds(230);
      const blank = { name: "员工", departmentId: null, jobNumber: "", position: "", hasLeft: 0 };
      const rows = Array.from({ length: 230 }, (_, at) => ({
        ...blank,
        id: first + at,
        email: at % 50 ? "" : `p${at}@example.com`,
      }));
      await tx.insert("staff", rows);
      return rows.map(({ id }) => id);
    });
    const clerk = await admin.addSubUser({ staffId: ids[1] });
    remindersOf.set(admin.scope.companyId, () => [
      ids.map((staffId) => ({ to: { staffId }, text: said("Return it") })),
      Array.from({ length: 40 }, () => ({ to: { userId: clerk.id }, text: said("Approve it") })),
      [{ to: "groups", text: said("230 are overdue") }],
    ]);
    const second = await secondServer();
    const written = () => admin.scope.select("messages").select(["userId", "staffId"]).orderBy("id").execute();

    const clock = Clock.of("Asia/Kathmandu");
    const day = clock.dayOf(Date.now() + DAY);
    setTime(clock.momentAt(day, "07:30"));
    await admin.call(api.setDigest, { hour: 8 });
    await upkeep(server, second);
    expect(await written()).toEqual([]);

    // As a server leaves it that was killed after the groups and its first person.
    await admin.scope.write((tx) => tx.update("digests").set({ day, writtenThrough: ids[0] }).execute());
    setTime(clock.momentAt(day, "08:00"));
    await upkeep(server, second);
    await admin.call(api.setDigest, { hour: 1 });
    setTime(clock.momentAt(day, "08:00") + 15 * HOUR);
    await upkeep(server, second);
    expect((await written()).map(({ userId, staffId }) => userId ?? staffId)).toEqual([clerk.id, ...ids.slice(2)]);
    expect(smtp.mails.map(({ to }) => to)).toEqual([
      clerk.email,
      ...[50, 100, 150, 200].map((at) => `p${at}@example.com`),
    ]);
    const [{ title, lines }] = (await clerk.call(listMessages, {})).messages;
    expect([title.en, lines.length, lines.at(-1).text.en]).toEqual([`41 reminders for ${day}`, 30, "And 12 more"]);

    setTime(clock.momentAt(day, "08:00") + DAY);
    await upkeep(server, second);
    expect(await written()).toHaveLength(229 + 230);
    expect(smtp.mails).toHaveLength(5 + 6);
    expect(robot.requests.map(({ body }) => body.text.content)).toEqual([expect.stringContaining("- 230 are overdue")]);
  });
}

onBothDatabases("messages", declare, { smtpUrl: serverMail.url, mailsPerDay: 2 });
