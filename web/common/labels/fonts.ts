import { readAsset } from "./assets.ts";
import { LabelError } from "./errors.ts";

/** By the engine's ids. Each address is spelt out so that bundlers find the file and name it by its content. */
const FILES: Readonly<Record<string, () => URL>> = {
  sans: () => new URL("../generated/fonts/sans.ttf", import.meta.url),
  "sans-bold": () => new URL("../generated/fonts/sans-bold.ttf", import.meta.url),
  serif: () => new URL("../generated/fonts/serif.ttf", import.meta.url),
  mono: () => new URL("../generated/fonts/mono.ttf", import.meta.url),
  "mono-bold": () => new URL("../generated/fonts/mono-bold.ttf", import.meta.url),
  latin: () => new URL("../generated/fonts/latin.ttf", import.meta.url),
  "latin-bold": () => new URL("../generated/fonts/latin-bold.ttf", import.meta.url),
  korean: () => new URL("../generated/fonts/korean.ttf", import.meta.url),
  arabic: () => new URL("../generated/fonts/arabic.ttf", import.meta.url),
  hebrew: () => new URL("../generated/fonts/hebrew.ttf", import.meta.url),
  thai: () => new URL("../generated/fonts/thai.ttf", import.meta.url),
};

/** The file of a bundled face. */
export async function readFont(id: string): Promise<Uint8Array> {
  const address = FILES[id];
  if (!address) throw LabelError.of("loadFailed", id);
  return readAsset(address());
}
