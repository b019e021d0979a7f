// Finds or installs a Rust toolchain that can build WebAssembly, and puts it first on PATH.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installFromConda } from "./conda.mjs";
import { cacheDir, exe, root } from "./paths.mjs";
import { attempt, capture, putOnPath, SetupError, say, which } from "./shell.mjs";
import { fingerprint } from "./stamps.mjs";
import { runBeside, step, together } from "./steps.mjs";

export const TARGET = "wasm32-unknown-unknown";
const BINDGEN_SOURCE = "scripts/wasm-bindgen";
/** conda-forge has the wasm32 library for only some versions. */
const CONDA_VERSION = "1.96.0";
const condaDir = join(cacheDir, "rust");

/** @param {string} rustc @returns {boolean} */
function hasTarget(rustc) {
  const libraries = capture(rustc, ["--print", "target-libdir", "--target", TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function useCondaToolchain() {
  const bin = join(condaDir, process.platform === "win32" ? "Library/bin" : "bin");
  if (!hasTarget(join(bin, "rustc"))) return false;
  putOnPath(bin);
  return true;
}

export function ensureRust() {
  if (useCondaToolchain() || hasTarget("rustc")) return;
  if (which("rustup")) {
    say(`adding the ${TARGET} target with rustup`);
    if (attempt("rustup", ["target", "add", TARGET], { timeout: 300_000 }) && hasTarget("rustc")) return;
  }
  say("installing Rust from conda-forge");
  const packages = [`rust=${CONDA_VERSION}`, `rust-std-${TARGET}=${CONDA_VERSION}`, "wasm-pack"];
  if (installFromConda(condaDir, packages) && useCondaToolchain()) return;
  throw new SetupError(
    `Rust with the ${TARGET} target is needed. Install rustup (https://rustup.rs) or micromamba, then run this again.`,
  );
}

/** conda-forge's build takes seconds, and compiling it minutes. @param {number} niceness */
async function ensureWasmPack(niceness) {
  if (which("wasm-pack")) return;
  const dir = join(cacheDir, "wasm-pack");
  const isInstalled = () => existsSync(join(dir, "bin", `wasm-pack${exe}`));
  if (!existsSync(dir)) await step("installing wasm-pack", () => installFromConda(dir, ["wasm-pack"]));
  if (!isInstalled()) {
    // Light optimization halves the wait, and it runs for a second.
    const profile = ["--debug", "--config", "profile.dev.debug=false", "--config", "profile.dev.opt-level=1"];
    const install = ["install", "--quiet", "wasm-pack", "--bin", "wasm-pack", "--root", dir, ...profile];
    const options = { cwd: tmpdir(), niceness };
    await step("compiling wasm-pack", () =>
      // A mirror may lack a version that the tool's own lock file names.
      runBeside("cargo", [...install, "--locked"], options).catch(() => runBeside("cargo", install, options)),
    );
  }
  putOnPath(join(dir, "bin"));
}

/** wasm-pack needs this program at exactly the version of the crate. @param {number} niceness */
async function ensureWasmBindgen(niceness) {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\r?\nversion = "([^"]+)"/.exec(lock)?.[1];
  if (!version) throw new SetupError("Cargo.lock does not name wasm-bindgen.");
  const isOnPath = () => capture("wasm-bindgen", ["--version"])?.split(" ")[1] === version;
  if (isOnPath()) return;
  const dir = join(cacheDir, `wasm-bindgen-${fingerprint([BINDGEN_SOURCE], /\/target$/)}`);
  putOnPath(join(dir, "bin"));
  if (!existsSync(join(dir, "bin", `wasm-bindgen${exe}`))) {
    const scratch = join(dir, "target");
    const install = ["install", "--quiet", "--locked", "--path", BINDGEN_SOURCE, "--root", dir];
    await step("compiling wasm-bindgen", () => runBeside("cargo", [...install, "--target-dir", scratch], { niceness }));
    rmSync(scratch, { recursive: true, force: true });
  }
  if (!isOnPath()) throw new SetupError(`Cargo.lock has wasm-bindgen ${version}. Give ${BINDGEN_SOURCE} that version.`);
}

/** @type {Promise<void> | undefined} */
let wasmTools;

/** Call `ensureRust` first. @param {number} niceness */
export function ensureWasmTools(niceness) {
  wasmTools ??= together(ensureWasmBindgen(niceness), ensureWasmPack(niceness));
  return wasmTools;
}
