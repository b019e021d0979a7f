import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pluginPath } from "../../scripts/lib/paths.mjs";
import { startTestServer } from "../support/server.ts";

test("the server offers its own plugin and the operator's builds, without a login", async () => {
  const driversDir = mkdtempSync(join(tmpdir(), "tagstock-drivers-"));
  writeFileSync(join(driversDir, "tagstock-plugin-windows-arm64.exe"), "MZ");
  const server = await startTestServer("sqlite", { driversDir });
  onTestFinished(() => server.close().then(() => rmSync(driversDir, { recursive: true })));
  const list = async (query) => {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: '{"deviceName":"DP27"}' };
    return (await (await fetch(`${server.url}/api/driver?${query}`, request)).json()).resultInfo;
  };
  const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

  const all = await list("language=zh-CN");
  expect(all.map((driver) => driver.sha256).sort()).toEqual([sha256("MZ"), sha256(readFileSync(pluginPath))].sort());
  for (const driver of all) {
    const response = await fetch(server.url + driver.url);
    expect(response.headers.get("content-disposition")).toContain(driver.fileName);
    expect(sha256(Buffer.from(await response.arrayBuffer()))).toBe(driver.sha256);
  }
  expect(await list("platform=Windows-ARM64&language=en")).toMatchObject([
    { name: "Tagstock print plugin (windows-arm64)", bytes: 2 },
  ]);
  expect(await list("platform=amiga")).toEqual([]);
  expect((await fetch(`${server.url}/api/driver/download?platform=macos-amd64`)).status).toBe(404);
  expect((await fetch(`${server.url}/api/driver/download?platform=../tagstock.db`)).status).toBe(400);
});
