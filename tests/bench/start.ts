// `npm start -- --demo` in a fresh clone with empty caches, until Chromium shows a label. It starts the last commit.
// --against REVISION then starts that one in the same way.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { openAs } from "../support/browser.ts";
import { LAUNCH_OPTIONS } from "../support/chromium.ts";
import { root } from "../support/command.ts";
import { freePort } from "../support/ports.ts";
import { MACHINE, printTable, target } from "./measure.ts";
import { uncheckedClient } from "./release.ts";

const { values: flags } = parseArgs({ options: { against: { type: "string" } } });
const seconds = (time) => `${Math.round(time)} s`;

/** As in a new terminal, with no package, crate or tool that an earlier build has fetched. Rust itself stays. */
async function emptyEnvironment(folder) {
  const isOfThisRun = (name) => /^(npm_(?!config_)|npm_config_local_prefix|TAGSTOCK_|CARGO_TARGET_DIR)/.test(name);
  const isOurTool = (dir) => dir.startsWith(root) || /[\\/](wasm-pack|wasm-bindgen-[^\\/]+)[\\/]bin$/.test(dir);
  // It may name the mirror that this machine must use.
  const cargoConfig = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "config.toml");
  if (existsSync(cargoConfig)) cpSync(cargoConfig, join(folder, "cargo/config.toml"));
  const path = process.env.PATH.split(delimiter).filter((dir) => !isOurTool(dir));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOfThisRun(name))),
    PATH: path.join(delimiter),
    CARGO_HOME: join(folder, "cargo"),
    CONDA_PKGS_DIRS: join(folder, "conda"),
    npm_config_cache: join(folder, "npm"),
    // The slow case, on every network: SQLite is compiled, and not downloaded.
    npm_config_build_from_source: "true",
    TAGSTOCK_CACHE_DIR: join(folder, "cache"),
    TAGSTOCK_PLUGIN_ADDRESS: `http://127.0.0.1:${await freePort()}`,
    TAGSTOCK_VENDOR_PLUGIN_ADDRESSES: "",
  };
}

function startIn(cwd, env) {
  // In a group of its own, since npm passes no signal on to all that it has started.
  const child = spawn("npm", ["start", "--", "--demo", "--port", "0"], { cwd, env, detached: true });
  const closed = once(child, "close");
  const interrupt = () => process.kill(-child.pid);
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  let output = "";
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) {
    stream.on("data", (text) => {
      output += text;
      process.stderr.write(text);
    });
  }
  return {
    output: () => output,
    /** Gives the match, once the output has it. */
    said: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => pattern.test(output) && resolve(pattern.exec(output));
        for (const stream of streams) stream.on("data", look);
        closed.then(() => reject(new Error("npm start has ended.")));
        look();
      }),
    async stop() {
      process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
      if (child.exitCode === null && child.signalCode === null) interrupt();
      await closed;
    },
  };
}

async function showLabel(url, email, password) {
  const { token } = await uncheckedClient(url).call(login, { email, password: wirePassword(password) });
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  try {
    const page = await browser.newPage({ baseURL: url });
    await openAs(page, uncheckedClient(url, token), "/asset/print?all=true", "en");
    await page.getByRole("img", { name: "Label 1", exact: true }).waitFor();
  } finally {
    await browser.close();
  }
}

/** All in seconds. */
async function coldStart(revision) {
  const folder = mkdtempSync(join(tmpdir(), "tagstock-start-"));
  const clone = join(folder, "clone");
  const commit = execFileSync("git", ["rev-parse", revision], { cwd: root, encoding: "utf8" }).trim();
  execFileSync("git", ["clone", "--quiet", "--no-checkout", root, clone]);
  execFileSync("git", ["checkout", "--quiet", commit], { cwd: clone });
  const env = await emptyEnvironment(folder);
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  const start = startIn(clone, env);
  try {
    const [, email, password] = await start.said(/Demo login: (\S+) +password: (\S+)\s/);
    const [, url] = await start.said(/ready at (http:\S+)\s/);
    const ready = elapsed();
    await showLabel(url, email, password);
    const label = elapsed();
    if (start.output().includes("until the build is finished")) {
      const [, failure] = await start.said(/tagstock: the build is finished|(\] failed in)/);
      if (failure) throw new Error("The build failed after the server had started.");
    }
    const done = start.output().matchAll(/\[ *(\d+) s\] done in ([\d.]+) s: (.*)/g);
    const steps = [...done].map(([, end, time, title]) => ({ title, end: Number(end), time: Number(time) }));
    return { steps, ready, label, finished: elapsed() };
  } finally {
    await start.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

const { steps, ready, label, finished } = await coldStart("HEAD");
console.log(`A first start (${MACHINE})\n`);
printTable(
  ["Step", "Takes", "Ends at"],
  [
    ...steps.map(({ title, time, end }) => [title, seconds(time), seconds(end)]),
    ["The server is ready", "", seconds(ready)],
    ["A label is drawn", "", seconds(label)],
    ["The build is finished", "", seconds(finished)],
  ],
);
if (flags.against) {
  const other = (await coldStart(flags.against)).label;
  console.log(`The wait is ${(label / other).toFixed(2)} of the ${seconds(other)} that ${flags.against} takes.`);
  target(label <= other / 2, `half the wait of ${flags.against}`);
}
