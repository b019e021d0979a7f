// Finds or installs a Rust toolchain that can build WebAssembly, and puts it first on PATH.
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installFromConda } from "./conda.mjs";
import { cacheDir, exe, root } from "./paths.mjs";
import { attempt, capture, putOnPath, run, SetupError, say, which } from "./shell.mjs";

const TARGET = "wasm32-unknown-unknown";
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

/** @param {string} crate @param {string} binary @param {string} dir @param {string[]} args */
function cargoInstall(crate, binary, dir, args) {
  if (!existsSync(join(dir, "bin", binary + exe))) {
    say(`compiling ${crate} (once; a few minutes)`);
    // Light optimization halves the wait, and these tools run for a second.
    const profile = ["--debug", "--config", "profile.dev.debug=false", "--config", "profile.dev.opt-level=1"];
    const install = ["install", crate, "--bin", binary, "--root", dir, ...profile, ...args];
    // A mirror may lack a version that the tool's own lock file names.
    if (!attempt("cargo", [...install, "--locked"], { cwd: tmpdir() })) run("cargo", install, { cwd: tmpdir() });
  }
  putOnPath(join(dir, "bin"));
}

/** conda-forge's build takes seconds, and compiling it minutes. */
function installWasmPack() {
  const dir = join(cacheDir, "wasm-pack");
  if (!existsSync(dir)) {
    say("installing wasm-pack");
    installFromConda(dir, ["wasm-pack"]);
  }
  cargoInstall("wasm-pack", "wasm-pack", dir, []);
}

/** wasm-pack, and the wasm-bindgen program at exactly the version of the crate. */
export function ensureWasmTools() {
  ensureRust();
  if (!which("wasm-pack")) installWasmPack();
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\r?\nversion = "([^"]+)"/.exec(lock)?.[1];
  if (!version) throw new SetupError("Cargo.lock does not name wasm-bindgen.");
  if (capture("wasm-bindgen", ["--version"])?.split(" ")[1] === version) return;
  cargoInstall("wasm-bindgen-cli", "wasm-bindgen", join(cacheDir, `wasm-bindgen-${version}`), ["--version", version]);
}
