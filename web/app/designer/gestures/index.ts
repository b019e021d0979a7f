import { isLocked, onlyItem, select } from "../model/document.ts";
import { boxOf, itemAt } from "../model/geometry.ts";
import { selectCells } from "../model/table.ts";
import type { Gesture, Press } from "./gesture.ts";
import { marqueeGesture } from "./marquee.ts";
import { moveGesture } from "./move.ts";
import { handleAt, resizeGesture } from "./resize.ts";
import { cellsGesture, nearestCell, ruleGesture } from "./table.ts";

const THIN_PIXELS = 5;

/** What a press at this place would begin. */
export function gestureAt(press: Press): Gesture {
  const { edit, around, point } = press;
  const { design, selection } = edit;
  const only = onlyItem(edit);
  if (only && only.kind !== "unknown" && !isLocked(design, only) && !press.alt) {
    const handle = handleAt(boxOf(only, around.measures), press);
    if (handle) return resizeGesture(press, only, handle);
  }

  const hit = itemAt(design, around.measures, point, press.pixels(THIN_PIXELS));
  if (!hit) return marqueeGesture(press);
  if (hit === only && hit.kind === "table" && !press.alt) {
    const rule = isLocked(design, hit) ? undefined : ruleGesture(press, hit);
    if (rule) return rule;
    if (selection.cells) return cellsGesture(press, hit);
    if (!press.shift) return moveGesture(press, edit, selectCells(edit, hit, nearestCell(press, hit, point)));
  }

  const adding = press.shift || press.mod;
  const isSelected = selection.ids.includes(hit.id);
  if (!isSelected && isLocked(design, hit) && !press.alt) {
    // A locked element cannot be dragged, so a drag that starts on it selects what lies over it.
    return { ...marqueeGesture(press), clicked: select(edit, [...(adding ? selection.ids : []), hit.id]) };
  }
  if (!isSelected) return moveGesture(press, select(edit, [...(adding ? selection.ids : []), hit.id]));
  const clicked = select(edit, adding ? selection.ids.filter((id) => id !== hit.id) : [hit.id]);
  return moveGesture(press, select(edit, selection.ids), clicked);
}
