// Inside the selected table: choosing cells, and dragging the rules between them.
import type { CellLayout, Rotation } from "../../../common/labels/types.ts";
import { selectedTable, type TableItem } from "../model/document.ts";
import { AXES, type Axis, OTHER, type Point, SIZE } from "../model/geometry.ts";
import { toGrid } from "../model/snap.ts";
import { cellAt, moveRule, selectCells, type Track } from "../model/table.ts";
import { type Gesture, type Press, showMm } from "./gesture.ts";

const RULE_PIXELS = 3;

/** Which way a turned table's columns and rows count up on the label. */
const DIRECTIONS: Record<Rotation, Record<Track, { axis: Axis; sign: 1 | -1 }>> = {
  0: { col: { axis: "x", sign: 1 }, row: { axis: "y", sign: 1 } },
  90: { col: { axis: "y", sign: 1 }, row: { axis: "x", sign: -1 } },
  180: { col: { axis: "x", sign: -1 }, row: { axis: "y", sign: -1 } },
  270: { col: { axis: "y", sign: -1 }, row: { axis: "x", sign: 1 } },
};

const cellsOf = ({ around }: Press, table: TableItem): CellLayout[] =>
  around.measures.get(table.id)?.layout.cells ?? [];

export function nearestCell(press: Press, table: TableItem, point: Point): ReturnType<typeof cellAt> {
  const distance = ({ box }: CellLayout): number =>
    Math.hypot(...AXES.map((axis) => Math.max(box[axis] - point[axis], 0, point[axis] - box[axis] - box[SIZE[axis]])));
  const [cell] = cellsOf(press, table).toSorted((a, b) => distance(a) - distance(b));
  return cellAt(Math.min(cell?.row ?? 0, table.rows - 1), Math.min(cell?.col ?? 0, table.cols - 1));
}

/** Selects a block of cells. Shift extends the block that is selected. */
export function cellsGesture(press: Press, table: TableItem): Gesture {
  const here = nearestCell(press, table, press.point);
  const from = (press.shift && press.edit.selection.cells) || here;
  return {
    cursor: "cell",
    pressed: selectCells(press.edit, table, from, here),
    drag: ({ point }) => ({ edit: selectCells(press.edit, table, from, nearestCell(press, table, point)) }),
  };
}

/** Drags a line between two rows or columns. Undefined when the press is on no such line. */
export function ruleGesture(press: Press, table: TableItem): Gesture | undefined {
  const { point, edit, around } = press;
  for (const cell of cellsOf(press, table)) {
    for (const track of ["col", "row"] as const) {
      const { axis, sign } = DIRECTIONS[table.orientation][track];
      const index = track === "col" ? cell.col + cell.colSpan - 1 : cell.row + cell.rowSpan - 1;
      const { box } = cell;
      const rule = box[axis] + (sign > 0 ? box[SIZE[axis]] : 0) + (sign * table.lineWidth) / 2;
      const along = point[OTHER[axis]] - box[OTHER[axis]];
      const isOnRule = Math.abs(point[axis] - rule) <= table.lineWidth / 2 + press.pixels(RULE_PIXELS);
      const isInner = index < (track === "col" ? table.cols : table.rows) - 1;
      if (!isInner || !isOnRule || along < 0 || along > box[SIZE[OTHER[axis]]]) continue;
      return {
        cursor: axis === "x" ? "col-resize" : "row-resize",
        pressed: edit,
        drag(pointer) {
          const next = moveRule(edit, around, track, index, toGrid(sign * (pointer.point[axis] - point[axis])));
          const sizes = selectedTable(next)?.[track === "col" ? "colWidth" : "rowHeight"] ?? [];
          const beside = sizes.slice(index, index + 2).map(showMm);
          return { edit: next, readout: `${beside.join(" | ")} mm` };
        },
      };
    }
  }
  return undefined;
}
