// A column's cells as each row means them, with what a row leaves to the rows above it filled in.

import { countBelow } from "../collections.ts";
import { cellText, isBlank, type Row } from "../spreadsheet/sheet.ts";
import type { Dialect } from "./dialects.ts";
import type { Target } from "./fields.ts";
import type { Layout } from "./layout.ts";
import { assetVocabulary } from "./mapping.ts";
import { labelled, wordColumns } from "./row-kinds.ts";
import type { DataRows } from "./rows.ts";

const DITTO = /^\s?[-(（]?(同\s?[上前]?。?|[〃〞″"”“々↑]|''|do[-.]|ditto|idem|(same )?as above)[-)）]?\s?$/i;
/** The apostrophe that keeps 001 or =1 as text in a spreadsheet. Snipe-IT uses a backtick. */
const TEXT_MARKS = "'`’‘＇";
const MARKED_NUMBER = /^.[\d=+\-@][^'`’]*$/;
const MARKED_CODE = /^.[^'`’]+$/;

/** The fields that a heading can state for the rows below it. */
export const GROUP_TARGETS: readonly Target[] = ["department", "classification", "location"];

export function ownCells(rows: readonly Row[], column: number, target?: Target, dialect?: Dialect): Row {
  const marked = target === "code" ? MARKED_CODE : MARKED_NUMBER;
  const cells: Row = new Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    let cell = rows[at]?.[column];
    if (typeof cell === "string" && cell !== "") {
      if (DITTO.test(cell)) cell = at > 0 ? cells[at - 1] : { text: cell, fault: "ditto" };
      else if (TEXT_MARKS.includes(cell.charAt(0))) cell = marked.test(cell) ? cell.slice(1) : cell;
      else if (target && dialect?.unwrap) cell = dialect.unwrap(cell, target);
    }
    cells[at] = cell;
  }
  return cells;
}

export interface GroupValues {
  /** The header of the column that holds them, or the heading's own label. */
  header: string;
  /** For each entry. */
  cells: Row;
}

/** What headings such as 部门：行政部, or a name alone in the department's column, say about the entries below them. */
export function groupValues(layout: Layout, data: DataRows, mapping: readonly Target[]): Map<Target, GroupValues> {
  const starts = new Map<Target, { header: string; values: [from: number, value: string][] }>();
  for (const { number, reason } of data.skipped) {
    const row = reason === "heading" ? (layout.sheet.rows[number - 1] ?? []) : [];
    const [column, another] = wordColumns(row);
    if (column === undefined || another !== undefined) continue;
    const text = cellText(row[column]);
    const { label, value } = labelled(text) ?? { label: undefined, value: text.replace(/^\S{1,4}[、)）]/, "") };
    const target = label === undefined ? mapping[column] : assetVocabulary.match(label)?.field;
    if (!target || !GROUP_TARGETS.includes(target)) continue;
    const group = starts.get(target) ?? { header: label ?? "", values: [] };
    group.values.push([countBelow(data.numbers, number), value]);
    starts.set(target, group);
  }

  const found = new Map<Target, GroupValues>();
  for (const [target, { header, values }] of starts) {
    const cells: Row = new Array(data.rows.length);
    for (const [index, [from, value]] of values.entries()) cells.fill(value, from, values[index + 1]?.[0]);
    found.set(target, { header, cells });
  }
  return found;
}

export function fillBlanks(cells: Row, group: Row): Row {
  return Array.from(cells, (cell, at) => (isBlank(cell) ? group[at] : cell));
}

export interface MergedShare {
  /** The entry's place among those that the merge spans, and their number. */
  index: number;
  count: number;
}

/** The entries whose cell in a column is merged over several of them, by their places. */
export function mergedEntries({ sheet }: Layout, { numbers }: DataRows, column: number): Map<number, MergedShare> {
  const shares = new Map<number, MergedShare>();
  for (const { top, bottom, left } of sheet.merges) {
    if (left !== column || bottom === top) continue;
    const from = countBelow(numbers, top + 1);
    const count = countBelow(numbers, bottom + 2) - from;
    for (let index = 0; count > 1 && index < count && !shares.has(from + index); index++) {
      shares.set(from + index, { index, count });
    }
  }
  return shares;
}
