import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build as bundle } from "esbuild";
import { root } from "../lib/paths.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { step } from "../lib/steps.mjs";
import { copyWhole } from "../lib/whole-files.mjs";
import { SVG_FOLDER } from "./engine.mjs";

/** Every label needs these two small packages. With them in its bundle, a page can import the library as it is. */
const BUNDLED = ["uuid", "@exodus/bytes"];
/** These are needed only for a spreadsheet, or for text that is not UTF-8. */
const LOADED_ON_DEMAND = [
  "xlsx",
  "fflate",
  "papaparse",
  "jschardet",
  "@exodus/bytes/encoding-*",
  "@exodus/bytes/single-byte.js",
];

const generated = join(root, "web/common/generated");

/** @param {string} folder */
function emptyFolder(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** The source finds its files at ../generated, and so does every bundle that lies one folder below dist. */
function copyAssets() {
  const filter = (/** @type {string} */ path) => !/\.(js|ts|stamp)$/.test(path) && path !== join(generated, "svg");
  cpSync(generated, emptyFolder(join(root, "dist/generated")), { recursive: true, filter });
  for (const name of BUNDLED) {
    const source = join(root, "node_modules", name);
    const licence = readdirSync(source).find((file) => file.startsWith("LICENSE")) ?? "";
    copyFileSync(join(source, licence), join(root, "dist/generated", `LICENSE-${basename(name)}.txt`));
  }
}

/** Writes the declarations of the entry and all that it imports. */
async function declareTypes() {
  const { default: ts } = await import("typescript");
  const source = join(root, "web/common");
  const outDir = join(root, "dist/labels/types");
  const program = ts.createProgram([join(source, "labels/browser.ts")], {
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    allowImportingTsExtensions: true,
    strict: true,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    types: [],
    rootDir: source,
    outDir,
  });
  const write = (/** @type {string} */ path, /** @type {string} */ text) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.replace(/(["']\.[^"']*)\.ts(["'])/g, "$1.js$2"));
  };
  program.emit(undefined, write);
  // The document's types are public. The wasm's own classes and functions are not, and need newer libraries.
  const engine = readFileSync(join(generated, "engine/engine.d.ts"), "utf8");
  const types = ts
    .createSourceFile("engine.d.ts", engine, ts.ScriptTarget.Latest, true)
    .statements.filter((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node));
  write(join(outDir, "generated/engine/engine.d.ts"), types.map((node) => node.getFullText()).join(""));
  write(join(root, "dist/labels/index.d.ts"), 'export * from "./types/labels/browser.js";\n');
}

async function bundleLibrary() {
  emptyFolder(join(root, "dist/labels"));
  copyAssets();
  await bundle({
    absWorkingDir: root,
    entryPoints: ["web/common/labels/node.ts", "web/common/labels/browser.ts"],
    outdir: "dist/labels",
    bundle: true,
    splitting: true,
    format: "esm",
    external: LOADED_ON_DEMAND,
    logLevel: "warning",
  });
}

/** The engine as a library, `tagstock/labels`, and the files that it loads. */
export async function build() {
  const inputs = ["web/common", "scripts/build/labels.mjs", "package-lock.json"];
  const key = fingerprint(inputs, new RegExp(`\\.(ttf|slice)$|${SVG_FOLDER.source}`));
  await unlessDone("dist/labels/.stamp", key, () => step("bundling tagstock/labels", bundleLibrary));
}

/** `build` empties the folders that hold these stamps. */
export async function finish() {
  await unlessDone("dist/generated/svg/.stamp", fingerprint(["web/common/generated/svg"]), () => {
    const folder = join(root, "dist/generated/svg");
    for (const file of ["svg_bg.wasm", "LICENSES.txt"]) copyWhole(join(generated, "svg", file), join(folder, file));
  });
  await unlessDone("dist/labels/types/.stamp", "declared", () => step("declaring the library's types", declareTypes));
}
