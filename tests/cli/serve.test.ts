// The server as a process: wrong settings, shutdown, being killed, a full disk, and two of it on one database.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { assetPicture, saveAsset, uploadPicture } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { readSettings, SETTING_NAMES, variableOf } from "../../web/server/platform/settings/index.ts";
import { apiClient } from "../support/client.ts";
import { root, serveProcess, tagstock } from "../support/command.ts";
import { logInTo, pictureData } from "../support/everything.ts";
import { freePort } from "../support/ports.ts";
import { newCompany, PASSWORD } from "../support/server.ts";
import { importFile, manyRows } from "../support/sheets.ts";
import { DATABASES, newStorage } from "../support/storage.ts";

async function newSite(dialect) {
  const storage = await newStorage(dialect);
  const database = await openDatabase(storage.settings);
  const servers = [];
  onTestFinished(async () => {
    await Promise.all(servers.map((server) => server.stop("SIGKILL")));
    await database.close();
    await storage.remove();
  });
  const admin = await newCompany(database, "");
  async function serve(env) {
    const server = await serveProcess(storage.flags, { env });
    servers.push(server);
    return { ...server, user: apiClient(server.url, admin.token) };
  }
  return { storage, database, admin, serve };
}

/** Four clerks save assets until they are stopped. `saved` has the codes that the server acknowledged. */
function startSaving(user, saved) {
  let going = true;
  const clerk = async () => {
    while (going) {
      const assetCoding = crypto.randomUUID();
      const answer = await user.send(saveAsset, { assetCoding, assetName: "椅子" }).catch(() => sleep(10));
      if (answer?.http === 200) saved.push(assetCoding);
    }
  };
  const clerks = Promise.all([clerk(), clerk(), clerk(), clerk()]);
  return () => {
    going = false;
    return clerks;
  };
}

const someMore = (saved, least = saved.length + 5) => expect.poll(() => saved.length).toBeGreaterThan(least);

async function expectAllThere({ admin: { scope } }, user, saved) {
  const codes = (await scope.assets().select("code").where("name", "=", "椅子").execute()).map(({ code }) => code);
  expect(codes).toEqual(expect.arrayContaining(saved));
  expect((await user.call(listAssets, { keyword: "椅子", length: 0 })).filterAssetCount).toBe(codes.length);
  const { filterAssetCount } = await user.call(listAssets, { length: 0 });
  expect(await scope.select("assetChanges").select("id").execute()).toHaveLength(filterAssetCount);
  if (scope.dialect === "sqlite")
    expect((await sql`pragma integrity_check`.execute(scope.db)).rows).toEqual([{ integrity_check: "ok" }]);
}

test("by default the vendor's plugin is looked for at its two ports for HTTP and its two for HTTPS", () => {
  const places = readSettings({}, {}).vendorPluginAddresses.map((address) => address.replace("//127.0.0.1:", ""));
  expect(places).toEqual(["http:15216", "http:35216", "https:15217", "https:35217"]);
});

test("PostgreSQL's compiler is turned off by a statement, since PgBouncer refuses a start-up option", async () => {
  const { database } = await newSite("postgres");
  const { rows } = await sql`select setting, source from pg_settings where name = 'jit'`.execute(database.reader);
  expect(rows).toEqual([{ setting: "off", source: "session" }]);
});

test("a wrong setting is named, and every setting is in the manual", async () => {
  expect(await tagstock(["serve", "--port", "eighty"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--port is wrong"),
  });
  const { stderr } = await tagstock(["serve"], { env: { TAGSTOCK_DATABASE_URL: "mysql://user:hunter2@127.0.0.1/x" } });
  expect(stderr).toContain("TAGSTOCK_DATABASE_URL is wrong");
  expect(stderr).not.toContain("hunter2");
  const notFolder = await tagstock(["serve", "--port", "0", "--data-dir", `${root}package.json`]);
  expect(notFolder.stderr).toMatch(/^tagstock: Cannot open the database .*package\.json/m);
  const garbled = `postgres://user:hunter#2@127.0.0.1:${await freePort()}/x`;
  expect(
    (await tagstock(["serve", "--port", "0", "--database-url", garbled], { env: { LC_ALL: "zh_CN" } })).stderr,
  ).toBe("tagstock: 无法连接 PostgreSQL：Invalid URL\n");
  const manual = readFileSync(`${root}docs/operations.md`, "utf8");
  expect(SETTING_NAMES.map(variableOf).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test("logs are JSON with no secret, and a request under way is answered before shutdown", async () => {
  const site = await newSite("sqlite");
  const server = await site.serve({ TAGSTOCK_LOG_LEVEL: "debug" });
  const user = await logInTo(server.url, site.admin.email);
  await user.call(listAssets, { keyword: "private-word" });

  const headers = { authorization: `Bearer ${user.token}`, "content-type": "application/json" };
  const slow = request(server.url + saveAsset.path, { method: "POST", headers });
  slow.write('{"assetCoding":"1",');
  await expect.poll(server.output).toContain('"method":"POST","url":"/api/asset"');
  const stopped = server.stop();
  await expect
    .poll(() =>
      fetch(server.url).then(
        ({ status }) => status === 503,
        () => true,
      ),
    )
    .toBe(true);
  const [answer] = await once(slow.end('"assetName":"x"}'), "response");
  expect(answer.resume().statusCode).toBe(200);
  expect(await stopped).toBe(0);

  const lines = server
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"));
  expect(lines.map((line) => JSON.parse(line).req?.url)).toContain("/api/Login");
  for (const secret of [user.token, wirePassword(PASSWORD), "private-word"])
    expect(server.output()).not.toContain(secret);
});

test("shutdown does not wait for the connections that a browser keeps open", async () => {
  const site = await newSite("sqlite");
  const server = await site.serve({ TAGSTOCK_LOG_LEVEL: "info", TAGSTOCK_HTTPS_PORT: "0" });
  const securePort = /HTTPS is at \S+:(\d+)/.exec(server.output())[1];
  const open = (port) => connect(Number(port), "127.0.0.1").on("error", () => {});
  const [busy, ...unused] = [new URL(server.url).port, new URL(server.url).port, securePort].map(open);
  await Promise.all(unused.map((socket) => once(socket, "connect")));
  busy.write("POST /api/driver HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{");
  await expect.poll(server.output).toContain("/api/driver");
  server.stop();
  await expect.poll(() => unused.every((socket) => socket.resume().closed)).toBe(true);
  busy.write("}");
  expect(String((await once(busy, "data"))[0])).toContain("200 OK");
  await expect.poll(() => busy.resume().closed).toBe(true);
});

describe.each(DATABASES)("on %s", (dialect) => {
  test("every acknowledged write outlives a kill at any moment", async () => {
    const site = await newSite(dialect);
    const saved = [];
    for (const delay of fc.sample(fc.nat(200), { seed: 9, numRuns: 3 })) {
      const server = await site.serve();
      const stop = startSaving(server.user, saved);
      await someMore(saved);
      await sleep(delay);
      await server.stop("SIGKILL");
      await stop();
    }
    await expectAllThere(site, (await site.serve()).user, saved);
  });
});

test.runIf(process.platform === "linux")(
  "a full disk gives a clear error and no damage, and work goes on once there is room",
  async () => {
    const site = await newSite("sqlite");
    const { pid, user } = await site.serve();
    const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:`]);
    const saved = [];
    const save = async (assetCoding) => {
      const answer = await user.send(saveAsset, { assetCoding, assetName: "椅子" });
      if (answer.http === 200) saved.push(assetCoding);
      return answer;
    };
    await save("first");
    limitFiles(2_000_000);
    let answer = {};
    for (let turn = 0; turn < 200 && answer.http !== 507; turn++) answer = await save(`F${turn}`);
    expect(answer).toMatchObject({ error: "diskFull", message: expect.stringContaining("disk is full") });
    expect((await user.call(listAssets, { length: 1 })).filterAssetCount).toBe(saved.length);
    limitFiles("unlimited");
    expect(await save("last")).toMatchObject({ http: 200 });
    await expectAllThere(site, user, saved);
  },
);

/** Takes the servers in turn, and passes over one that is down. */
async function startProxy(servers) {
  let turn = 0;
  const proxy = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    const body = Buffer.concat(await incoming.toArray());
    const pass = (index, tries) =>
      request(servers[index % servers.length].url + url, { method, headers, agent: false }, (answer) =>
        answer.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      )
        .on("error", ({ code }) =>
          code === "ECONNREFUSED" && tries > 1 ? pass(index + 1, tries - 1) : outgoing.destroy(),
        )
        .end(body);
    pass(turn++, servers.length);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

test("two servers on one PostgreSQL share logins, pictures, imports and limits, and one may die", async () => {
  const site = await newSite("postgres");
  const [first, second] = await Promise.all([site.serve(), site.serve()]);
  const proxy = await startProxy([first, second]);
  const user = await logInTo(proxy, site.admin.email);

  const { id: picture } = await first.user.call(uploadPicture, { fileData: pictureData() });
  const assetId = await user.call(saveAsset, { assetCoding: "P", assetName: "照相机", picture });
  const [one, other] = await Promise.all([first, second].map((server) => server.user.call(assetPicture, { assetId })));
  expect(other).toEqual(one);
  expect(await importFile(user, manyRows(200))).toMatchObject({ state: "done", created: 200 });

  const guess = (url) => apiClient(url).send(login, { email: "nobody@example.com", password: wirePassword("wrong") });
  await expect.poll(async () => (await guess(first.url)).http).toBe(429);
  expect(await guess(second.url)).toMatchObject({ http: 429 });

  const saved = [];
  const stop = startSaving(user, saved);
  await someMore(saved);
  await first.stop("SIGKILL");
  await someMore(saved);
  await stop();
  await expectAllThere(site, user, saved);
});
