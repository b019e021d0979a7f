import type { Encoding } from "./sheet.ts";

export function decode(bytes: Uint8Array, encoding: Encoding): string {
  // Streaming avoids a shortcut in some Node versions that reads windows-1252 as Latin-1, losing € and curly quotes.
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: encoding !== "utf-8" }) + decoder.decode();
}

function utf16Order(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, 4096);
  let even = 0;
  let odd = 0;
  for (const [index, byte] of start.entries()) {
    if (byte === 0 && index % 2 === 0) even++;
    else if (byte === 0) odd++;
  }
  if (Math.max(even, odd) < start.length / 16) return undefined;
  return odd > 4 * even ? "utf-16le" : even > 4 * odd ? "utf-16be" : undefined;
}

/** A few damaged bytes do not make a UTF-8 file something else. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("\ufffd")) return true;
  let sound = 0;
  let damaged = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 0xfffd) damaged++;
    else if (code > 127) sound++;
  }
  return sound > 4 * damaged;
}

/**
 * Almost any bytes decode as GBK, so this asks whether they spell everyday characters. An accented Latin letter
 * pairs up with the plain letter after it, which everyday GBK never does, and Big5 does only within longer runs.
 */
function legacyEncoding(bytes: Uint8Array): Encoding {
  let pairs = 0;
  let everydayGbk = 0;
  let everydayBig5 = 0;
  let previousEnd = -1;
  for (let at = 0; at < bytes.length && pairs < 100_000; at++) {
    const lead = bytes[at] ?? 0;
    if (lead < 0x80) continue;
    const trail = bytes[at + 1] ?? 0;
    const inRun = previousEnd === at || (bytes[at + 2] ?? 0) >= 0x80;
    pairs++;
    if (trail < 0x30) continue;
    if (trail >= 0xa1 && ((lead >= 0xb0 && lead <= 0xd7) || (lead >= 0xa1 && lead <= 0xa3))) everydayGbk++;
    else if (inRun && trail >= 0x40 && (lead < 0xa1 || lead > 0xc6)) everydayGbk += 0.5;
    if (inRun && trail >= 0x40 && lead >= 0xa1 && lead <= 0xc6) everydayBig5++;
    at++;
    previousEnd = at + 1;
  }
  if (Math.max(everydayGbk, everydayBig5) < 0.55 * pairs) return "windows-1252";
  return everydayGbk >= everydayBig5 ? "gb18030" : "big5";
}

export function detectEncoding(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf-8";
  return utf16Order(bytes) ?? (isMostlyUtf8(bytes) ? "utf-8" : legacyEncoding(bytes));
}
