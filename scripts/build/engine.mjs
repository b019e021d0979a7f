import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedProduct, useTargetDir } from "../lib/cargo.mjs";
import { notices } from "../lib/notices.mjs";
import { root } from "../lib/paths.mjs";
import { ensureWasmTools } from "../lib/rust.mjs";
import { run, say } from "../lib/shell.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";

/**
 * Each is built into web/common/generated/NAME: the module as NAME_bg.wasm, its bindings as NAME_bg.js, and NAME.js,
 * which imports both and joins them.
 */
const MODULES = [
  { name: "engine", crate: "label-wasm", uses: ["label-core"] },
  { name: "svg", crate: "label-svg", uses: [] },
  { name: "files", crate: "label-files", uses: ["printer-languages"] },
];

/** The types of NAME_bg.js, which wasm-bindgen leaves undeclared. @param {string} name */
const bindingTypes = (name) => `export * from "./${name}.js";
export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
`;

/** @param {string} crate @param {string} name @param {string} dir @param {boolean} quick */
function compile(crate, name, dir, quick) {
  ensureWasmTools();
  useTargetDir();
  say(`compiling ${crate} to WebAssembly`);
  const options = ["--target", "bundler", "--mode", "no-install", "--no-pack", "--no-opt", "--out-name", name];
  if (!quick) options.push("--profile", "wasm");
  run("wasm-pack", ["--log-level", "warn", "build", `crates/${crate}`, ...options, "--out-dir", dir]);
  rmSync(join(dir, ".gitignore"), { force: true });
  writeFileSync(join(dir, `${name}_bg.d.ts`), bindingTypes(name));
  writeFileSync(join(dir, "LICENSES.txt"), notices(crate, "wasm32-unknown-unknown"));
  if (quick) return;
  say(`optimizing ${crate}`);
  const wasm = join(dir, `${name}_bg.wasm`);
  const features = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "simd", "reference-types", "multivalue"];
  const enabled = features.map((feature) => `--enable-${feature}`);
  // Inlining makes the compressed file larger, and the browser does its own.
  const passes = ["-Os", "--skip-pass=inlining-optimizing", "--skip-pass=reorder-functions", "--strip-producers"];
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...passes, ...enabled, wasm, "-o", wasm]);
}

/** @param {{ quick: boolean }} options */
export async function build({ quick }) {
  for (const { name, crate, uses } of MODULES) {
    const crates = [crate, ...uses].map((folder) => `crates/${folder}`);
    const inputs = [...crates, "Cargo.toml", "Cargo.lock", ".cargo", "scripts/build/engine.mjs"];
    const key = `${name}-${fingerprint(inputs, /^crates\/[^/]+\/(tests|fuzz|examples)$/)}${quick ? "-quick" : ""}`;
    const output = `web/common/generated/${name}`;
    await unlessDone(`${output}/.stamp`, key, () =>
      cachedProduct(key, join(root, output), (dir) => compile(crate, name, dir, quick)),
    );
  }
}
