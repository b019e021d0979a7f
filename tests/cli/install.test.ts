// Installs the package outside the checkout and does the main job with it. `npm test -- install` takes the slow ways:
// from git, and with better-sqlite3 built as on a user's machine.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { listAssets } from "../../web/common/assets/query.ts";
import { root, serveProcess } from "../support/command.ts";
import { logInTo } from "../support/everything.ts";
import { PASSWORD } from "../support/server.ts";

const IN_FULL = import.meta.env.MODE === "install";
const SQLITE = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";
const reference = join(root, "tests/fixtures/reference.wdfx");

/** As in a new terminal: nothing of this checkout's npm run. */
const outside = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig))/.test(name)),
);
const withoutRust = {
  PATH: outside.PATH.split(delimiter)
    .filter((dir) => !/cargo|rust/.test(dir))
    .join(delimiter),
};

function newProject() {
  const cwd = mkdtempSync(join(tmpdir(), "tagstock-install-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(join(cwd, "package.json"), '{"type": "module", "private": true}');
  const run = async (program, args, env) =>
    (await promisify(execFile)(program, args, { cwd, env: { ...outside, ...env }, maxBuffer: 2 ** 26 })).stdout;
  const install = (what, env, ...more) =>
    run("npm", ["install", what, "--prefer-offline", "--no-audit", "--no-fund", ...more], env);
  return { cwd, run, install };
}

async function doTheMainJob({ cwd, run }) {
  const command = join(cwd, "node_modules/.bin/tagstock");
  writeFileSync(join(cwd, "rows.csv"), "资产编码,资产名称,所属部门,使用人,存放地点\nZC-1,会议桌,行政部,员工甲,3层\n");
  await run(command, ["create-company", "--name", "青禾", "--email", "a@example.com", "--password", PASSWORD]);
  await run(command, ["import", "rows.csv", "--account", "a@example.com"]);
  const server = await serveProcess([], { command: [command], cwd, env: withoutRust });
  onTestFinished(() => server.stop());
  const user = await logInTo(server.url, "a@example.com");
  expect((await user.call(listAssets, {})).assets).toMatchObject([{ assetName: "会议桌" }]);
  const page = await fetch(`${server.url}/asset/list`);
  expect(page.headers.get("cache-control")).toBe("no-cache");
  const script = await fetch(server.url + /src="(\/static\/index[^"]+)"/.exec(await page.text())[1], {
    headers: { "accept-encoding": "gzip" },
  });
  expect([script.headers.get("content-encoding"), script.headers.get("cache-control")]).toEqual([
    "gzip",
    expect.stringContaining("immutable"),
  ]);
  await script.arrayBuffer();

  await run(command, ["render", reference, "--rows", "rows.csv", "--format", "pbm", "--out", "label.pbm"], withoutRust);
  const program = `import { readFileSync } from "node:fs"; import { openLabel } from "tagstock/labels";
    const label = await openLabel(readFileSync(process.argv[1], "utf8"), { dpi: 203 });
    const row = { 资产编码: "ZC-1", 资产名称: "会议桌", 所属部门: "行政部", 使用人: "员工甲", 存放地点: "3层" };
    for await (const { bits } of label.render([row])) console.log(Buffer.from(bits).toString("hex"));`;
  const dots = await run(process.execPath, ["--input-type=module", "-e", program, reference], withoutRust);
  expect(dots.trim()).toBe(
    readFileSync(join(cwd, "label.pbm"))
      .subarray(-50 * 240)
      .toString("hex"),
  );
}

test("from a tarball, with no Rust", { timeout: 900_000 }, async () => {
  const project = newProject();
  const tarball = (
    await project.run("npm", ["pack", root, "--silent", "--ignore-scripts"], { TAGSTOCK_INSTALLING: "1" })
  ).trim();
  await project.install(`./${tarball}`, withoutRust, ...(IN_FULL ? [] : ["--ignore-scripts"]));
  if (!IN_FULL) cpSync(join(root, SQLITE), join(project.cwd, SQLITE));
  await doTheMainJob(project);
});

test.runIf(IN_FULL)("from git, which runs the set-up", { timeout: 3_600_000 }, async () => {
  const project = newProject();
  await project.install(`git+${pathToFileURL(root)}`);
  await doTheMainJob(project);
});
