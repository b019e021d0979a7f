// Bytes to text, for every file that a user gives us. The libraries load only for a file that is not UTF-8.

export const encodings = [
  "utf-8",
  "gb18030",
  "big5",
  "utf-16le",
  "utf-16be",
  "windows-1252",
  "windows-1251",
  "shift_jis",
] as const;
export type Encoding = (typeof encodings)[number];

export const ENCODING_NAMES: Record<Encoding, string> = {
  "utf-8": "UTF-8",
  gb18030: "GBK / GB18030",
  big5: "Big5",
  "utf-16le": "UTF-16 LE",
  "utf-16be": "UTF-16 BE",
  "windows-1252": "Windows-1252",
  "windows-1251": "Windows-1251",
  shift_jis: "Shift JIS",
};

/** The encodings that the detector chooses among, by its names for them. */
const DETECTED: Record<string, Encoding> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  gb18030: "gb18030",
  big5hkscs: "big5",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
  // The detector rules cp1252 out for one byte that it leaves undefined, and then this stands in.
  "iso8859-1": "windows-1252",
  cp1251: "windows-1251",
  cp932: "shift_jis",
};
const SAMPLE_WORDS = 50;

/** Whether a file that was detected as this encoding should be looked at. Nearly any bytes are valid in these. */
export function isDoubtful(encoding: Encoding): boolean {
  return ["windows-1252", "windows-1251", "shift_jis"].includes(encoding);
}

/** UTF-16 has a zero byte for each ASCII character. Other text has none. */
const mayBeUtf16 = (bytes: Uint8Array): boolean => bytes.subarray(0, 4096).includes(0);

/**
 * The first different words that are not ASCII. The detector judges by language, so shown a whole list of English
 * model names with Chinese users, it would answer Western European.
 */
async function nonAsciiWords(bytes: Uint8Array): Promise<Uint8Array> {
  const { latin1fromString, latin1toString } = await import("@exodus/bytes/single-byte.js");
  const words = new Set<string>();
  for (const [word] of latin1toString(bytes).matchAll(/[0-9@-\xff]+/g)) {
    if (/[\x80-\xff]/.test(word)) words.add(word);
    if (words.size === SAMPLE_WORDS) break;
  }
  return latin1fromString([...words].join(" "));
}

async function askDetector(bytes: Uint8Array): Promise<Encoding> {
  const { chardet } = await import("jschardet");
  const options = { includeEncodings: Object.keys(DETECTED), compatNames: false, maxBytes: bytes.length || 1 };
  // It names no encoding for a file that is not text. The caller's own checks say what that file is.
  return DETECTED[chardet.detect(bytes, options).encoding ?? ""] ?? "utf-8";
}

async function detect(bytes: Uint8Array): Promise<Encoding> {
  if (mayBeUtf16(bytes)) return askDetector(bytes);
  const ofWords = await askDetector(await nonAsciiWords(bytes));
  // A few accented words can pass for Cyrillic. The language of the whole file tells them apart.
  return ofWords === "windows-1251" ? askDetector(bytes) : ofWords;
}

function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export interface DecodeOptions<Declared extends string> {
  /** The user's choice, which nothing overrules. */
  encoding?: Encoding;
  /** What the file's format says that it is in, if it is not Unicode. The first name that is known is used. */
  declared?: readonly Declared[];
}

export interface Decoded<Declared extends string> {
  text: string;
  encoding: Encoding | Declared;
  /** Some bytes are not text in that encoding, and stand as U+FFFD. */
  isDamaged: boolean;
}

export async function decodeText<Declared extends string = never>(
  bytes: Uint8Array,
  { encoding: chosen, declared = [] }: DecodeOptions<Declared> = {},
): Promise<Decoded<Declared>> {
  const utf8 = chosen || mayBeUtf16(bytes) ? undefined : asUtf8(bytes);
  if (utf8 !== undefined) return { text: utf8, encoding: "utf-8", isDamaged: false };

  // This is the browser's own decoder in a browser. Node 20's reads windows-1252 and some of GBK wrongly.
  const library = await import("@exodus/bytes/encoding-browser.js");
  const stated = mayBeUtf16(bytes) ? undefined : declared.find(library.normalizeEncoding);
  const encoding = chosen ?? library.getBOMEncoding(bytes) ?? stated ?? (await detect(bytes));
  const text = new library.TextDecoder(encoding).decode(bytes);
  return { text, encoding, isDamaged: text.includes("\ufffd") };
}
