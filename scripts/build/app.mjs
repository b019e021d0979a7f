import { join } from "node:path";
import { compressFolder } from "../lib/compress.mjs";
import { root } from "../lib/paths.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { runBeside, step } from "../lib/steps.mjs";
import { copyWhole } from "../lib/whole-files.mjs";
import { SVG_FOLDER, svgKey } from "./engine.mjs";

/** @typedef {import("./index.mjs").Options} Options */

const pages = join(root, "dist/app");

/** Browsers keep these files for good, so the name changes with the module's sources. @param {Options} options */
const svgAddress = (options) => `/static/${svgKey(options)}.wasm`;

/** @param {Options} options */
export async function build(options) {
  const inputs = ["web/app", "web/common", "vite.config.ts", "package-lock.json"];
  const key = `${fingerprint(inputs, SVG_FOLDER)} ${svgKey(options)}`;
  const vite = ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"];
  const env = { ...process.env, TAGSTOCK_SVG_ADDRESS: svgAddress(options) };
  await unlessDone("dist/app/.stamp", key, () =>
    step("building the pages", () => runBeside(process.execPath, vite, { env })),
  );
}

/** Until then the pages are sent uncompressed. `build` empties the folder that holds this stamp. @param {Options} options */
export async function finish(options) {
  await unlessDone("dist/app/static/.stamp", fingerprint(["web/common/generated/svg"]), () => {
    copyWhole(join(root, "web/common/generated/svg/svg_bg.wasm"), join(pages, svgAddress(options)));
    return step("compressing the pages", () => compressFolder(pages));
  });
}
