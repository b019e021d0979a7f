// Cuts a Chinese font by how common its characters are. crates/label-core/src/text/slices.rs reads the result.
import { FIRST_CHARACTERS, isLetterOrPunctuation, TIERS } from "./characters.mjs";
import { readCharacterMap, readOutlines, readTables, writeFont } from "./truetype.mjs";

/** Into groups of about this size, with no small rest. @param {number[]} glyphs @param {number} size */
function divide(glyphs, size) {
  const count = Math.ceil(glyphs.length / size);
  const startOf = (/** @type {number} */ group) => Math.round((group * glyphs.length) / count);
  return Array.from({ length: count }, (_, group) => glyphs.slice(startOf(group), startOf(group + 1)));
}

/**
 * The glyphs of each slice. The others stay in the font, and so do those without a character, such as upright forms.
 * @param {Map<number, number>} glyphs by code point
 */
function groupGlyphs(glyphs) {
  const placed = new Set();
  /** Several characters can share a glyph, and the commonest decides. @param {number[]} codes */
  function place(codes) {
    const fresh = new Set(codes.flatMap((code) => glyphs.get(code) ?? []).filter((glyph) => !placed.has(glyph)));
    for (const glyph of fresh) placed.add(glyph);
    return [...fresh];
  }
  const allCodes = [...glyphs.keys()];
  place([...FIRST_CHARACTERS, ...allCodes.filter(isLetterOrPunctuation)]);
  return TIERS.flatMap(({ codes = allCodes, glyphsPerSlice }) => divide(place(codes), glyphsPerSlice));
}

/** @param {Buffer} outline */
function afterItsLength(outline) {
  const length = Buffer.alloc(2);
  length.writeUInt16BE(outline.length);
  return [length, outline];
}

/** The slices are numbered from 1. @param {Buffer} whole @returns {{ font: Buffer, slices: Buffer[] }} */
export function sliceFont(whole) {
  const tables = readTables(whole);
  const outlines = readOutlines(tables);
  const groups = groupGlyphs(readCharacterMap(tables));

  const sliceOfGlyph = Buffer.alloc(outlines.length);
  for (const [index, glyphs] of groups.entries()) {
    for (const glyph of glyphs) sliceOfGlyph.writeUInt8(index + 1, glyph);
  }
  const totalLength = Buffer.alloc(4);
  totalLength.writeUInt32BE(outlines.reduce((sum, outline) => sum + outline.length, 0));
  tables.set("slic", Buffer.concat([totalLength, sliceOfGlyph]));

  const nothing = Buffer.alloc(0);
  const kept = outlines.map((outline, glyph) => (sliceOfGlyph[glyph] === 0 ? outline : nothing));
  const slices = groups.map((glyphs) => {
    const inOrder = glyphs.toSorted((a, b) => a - b);
    return Buffer.concat(inOrder.flatMap((glyph) => afterItsLength(outlines[glyph] ?? nothing)));
  });
  return { font: writeFont(tables, kept), slices };
}
