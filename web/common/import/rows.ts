// Sorting the rows below a header into entries and the rest.
import { toFen } from "../money.ts";
import { cellText, isBlank, type Row } from "../spreadsheet/sheet.ts";
import { isUnitsRow } from "./header-rows.ts";
import type { Layout } from "./layout.ts";
import type { Warnings } from "./problems.ts";
import type { SkipReason } from "./reconciliation.ts";
import { hasOrdinal, isGroupName, type RegisterColumns, RowKinds, wordColumns } from "./row-kinds.ts";
import { RunningSums } from "./totals.ts";
import { roughNumber } from "./values/numbers.ts";

export interface SkippedRow {
  /** The sheet's row number. */
  number: number;
  reason: SkipReason;
}

export interface DataRows {
  rows: Row[];
  /** The sheet's row number of each. */
  numbers: number[];
  /** The rows that are no entries, in order. Blank rows after the last value are not part of the list. */
  skipped: SkippedRow[];
  /** The numbers of the entries that may be headings or subtotals instead. */
  suspects: number[];
  /** A row of units below the header. */
  units: Row | undefined;
}

export interface RowOptions {
  register?: RegisterColumns;
  skipHidden?: boolean | undefined;
}

/** `keyColumns` are those that every entry fills; `usedColumns` are all that are read. */
export function findDataRows(
  layout: Layout,
  keyColumns: readonly number[],
  usedColumns: readonly number[],
  { register, skipHidden }: RowOptions = {},
): DataRows {
  const { sheet, firstIndex } = layout;
  const kinds = new RowKinds(layout, keyColumns, usedColumns, register);
  const hidden = new Set(skipHidden ? sheet.hiddenRows : []);
  const found: DataRows = { rows: [], numbers: [], skipped: [], suspects: [], units: undefined };

  let nextNumber = firstIndex + 1;
  for (let index = firstIndex; index < sheet.rows.length; index++) {
    const row = sheet.rows[index];
    if (!row) continue;
    const isUnused = usedColumns.every((column) => isBlank(row[column]));
    const kind = isUnused && wordColumns(row).length === 0 ? "blank" : kinds.of(row);
    if (kind === "blank" || (isUnused && (kind === "entry" || kind === "suspect"))) continue;
    const number = index + 1;
    for (; nextNumber < number; nextNumber++) found.skipped.push({ number: nextNumber, reason: "blank" });
    nextNumber++;

    if (found.rows.length === 0 && kinds.extendsHeader(row)) found.skipped.push({ number, reason: "header" });
    else if (index === firstIndex && isUnitsRow(row)) {
      found.units = row;
      found.skipped.push({ number, reason: "units" });
    } else if (kind !== "entry" && kind !== "suspect") found.skipped.push({ number, reason: kind });
    else if (hidden.has(index)) found.skipped.push({ number, reason: "hidden" });
    else {
      found.rows.push(row);
      found.numbers.push(number);
      if (kind === "suspect") found.suspects.push(number);
    }
  }
  return found;
}

export const isBreak = ({ reason }: SkippedRow): boolean => reason === "total" || reason === "heading";

export interface Suspect extends SkippedRow {
  /** It can be no asset, so nothing is asked. */
  isSure: boolean;
}

/** The suspects that do look like headings or subtotals, once their amounts are compared with their neighbours'. */
export function likelyBreaks({ sheet }: Layout, data: DataRows, priceColumn: number): Suspect[] {
  if (data.suspects.length === 0) return [];
  const rowAt = (number: number): Row => sheet.rows[number - 1] ?? [];
  const fenAt = (number: number): number => toFen(roughNumber(rowAt(number)[priceColumn]) ?? 0);
  const suspects = new Set(data.suspects);
  const entries = data.numbers.filter((number) => !suspects.has(number));
  const breaks = [...data.skipped.filter(isBreak).map(({ number }) => number), ...suspects].sort((a, b) => a - b);
  const sums = new RunningSums(entries, entries.map(fenAt), breaks);

  return data.suspects.flatMap((number): Suspect[] => {
    const row = rowAt(number);
    const words = wordColumns(row).map((column) => cellText(row[column]));
    const cells = row.filter((cell) => !isBlank(cell));
    const span = fenAt(number) > 0 ? sums.matching(number, fenAt(number)) : undefined;
    if (words.length === 0) {
      if (span || (fenAt(number) > 0 && number === data.numbers.at(-1)))
        return [{ number, reason: "total", isSure: true }];
      const areFormulas = cells.every((cell) => typeof cell === "object" && cell.formula);
      return areFormulas ? [{ number, reason: "formulas", isSure: true }] : [];
    }
    // Among entries that are numbered otherwise, a chapter's number is no code.
    if (entries.length > 0 && hasOrdinal(row)) {
      return [{ number, reason: "heading", isSure: span !== undefined || cells.length <= 2 }];
    }
    const isNamedSo = words.some(isGroupName);
    const nextEntry = rowAt(number + 1).filter((cell) => !isBlank(cell));
    const standsAlone = isNamedSo && cells.length === 1 && nextEntry.length >= 3;
    const addsUp = span !== undefined && (span.to - span.from > 1 || (isNamedSo && nextEntry.length > cells.length));
    if (!standsAlone && !addsUp) return [];
    const isAbove = !span || (entries[span.from] ?? 0) > number;
    return [{ number, reason: isAbove ? "heading" : "total", isSure: false }];
  });
}

/** The same rows, with these no longer among the entries. */
export function withoutRows(data: DataRows, skipped: readonly SkippedRow[]): DataRows {
  if (skipped.length === 0) return data;
  const gone = new Set(skipped.map(({ number }) => number));
  return {
    ...data,
    rows: data.rows.filter((_, at) => !gone.has(data.numbers[at] ?? 0)),
    numbers: data.numbers.filter((number) => !gone.has(number)),
    skipped: [...data.skipped, ...skipped].sort((a, b) => a.number - b.number),
  };
}

const LISTED_ROWS = 20;

function rowList(numbers: readonly number[]): string {
  return numbers.slice(0, LISTED_ROWS).join(", ") + (numbers.length > LISTED_ROWS ? ", …" : "");
}

/** Tells of the rows that hold something and are not read, and of the hidden rows that are. */
export function warnOfOmissions({ sheet }: Layout, data: DataRows, warnings: Warnings, firstId = 0): void {
  const skipped = data.skipped.filter(({ reason }) => reason !== "blank").map(({ number }) => number);
  if (skipped.length > 0) {
    const params = { count: skipped.length, rows: rowList(skipped) };
    warnings.add("skippedRows", firstId > 0 ? firstId + (skipped[0] ?? 0) : null, null, params, sheet.name);
  }
  const hidden = hiddenEntries({ sheet }, data);
  if (hidden.length > 0) {
    warnings.add(
      "hiddenRows",
      firstId + (hidden[0] ?? 0),
      null,
      { count: hidden.length, rows: rowList(hidden) },
      sheet.name,
    );
  }
}

/** The numbers of the entries that are hidden, and read all the same. */
export function hiddenEntries({ sheet }: Pick<Layout, "sheet">, { numbers }: DataRows): number[] {
  if (sheet.hiddenRows.length === 0) return [];
  const hidden = new Set(sheet.hiddenRows);
  return numbers.filter((number) => hidden.has(number - 1));
}

/** A row's cells on one line. */
export function rowText(row: Row | undefined): string {
  const texts = (row ?? []).flatMap((cell) => cellText(cell).trim().slice(0, 60) || []);
  return texts.join(" | ").slice(0, 120);
}
