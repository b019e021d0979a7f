import type { Box } from "../../../common/labels/types.ts";
import type { Design, Measures } from "./document.ts";
import { type Axis, boxOf, innerBox, labelBox, type Mm, SIZE } from "./geometry.ts";

/** A line that something has snapped to: upright for the axis x. */
export interface Guide {
  readonly axis: Axis;
  readonly at: number;
}
export type SnapLines = Readonly<Record<Axis, readonly number[]>>;

export const NO_LINES: SnapLines = { x: [], y: [] };
/** What a drag rounds to where nothing is near. */
const GRID = 0.1;

export const toGrid = (length: number): number => Math.round(length / GRID) * GRID;

/** A box's two edges and its middle. */
export const linesOf = (box: Box, axis: Axis): number[] => [0, 0.5, 1].map((at) => box[axis] + box[SIZE[axis]] * at);

/** The lines of the label, its margins and every element but those being dragged. */
export function snapLines(design: Design, measures: Measures, except: readonly number[]): SnapLines {
  const others = design.elements.filter(({ id, kind }) => kind !== "unknown" && !except.includes(id));
  const boxes = [labelBox(design), innerBox(design), ...others.map((item) => boxOf(item, measures))];
  return { x: boxes.flatMap((box) => linesOf(box, "x")), y: boxes.flatMap((box) => linesOf(box, "y")) };
}

/** The smallest shift that puts one of `edges` on a line within reach, and every line that is then met. */
export function snap(
  edges: readonly number[],
  axis: Axis,
  lines: SnapLines,
  reach: Mm,
): { shift: number; guides: Guide[] } {
  const shifts = edges.flatMap((edge) => lines[axis].map((line) => line - edge)).filter((by) => Math.abs(by) <= reach);
  const [first = 0] = edges;
  const shift = shifts.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? toGrid(first) - first;
  const met = edges.map((edge) => edge + shift).filter((at) => lines[axis].some((line) => Math.abs(line - at) < 0.002));
  return { shift, guides: met.map((at) => ({ axis, at })) };
}
