// A report as plain data. The screen, the paper and the workbook are all made from it, so they cannot disagree.
import type { ColumnType, OutputSheet, OutputValue } from "../../common/spreadsheet/write-xlsx.ts";
import { formatCount, formatMoney } from "../core/format.ts";

export interface Column<Row> {
  readonly header: string;
  readonly type: ColumnType;
  readonly value: (row: Row) => OutputValue;
  /** What the grid shows, where it has no room for `value`. */
  readonly brief?: (row: Row) => string;
  /** Where the value leads on the screen. */
  readonly link?: (row: Row) => string | undefined;
  /** The person or the department that it names, whose page the screen leads to. */
  readonly personId?: (row: Row) => number | null;
  readonly departmentId?: (row: Row) => number | null;
}

export interface Cell {
  readonly value: OutputValue;
  readonly link?: string;
  readonly departmentId?: number | null;
}

export interface TableRow {
  readonly cells: readonly Cell[];
  readonly look?: "heading" | "total" | "detail";
}

export interface Table {
  readonly name: string;
  readonly columns: readonly { readonly header: string; readonly type: ColumnType }[];
  readonly rows: readonly TableRow[];
  /**
   * It has a column for each group or month, and their total last. Paper takes a few of them at a time and a phone
   * one, each time with the first column.
   */
  readonly isWide?: boolean;
}

export const isNumeric = (type: ColumnType): boolean => type === "money" || type === "number";

export function cellText(type: ColumnType, value: OutputValue): string {
  if (typeof value !== "number") return value ?? "";
  return type === "money" ? formatMoney(value) : formatCount(value);
}

export function rowOf<Row>(columns: readonly Column<Row>[], row: Row): TableRow {
  const cells = columns.map(({ value, link, departmentId }) => ({
    value: value(row),
    link: link?.(row),
    departmentId: departmentId?.(row),
  }));
  return { cells };
}

export function tableOf<Row>(name: string, columns: readonly Column<Row>[], rows: readonly Row[]): Table {
  return { name, columns, rows: rows.map((row) => rowOf(columns, row)) };
}

/** Adds whole fen, so that a sum of yuan stays exact. */
export function sumOfYuan(amounts: readonly OutputValue[]): number {
  const fen = amounts.map((amount) => (typeof amount === "number" ? Math.round(amount * 100) : 0));
  return fen.reduce((sum, each) => sum + each, 0) / 100;
}

/** The table with a last row that adds up its amounts. */
export function withTotal(table: Table, label: string): Table {
  const cells = table.columns.map(({ type }, at): Cell => {
    if (at === 0) return { value: label };
    return { value: type === "money" ? sumOfYuan(table.rows.map(({ cells }) => cells[at]?.value)) : null };
  });
  return { ...table, rows: [...table.rows, { cells, look: "total" }] };
}

/** The table's first column and one other. */
export function withOnlyColumn(table: Table, index: number): Table {
  const isKept = (_: unknown, at: number): boolean => at === 0 || at === index;
  const rows = table.rows.map((row) => ({ ...row, cells: row.cells.filter(isKept) }));
  return { name: table.name, columns: table.columns.filter(isKept), rows };
}

export function sheetOf({ name, columns, rows }: Table): OutputSheet {
  return {
    name,
    columns: columns.map(({ header, type }) => ({ header, type })),
    rows: rows.map(({ cells }) => cells.map(({ value }) => value)),
  };
}
