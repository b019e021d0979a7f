// The bundled fonts, as the files that the engine asks for.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sliceFont } from "../lib/fonts/slices.mjs";
import { root } from "../lib/paths.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { step } from "../lib/steps.mjs";

/**
 * The bundled faces, by the engine's ids: the package under @expo-google-fonts, and the weight's folder.
 * @type {Record<string, [string, string]>}
 */
const FONTS = {
  sans: ["noto-sans-sc", "400Regular"],
  "sans-bold": ["noto-sans-sc", "700Bold"],
  serif: ["noto-serif-sc", "500Medium"],
  mono: ["jetbrains-mono", "400Regular"],
  "mono-bold": ["jetbrains-mono", "700Bold"],
  latin: ["noto-sans", "400Regular"],
  "latin-bold": ["noto-sans", "700Bold"],
  korean: ["noto-sans-kr", "400Regular"],
  arabic: ["noto-sans-arabic", "400Regular"],
  hebrew: ["noto-sans-hebrew", "400Regular"],
  thai: ["noto-sans-thai", "400Regular"],
};
const SLICED = ["sans", "sans-bold", "serif"];

const packages = join(root, "node_modules/@expo-google-fonts");

/** A face's file as its makers ship it. @param {string} id */
export function readWholeFont(id) {
  const folder = join(packages, ...(FONTS[id] ?? []));
  const file = readdirSync(folder).find((name) => name.endsWith(".ttf")) ?? "";
  return readFileSync(join(folder, file));
}

/** Each address is spelt out, so that bundlers find the file and name it by its content. @param {string[]} names */
function moduleOfAddresses(names) {
  const entries = names.map((name) => {
    const id = name.slice(0, name.lastIndexOf("."));
    return `  "${id}": () => new URL("../generated/fonts/${name}", import.meta.url),\n`;
  });
  return `export const FONT_FILES: Readonly<Record<string, () => URL>> = {\n${entries.join("")}};\n`;
}

/** Fills generated/fonts, and lists its files in font-files.ts beside it. */
function writeFonts() {
  const folder = join(root, "web/common/generated/fonts");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const [id, [name]] of Object.entries(FONTS)) {
    const whole = readWholeFont(id);
    const { font, slices } = SLICED.includes(id) ? sliceFont(whole) : { font: whole, slices: [] };
    files.set(`${id}.ttf`, font);
    for (const [index, slice] of slices.entries()) files.set(`${id}.${index + 1}.slice`, slice);
    copyFileSync(join(packages, name, "LICENSE_FONT"), join(folder, `LICENSE-${name}.txt`));
  }
  for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
  writeFileSync(join(folder, "../font-files.ts"), moduleOfAddresses([...files.keys()]));
}

export async function build() {
  const key = fingerprint(["scripts/build/fonts.mjs", "scripts/lib/fonts", "package-lock.json"]);
  await unlessDone("web/common/generated/fonts/.stamp", key, () => step("preparing the fonts", writeFonts));
}
