import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedProduct, useTargetDir } from "../lib/cargo.mjs";
import { notices } from "../lib/notices.mjs";
import { ensurePackages } from "../lib/packages.mjs";
import { root } from "../lib/paths.mjs";
import { ensureRust, ensureWasmTools, TARGET } from "../lib/rust.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { runBeside, step, together } from "../lib/steps.mjs";

/** @typedef {import("./index.mjs").Options} Options */
/**
 * Each is built into web/common/generated/NAME: the module as NAME_bg.wasm, its bindings as NAME_bg.js, and NAME.js,
 * which imports both and joins them.
 * @typedef {{ name: string, crate: string, uses: string[] }} Module
 */
const ENGINE = { name: "engine", crate: "label-wasm", uses: ["label-core"] };
const FILES = { name: "files", crate: "label-files", uses: ["printer-languages"] };
const SVG = { name: "svg", crate: "label-svg", uses: [] };

/** The types of NAME_bg.js, which wasm-bindgen leaves undeclared. @param {string} name */
const bindingTypes = (name) => `export * from "./${name}.js";
export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
`;

/** @type {Promise<unknown>} */
let lastInLine = Promise.resolve();

/** Cargo locks its folder, so the modules are compiled in the order in which they ask. @param {() => unknown} work */
function inLine(work) {
  lastInLine = lastInLine.then(work);
  return lastInLine;
}

/** @param {Module} module @param {string} dir @param {Options} options @param {number} niceness */
async function compile({ name, crate }, dir, options, niceness) {
  ensureRust();
  useTargetDir();
  const profile = options.quick ? ["--release"] : ["--profile", "wasm"];
  // wasm-pack would run this itself, but only once it and wasm-bindgen are installed.
  const cargo = ["build", "--quiet", "--lib", "-p", crate, "--target", TARGET, ...profile];
  await together(
    step(`compiling ${crate} to WebAssembly`, () => runBeside("cargo", cargo, { niceness })),
    ensureWasmTools(options.niceness.soon),
  );
  const flags = ["--target", "bundler", "--mode", "no-install", "--no-pack", "--no-opt", "--out-name", name];
  await step(`packing ${crate}`, async () => {
    const pack = ["--quiet", "build", `crates/${crate}`, ...flags, ...profile, "--out-dir", dir];
    await runBeside("wasm-pack", pack, { niceness });
    rmSync(join(dir, ".gitignore"), { force: true });
    writeFileSync(join(dir, `${name}_bg.d.ts`), bindingTypes(name));
    writeFileSync(join(dir, "LICENSES.txt"), notices(crate, TARGET));
  });
}

/** @param {Module} module @param {string} dir @param {number} niceness */
async function optimize({ name, crate }, dir, niceness) {
  await ensurePackages();
  const wasm = join(dir, `${name}_bg.wasm`);
  const features = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "simd", "reference-types", "multivalue"];
  const enabled = features.map((feature) => `--enable-${feature}`);
  // Inlining makes the compressed file larger, and the browser does its own.
  const passes = ["-Os", "--skip-pass=inlining-optimizing", "--skip-pass=reorder-functions", "--strip-producers"];
  const wasmOpt = ["node_modules/binaryen/bin/wasm-opt", ...passes, ...enabled, wasm, "-o", wasm];
  await step(`optimizing ${crate}`, () => runBeside(process.execPath, wasmOpt, { niceness }));
}

/** @param {Module} module @param {boolean} quick */
function keyOf({ name, crate, uses }, quick) {
  const crates = [crate, ...uses].map((folder) => `crates/${folder}`);
  const inputs = [...crates, "Cargo.toml", "Cargo.lock", ".cargo", "scripts/build/engine.mjs"];
  return `${name}-${fingerprint(inputs, /^crates\/[^/]+\/(tests|fuzz|examples)$/)}${quick ? "-quick" : ""}`;
}

/** The bundles are made before the SVG module, so their keys leave its folder out. */
export const SVG_FOLDER = /^web\/common\/generated\/svg$/;

/** It is known before the module is compiled. @param {Options} options */
export const svgKey = ({ quick }) => keyOf(SVG, quick);

/** @param {Module} module @param {Options} options @param {number} niceness */
function buildModule(module, options, niceness) {
  const key = keyOf(module, options.quick);
  const output = `web/common/generated/${module.name}`;
  return unlessDone(`${output}/.stamp`, key, () =>
    cachedProduct(key, join(root, output), async (dir) => {
      await inLine(() => compile(module, dir, options, niceness));
      if (!options.quick) await optimize(module, dir, niceness);
    }),
  );
}

/** The engine's last minute runs on one core, so it begins first and gives way to nothing. @param {Options} options */
export function build(options) {
  return together(buildModule(ENGINE, options, 0), buildModule(FILES, options, 0));
}

/** Few labels need the SVG module. @param {Options} options */
export function finish(options) {
  return buildModule(SVG, options, options.niceness.last);
}
