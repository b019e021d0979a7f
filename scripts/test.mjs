// npm test [-- STAGE…]: sets up, builds, runs every stage, also after one has failed, and ends with what failed.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "./build/index.mjs";
import { useTargetDir } from "./lib/cargo.mjs";
import { failuresIn, notedFailures, summaryOf } from "./lib/failures.mjs";
import { root } from "./lib/paths.mjs";
import { ensureRust } from "./lib/rust.mjs";
import { main, needsShell, SetupError, say, which } from "./lib/shell.mjs";
import { ensureSlapd, ensureTools, installHeadlessShell, TEST_TOOLS } from "./lib/test-tools.mjs";

/** @typedef {import("./lib/failures.mjs").Failure} Failure */
/** @typedef {{ line: string, seconds: number, failures: Failure[] }} Outcome */

/** @type {Record<string, string[]>} */
const STAGES = {
  lint: [
    "npx biome ci --error-on-warnings",
    "npx depcruise web",
    "cargo fmt --all --check",
    "cargo clippy -q --workspace --all-targets -- -D warnings",
  ],
  // The build needs the older compiler's library. One thread checks each type only once.
  types: ["node node_modules/typescript-native/bin/tsc --singleThreaded"],
  rust: ["cargo test -q --workspace --no-fail-fast"],
  node: ["npx vitest run"],
  browser: ["npx playwright test"],
  install: ["npx vitest run --mode install tests/cli/install"],
};
/** It installs from git and compiles all that a user's machine would, which takes minutes. */
const ONLY_BY_NAME = ["install"];
/** These mostly keep one core busy, so they run beside the others. */
const BESIDE = ["lint", "types", "rust"];

/** @param {string} line @param {boolean} isLive or else its output is shown in one piece at its end @returns {Promise<Outcome>} */
async function runCommand(line, isLive) {
  if (isLive) say(line);
  const started = Date.now();
  const folder = mkdtempSync(join(tmpdir(), "tagstock-failures-"));
  const file = join(folder, "failures");
  const [command = "", ...args] = line.split(" ");
  const env = { ...process.env, TEST_FAILURES_FILE: file };
  const child = spawn(command, args, { cwd: root, env, shell: needsShell(command), stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  /** @param {string} text */
  const take = (text) => {
    output += text;
    if (isLive) process.stderr.write(text);
  };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", take);
  child.on("error", (error) => take(`${error}\n`));
  const code = await new Promise((resolve) => child.on("close", resolve));
  if (!isLive) say(`${line}\n${output}`);
  const noted = notedFailures(file);
  rmSync(folder, { recursive: true });
  const seconds = Math.round((Date.now() - started) / 1000);
  if (code === 0) return { line, seconds, failures: [] };
  return { line, seconds, failures: noted.length > 0 ? noted : failuresIn(line, output) };
}

/** @param {string[]} stages @param {boolean} isLive */
async function runInTurn(stages, isLive) {
  const outcomes = [];
  for (const line of stages.flatMap((stage) => STAGES[stage] ?? [])) outcomes.push(await runCommand(line, isLive));
  return outcomes;
}

/** Tests ask what day it is, and expect it to last. A run in the day's last hour moves to a zone where it is noon. */
function avoidMidnight() {
  const now = new Date();
  if (now.getHours() < 23) return;
  const hoursBehind = now.getUTCHours() - 12;
  process.env.TZ = `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}`;
  say(`it is nearly midnight, so the tests run with TZ=${process.env.TZ}`);
}

await main(async () => {
  const chosen =
    process.argv.length > 2
      ? process.argv.slice(2)
      : Object.keys(STAGES).filter((stage) => !ONLY_BY_NAME.includes(stage));
  const unknown = chosen.find((stage) => !(stage in STAGES));
  if (unknown) throw new SetupError(`There is no stage "${unknown}". They are ${Object.keys(STAGES).join(", ")}.`);
  await build();
  ensureRust();
  useTargetDir();
  ensureTools(TEST_TOOLS);
  installHeadlessShell();
  // Without apt, only the tests of LDAP fail, and they say why.
  if (which("apt-get")) ensureSlapd();
  avoidMidnight();
  const beside = chosen.filter((stage) => BESIDE.includes(stage));
  const others = chosen.filter((stage) => !BESIDE.includes(stage));
  const outcomes = (await Promise.all([runInTurn(beside, others.length === 0), runInTurn(others, true)])).flat();
  for (const { line, seconds, failures } of outcomes) {
    say(`${failures.length > 0 ? "FAILED" : "passed"} in ${seconds} s: ${line}`);
  }
  const failures = outcomes.flatMap((outcome) => outcome.failures);
  const took = `${Math.round(process.uptime())} s`;
  say(failures.length > 0 ? `${failures.length} failed, in ${took}:\n${summaryOf(failures)}` : `all passed in ${took}`);
  // `process.exit` would cut off what a pipe has not taken yet.
  if (failures.length > 0) process.exitCode = 1;
});
