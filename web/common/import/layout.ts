// Finding the sheet and the header row that hold a list.
import { candidateSheets } from "../spreadsheet/read-workbook.ts";
import { cellText, isBlankRow, type Workbook, type Worksheet } from "../spreadsheet/sheet.ts";
import { columnNames, leadingRows } from "../spreadsheet/table.ts";
import type { Vocabulary } from "./headers.ts";

export interface Layout {
  sheet: Worksheet;
  /** From 1. */
  headerRow: number;
  /** By column index; "" for a column with nothing in it. */
  columns: string[];
  /** Other sheets that look like the same kind of list. */
  similarSheets: string[];
}

interface Candidate {
  sheet: Worksheet;
  index: number;
  score: number;
  hasRows: boolean;
}

/** Outweighs any count of known headers. */
const SCORE_FOR_REQUIRED_HEADER = 1000;
/** Small, so that an empty register still wins over a filled-in form on another sheet. */
const SCORE_FOR_ROWS = 2.5;

function bestHeader<F extends string>(sheet: Worksheet, vocabulary: Vocabulary<F>, required: readonly F[]): Candidate {
  let best: Candidate = { sheet, index: 0, score: -1, hasRows: false };
  for (const index of leadingRows(sheet)) {
    const texts = new Set((sheet.rows[index] ?? []).flatMap((cell) => cellText(cell).trim() || []));
    const fields = new Set([...texts].flatMap((text) => vocabulary.match(text)?.field ?? []));
    const isList = required.some((field) => fields.has(field));
    const hasRows = isList && sheet.rows.some((row, at) => at > index && !isBlankRow(row));
    // With no known header at all, the fullest row is the best guess.
    const score =
      (isList ? SCORE_FOR_REQUIRED_HEADER : 0) + (hasRows ? SCORE_FOR_ROWS : 0) + (fields.size || texts.size / 1001);
    const endsHeader = sheet.merges.some(({ top, bottom }) => top <= best.index && bottom === index);
    if (score > best.score || (endsHeader && score === best.score)) best = { sheet, index, score, hasRows };
  }
  return best;
}

export function findLayout<F extends string>(
  workbook: Workbook,
  vocabulary: Vocabulary<F>,
  required: readonly F[],
  chosen: { sheet?: string; headerRow?: number },
): Layout {
  const candidates = candidateSheets(workbook, chosen.sheet).map((sheet) => bestHeader(sheet, vocabulary, required));
  const best = candidates.reduce((leader, next) => (next.score > leader.score ? next : leader));
  const headerRow = chosen.headerRow ?? best.index + 1;
  const similarSheets = candidates.filter(
    (other) =>
      other !== best &&
      other.hasRows &&
      (!best.hasRows || other.score - SCORE_FOR_REQUIRED_HEADER >= 0.75 * (best.score - SCORE_FOR_REQUIRED_HEADER)),
  );
  return {
    sheet: best.sheet,
    headerRow,
    columns: columnNames(best.sheet, headerRow - 1),
    similarSheets: similarSheets.map(({ sheet }) => sheet.name),
  };
}

/** The first few cells with values in a column. */
export function sampleCells({ sheet, headerRow }: Layout, column: number, count: number): string[] {
  const samples: string[] = [];
  for (let index = headerRow; index < sheet.rows.length && samples.length < count; index++) {
    const cell = sheet.rows[index]?.[column];
    const text = (typeof cell === "object" ? (cell.date ?? cell.text) : (cell ?? "")).trim();
    if (text !== "") samples.push(text.slice(0, 80));
  }
  return samples;
}
