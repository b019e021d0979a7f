// Telling a list's entries from the other rows that people put among them.
import { cellText, isBlank, type Row } from "../spreadsheet/sheet.ts";
import { isTotalRow, isTotalWord } from "../spreadsheet/table.ts";
import { matchKey } from "../spreadsheet/text.ts";
import type { Layout } from "./layout.ts";
import type { Warnings } from "./problems.ts";

export interface DataRows {
  rows: Row[];
  /** The sheet's row number of each. */
  numbers: number[];
  blankCount: number;
  /** The numbers of the rows that hold something, but no entry. */
  skipped: number[];
  /** A row of units below the header. */
  units: Row | undefined;
}

const NOTE =
  /^(制表|填表|填报|审核|复核|批准|盘点|监盘|负责|单位负责|部门负责|经办|签字|打印|备注|说明|注|notes?|preparedby|approvedby|checkedby|printed|signature)[^:]{0,4}:/;
const UNIT = /^[([]?(-|[万千]?元|[¥$€£%]|rmb|cny|usd|eur|yuan|年|个?月|years?|months?|台|个|件|pcs)[)\]]?$/;

/** `keyColumns` are those that every entry fills; `usedColumns` are all that are read. */
export function findDataRows(layout: Layout, keyColumns: readonly number[], usedColumns: readonly number[]): DataRows {
  const { sheet, headerRow } = layout;
  const header = sheet.rows[headerRow - 1] ?? [];
  const found: DataRows = { rows: [], numbers: [], blankCount: 0, skipped: [], units: undefined };

  const isNoEntry = (row: Row): boolean => {
    const filledKeys = keyColumns.filter((column) => !isBlank(row[column]));
    const repeatsHeader = filledKeys.every((column) => cellText(row[column]) === cellText(header[column]));
    if (filledKeys.length > 0 && repeatsHeader) return true;
    const hasTotalKey = filledKeys.some((column) => isTotalWord(cellText(row[column])));
    if (hasTotalKey && isTotalRow(row)) return true;
    const cells = row.filter((cell) => !isBlank(cell));
    // A footer's "制表：…" and "审核：…" can stand in any column.
    const isNote = (cell: Row[number]): boolean => NOTE.test(matchKey(cellText(cell)));
    if (filledKeys.length === keyColumns.length) return cells.length <= 5 && cells.every(isNote);
    if (isNote(cells[0]) || hasTotalKey) return true;
    if (filledKeys.length === 0 && cells.some((cell) => isTotalWord(cellText(cell)))) return true;
    return cells.every((cell) => typeof cell === "object" && cell.formula);
  };
  const isUnits = (row: Row): boolean => row.every((cell) => isBlank(cell) || UNIT.test(matchKey(cellText(cell))));

  let blanks = 0;
  for (let index = headerRow; index < sheet.rows.length; index++) {
    const row = sheet.rows[index];
    if (!row || usedColumns.every((column) => isBlank(row[column]))) {
      blanks++;
      continue;
    }
    // Blank rows after the last value are not part of the list.
    found.blankCount = blanks;
    if (index === headerRow && isUnits(row)) {
      found.units = row;
      found.skipped.push(index + 1);
    } else if (isNoEntry(row)) found.skipped.push(index + 1);
    else {
      found.rows.push(row);
      found.numbers.push(index + 1);
    }
  }
  return found;
}

/** Tells of the sheets and rows that hold something and are not read. */
export function warnOfOmissions({ sheet, similarSheets }: Layout, { skipped }: DataRows, warnings: Warnings): void {
  if (similarSheets.length > 0)
    warnings.add("otherSheets", null, null, { sheet: sheet.name, names: similarSheets.join(", ") });
  if (skipped.length === 0) return;
  const rows = skipped.slice(0, 20).join(", ") + (skipped.length > 20 ? ", …" : "");
  warnings.add("skippedRows", null, null, { count: skipped.length, rows });
}
