import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../lib/paths.mjs";
import { fingerprint, unlessDone } from "../lib/stamps.mjs";
import { step } from "../lib/steps.mjs";

/** The bundled faces, by the engine's ids: the package under @expo-google-fonts, and the weight's folder. */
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

function copyFonts() {
  const folder = join(root, "web/common/generated/fonts");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [id, [name = "", weight = ""]] of Object.entries(FONTS)) {
    const source = join(root, "node_modules/@expo-google-fonts", name);
    const file = readdirSync(join(source, weight)).find((file) => file.endsWith(".ttf")) ?? "";
    copyFileSync(join(source, weight, file), join(folder, `${id}.ttf`));
    copyFileSync(join(source, "LICENSE_FONT"), join(folder, `LICENSE-${name}.txt`));
  }
}

export async function build() {
  const key = fingerprint(["scripts/build/fonts.mjs", "package-lock.json"]);
  await unlessDone("web/common/generated/fonts/.stamp", key, () => step("preparing the fonts", copyFonts));
}
