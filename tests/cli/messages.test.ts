// What a kill and a restore do to the outbox, to secrets and to requests.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { finishLogin } from "../../web/common/accounts/two-factor.ts";
import { saveAsset } from "../../web/common/assets/api.ts";
import {
  deleteChannel,
  listChannels,
  retryDeliveries,
  saveChannel,
  setDigest,
  testChannel,
} from "../../web/common/messages/channels.ts";
import { ownTwoFactor } from "../../web/server/features/accounts/second-step.ts";
import { startSession } from "../../web/server/features/accounts/sessions.ts";
import { carryOver } from "../../web/server/features/backups/restore.ts";
import { openKeys } from "../../web/server/features/messages/keys.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { backUp } from "../../web/server/platform/backup/backup.ts";
import { readHeader } from "../../web/server/platform/backup/read.ts";
import { restore } from "../../web/server/platform/backup/restore.ts";
import { openSecret } from "../../web/server/platform/backup/secrets.ts";
import { SchemaBuilder } from "../../web/server/platform/db/schema-builder.ts";
import { notify } from "../../web/server/platform/messages/notify.ts";
import { scopeOfUser } from "../../web/server/platform/scope/open.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess } from "../support/command.ts";
import { opened } from "../support/opened.ts";
import { freePort } from "../support/ports.ts";
import { addWebhook, startMailServer, startReceiver, webhookTo } from "../support/receivers.ts";
import { ask, officeOf } from "../support/requests.ts";
import { newCompany, PASSWORD, startTestServer } from "../support/server.ts";
import { newStorage } from "../support/storage.ts";
import { appCode, withTwoFactor } from "../support/two-factor.ts";

const never = () => new Promise(() => {});
const rowsOf = ({ reader }, table) => reader.selectFrom(table).selectAll().orderBy("id").execute();
const statesIn = async (database) => (await rowsOf(database, "outbox")).map(({ state }) => state);

/** Answers with what the command would say. */
async function restoreInto({ database, settings }, file, nothingSince) {
  const said = [];
  const onLogged = (_, entry) => said.push(entry.en);
  const options = { header: await readHeader(file), dialect: database.dialect, nothingSince, onLogged };
  await restore(database, file, settings.dataDir, MIGRATIONS, carryOver(options));
  return said.join("\n");
}

/** An empty database, and a function that starts one more server process on it. */
async function installation(dialect) {
  const storage = await newStorage(dialect);
  const database = await openDatabase(storage.settings);
  onTestFinished(() => database.close().then(storage.remove));
  const env = {
    TAGSTOCK_LOG_LEVEL: "debug",
    TAGSTOCK_PLUGIN_ADDRESS: `http://127.0.0.1:${await freePort()}`,
    TAGSTOCK_VENDOR_PLUGIN_ADDRESSES: "",
  };
  async function serve() {
    const server = await serveProcess([...storage.flags, "--allow-internal", "127.0.0.1"], { env });
    onTestFinished(() => server.stop("SIGKILL"));
    return server;
  }
  return { database, serve };
}

test("a kill loses nothing, and repeats only what was on its way, under the same id", async () => {
  const { database, serve } = await installation("sqlite");
  const smtp = await opened(startMailServer());
  const program = await opened(startReceiver());
  const first = await serve();
  const admin = await newCompany(database, first.url);
  await admin.call(saveChannel, smtp.channel);
  const { secret } = await addWebhook(admin, `${program.url}/k3y`);

  // The second e-mail is stopped before the mail server has it, and the second request after the program has it.
  const asked = [];
  smtp.onRecipient = (address) => asked.push(address) === 2 && never();
  program.answer = () => (program.requests.length === 2 ? never() : {});
  const addresses = ["a", "b", "c"].map((name) => `${name}@example.com`);
  for (const email of addresses) {
    const staffId = await admin.addStaff(email, null, { email });
    await admin.scope.write((tx) => notify(tx, "test.told", [{ staffId }], { title: { zh: "你好", en: "Hello" } }));
  }
  for (const assetCoding of ["A", "B", "C"]) await admin.call(saveAsset, { assetCoding, assetName: "桌" });
  await expect.poll(() => [asked.length, program.requests.length]).toEqual([2, 2]);
  await first.stop("SIGKILL");

  const second = await serve();
  await expect.poll(() => statesIn(database)).toEqual(Array(6).fill("sent"));
  expect(smtp.mails.map(({ to }) => to)).toEqual(addresses);
  expect(program.requests.map(({ body }) => body.data.assets[0].assetCoding)).toEqual(["A", "B", "B", "C"]);
  expect(program.requests[1].headers["webhook-id"]).toBe(program.requests[2].headers["webhook-id"]);
  for (const hidden of [secret, "k3y", smtp.channel.secret])
    expect(first.output() + second.output()).not.toContain(hidden);
});

test("two servers tell each change once, and kills amid the writing and sending lose none", async () => {
  const { database, serve } = await installation("postgres");
  const program = await opened(startReceiver());
  let servers = [await serve(), await serve()];
  const admin = await newCompany(database, servers[0].url);
  await addWebhook(admin, program.url);

  let count = 0;
  function add({ url }) {
    return apiClient(url, admin.token).call(saveAsset, { assetCoding: `A${count++}`, assetName: "桌" });
  }
  async function addUntilKilled(server) {
    while (await add(server).catch(() => false));
  }
  const told = () => program.requests.map(({ body }) => body.data.assets[0].assetCoding);
  const allSent = () => expect.poll(async () => new Set(await statesIn(database))).toEqual(new Set(["sent"]));
  const stored = async () => (await rowsOf(database, "assets")).map(({ code }) => code).sort();

  await Promise.all(Array.from({ length: 20 }, (_, at) => add(servers[at % 2])));
  await allSent();
  expect(told().sort()).toEqual(await stored());

  // Each dies wherever it happens to be, some milliseconds after a request has reached the program.
  const delays = [0, 3, 11];
  for (const milliseconds of delays) {
    const writers = [...servers, ...servers].map(addUntilKilled);
    const enough = program.requests.length + 3;
    await new Promise((resolve) => {
      program.answer = () => {
        if (program.requests.length === enough) setTimeout(resolve, milliseconds);
        return {};
      };
    });
    await Promise.all([...servers.map((server) => server.stop("SIGKILL")), ...writers]);
    servers = await Promise.all([serve(), serve()]);
    await allSent();
  }
  const codes = await stored();
  expect([...new Set(told())].sort()).toEqual(codes);
  expect(new Set(program.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(codes.length);
  expect(told().length - codes.length).toBeLessThanOrEqual(delays.length);
});

test("after a restore nothing is sent again, and no deleted channel comes back to life", async () => {
  const server = await opened(startTestServer());
  const program = await opened(startReceiver(() => ({ status: 400 })));
  const admin = await server.newCompany();
  const { id: channelId } = await addWebhook(admin, program.url);
  const { id: deleted } = await addWebhook(admin, program.url, ["import.undone"]);
  for (const code of ["A", "B"]) await admin.addAssets([{ code, name: "桌" }]);
  await admin.scope.write((tx) => tx.insert("digests", [{ hour: 0, day: "", writtenThrough: null }]));
  await server.whenIdle();
  const file = join(server.settings.dataDir, "backup");
  await backUp(server.database, file);

  program.answer = ({ body }) => ({ status: body.data.assets[0].assetCoding === "A" ? 200 : 400 });
  await admin.call(retryDeliveries, { channelId });
  await admin.call(deleteChannel, { id: deleted });
  await admin.call(setDigest, { hour: 0 });
  await server.whenIdle();

  async function restoredInto(target, nothingSince = false) {
    const { database } = target;
    await restoreInto(target, file, nothingSince);
    return {
      states: await statesIn(database),
      paused: (await rowsOf(database, "channels")).map(({ isPaused }) => isPaused),
      day: (await database.reader.selectFrom("digests").select("day").executeTakeFirst()).day,
    };
  }
  const day = admin.scope.today();
  expect(await restoredInto(server)).toEqual({ states: ["skipped", "waiting"], paused: [0, 1], day });
  const other = await opened(startTestServer("postgres"));
  expect(await restoredInto(other, true)).toEqual({ states: ["waiting", "waiting"], paused: [0, 0], day: "" });
  expect(await restoredInto(other)).toEqual({ states: ["failed", "failed"], paused: [1, 1], day });
});

test("a backup holds no secret: all go on working here, and are asked for again elsewhere", async () => {
  const [server, other] = [await opened(startTestServer()), await opened(startTestServer())];
  const smtp = await opened(startMailServer());
  const program = await opened(startReceiver());
  const admin = await withTwoFactor(server, await server.newCompany());
  const { id } = await admin.call(saveChannel, smtp.channel);
  const hook = await addWebhook(admin, `${program.url}/hook-k3y`);
  const robot = {
    kind: "feishu",
    name: "IT",
    address: `${program.url}/robot-k3y`,
    secret: "SEC-x",
    topics: ["faults"],
  };
  await admin.call(saveChannel, robot);
  const file = join(server.settings.dataDir, "backup");
  await backUp(server.database, file);
  const content = gunzipSync(readFileSync(file)).toString();
  expect(content).toContain(smtp.channel.smtp.from);
  for (const secret of [smtp.channel.secret, admin.secret, hook.secret, robot.secret, "-k3y"]) {
    expect(content).not.toContain(secret);
  }

  async function logIn({ nobody, url }, twoFactorCode) {
    const { resultInfo: challenge } = await nobody.send(login, {
      email: admin.email,
      password: wirePassword(PASSWORD),
    });
    const { error, resultInfo } = await nobody.send(finishLogin, { ticket: challenge.ticket, twoFactorCode });
    return error ?? apiClient(url, resultInfo.login.token);
  }
  expect(await restoreInto(server, file, true)).not.toMatch(/again/);
  const stayed = await logIn(server, appCode(admin.secret, 1));
  for (const channel of [{ id }, hook]) expect(await stayed.call(testChannel, channel)).toEqual({ problem: null });

  // Test servers are copies of one database, and so have one key.
  const secret = randomBytes(32).toString("hex");
  await other.database.write((db) => db.updateTable("installationKey").set({ secret }).execute());
  expect(await restoreInto(other, file, true)).toMatch(`${admin.email}. They log in with a recovery code`);
  expect(await logIn(other, appCode(admin.secret, 1))).toBe("appKeyLost");
  const moved = await logIn(other, admin.recoveryCodes[0]);
  expect((await moved.call(listChannels)).channels).toMatchObject(Array(3).fill({ needsKeys: true }));
  expect((await moved.call(testChannel, { id })).problem.en).toMatch(/enter it again/);
  expect((await moved.call(testChannel, hook)).problem.en).toMatch(/enter them again/);
  expect((await moved.send(saveChannel, { ...smtp.channel, id, secret: "" })).error).toBe("mailPasswordLost");
  expect((await moved.send(saveChannel, { ...webhookTo(undefined), id: hook.id })).error).toBe("addressLost");
  await moved.call(saveChannel, { ...smtp.channel, id });
  expect((await moved.call(saveChannel, { ...webhookTo(program.url), id: hook.id })).secret).toMatch(/^whsec_/);
  for (const channel of [{ id }, hook]) expect(await moved.call(testChannel, channel)).toEqual({ problem: null });
});

test("the upgrade seals the secrets that were stored as entered", async () => {
  const server = await opened(startTestServer());
  const admin = await server.newCompany();
  const { id } = await addWebhook(admin, server.url);
  const plain = { address: `${server.url}/k3y`, secret: "whsec_a" };
  await admin.scope.write(async (tx) => {
    await tx.insert("twoFactors", [{ userId: admin.id, secret: "KEY", lastStep: 0, recoveryHashes: "" }]);
    await tx.update("channels").set(plain).execute();
    const schema = new SchemaBuilder(tx.db, tx.dialect);
    await schema.run("alter table channels drop origin");
    await MIGRATIONS.sealedSecrets(schema);
  });
  const [channel] = await rowsOf(server.database, "channels");
  expect(channel).toMatchObject({ id, origin: server.url });
  expect(await openKeys(admin.scope, channel)).toEqual(plain);
  expect(await openSecret(admin.scope, (await ownTwoFactor(admin.scope)).secret)).toBe("KEY");
});

test("a request's number is not given again after a restore, here or elsewhere", async () => {
  const [server, other] = [await opened(startTestServer()), await opened(startTestServer())];
  const { clerk, newAsset, setRules } = await officeOf(server);
  await setRules({ scrap: { steps: [{ by: "admin" }] } });
  const [first, second] = [await newAsset(), await newAsset()];
  const numbers = [(await ask(clerk, "scrap", first)).number];
  const file = join(server.settings.dataDir, "backup");
  await backUp(server.database, file);
  numbers.push((await ask(clerk, "scrap", second)).number);
  for (const target of [server, other]) {
    await restoreInto(target, file, false);
    const scope = await scopeOfUser(target.database, clerk.id);
    numbers.push((await ask(apiClient(target.url, await scope.write(startSession)), "scrap", second)).number);
  }
  expect(numbers.map((number) => number.slice(-4))).toEqual(["0001", "0002", "0003", "1002"]);
});
