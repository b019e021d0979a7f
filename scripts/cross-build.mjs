// node scripts/cross-build.mjs [PLATFORM…]: builds the print plugin for other computers, on Linux amd64.
// The results go to dist/drivers, from where the server offers them for download.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { installFromConda } from "./lib/conda.mjs";
import { cacheDir, root } from "./lib/paths.mjs";
import { attempt, capture, main, putOnPath, run, SetupError, say, which } from "./lib/shell.mjs";
import { ensureTools } from "./lib/test-tools.mjs";

/** @typedef {{target: string, linker: string, packages: string[], suffix: string}} Platform */
/** @type {Record<string, Platform>} */
const PLATFORMS = {
  "windows-amd64": {
    target: "x86_64-pc-windows-gnu",
    linker: "x86_64-w64-mingw32-gcc",
    packages: ["gcc-mingw-w64-x86-64-win32"],
    suffix: ".exe",
  },
  "linux-arm64": {
    target: "aarch64-unknown-linux-gnu",
    linker: "aarch64-linux-gnu-gcc",
    packages: ["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"],
    suffix: "",
  },
  "linux-amd64": { target: "x86_64-unknown-linux-gnu", linker: "gcc", packages: ["gcc"], suffix: "" },
};
const CONDA_VERSION = "1.96.0";

/** @param {string} target */
function hasTarget(target) {
  return existsSync(capture("rustc", ["--print", "target-libdir", "--target", target]) ?? "");
}

/** Makes the target's standard library available. @param {string} target @returns {string[]} cargo's extra flags */
function prepare(target) {
  if (hasTarget(target)) return [];
  if (which("rustup") && attempt("rustup", ["target", "add", target], { timeout: 300_000 }) && hasTarget(target)) {
    return [];
  }
  say(`rustup has no ${target} here, so the standard library is compiled from conda-forge's source`);
  const dir = join(cacheDir, "rust-cross");
  const packages = [`rust=${CONDA_VERSION}`, `rust-src=${CONDA_VERSION}`];
  if (!existsSync(join(dir, "lib/rustlib/src")) && !installFromConda(dir, packages)) {
    throw new SetupError(`Install rustup (https://rustup.rs) or micromamba to build for ${target}.`);
  }
  putOnPath(join(dir, "bin"));
  process.env.RUSTC_BOOTSTRAP = "1";
  return ["-Zbuild-std=std,panic_unwind"];
}

/** @param {string} name @param {Platform} platform */
function build(name, { target, linker, packages, suffix }) {
  ensureTools(Object.fromEntries(packages.map((each) => [each, () => which(linker)])));
  const targetDir = join(cacheDir, "cross-target");
  // Cargo judges our crates by file times, and the folder may have been used by another checkout.
  const common = ["--release", "--target", target, "--target-dir", targetDir, "-p", "print-plugin"];
  const flags = prepare(target);
  run("cargo", ["clean", "-q", ...common, "-p", "printer-languages"]);
  say(`compiling the print plugin for ${name}`);
  run("cargo", ["build", ...common, ...flags, "--config", `target.${target}.linker="${linker}"`]);
  const file = join(root, "dist/drivers", `tagstock-plugin-${name}${suffix}`);
  mkdirSync(join(file, ".."), { recursive: true });
  copyFileSync(join(targetDir, target, "release", `tagstock-plugin${suffix}`), file);
  say(`built ${file}`);
}

await main(async () => {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PLATFORMS)) {
    const platform = PLATFORMS[name];
    if (!platform)
      throw new SetupError(`There is no platform "${name}". They are ${Object.keys(PLATFORMS).join(", ")}.`);
    build(name, platform);
  }
});
