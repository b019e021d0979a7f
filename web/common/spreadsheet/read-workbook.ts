import { decodeText, type Encoding } from "../decode-text.ts";
import { SpreadsheetError } from "./errors.ts";
import { readCsv } from "./read-csv.ts";
import { readLegacy } from "./read-legacy.ts";
import { readXlsx, workbookPart } from "./read-xlsx.ts";
import { isBlank, isBlankRow, MAX_COLUMNS, type Workbook, type Worksheet } from "./sheet.ts";
import { CellBudget, refuseLongTexts } from "./size.ts";
import { ZipArchive } from "./zip.ts";

const foreignSignatures: [start: string, kind: string][] = [
  ["%PDF-", "PDF"],
  ["\x89PNG", "PNG"],
  ["\xff\xd8\xff", "JPEG"],
  ["GIF8", "GIF"],
  ["Rar!", "RAR"],
  ["7z\xbc\xaf", "7-Zip"],
  ["\x1f\x8b", "gzip"],
  ["{\\rtf", "RTF"],
];

function readZipped(bytes: Uint8Array): Promise<Workbook> {
  const zip = new ZipArchive(bytes);
  const part = workbookPart(zip);
  if (part) return readXlsx(zip, part);
  if (zip.has("xl/workbook.bin")) return readLegacy(zip.unpackedCopy());
  if (zip.has("word/document.xml")) throw new SpreadsheetError("notSpreadsheet", { kind: "Word" });
  throw new SpreadsheetError("notSpreadsheet", { kind: zip.has("content.xml") ? "OpenDocument" : "ZIP" });
}

async function readText(bytes: Uint8Array, chosen: Encoding | undefined): Promise<Workbook> {
  const { text, encoding } = await decodeText(bytes, { encoding: chosen });
  const start = text.slice(0, 4096);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what tells binary from text
  const controls = start.match(/[\x01-\x08\x0e-\x19\x1c-\x1f]|\0{8}/g)?.length ?? 0;
  if (controls > start.length / 50) throw new SpreadsheetError("binary");
  if (text.trim() === "") throw new SpreadsheetError("empty");
  if (/^\s*<(\?xml|!doctype|html|head|meta|style|table|div|workbook)/i.test(start)) {
    if (!/<(\w+:)?table[\s>]/i.test(text)) throw new SpreadsheetError("notSpreadsheet", { kind: "HTML/XML" });
    return { ...(await readLegacy(text.trimStart())), encoding };
  }
  if (/^\s*(\[\s*)?\{\s*"/.test(start)) throw new SpreadsheetError("notSpreadsheet", { kind: "JSON" });
  return { sheets: [readCsv(text)], encoding, date1904: false };
}

function readAnyFormat(bytes: Uint8Array, encoding: Encoding | undefined): Promise<Workbook> {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const foreign = foreignSignatures.find(([signature]) => start.startsWith(signature));
  if (foreign) throw new SpreadsheetError("notSpreadsheet", { kind: foreign[1] });
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) return readZipped(bytes);
  if (start.startsWith("\xd0\xcf\x11\xe0")) return readLegacy(bytes);
  return readText(bytes, encoding);
}

export function hasValues(sheet: Worksheet): boolean {
  return sheet.rows.some((row) => !isBlankRow(row));
}

/**
 * Repeats a merged cell's value on each row that the merge spans and that holds something of its own. It is not
 * repeated sideways, where a title or a note would turn into a code and a name.
 */
function fillMerges({ rows, merges }: Worksheet, budget: CellBudget): void {
  const filledRows = merges.length > 0 ? rows.map((row) => (isBlankRow(row) ? undefined : row)) : [];
  for (const { top, left, bottom, right } of merges) {
    const value = rows[top]?.[left];
    if (isBlank(value)) continue;
    const last = Math.min(bottom, rows.length - 1);
    budget.spend(Math.max(last - top, Math.min(right, MAX_COLUMNS) - left, 0) || 0);
    for (let index = top + 1; index <= last; index++) {
      const row = filledRows[index];
      if (row) row[left] = value;
    }
  }
}

/**
 * Reads .xlsx, .xls, .xlsb or delimited text. The content decides the format, as names often lie.
 * Throws `SpreadsheetError`, also for a workbook with nothing in it.
 */
export async function readWorkbook(bytes: Uint8Array, encoding?: Encoding): Promise<Workbook> {
  const workbook = await readAnyFormat(bytes, encoding);
  if (!workbook.sheets.some(hasValues)) throw new SpreadsheetError("noValues");
  // Sound merges never overlap, so only a damaged list can run out of this.
  const budget = new CellBudget();
  for (const sheet of workbook.sheets) fillMerges(sheet, budget);
  refuseLongTexts(workbook);
  return workbook;
}

/** The named sheet alone, or else the sheets with values, hidden ones only where there is no other. */
export function candidateSheets({ sheets }: Workbook, name?: string): [Worksheet, ...Worksheet[]] {
  const filled = sheets.filter(hasValues);
  const visible = filled.filter((sheet) => !sheet.hidden);
  const [first, ...others] =
    name === undefined ? (visible.length > 0 ? visible : filled) : sheets.filter((sheet) => sheet.name === name);
  if (first) return [first, ...others];
  throw new SpreadsheetError("noSuchSheet", { name: name ?? "", names: sheets.map((sheet) => sheet.name).join(", ") });
}
