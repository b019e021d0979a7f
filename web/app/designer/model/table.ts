// Rows, columns and merged cells.
import type { LabelElement, Region } from "../../../common/labels/types.ts";
import { newCell } from "./create.ts";
import { type CommandContext, type Edit, isLocked, isSame, select, selectedTable, type TableItem } from "./document.ts";
import { clamp, isTurned, round, sum, withMeasuredSize } from "./geometry.ts";
import { changeItems, fillTable, LIMITS } from "./rules.ts";

/** Rows or columns. */
export type Track = "row" | "col";

const SPAN = { row: "rowSpan", col: "colSpan" } as const;
const COUNT = { row: "rows", col: "cols" } as const;
const SIZES = { row: "rowHeight", col: "colWidth" } as const;
const TRACKS = ["row", "col"] as const;

const end = (region: Region, track: Track): number => region[track] + region[SPAN[track]];
export const regionsOverlap = (a: Region, b: Region): boolean =>
  TRACKS.every((t) => a[t] < end(b, t) && b[t] < end(a, t));
const isSingle = (region: Region): boolean => region.rowSpan === 1 && region.colSpan === 1;

export const cellAt = (row: number, col: number): Region => ({ row, col, rowSpan: 1, colSpan: 1 });

function join(a: Region, b: Region): Region {
  const row = Math.min(a.row, b.row);
  const col = Math.min(a.col, b.col);
  const rowSpan = Math.max(end(a, "row"), end(b, "row")) - row;
  return { row, col, rowSpan, colSpan: Math.max(end(a, "col"), end(b, "col")) - col };
}

/** The smallest block that holds both cells and cuts through no merged cell. */
export function blockOf(table: TableItem, from: Region, to: Region = from): Region {
  const block = join(from, to);
  const grown = table.group.filter((region) => regionsOverlap(region, block)).reduce(join, block);
  return isSame(grown, block) ? block : blockOf(table, grown);
}

/** The indexes of the cells in a block that are drawn: of a merged cell, only its top left one is. */
export function cellsIn(table: TableItem, block: Region): number[] {
  return table.cells.flatMap((_, index) => {
    const cell = cellAt(Math.floor(index / table.cols), index % table.cols);
    const merged = table.group.find((region) => regionsOverlap(region, cell)) ?? cell;
    return regionsOverlap(block, cell) && merged.row === cell.row && merged.col === cell.col ? [index] : [];
  });
}

const wholeTable = ({ rows, cols }: TableItem): Region => ({ row: 0, col: 0, rowSpan: rows, colSpan: cols });

export function selectCells(edit: Edit, table: TableItem, from: Region, to?: Region): Edit {
  return { ...edit, selection: { ids: [table.id], cells: blockOf(table, from, to) } };
}

/** Selects the next cell along the rows or the columns. */
export function stepCell(edit: Edit, track: Track, step: 1 | -1): Edit {
  const table = selectedTable(edit);
  const cells = edit.selection.cells;
  if (!table || !cells) return edit;
  const to = clamp(step > 0 ? end(cells, track) : cells[track] - 1, 0, table[COUNT[track]] - 1);
  return selectCells(edit, table, { ...cellAt(cells.row, cells.col), [track]: to });
}

/** Runs a change on the selected table and its selected cells, or else its last cell. */
function changeTable(edit: Edit, around: CommandContext, change: (table: TableItem, at: Region) => TableItem): Edit {
  const table = selectedTable(edit);
  if (!table) return edit;
  const at = edit.selection.cells ?? cellAt(table.rows - 1, table.cols - 1);
  const next = changeItems(edit, [table], () => change(fillTable(withMeasuredSize(table, around.measures)), at));
  const changed = selectedTable(next);
  if (!changed || !edit.selection.cells) return next;
  const within = (row: number, col: number) => cellAt(Math.min(row, changed.rows - 1), Math.min(col, changed.cols - 1));
  return selectCells(next, changed, within(at.row, at.col), within(end(at, "row") - 1, end(at, "col") - 1));
}

export function canMerge(edit: Edit): boolean {
  const table = selectedTable(edit);
  return !!table && !!edit.selection.cells && cellsIn(table, edit.selection.cells).length > 1;
}

export function canSplit(edit: Edit): boolean {
  const { cells } = edit.selection;
  return !!cells && !!selectedTable(edit)?.group.some((region) => regionsOverlap(region, cells));
}

const isBlank = (cell?: LabelElement): boolean =>
  cell?.kind === "text" && !cell.content && cell.contentType === "typed";

/** The merged cell shows the first cell that has content. The others keep theirs for a later split. */
export function merge(edit: Edit, around: CommandContext): Edit {
  if (!canMerge(edit)) return edit;
  return changeTable(edit, around, (table, block) => {
    const inside = cellsIn(table, block);
    const first = inside[0] as number;
    const shown = inside.find((index) => !isBlank(table.cells[index])) ?? first;
    const cells = table.cells
      .with(first, table.cells[shown] as LabelElement)
      .with(shown, table.cells[first] as LabelElement);
    return { ...table, cells, group: [...table.group.filter((region) => !regionsOverlap(region, block)), block] };
  });
}

export function split(edit: Edit, around: CommandContext): Edit {
  if (!canSplit(edit)) return edit;
  return changeTable(edit, around, (table, at) => ({
    ...table,
    group: table.group.filter((each) => !regionsOverlap(each, at)),
  }));
}

/** With new sizes for its rows or columns. The box follows them, unless it is locked. */
function withSizes(edit: Edit, table: TableItem, track: Track, sizes: number[]): TableItem {
  const side = (track === "row") === isTurned(table) ? "width" : "height";
  const span = isLocked(edit.design, table) ? table[side] : round(sum(sizes) + (sizes.length + 1) * table.lineWidth);
  return { ...table, [COUNT[track]]: sizes.length, [SIZES[track]]: sizes, [side]: span };
}

/** The cells for a new order of rows or columns. `from` says which old one each comes from. */
function rearranged(table: TableItem, track: Track, from: number[]): { cell: LabelElement; place: number }[] {
  const all = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
  const rows = track === "row" ? from : all(table.rows);
  const cols = track === "col" ? from : all(table.cols);
  return rows.flatMap((row, down) =>
    cols.map((col, across) => ({
      cell: table.cells[row * table.cols + col] as LabelElement,
      place: track === "row" ? down : across,
    })),
  );
}

export function canInsert(edit: Edit, track: Track): boolean {
  return (selectedTable(edit)?.[COUNT[track]] ?? LIMITS.tableSide) < LIMITS.tableSide;
}

/** The new row or column is empty, and looks like the one beside it. */
export function insertTrack(edit: Edit, around: CommandContext, track: Track, where: "before" | "after"): Edit {
  if (!canInsert(edit, track)) return edit;
  return changeTable(edit, around, (table, at) => {
    const place = where === "before" ? at[track] : end(at, track);
    const like = where === "before" ? place : place - 1;
    const sizes = table[SIZES[track]];
    const from = [...sizes.keys()].toSpliced(place, 0, like);
    const emptied = (cell: LabelElement): LabelElement =>
      cell.kind === "text"
        ? { ...cell, content: "", contentType: "typed", contentId: "", dataColumnName: "" }
        : newCell("text", around);
    const cells = rearranged(table, track, from).map((each) => (each.place === place ? emptied(each.cell) : each.cell));
    const group = table.group.map((region) => {
      if (region[track] >= place) return { ...region, [track]: region[track] + 1 };
      return end(region, track) > place ? { ...region, [SPAN[track]]: region[SPAN[track]] + 1 } : region;
    });
    return { ...withSizes(edit, table, track, sizes.toSpliced(place, 0, sizes[like] as number)), cells, group };
  });
}

export function canRemove(edit: Edit, track: Track): boolean {
  return (selectedTable(edit)?.[COUNT[track]] ?? 0) > (edit.selection.cells?.[SPAN[track]] ?? 1);
}

export function removeTracks(edit: Edit, around: CommandContext, track: Track): Edit {
  if (!canRemove(edit, track)) return edit;
  return changeTable(edit, around, (table, at) => {
    const first = at[track];
    const count = at[SPAN[track]];
    const moved = (index: number): number => index - clamp(index - first, 0, count);
    const sizes = table[SIZES[track]];
    const indexOf = ({ row, col }: Region): number => row * table.cols + col;
    // A merged cell that loses its first row or column keeps its content.
    const cells = [...table.cells];
    for (const region of table.group) {
      if (region[track] < first || region[track] >= first + count || end(region, track) <= first + count) continue;
      cells[indexOf({ ...region, [track]: first + count })] = cells[indexOf(region)] as LabelElement;
    }
    const group = table.group
      .map((each) => ({
        ...each,
        [track]: moved(each[track]),
        [SPAN[track]]: moved(end(each, track)) - moved(each[track]),
      }))
      .filter((region) => region[SPAN[track]] > 0 && !isSingle(region));
    const kept = rearranged({ ...table, cells }, track, [...sizes.keys()].toSpliced(first, count));
    return {
      ...withSizes(edit, table, track, sizes.toSpliced(first, count)),
      cells: kept.map(({ cell }) => cell),
      group,
    };
  });
}

/** Adds or removes rows or columns at the end of the selected table, until there are this many. */
export function countTracks(edit: Edit, around: CommandContext, track: Track, count: number): Edit {
  const missing = clamp(count, 1, LIMITS.tableSide) - (selectedTable(edit)?.[COUNT[track]] ?? 0);
  let next = select(edit, edit.selection.ids);
  for (let done = 0; done < Math.abs(missing); done++) {
    next = missing > 0 ? insertTrack(next, around, track, "after") : removeTracks(next, around, track);
  }
  return next;
}

/** Moves the rule that follows the row or column `index`; its two neighbours share the change. */
export function moveRule(edit: Edit, around: CommandContext, track: Track, index: number, by: number): Edit {
  return changeTable(edit, around, (table) => {
    const sizes = table[SIZES[track]];
    const before = sizes[index];
    const after = sizes[index + 1];
    if (before === undefined || after === undefined) return table;
    const shift = clamp(by, LIMITS.cell - before, after - LIMITS.cell);
    return { ...table, [SIZES[track]]: sizes.toSpliced(index, 2, round(before + shift), round(after - shift)) };
  });
}

/** Gives the selected rows or columns one size: this one, or else their mean. With no cells selected, all of them. */
export function sizeTracks(edit: Edit, around: CommandContext, track: Track, size?: number): Edit {
  return changeTable(edit, around, (table) => {
    const at = edit.selection.cells ?? wholeTable(table);
    const sizes = table[SIZES[track]];
    const chosen = sizes.slice(at[track], end(at, track));
    const each = round(Math.max(LIMITS.cell, size ?? sum(chosen) / chosen.length));
    const next = sizes.toSpliced(at[track], chosen.length, ...chosen.map(() => each));
    return size === undefined ? { ...table, [SIZES[track]]: next } : withSizes(edit, table, track, next);
  });
}
