import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pluginPath } from "../../scripts/lib/paths.mjs";
import { detectPlugin, PluginClient } from "../../web/common/plugin/index.ts";
import { TEST_SITE } from "../support/plugin.ts";
import { jobFor, labels, SETTINGS, scratch, setUp } from "./labels.ts";

const OTHER_SITE = "http://other.invalid:8080";

/** Not fetch, which will not send another Host. */
function post({ address }, path, headers, body = "{}") {
  return new Promise((resolve, reject) => {
    const call = request(address + path, { method: "POST", headers }, (response) =>
      resolve(response.resume().statusCode),
    );
    call.on("error", reject).end(body);
  });
}

test("a site that is not allowed learns only that, and makes the plugin connect nowhere", async () => {
  const { plugin, client, printer, printerId } = await setUp();
  const job = await client.openJob(jobFor(printerId, 1));
  for (const origin of [
    OTHER_SITE,
    `${TEST_SITE}:81`,
    `${TEST_SITE}.other.invalid`,
    "null",
    undefined,
    plugin.address,
  ]) {
    const stranger = new PluginClient({ address: plugin.address, origin });
    expect((await detectPlugin(stranger)).state).toBe("not-allowed");
    const connection = { kind: "tcp", host: "127.0.0.1", port: printer.port };
    const attempts = await Promise.allSettled([
      stranger.printers(),
      stranger.savePrinter({ name: "x", connection, profile: { language: "zpl" } }),
      stranger.removePrinter(printerId),
      stranger.printerStatus(printerId),
      stranger.printTestLabel(printerId, SETTINGS),
      stranger.openJob(jobFor(printerId, 1)),
      stranger.jobs(),
      stranger.sendLabels(job.id, 0, labels(0, 1)),
      stranger.settle(job, 0),
      ...["job", "pause", "resume", "cancel", "jobPdf"].map((method) => stranger[method](job.id)),
    ]);
    expect(new Set(attempts.map(({ reason }) => reason?.code))).toEqual(new Set(["not-allowed"]));
  }
  expect(printer.connections).toBe(0);
  expect(await client.job(job.id)).toEqual(job);
});

test("only the plugin's own page allows a site, which lasts until it is removed", async () => {
  const { plugin } = await setUp();
  const other = new PluginClient({ address: plugin.address, origin: OTHER_SITE });
  const set = (headers, allowed = true) =>
    post(plugin, "/own/site", headers, JSON.stringify({ origin: OTHER_SITE, allowed }));
  const renamed = `other.invalid:${plugin.port}`;
  expect(await set({ origin: OTHER_SITE })).toBe(403);
  expect(await set({})).toBe(403);
  expect(await set({ origin: TEST_SITE })).toBe(404);
  expect(await set({ host: renamed, origin: `http://${renamed}` })).toBe(403);
  expect(await set({ origin: plugin.address, "x-tagstock-site": OTHER_SITE })).toBe(403);
  expect(await post(plugin, "/v1/printers", { origin: OTHER_SITE, "x-tagstock-site": TEST_SITE })).toBe(403);
  expect(await post(plugin, "/v1/printers", { origin: TEST_SITE, host: renamed })).toBe(403);
  expect((await other.check()).allowed).toBe(false);
  expect((await fetch(`${plugin.address}/allow`)).headers.get("content-security-policy")).toContain(
    "frame-ancestors 'none'",
  );

  expect(await set({ origin: plugin.address })).toBe(200);
  await plugin.restart();
  expect((await other.printers()).map(({ name }) => name)).toEqual(["PDF", "Test ZPL"]);
  await set({ origin: plugin.address }, false);
  expect((await other.check()).allowed).toBe(false);
  await plugin.kill();
  expect((await detectPlugin(other)).state).toBe("missing");
});

test.runIf(process.platform === "linux")("it listens on 127.0.0.1 alone", async () => {
  const { plugin } = await setUp();
  const port = plugin.port.toString(16).toUpperCase().padStart(4, "0");
  const tables = ["tcp", "tcp6"].map((name) => `/proc/${plugin.pid}/net/${name}`).filter(existsSync);
  const listening = tables.flatMap((path) => [
    ...readFileSync(path, "utf8").matchAll(new RegExp(`(\\w+):${port} \\S+ 0A`, "g")),
  ]);
  expect(listening.map((match) => match[1])).toEqual(["0100007F"]);
});

test("bad input is refused with its cause, and nothing is kept of it", async () => {
  const { plugin, client, printerId, printer } = await setUp();
  const file = join(scratch(), "notes.txt");
  const tcp = { kind: "tcp", host: "127.0.0.1", port: printer.port };
  const save = (connection, profile) =>
    client.savePrinter({ name: "x", connection, profile: { language: "zpl", ...profile } });
  const job = await client.openJob(jobFor(printerId, 2));
  const refusals = [
    [() => save({ kind: "device", path: file }), "such as /dev/usb/lp0"],
    [() => save({ kind: "serial", path: `/dev/serial/../..${file}`, baud: 9600 }), "such as COM3"],
    [() => save({ kind: "cups", queue: "-x" }), "no name of a CUPS queue"],
    [() => save({ ...tcp, host: "" }), "host name"],
    [() => save(tcp, { language: "pcl" }), "pcl"],
    [() => save(tcp, { portion: 0 }), "portion must be 1 to 1000"],
    [() => client.openJob(jobFor(printerId, 1, { id: "../x" })), "A job's id"],
    [() => client.openJob(jobFor(printerId, 0)), "not 0"],
    [() => client.openJob(jobFor("nothing", 1)), "no printer nothing"],
    [() => client.job("nothing"), "no job nothing"],
    [() => client.sendLabels(job.id, 0, labels(0, 3)), "past the job's 2"],
  ];
  for (const [call, cause] of refusals) await expect(call()).rejects.toThrow(cause);
  for (const body of [
    Buffer.alloc(5),
    Buffer.alloc(12, 255),
    Buffer.from(Uint32Array.of(8, 2, 1, 0).buffer).subarray(0, 13),
  ]) {
    expect(await post(plugin, `/v1/jobs/labels?id=${job.id}&first=0`, { origin: TEST_SITE }, body)).toBe(400);
  }
  expect(await post(plugin, "/v1/jobs/open", { origin: TEST_SITE }, "{")).toBe(400);
  expect(await client.printers()).toHaveLength(2);
  expect(await client.jobs()).toEqual([job]);
});

test("the command explains what stops it", async () => {
  const { plugin } = await setUp();
  const complaint = (...args) => {
    const { status, stderr } = spawnSync(pluginPath, [...args, "--exit-with-stdin"], { encoding: "utf8" });
    expect(status).toBe(1);
    return stderr;
  };
  expect(complaint("--port", "0", "--data-dir", plugin.dataDir)).toContain("already running with the folder");
  expect(complaint("--port", String(plugin.port), "--data-dir", scratch())).toContain(`port ${plugin.port}`);
  expect(complaint("--port", "0", "--data-dir", scratch(), "--allow", "*")).toContain("no site address");
});

test.runIf(process.platform === "linux")("it can start at login, with its port and folder", () => {
  const env = { ...process.env, XDG_CONFIG_HOME: scratch() };
  const entry = join(env.XDG_CONFIG_HOME, "autostart/tagstock-plugin.desktop");
  spawnSync(pluginPath, ["--start-at-login", "on", "--port=4000", "--data-dir", "/srv/标签 100%"], { env });
  expect(readFileSync(entry, "utf8")).toContain('tagstock-plugin" "--port" "4000" "--data-dir" "/srv/标签 100%%"\n');
  spawnSync(pluginPath, ["--start-at-login", "off"], { env });
  expect(existsSync(entry)).toBe(false);
});
