import type { Defaults, LabelDocument, Region } from "../../../common/labels/types.ts";
import type { Design, Item, TableItem } from "./document.ts";
import { clamp } from "./geometry.ts";
import { LIMITS } from "./rules.ts";
import { blockOf, cellAt, regionsOverlap } from "./table.ts";

/** A file's table may lack cells, and its merges may overlap or reach outside it. The commands need it whole. */
function completeTable(table: TableItem, defaults: Defaults): TableItem {
  const rows = clamp(table.rows, 1, LIMITS.tableSide);
  const cols = clamp(table.cols, 1, LIMITS.tableSide);
  const empty = { ...defaults.elements.text, lockMovement: true };
  const cells = [...table.cells, ...Array(Math.max(0, rows * cols - table.cells.length)).fill(empty)];
  let group: Region[] = [];
  for (const { row, col, rowSpan, colSpan } of table.group) {
    if (row >= rows || col >= cols) continue;
    const corner = cellAt(Math.min(row + rowSpan, rows) - 1, Math.min(col + colSpan, cols) - 1);
    const block = blockOf({ ...table, group }, cellAt(row, col), corner);
    if (block.rowSpan * block.colSpan > 1) group = [...group.filter((region) => !regionsOverlap(region, block)), block];
  }
  return { ...table, rows, cols, cells, group };
}

/** A document as the designer holds it. */
export function toDesign(document: LabelDocument, defaults: Defaults): Design {
  const items = document.elements.map((element, index): Item => ({ ...element, id: index + 1 }));
  return { ...document, elements: items.map((item) => (item.kind === "table" ? completeTable(item, defaults) : item)) };
}
