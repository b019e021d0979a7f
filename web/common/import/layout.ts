// Finding the sheet and the header row that hold a list.
import { candidateSheets } from "../spreadsheet/read-workbook.ts";
import { cellText, isBlankRow, type Sheet, type Workbook } from "../spreadsheet/sheet.ts";
import { columnNames, leadingRows } from "../spreadsheet/table.ts";
import type { Vocabulary } from "./headers.ts";

export interface Layout {
  sheet: Sheet;
  /** From 1. */
  headerRow: number;
  /** By column index; "" for a column with nothing in it. */
  columns: string[];
  /** Other sheets that look like the same kind of list. */
  rivals: string[];
}

interface Candidate {
  sheet: Sheet;
  index: number;
  score: number;
  hasRows: boolean;
}

/** Outweighs any count of known headers. */
const DECISIVE = 1000;
/** Little: an empty register must not give way to a form on another sheet. */
const ROWS_WORTH = 2.5;

function bestHeader<F extends string>(sheet: Sheet, vocabulary: Vocabulary<F>, required: readonly F[]): Candidate {
  let best: Candidate = { sheet, index: 0, score: -1, hasRows: false };
  for (const index of leadingRows(sheet)) {
    const texts = new Set((sheet.rows[index] ?? []).flatMap((cell) => cellText(cell).trim() || []));
    const fields = new Set([...texts].flatMap((text) => vocabulary.match(text)?.field ?? []));
    const isList = required.some((field) => fields.has(field));
    const hasRows = isList && sheet.rows.some((row, at) => at > index && !isBlankRow(row));
    // With no known header at all, the fullest row is the best guess.
    const score = (isList ? DECISIVE : 0) + (hasRows ? ROWS_WORTH : 0) + (fields.size || texts.size / 1001);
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
  const rivals = candidates.filter(
    (other) =>
      other !== best && other.hasRows && (!best.hasRows || other.score - DECISIVE >= 0.75 * (best.score - DECISIVE)),
  );
  return {
    sheet: best.sheet,
    headerRow,
    columns: columnNames(best.sheet, headerRow - 1),
    rivals: rivals.map(({ sheet }) => sheet.name),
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
