// Finding the sheet and the header that hold a list.
import { cellText, isBlankRow, type Workbook, type Worksheet } from "../spreadsheet/sheet.ts";
import { columnNames, leadingRows } from "../spreadsheet/table.ts";
import { findHeader, type Heading } from "./header-rows.ts";
import type { Vocabulary } from "./headers.ts";

export interface Layout {
  sheet: Worksheet;
  /** From 1. */
  headerRow: number;
  /** The index of the first row below the header, which may have several. */
  firstIndex: number;
  /** By column index; "" for a column with nothing in it. */
  columns: string[];
  headings: Heading[];
}

export interface Candidate {
  sheet: Worksheet;
  index: number;
  score: number;
  hasRows: boolean;
  /** The fields that its header names, and the number of its header's cells. */
  fields: ReadonlySet<string>;
  cellCount: number;
}

/** Outweighs any count of known headers. */
const SCORE_FOR_REQUIRED_HEADER = 1000;
/** Small, so that an empty register still wins over a filled-in form on another sheet. */
const SCORE_FOR_ROWS = 2.5;
/** The sheet of advice in our own templates. */
export const HELP_SHEET = { zh: "填写说明", en: "How to fill it in" };

export function bestHeader<F extends string>(
  sheet: Worksheet,
  vocabulary: Vocabulary<F>,
  required: readonly F[],
): Candidate {
  let best: Candidate = { sheet, index: 0, score: -1, hasRows: false, fields: new Set(), cellCount: 0 };
  for (const index of leadingRows(sheet)) {
    const texts = new Set((sheet.rows[index] ?? []).flatMap((cell) => cellText(cell).trim() || []));
    const fields = new Set([...texts].flatMap((text) => vocabulary.match(text)?.field ?? []));
    const isList = required.some((field) => fields.has(field));
    const hasRows = isList && sheet.rows.some((row, at) => at > index && !isBlankRow(row));
    // With no known header at all, the fullest row is the best guess.
    const score =
      (isList ? SCORE_FOR_REQUIRED_HEADER : 0) + (hasRows ? SCORE_FOR_ROWS : 0) + (fields.size || texts.size / 1001);
    const endsHeader = sheet.merges.some(({ top, bottom }) => top <= best.index && bottom === index);
    if (score > best.score || (endsHeader && score === best.score)) {
      best = { sheet, index, score, hasRows, fields, cellCount: texts.size };
    }
  }
  return best;
}

export const bestOf = (candidates: readonly Candidate[]): Candidate =>
  candidates.reduce((leader, next) => (next.score > leader.score ? next : leader));

/** The sheets besides these that someone might expect to be read. */
export function sheetsBesides({ sheets }: Workbook, read: readonly Worksheet[]): Worksheet[] {
  const isHelp = (name: string): boolean => Object.values(HELP_SHEET).includes(name);
  return sheets.filter((sheet) => !read.includes(sheet) && !isHelp(sheet.name) && !sheet.rows.every(isBlankRow));
}

export function layoutAt<F extends string>(
  sheet: Worksheet,
  headerRow: number,
  vocabulary: Vocabulary<F>,
  required: readonly F[],
): Layout {
  const { bottom, headings } = findHeader(sheet, headerRow - 1, {
    isKnown: (text) => vocabulary.match(text) !== undefined,
    // A first row with a code is an entry, even if it has no name and its cells read like headers.
    isKey: (text) => [...required, "code"].some((field) => field === vocabulary.match(text)?.field),
  });
  const joined = headings.map(({ group, title }) => `${group} ${title}`.trim());
  const columns = columnNames(sheet, bottom, joined);
  // In delimited text, a cell beyond the header's last is a fault of its line, and no column.
  if (sheet.separator) columns.splice(headings.length);
  return { sheet, headerRow, firstIndex: bottom + 1, columns, headings };
}

/** The first few cells with values in a column. */
export function sampleCells({ sheet, firstIndex }: Layout, column: number, count: number): string[] {
  const samples: string[] = [];
  for (let index = firstIndex; index < sheet.rows.length && samples.length < count; index++) {
    const cell = sheet.rows[index]?.[column];
    const text = (typeof cell === "object" ? (cell.date ?? cell.text) : (cell ?? "")).trim();
    if (text !== "") samples.push(text.slice(0, 80));
  }
  return samples;
}
