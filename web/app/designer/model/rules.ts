// The limits of a document. Every edit passes through here, so no command can break them.
import type { LabelElement } from "../../../common/labels/types.ts";
import { type Design, type Edit, type Item, isLocked, isSame, type TableItem, withElements } from "./document.ts";
import { clamp, isTurned, MM_PER_POINT, round, storedBox, sum } from "./geometry.ts";

export const LIMITS = {
  labelWidth: 265,
  labelLength: 1200,
  element: 0.5,
  line: 0.25,
  arcText: 5,
  cell: 0.5,
  tableSide: 30,
  serialStep: 10,
  serialDigits: 9,
  fontPoints: 500,
  lineWidth: 20,
} as const;

/** The least length that so many cells need, with the lines between and around them. */
const leastSpan = (count: number, rule: number): number => round(count * LIMITS.cell + (count + 1) * rule);

/** The least size of an element, whatever its content. A code may need more, which only the engine knows. */
export function leastSize(item: Item): { width: number; height: number } {
  const square = (side: number) => ({ width: side, height: side });
  switch (item.kind) {
    case "line":
      return square(LIMITS.line);
    case "rectangle":
      return square(Math.max(LIMITS.element, 2 * item.lineWidth));
    case "arcText":
      return square(LIMITS.arcText);
    case "table": {
      const across = leastSpan(item.cols, item.lineWidth);
      const down = leastSpan(item.rows, item.lineWidth);
      return isTurned(item) ? { width: down, height: across } : { width: across, height: down };
    }
    default:
      return square(LIMITS.element);
  }
}

/** Scales sizes to add up to `room`, with none under the least cell. */
function scaleToFill(sizes: readonly number[], count: number, room: number): number[] {
  const given = sizes.length === count && sizes.every((size) => size > 0) ? sizes : Array<number>(count).fill(1);
  const scaled = given.map((size) => (size * room) / sum(given));
  const spare = scaled.map((size) => Math.max(0, size - LIMITS.cell));
  const share = sum(spare) > 0 ? Math.max(0, room - count * LIMITS.cell) / sum(spare) : 0;
  return spare.map((size) => round(LIMITS.cell + size * share));
}

export function fillTable(table: TableItem): TableItem {
  const { rows, cols, lineWidth } = table;
  const across = isTurned(table) ? table.height : table.width;
  const down = isTurned(table) ? table.width : table.height;
  const refill = (sizes: number[], count: number, span: number): number[] => {
    const room = span - (count + 1) * lineWidth;
    const fits = sizes.length === count && Math.abs(sum(sizes) - room) < 0.02 && Math.min(...sizes) >= LIMITS.cell;
    return fits ? sizes : scaleToFill(sizes, count, room);
  };
  return { ...table, colWidth: refill(table.colWidth, cols, across), rowHeight: refill(table.rowHeight, rows, down) };
}

/** The rules that an element and a table's cell share. */
export function conformProperties<T extends LabelElement>(element: T): T {
  const next: LabelElement = { ...element };
  if ("fontHeight" in next) {
    const defaultHeight = (next.kind === "barcode" ? 5 : 7) * MM_PER_POINT;
    next.fontHeight = round(
      next.fontHeight > 0 ? clamp(next.fontHeight, 0.1, LIMITS.fontPoints * MM_PER_POINT) : defaultHeight,
    );
    next.charSpace = Math.max(0, next.charSpace);
  }
  if ("degreeOffset" in next) {
    const step = clamp(Math.round(next.degreeOffset), -LIMITS.serialStep, LIMITS.serialStep);
    next.degreeOffset = step || (next.contentType === "serial" ? 1 : 0);
    next.degreeLength = clamp(Math.round(next.degreeLength), 0, LIMITS.serialDigits);
  }
  if ("lineWidth" in next) {
    // A table and an arc may have no line at all.
    const hidden = next.lineWidth <= 0 && (next.kind === "table" || next.kind === "arcText");
    next.lineWidth = hidden ? 0 : round(clamp(next.lineWidth, LIMITS.line, LIMITS.lineWidth));
  }
  if ("padding" in next) next.padding = next.padding.map((side) => Math.max(0, side));
  if ("threshold" in next) next.threshold = clamp(Math.round(next.threshold), 0, 255);
  return next as T;
}

export function conform(item: Item): Item {
  if (item.kind === "unknown") return item;
  const next = conformProperties(item);
  const least = leastSize(next);
  const maxLength = LIMITS.labelLength;
  // A line from a file may have a box with no thickness.
  const given = (side: number): number => (next.kind === "line" && side === 0 ? next.lineWidth : side);
  const sized: Item = {
    ...next,
    x: round(clamp(next.x, -maxLength, maxLength)),
    y: round(clamp(next.y, -maxLength, maxLength)),
    width: round(clamp(given(next.width), least.width, maxLength)),
    height: round(clamp(given(next.height), least.height, maxLength)),
  };
  if (sized.kind === "line") return { ...sized, lineWidth: Math.min(sized.width, sized.height) };
  return sized.kind === "table" ? fillTable(sized) : sized;
}

export function conformLabel(design: Design): Design {
  const { labelWidth, labelHeight, borderScale } = design;
  // The narrow limit is the print head's, so it holds for the side that lies across the roll.
  const isTooWide = labelWidth > LIMITS.labelWidth && labelHeight <= LIMITS.labelWidth;
  const isSideways = design.printOrientation % 180 === 90 || (design.autoRotation && isTooWide);
  const widest = isSideways ? LIMITS.labelLength : LIMITS.labelWidth;
  const tallest = isSideways ? LIMITS.labelWidth : LIMITS.labelLength;
  return {
    ...design,
    labelWidth: round(labelWidth > 0 ? clamp(labelWidth, 1, widest) : 40),
    labelHeight: round(labelHeight > 0 ? clamp(labelHeight, 1, tallest) : 30),
    borderScale: borderScale >= 0.1 && borderScale <= 1.5 ? borderScale : 1,
    margin: design.margin.map((side) => Math.max(0, side)),
    gapLength: Math.max(0, design.gapLength),
    tailLength: clamp(design.tailLength, 0, LIMITS.labelLength),
  };
}

/** Changes some elements within the rules. A change that would move or resize a locked one is left out. */
export function changeItems(edit: Edit, items: readonly Item[], change: (item: Item) => Item): Edit {
  const chosen = new Set(items);
  const elements = edit.design.elements.map((item) => {
    if (!chosen.has(item)) return item;
    const next = conform(change(item));
    const forbidden = isLocked(edit.design, item) && !isSame(storedBox(next), storedBox(conform(item)));
    return forbidden || isSame(next, item) ? item : next;
  });
  return withElements(edit, elements);
}
