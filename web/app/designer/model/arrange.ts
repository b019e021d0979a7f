// Moving, sizing, turning, lining up and stacking.
import type { Box, Rotation } from "../../../common/labels/types.ts";
import {
  type Edit,
  type Item,
  type Measures,
  movableItems,
  NO_SELECTION,
  paintOrder,
  selectedItems,
  withElements,
} from "./document.ts";
import {
  type Axis,
  boxOf,
  growingAxis,
  innerBox,
  MM_PER_POINT,
  round,
  SIZE,
  sum,
  union,
  withMeasuredSize,
} from "./geometry.ts";
import { changeItems, leastSize } from "./rules.ts";

export const STEP = 0.5;
const FONT_POINTS = [4, 5, 5.5, 6, 6.5, 7, 7.5, 8, 9, 10, 10.5, 11, 12, 14, 16, 18, 20, 24, 28, 36, 48, 72];

export function move(edit: Edit, dx: number, dy: number): Edit {
  return changeItems(edit, movableItems(edit), (item) => ({ ...item, x: item.x + dx, y: item.y + dy }));
}

/** The least size, including what the content needs, such as a code's modules and quiet zone. */
export function leastSizeOf(item: Item, measures: Measures): { width: number; height: number } {
  const { width, height } = leastSize(item);
  const layout = measures.get(item.id)?.layout;
  return { width: Math.max(width, layout?.minWidth ?? 0), height: Math.max(height, layout?.minHeight ?? 0) };
}

/** Drawn in a square, so a longer side would only add empty room. */
export function isSquare(item: Item): boolean {
  if (item.kind === "qrcode") return item.symbology === "qr" || item.symbology === "gridMatrix";
  return item.kind === "arcText" || (item.kind === "rectangle" && item.shape === "circle");
}

function withBox(item: Item, measures: Measures, wanted: Partial<Box>): Item {
  const before = withMeasuredSize(item, measures);
  const least = leastSizeOf(item, measures);
  const next: Item = { ...before, ...wanted };
  if (wanted.width !== undefined) next.width = Math.max(next.width, least.width);
  if (wanted.height !== undefined) next.height = Math.max(next.height, least.height);
  // Giving growing text a height of its own ends the growing.
  const axis = growingAxis(item);
  if (axis && "autoHeight" in next && round(next[SIZE[axis]]) !== round(before[SIZE[axis]])) next.autoHeight = false;
  if (next.kind === "qrcode" && !isSquare(next)) next.aspectratio = Math.max(1, Math.round(next.width / next.height));
  return next;
}

export function setBox(edit: Edit, measures: Measures, box: Partial<Box>): Edit {
  return changeItems(edit, movableItems(edit), (item) => withBox(item, measures, box));
}

/** One step larger or smaller: the font of text, the length of a line, both sides of anything else. */
export function stepSize(edit: Edit, measures: Measures, direction: 1 | -1): Edit {
  return changeItems(edit, movableItems(edit), (item) => {
    if (item.kind === "text" || item.kind === "date") {
      const points = item.fontHeight / MM_PER_POINT;
      const next =
        direction > 0
          ? FONT_POINTS.find((size) => size > points + 0.01)
          : FONT_POINTS.findLast((size) => size < points - 0.01);
      return next ? { ...item, fontHeight: next * MM_PER_POINT } : item;
    }
    const width = item.width + direction * STEP;
    const height = item.height + direction * STEP;
    if (item.kind === "line") return withBox(item, measures, item.width >= item.height ? { width } : { height });
    return withBox(item, measures, { width, height });
  });
}

/** Turns each element about its own centre: by a quarter, or to the angle given. */
export function rotate(edit: Edit, measures: Measures, to?: Rotation): Edit {
  return changeItems(edit, movableItems(edit), (item) => {
    const orientation = to ?? (((item.orientation + 90) % 360) as Rotation);
    if ((orientation - item.orientation) % 180 === 0) return { ...item, orientation };
    const before = withMeasuredSize(item, measures);
    const shift = round((before.width - before.height) / 2);
    const box = { x: before.x + shift, y: before.y - shift, width: before.height, height: before.width };
    return { ...before, ...box, orientation };
  });
}

/** `at` is 0 for the left or top, 0.5 for the middle, 1 for the far edge. One element lines up with the label. */
export function align(edit: Edit, measures: Measures, axis: Axis, at: 0 | 0.5 | 1): Edit {
  const boxes = selectedItems(edit).flatMap((item) => (item.kind === "unknown" ? [] : [boxOf(item, measures)]));
  const line = (box: Box): number => box[axis] + box[SIZE[axis]] * at;
  const target = line(boxes.length > 1 ? union(boxes) : innerBox(edit.design));
  return changeItems(edit, movableItems(edit), (item) => ({
    ...item,
    [axis]: item[axis] + target - line(boxOf(item, measures)),
  }));
}

/** Makes the gaps equal, between the first element and the last. */
export function distribute(edit: Edit, measures: Measures, axis: Axis): Edit {
  const placed = movableItems(edit)
    .map((item) => ({ item, box: boxOf(item, measures) }))
    .sort((a, b) => a.box[axis] - b.box[axis]);
  if (placed.length < 3) return edit;
  const whole = union(placed.map(({ box }) => box));
  const sizes = placed.map(({ box }) => box[SIZE[axis]]);
  const gap = (whole[SIZE[axis]] - sum(sizes)) / (placed.length - 1);
  const shifts = new Map(
    placed.map(({ item, box }, index) => [item, whole[axis] + sum(sizes.slice(0, index)) + index * gap - box[axis]]),
  );
  return changeItems(edit, [...shifts.keys()], (item) => ({ ...item, [axis]: item[axis] + (shifts.get(item) ?? 0) }));
}

/** Moves the selection so that `behind` other elements lie behind it. The order is that of the list, with every
 * `zIndex` 0, because other programs paint in the order of the file. */
export function stackAt(edit: Edit, behind: number): Edit {
  const order = paintOrder(edit.design);
  const chosen = order.filter(({ id }) => edit.selection.ids.includes(id));
  const next = order.filter((item) => !chosen.includes(item)).toSpliced(Math.max(0, behind), 0, ...chosen);
  if (next.every((item, index) => item === order[index])) return edit;
  return withElements(
    edit,
    next.map((item) => (item.zIndex === 0 ? item : { ...item, zIndex: 0 })),
  );
}

export function restack(edit: Edit, step: 1 | -1): Edit {
  const { ids } = edit.selection;
  const chosen = paintOrder(edit.design).map(({ id }) => ids.includes(id));
  return stackAt(edit, step > 0 ? chosen.lastIndexOf(true) - ids.length + 2 : chosen.indexOf(true) - 1);
}

export function remove(edit: Edit): Edit {
  const kept = edit.design.elements.filter(({ id }) => !edit.selection.ids.includes(id));
  return { ...withElements(edit, kept), selection: NO_SELECTION };
}
