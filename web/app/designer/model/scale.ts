// Fits a design to its label's new size.
import type { LabelElement } from "../../../common/labels/types.ts";
import { type Design, type Edit, type Item, withElements } from "./document.ts";
import { MM_PER_POINT, round } from "./geometry.ts";
import type { History } from "./history.ts";
import { conform } from "./rules.ts";

export type LabelSize = Pick<Design, "labelWidth" | "labelHeight">;

/** Smaller letters cannot be read from a thermal label. */
const LEAST_FONT = 5 * MM_PER_POINT;

/** The label as it was when its elements last changed, if it has been given another size since. */
export function beforeResize({ past, present: { design } }: History): Design | undefined {
  const start = past.findLastIndex((edit) => edit.design.elements !== design.elements) + 1;
  const before = past[start]?.design;
  if (!before || design.elements.length === 0) return undefined;
  return before.labelWidth === design.labelWidth && before.labelHeight === design.labelHeight ? undefined : before;
}

/** The lengths that have no direction: letters, gaps and strokes. */
function scaleDetails<T extends LabelElement>(element: T, factor: number): T {
  const next: LabelElement = { ...element };
  const scale = (length: number): number => round(length * factor);
  if ("fontHeight" in next) {
    next.fontHeight = Math.max(scale(next.fontHeight), Math.min(next.fontHeight, round(LEAST_FONT)));
    next.charSpace = scale(next.charSpace);
  }
  if ("padding" in next) next.padding = next.padding.map(scale);
  if ("lineWidth" in next) next.lineWidth = scale(next.lineWidth);
  if ("cornerWidth" in next) next.cornerWidth = scale(next.cornerWidth);
  if ("lineSpace" in next && next.lineSpace.unit === "mm") {
    next.lineSpace = { unit: "mm", value: scale(next.lineSpace.value) };
  }
  if (next.kind === "table") next.cells = next.cells.map((cell) => scaleDetails(cell, factor));
  return next as T;
}

function keepsProportions(item: Item): boolean {
  if (item.kind === "rectangle") return item.shape === "circle";
  return ["qrcode", "image", "logo", "arcText"].includes(item.kind);
}

/** Each element keeps its place on the label, locked or not. Codes, pictures and letters keep their proportions. */
export function scaleContent(edit: Edit, from: LabelSize): Edit {
  const across = edit.design.labelWidth / from.labelWidth;
  const down = edit.design.labelHeight / from.labelHeight;
  const least = Math.min(across, down);
  const elements = edit.design.elements.map((item) => {
    const isUprightLine = item.kind === "line" && item.height > item.width;
    const isLevelLine = item.kind === "line" && !isUprightLine;
    const width = item.width * (keepsProportions(item) || isUprightLine ? least : across);
    const height = item.height * (keepsProportions(item) || isLevelLine ? least : down);
    const x = (item.x + item.width / 2) * across - width / 2;
    const y = (item.y + item.height / 2) * down - height / 2;
    return conform({ ...scaleDetails(item, least), x, y, width, height });
  });
  return withElements(edit, elements);
}
