// node scripts/fuzz.mjs wdfx|json [SECONDS]: fuzzes a template reader with libFuzzer, guided by coverage.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "./build/index.mjs";
import { cacheDir, exe, root } from "./lib/paths.mjs";
import { ensureRust } from "./lib/rust.mjs";
import { capture, main, run, SetupError, say } from "./lib/shell.mjs";

const COVERAGE = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"];
const LIMITS = ["-timeout=5", "-rss_limit_mb=512", "-malloc_limit_mb=256", "-max_len=8192"];

/** Stable Rust has the counters that libFuzzer needs. @param {string} dir @returns {string} the program */
function compile(dir) {
  ensureRust();
  // The same versions as the product.
  copyFileSync(join(root, "Cargo.lock"), join(root, "crates/label-core/fuzz/Cargo.lock"));
  // Naming the target keeps the flags away from build scripts.
  const host = /host: (\S+)/.exec(capture("rustc", ["-vV"]) ?? "")?.[1] ?? "";
  const RUSTFLAGS = [
    "-Cpasses=sancov-module",
    ...COVERAGE.map((flag) => `-Cllvm-args=-sanitizer-coverage-${flag}`),
  ].join(" ");
  const args = ["build", "--release", "--manifest-path", "crates/label-core/fuzz/Cargo.toml", "--target", host];
  run("cargo", [...args, "--target-dir", dir], { env: { ...process.env, RUSTFLAGS } });
  return join(dir, host, "release", `label-fuzz${exe}`);
}

/**
 * Starts from the tests' templates, and gives their names and values as a dictionary.
 * @param {"wdfx" | "json"} form @param {string} corpus @returns {Promise<string>}
 */
async function seed(form, corpus) {
  await build();
  /** @type {import("../web/common/labels/types.ts").LabelEngine} */
  const { parseLabel, saveLabel } = await import(new URL("../dist/labels/node.js", import.meta.url).href);
  const files = ["tests", "crates/label-core/tests"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((path) => join(root, folder, path)),
  );
  const words = new Set(["<![CDATA[", "]]>", "&#x", "&amp;", "<!DOCTYPE", "<!--", "-->", "null", "1e308", "NaN"]);
  mkdirSync(corpus, { recursive: true });
  for (const file of files.filter((path) => path.endsWith(".wdfx"))) {
    const text = await parseLabel(readFileSync(file)).then((document) => saveLabel(document, form), String);
    writeFileSync(join(corpus, basename(file)), text.replace(/\n +/g, ""));
    for (const word of text.match(/<\w+>[\w.-]{0,12}<\/\w+>|"\w+": ?[\w."-]{1,12},/g) ?? []) words.add(word);
  }
  return [...words].map((word) => JSON.stringify(word)).join("\n");
}

await main(async () => {
  const [form, seconds = "600"] = process.argv.slice(2);
  if (form !== "wdfx" && form !== "json") throw new SetupError("Name the reader: wdfx or json.");
  const dir = join(cacheDir, "fuzz");
  const corpus = join(dir, form);
  const dictionary = join(dir, `${form}.dict`);
  writeFileSync(dictionary, await seed(form, corpus));
  say(`an input that fails is saved in ${dir}`);
  run(compile(dir), [
    corpus,
    `-dict=${dictionary}`,
    `-max_total_time=${seconds}`,
    `-artifact_prefix=${dir}/`,
    ...LIMITS,
  ]);
});
