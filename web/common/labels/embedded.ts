// Files and data inside a template.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { isIntegerKey } from "./rows.ts";
import type { EmbeddedData, LabelDocument, Row } from "./types.ts";

const SEPARATOR = "*****";
const MAX_VALUES = 500_000;
const MAX_ROWS = 200_000;
const TOO_MANY = `it has more than ${MAX_VALUES} values`;

/** A file as a template holds it: for a picture's `content`, the background, the border, or `dataFile`. */
export function embedPicture(bytes: Uint8Array, extension: string): string {
  return `${extension.replace(/^\./, "").toLowerCase()}${SEPARATOR}${toBase64(bytes)}`;
}

/** Row objects, or lists under a header where objects would not keep the columns' order. */
function inOrder(rows: readonly Row[], columns: readonly string[] | undefined): readonly object[] {
  if (!columns) return rows;
  if (columns.some(isIntegerKey)) return [columns, ...rows.map((row) => columns.map((name) => row[name] ?? ""))];
  return rows.map((row) => Object.fromEntries(columns.map((name) => [name, row[name] ?? ""])));
}

/** The document with these rows as its data; with none, without data. */
export function withEmbeddedRows(
  document: LabelDocument,
  rows: readonly Row[],
  columns?: readonly string[],
): LabelDocument {
  const currPageNo = Math.max(1, Math.min(document.currPageNo, rows.length));
  return {
    ...document,
    dataFile: rows.length > 0 ? JSON.stringify(inOrder(rows, columns)) : "",
    dataSheet: 1,
    currPageNo,
  };
}

const cellText = (value: unknown): string =>
  typeof value === "object" ? (value === null ? "" : JSON.stringify(value)) : String(value ?? "");

/** A 19-digit code written as a number would lose its last digits. */
function withLongNumbersQuoted(json: string): string {
  if (!/[:,[]\s*-?\d{16}/.test(json)) return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d{16,}$/.test(token) ? `"${token}"` : token,
  );
}

/** Row objects, or lists of cell values under a list of headers. */
function fromJson(text: string): EmbeddedData {
  let commas = 0;
  for (let at = text.indexOf(","); at >= 0 && commas <= MAX_VALUES; at = text.indexOf(",", at + 1)) commas++;
  if (commas > MAX_VALUES) throw new Error(TOO_MANY);
  const list = JSON.parse(withLongNumbersQuoted(text)) as unknown[];
  const header = Array.isArray(list[0]) ? (list.shift() as unknown[]).map(cellText) : undefined;
  if (list.length > MAX_ROWS) throw new Error(`it has more than ${MAX_ROWS} rows`);
  const names = new Set(header);
  for (const row of list) {
    if (typeof row !== "object" || row === null) throw new Error("a row is no object");
    if (!header) for (const name in row) names.add(name);
  }
  if ((header?.length ?? names.size) * list.length > MAX_VALUES) throw new Error(TOO_MANY);
  const columns = [...names];
  const places = new Map(header?.map((name, at) => [name, at]));
  const cell = (row: Record<string, unknown>, key: string | number): string =>
    Object.hasOwn(row, key) ? cellText(row[key]) : "";
  const rows = (list as Record<string, unknown>[]).map((row) =>
    Object.fromEntries(columns.map((name) => [name, cell(row, places.get(name) ?? name)])),
  );
  return { sheetNames: [], columns, rows };
}

async function fromWorkbook(text: string, sheetNumber: number): Promise<EmbeddedData> {
  const base64 = text.includes(SEPARATOR) ? text.slice(text.indexOf(SEPARATOR) + SEPARATOR.length) : text;
  // An editor may have wrapped the line.
  const bytes = fromBase64(base64.replace(/\s+/g, ""));
  const { readTable, readWorkbook } = await import("../spreadsheet/index.ts");
  const sheet = (await readWorkbook(bytes)).sheets[Math.max(1, sheetNumber) - 1];
  if (!sheet) throw new Error(`the workbook has no sheet ${sheetNumber}`);
  const { sheetNames, columns, rows } = await readTable(bytes, { sheet: sheet.name });
  return { sheetNames, columns, rows };
}

/** The document's own data. What cannot be read is no data, with the cause in `error`. */
export async function readEmbeddedData(document: Pick<LabelDocument, "dataFile" | "dataSheet">): Promise<EmbeddedData> {
  const text = document.dataFile.trim();
  const none = { sheetNames: [], columns: [], rows: [] };
  if (text === "") return none;
  try {
    return text.startsWith("[") ? fromJson(text) : await fromWorkbook(text, document.dataSheet);
  } catch (error) {
    return { ...none, error: error instanceof Error ? error.message : String(error) };
  }
}
