import type { Encoding } from "../decode-text.ts";
import { LIMITS } from "../limits.ts";

export interface ShownUnit {
  /** As 万元 in `0.00"万元"`. */
  readonly words: string;
  /** The format shows thousands or tens of thousands of the stored number, which is the whole amount. */
  readonly isScaled: boolean;
}

/** A cell that is more than typed text: a number, a date, a formula's result or an error. */
export interface RichCell {
  /** What the user sees in the cell. */
  readonly text: string;
  readonly number?: number | undefined;
  /** `yyyy-MM-dd`, where the cell is formatted as a date. */
  readonly date?: string | undefined;
  /** What the number's format says besides its digits. */
  readonly shownUnit?: ShownUnit | undefined;
  readonly formula?: boolean;
  /** `uncalculated`: a formula that the file holds no result for. `ditto`: a ditto mark with no row above it. */
  readonly fault?: "error" | "uncalculated" | "ditto";
}

export type Cell = string | RichCell;

/** Sparse: a blank cell is a hole or an empty string. */
export type Row = (Cell | undefined)[];

/** Rows and columns count from 0, both ends included. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface Worksheet {
  name: string;
  hidden: boolean;
  /** Sparse; index 0 is the sheet's row 1. */
  rows: (Row | undefined)[];
  merges: Merge[];
  /** The indexes of the rows that are hidden or filtered out, and hold values. */
  hiddenRows: number[];
  /** Of delimited text only. Its rows are as long as their lines. */
  separator?: string;
}

export interface Workbook {
  sheets: Worksheet[];
  /** Text files only. */
  encoding: Encoding | null;
  /** Serial dates count from 1904, as in old Mac workbooks. */
  date1904: boolean;
}

export const MAX_ROWS = LIMITS.sheetRows;
export const MAX_COLUMNS = LIMITS.sheetColumns;

export function cellText(cell: Cell | undefined): string {
  return typeof cell === "object" ? cell.text : (cell ?? "");
}

export function isBlank(cell: Cell | undefined): boolean {
  if (cell === undefined) return true;
  if (typeof cell === "string") return cell.trim() === "";
  return cell.number === undefined && !cell.fault && cell.text.trim() === "";
}

export function isBlankRow(row: Row | undefined): boolean {
  return row === undefined || row.every(isBlank);
}

/** 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetters(Math.floor(index / 26) - 1) + letter;
}
