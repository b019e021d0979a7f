// The refused rows under their own headers. What the rest of the file settled (a unit above the header, a date order,
// a ditto mark) is written into them, so that they read the same on their own. What was in doubt stays in doubt.

import { addTo, countBelow } from "../collections.ts";
import type { Language } from "../language.ts";
import { type Cell, cellText, type Row, type Workbook } from "../spreadsheet/sheet.ts";
import { type OutputColumn, type OutputSheet, type OutputValue, writeXlsx } from "../spreadsheet/write-xlsx.ts";
import { AMOUNT_FIELDS, REASON_HEADER, SOURCE_ROW_HEADER, type Target } from "./fields.ts";
import { headerKey } from "./headers.ts";
import type { Layout } from "./layout.ts";
import type { ImportOptions } from "./options.ts";
import { type Problem, withoutFlag } from "./problems.ts";
import { readList } from "./read-list.ts";
import type { SheetColumn, SheetReader } from "./read-sheet.ts";
import { rowId, rowNumberOf, sheetIndexOf } from "./row-ids.ts";
import { registerLayout } from "./sheets.ts";
import { StaffSheet } from "./staff/sheet.ts";
import { zonedTime } from "./values/moments.ts";

const DATE_TARGETS: readonly Target[] = ["boughtOn", "inUseOn", "expiresOn", "storedOn", "scrappedOn"];
const NUMBER_TARGETS: readonly Target[] = [
  ...AMOUNT_FIELDS,
  "quantity",
  "life",
  "exchangeRate",
  "monthsUsed",
  "unitsUsed",
  "totalUnits",
];
const ADDED_HEADERS = [REASON_HEADER, SOURCE_ROW_HEADER].flatMap(Object.values).map(headerKey);

interface Kept extends Partial<SheetColumn> {
  header: string;
  type: OutputColumn["type"];
  /** In the sheet; -1 for one that headings fill. */
  index: number;
}

function typeOf(column: Pick<SheetColumn, "target" | "cells"> | undefined): Kept["type"] {
  if (!column) return "text";
  // A spreadsheet's own dates have no time zone.
  if (DATE_TARGETS.includes(column.target) && !column.cells.some(zonedTime)) return "date";
  return NUMBER_TARGETS.includes(column.target) ? "number" : "text";
}

function keptColumns(layout: Layout, reader: SheetReader | StaffSheet | undefined): Kept[] {
  const read = new Map(reader?.columns.map((column) => [column.header, column]));
  const headers = [...new Set([...layout.columns, ...read.keys()])];
  return headers
    .filter((header) => header && !ADDED_HEADERS.includes(headerKey(header)))
    .map((header) => {
      const column = read.get(header);
      return { ...column, header, type: typeOf(column), index: layout.columns.indexOf(header) };
    });
}

function asWritten(cell: Cell | undefined, { type }: Kept, isAtFault: boolean): OutputValue {
  if (typeof cell !== "object") return cell;
  // Without its formula, a result that was doubted would pass for a typed value.
  if (cell.fault === "uncalculated" || (isAtFault && cell.formula && cell.number === 0)) return "#VALUE!";
  if (cell.date && isAtFault && type === "date" && cell.date.slice(8) <= "12") {
    return cell.date.split("-").reverse().join("/");
  }
  if (cell.date && (type === "date" || !cell.text.includes(":"))) return cell.date;
  return type === "number" && !cell.shownUnit ? (cell.number ?? cell.text) : cell.text;
}

function refusedSheet(
  layout: Layout,
  reader: SheetReader | StaffSheet | undefined,
  refused: Map<number, Problem[]>,
  language: Language,
): OutputSheet {
  const kept = keptColumns(layout, reader);
  const numbers = reader?.data.numbers ?? [];

  function cellsOf(number: number, problems: readonly Problem[]): OutputValue[] {
    const row: Row = layout.sheet.rows[number - 1] ?? [];
    const at = countBelow(numbers, number);
    const isEntry = numbers[at] === number;
    // Cells that have shifted belong under no header, so the line is given whole.
    if (isEntry && reader?.overflowAt(at)) return [Array.from(row, cellText).join(layout.sheet.separator ?? ",")];
    return kept.map((column) => {
      const settled =
        isEntry && !(reader instanceof StaffSheet)
          ? reader?.rowReader.columnReaders.settled.get(column.header)?.(at, language)
          : undefined;
      const cell = isEntry && column.cells ? column.cells[at] : row[column.index];
      const isAtFault = problems.some((problem) => problem.column === column.header);
      return settled ?? asWritten(cell, column, isAtFault);
    });
  }

  const rows = Array.from(refused, ([number, problems]): OutputValue[] => {
    const reasons = problems.map(
      ({ column, message }) => (column ? `${column}: ` : "") + withoutFlag(message[language]),
    );
    return [reasons.join(" "), number, ...cellsOf(number, problems)];
  });
  const units = kept.map(({ unit = "" }) => unit.replace(/[()[\]]/g, ""));
  if (units.some(Boolean)) rows.unshift([null, null, ...units]);
  const columns: OutputColumn[] = [
    { header: REASON_HEADER[language], width: 60 },
    { header: SOURCE_ROW_HEADER[language], type: "number" },
    ...kept.map(({ header, type }) => ({ header, type })),
  ];
  return { name: layout.sheet.name, columns, rows };
}

export function refusedWorkbook(
  workbook: Workbook,
  options: ImportOptions,
  problems: readonly Problem[],
  language: Language,
): Uint8Array {
  const { readers } = readList(workbook, options);
  const bySheet = new Map<number, Map<number, Problem[]>>();
  for (const problem of problems) {
    if (problem.row === null) continue;
    const refused = bySheet.get(sheetIndexOf(problem.row)) ?? new Map<number, Problem[]>();
    addTo(refused, rowNumberOf(problem.row), problem);
    bySheet.set(sheetIndexOf(problem.row), refused);
  }
  const sheets = registerLayout(workbook, options).sheets.flatMap(({ layout }, index) => {
    const reader = readers.find(({ firstId }) => firstId === rowId(index, 0));
    const refused = bySheet.get(index);
    return refused ? [refusedSheet(layout, reader, refused, language)] : [];
  });
  return writeXlsx(sheets);
}
