import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./command.ts";

const utf16 = (text) => Buffer.from(text, "utf16le").swap16().toString("latin1");

/** A real font file, under a family name that the product does not ship. The name has 14 ASCII characters. */
export function fontNamed(family, { bold = false, style = bold ? "700Bold" : "400Regular" } = {}) {
  const path = `node_modules/@expo-google-fonts/jetbrains-mono/${style}/JetBrainsMono_${style}.ttf`;
  const original = "JetBrains Mono";
  if (family.length !== original.length) throw new Error("A name of another length would move the font's tables.");
  return Buffer.from(readFileSync(join(root, path), "latin1").replaceAll(utf16(original), utf16(family)), "latin1");
}
