// A template file's encoding and name.
import { LabelError } from "./errors.ts";
import type { LabelDocument } from "./types.ts";

const MAX_BYTES = 16 * 1024 * 1024;
const UUID = /^[0-9a-f]{8}-?([0-9a-f]{4}-?){3}[0-9a-f]{12}$/i;

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** UTF-8, UTF-16 with or without its mark, the encoding that the XML declares, or GBK. */
export function templateText(file: string | Uint8Array): string {
  if (file.length > MAX_BYTES) throw LabelError.of("tooLarge", "it is larger than 16 MB");
  if (typeof file === "string") return file;
  const [first, second] = file;
  const start = String.fromCharCode(...file.subarray(0, 200));
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(start)?.[1] ?? "";
  const little = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const big = (first === 0xfe && second === 0xff) || first === 0;
  // Editors change the encoding and leave the declaration, so valid UTF-8 wins over it.
  const narrow = ["utf-8", ...(/^(utf|gb)/i.test(declared) ? [] : [declared]), "gb18030"];
  for (const encoding of little ? ["utf-16le"] : big ? ["utf-16be"] : narrow) {
    const text = decode(file, encoding);
    if (text !== undefined) return text;
  }
  // What is no text at all is still named by its first bytes.
  if (!/^(\xef\xbb\xbf)?\s*[<{]/.test(start)) return start;
  throw LabelError.of("malformed", "its text is not UTF-8, UTF-16 or GBK");
}

/** An upper-case UUID. `randomUUID` is missing on plain-http origins. */
export function newTemplateId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const marked = bytes.map((byte, at) => (at === 6 ? (byte & 15) | 64 : at === 8 ? (byte & 63) | 128 : byte));
  const hex = Array.from(marked, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.toUpperCase().replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** A document opened from a file is a new template, named after that file. */
export function namedAfterFile(document: LabelDocument, fileName: string): LabelDocument {
  const name = fileName.replace(/^.*[\\/]/, "").replace(/\.(wdfx|json|xml)$/i, "");
  const labelName = name === "" || UUID.test(name) ? document.labelName : name;
  return { ...document, labelName, templateId: newTemplateId() };
}
