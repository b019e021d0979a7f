// As much of the TrueType format as it takes to move outlines out of a font.

const DIRECTORY_START = 12;
const RECORD_BYTES = 16;
const WINDOWS_FULL_UNICODE = 0x3000a;

/** @typedef {Map<string, Buffer>} Tables by tag */

/** @param {Buffer} font @returns {Tables} */
export function readTables(font) {
  const tables = new Map();
  for (let index = 0; index < font.readUInt16BE(4); index++) {
    const record = DIRECTORY_START + index * RECORD_BYTES;
    const start = font.readUInt32BE(record + 8);
    const end = start + font.readUInt32BE(record + 12);
    tables.set(font.toString("latin1", record, record + 4), font.subarray(start, end));
  }
  return tables;
}

/** @param {Tables} tables @param {string} tag */
function tableOf(tables, tag) {
  const table = tables.get(tag);
  if (!table) throw new Error(`The font has no table ${tag}.`);
  return table;
}

/** The outline of each glyph. @param {Tables} tables */
export function readOutlines(tables) {
  if (tableOf(tables, "head").readUInt16BE(50) !== 1) throw new Error("The font's offsets are not 32-bit.");
  const offsets = tableOf(tables, "loca");
  const all = tableOf(tables, "glyf");
  const outlines = [];
  for (let at = 0; at + 4 < offsets.length; at += 4) {
    const outline = all.subarray(offsets.readUInt32BE(at), offsets.readUInt32BE(at + 4));
    if (outline.length > 0 && outline.readInt16BE(0) < 0) throw new Error("The font has glyphs made of other glyphs.");
    outlines.push(outline);
  }
  return outlines;
}

/** The glyph of each code point, in the code points' order. @param {Tables} tables @returns {Map<number, number>} */
export function readCharacterMap(tables) {
  const maps = tableOf(tables, "cmap");
  const records = Array.from({ length: maps.readUInt16BE(2) }, (_, index) => 4 + 8 * index);
  const record = records.find((at) => maps.readUInt32BE(at) === WINDOWS_FULL_UNICODE);
  if (record === undefined) throw new Error("The font has no map for all of Unicode.");
  const map = maps.subarray(maps.readUInt32BE(record + 4));
  const glyphs = new Map();
  for (let range = 0; range < map.readUInt32BE(12); range++) {
    const at = 16 + 12 * range;
    const first = map.readUInt32BE(at);
    const last = map.readUInt32BE(at + 4);
    const firstGlyph = map.readUInt32BE(at + 8);
    for (let code = first; code <= last; code++) glyphs.set(code, firstGlyph + code - first);
  }
  return glyphs;
}

/**
 * A font of these tables, but with these outlines, which end the file. It is for our engine alone, which reads neither
 * checksums nor the directory's hints for searching, so those are zero.
 * @param {Tables} tables @param {Buffer[]} outlines
 */
export function writeFont(tables, outlines) {
  const offsets = Buffer.alloc(4 * (outlines.length + 1));
  let end = 0;
  for (const [glyph, outline] of outlines.entries()) {
    end += outline.length;
    offsets.writeUInt32BE(end, 4 * (glyph + 1));
  }
  const inOrder = new Map([...tables].filter(([tag]) => tag !== "glyf"));
  inOrder.set("loca", offsets);
  inOrder.set("glyf", Buffer.concat(outlines));

  const tags = [...inOrder.keys()].sort();
  const directory = Buffer.alloc(DIRECTORY_START + tags.length * RECORD_BYTES);
  directory.writeUInt32BE(0x10000);
  directory.writeUInt16BE(tags.length, 4);
  /** @type {Buffer[]} */
  const pieces = [directory];
  let length = directory.length;
  for (const [tag, table] of inOrder) {
    const padding = Buffer.alloc(-length & 3);
    const record = DIRECTORY_START + tags.indexOf(tag) * RECORD_BYTES;
    directory.write(tag, record, "latin1");
    directory.writeUInt32BE(length + padding.length, record + 8);
    directory.writeUInt32BE(table.length, record + 12);
    pieces.push(padding, table);
    length += padding.length + table.length;
  }
  return Buffer.concat(pieces);
}
