// Arithmetic on the boxes that the engine reports.
import type { Box } from "../../../common/labels/types.ts";
import { type Design, type Item, type Measures, paintOrder } from "./document.ts";

/** A length on the label that came from the screen, so that it cannot be taken for pixels. */
export type Mm = number & { readonly unit: "mm" };
export interface Point {
  readonly x: Mm;
  readonly y: Mm;
}
export type Axis = "x" | "y";

export const AXES = ["x", "y"] as const;
export const SIZE = { x: "width", y: "height" } as const;
export const OTHER = { x: "y", y: "x" } as const;
export const MM_PER_POINT = 25.4 / 72;

/** To the three decimals of a file. Adding 0 turns -0 into 0. */
export const round = (length: number): number => Math.round(length * 1000) / 1000 + 0;
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const storedBox = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });
export const isTurned = ({ orientation }: Item): boolean => orientation % 180 === 90;

export function inflate({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function contains(box: Box, point: Point): boolean {
  return AXES.every((axis) => point[axis] >= box[axis] && point[axis] <= box[axis] + box[SIZE[axis]]);
}

export function overlap(a: Box, b: Box): boolean {
  return AXES.every((axis) => a[axis] < b[axis] + b[SIZE[axis]] && b[axis] < a[axis] + a[SIZE[axis]]);
}

export function union(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** The axis along which text grows with its lines, if it does. */
export function growingAxis(item: Item): Axis | undefined {
  if (!("autoHeight" in item) || !item.autoHeight) return undefined;
  return isTurned(item) ? "x" : "y";
}

/** The engine answers a moment after an edit, so its box is carried along with the element until then. */
export function boxOf(item: Item, measures: Measures): Box {
  const box = storedBox(item);
  const measure = measures.get(item.id);
  const axis = growingAxis(item);
  if (!measure || !axis || growingAxis(measure.item) !== axis) return box;
  const { layout, item: asked } = measure;
  return { ...box, [axis]: round(box[axis] + layout.box[axis] - asked[axis]), [SIZE[axis]]: layout.box[SIZE[axis]] };
}

/** The element with the sizes that the engine gave it written in. */
export function withMeasuredSize<T extends Item>(item: T, measures: Measures): T {
  const measure = measures.get(item.id);
  if (item.kind !== "table") return { ...item, ...boxOf(item, measures) };
  if (measure?.item !== item) return item;
  return { ...item, rowHeight: measure.layout.rowHeights.map(round), colWidth: measure.layout.colWidths.map(round) };
}

/** The smallest element at a point, or the front one if sizes are equal. A thin one is hit from `reach` away. */
export function itemAt(design: Design, measures: Measures, point: Point, reach: Mm): Item | undefined {
  const hits = paintOrder(design)
    .reverse()
    .filter(({ kind }) => kind !== "unknown")
    .map((item) => ({ item, box: boxOf(item, measures) }))
    .filter(({ box }) => contains(inflate(box, Math.max(0, reach - Math.min(box.width, box.height) / 2)), point));
  return hits.sort((a, b) => a.box.width * a.box.height - b.box.width * b.box.height)[0]?.item;
}

export const labelBox = (design: Design): Box => ({ x: 0, y: 0, width: design.labelWidth, height: design.labelHeight });

/** Top, right, bottom and left. */
export function marginsOf({ margin }: Design): [number, number, number, number] {
  const [top = 0, right = top, bottom = top, left = right] = margin;
  return [top, right, bottom, left];
}

/** The label inside its margins. */
export function innerBox(design: Design): Box {
  const [top, right, bottom, left] = marginsOf(design);
  return { x: left, y: top, width: design.labelWidth - left - right, height: design.labelHeight - top - bottom };
}
