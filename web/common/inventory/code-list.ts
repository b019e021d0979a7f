// A list of codes or EPCs as it is pasted or saved: a bare column, codes with commas between them, or a table.
import { readWorkbook } from "../spreadsheet/read-workbook.ts";
import { cellText, columnLetters } from "../spreadsheet/sheet.ts";

/** One way to read a list. */
export interface CodeList {
  /** The column's letters and first value. Absent where every cell is read. */
  readonly column?: string;
  readonly codes: string[];
}

/** The id of the order's asset that a text stands for. */
export type FindAsset = (text: string) => number | undefined;

type Rows = readonly (readonly string[])[];
type ScoredList = CodeList & { readonly score: number };

const HEADER = /^\*?(资产)?(编码|编号|条码|标签)|^(epc|rfid|(asset ?)?(code|tag)|barcode)\b[^\d]*$/i;
const HEADER_ROWS = 20;
const SEPARATOR = /[,，;；、|]/;

const countKnown = (texts: readonly string[], find: FindAsset): number =>
  new Set(texts.flatMap((text) => find(text) ?? [])).size;

function readColumn(place: string, values: readonly string[], find: FindAsset): ScoredList {
  const header = values.slice(0, HEADER_ROWS).findIndex((value) => HEADER.test(value) && !find(value));
  const hasHeader = header >= 0 && countKnown(values.slice(0, header), find) === 0;
  const codes = values.slice(hasHeader ? header + 1 : 0);
  return {
    column: `${place}: ${values[Math.max(header, 0)]}`,
    codes,
    score: countKnown(codes, find) + (hasHeader ? 0.5 : 0),
  };
}

/** A table has one asset in a row. Where most rows name several, the cells are all codes. */
function isAllCodes(rows: Rows, find: FindAsset): boolean {
  const wide = rows.filter((cells) => cells.filter(Boolean).length > 1);
  const withSeveral = wide.filter((cells) => countKnown(cells, find) > 1);
  return withSeveral.length * 2 >= wide.length;
}

function listsOfRows(rows: Rows, find: FindAsset, sheetPrefix: string, isOneLineOfCodes: boolean): ScoredList[] {
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const columns = Array.from({ length: width }, (_, index) => {
    const values = rows.flatMap((cells) => cells[index] || []);
    return readColumn(sheetPrefix + columnLetters(index), values, find);
  }).filter(({ codes }) => codes.length > 0);
  if (columns.length <= 1) return columns;

  const codes = rows.flatMap((cells) => cells.filter((cell) => cell && (find(cell) || !HEADER.test(cell))));
  const isLikeliest = isOneLineOfCodes || isAllCodes(rows, find);
  const everyCell = { codes, score: isLikeliest ? countKnown(codes, find) + 1 : -1 };
  return [everyCell, ...columns];
}

const likeliestFirst = (lists: ScoredList[]): CodeList[] => lists.sort((a, b) => b.score - a.score);

/** A code may itself hold a comma or a space, so a line that is a known code is never cut. */
function cellsOfLine(line: string, find: FindAsset): string[] {
  const unquote = (cell: string): string => cell.trim().replace(/^"(.*)"$/, "$1");
  if (line.includes("\t")) return line.split("\t").map(unquote);
  if (find(line.trim())) return [line.trim()];
  if (SEPARATOR.test(line)) return line.split(SEPARATOR).map(unquote);
  const words = line.trim().split(/\s+/);
  return countKnown(words, find) > 0 ? words : [unquote(line)];
}

/** The ways to read pasted text, the likeliest first. */
export function readPastedCodes(text: string, find: FindAsset): CodeList[] {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  const rows = lines.map((line) => cellsOfLine(line, find));
  const isOneLineOfCodes = lines.length === 1 && !text.includes("\t") && SEPARATOR.test(text);
  return likeliestFirst(listsOfRows(rows, find, "", isOneLineOfCodes));
}

/** The ways to read a file, with the columns of every sheet, the likeliest first. */
export async function readFileOfCodes(bytes: Uint8Array, find: FindAsset): Promise<CodeList[]> {
  const { sheets } = await readWorkbook(bytes);
  const lists = sheets.flatMap(({ name, rows }) => {
    const texts = Array.from(rows, (row) => Array.from(row ?? [], (cell) => cellText(cell).trim()));
    // The reader of files does not cut at a Chinese comma.
    const isOneColumn = texts.every((cells) => cells.length <= 1);
    const cells = isOneColumn ? texts.map(([line = ""]) => cellsOfLine(line, find)) : texts;
    return listsOfRows(cells, find, sheets.length > 1 ? `${name}!` : "", false);
  });
  return likeliestFirst(lists);
}
