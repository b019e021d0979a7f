import { move } from "../model/arrange.ts";
import { copyableItems } from "../model/clipboard.ts";
import { insert } from "../model/create.ts";
import { type Edit, movableItems, select } from "../model/document.ts";
import { type Axis, boxOf, union } from "../model/geometry.ts";
import { linesOf, snap } from "../model/snap.ts";
import { type Gesture, linesFor, type Pointer, type Press, type Preview, SNAP_PIXELS, showMm } from "./gesture.ts";

/** Moves the selection; with Alt at the press, a copy of it. Shift keeps to one direction. */
export function moveGesture(press: Press, pressed: Edit, clicked?: Edit): Gesture {
  const originals = press.alt ? copyableItems(pressed) : movableItems(pressed);
  if (originals.length === 0) return { cursor: "default", pressed, clicked, drag: () => ({ edit: pressed }) };
  const start = press.alt ? insert(pressed, originals) : pressed;
  const moving = movableItems(start);
  const lifted = select(
    start,
    moving.map(({ id }) => id),
  );
  const box = union(originals.map((item) => boxOf(item, press.around.measures)));
  // A copy is first put a little off its original.
  const offset = (axis: Axis): number => (moving[0]?.[axis] ?? 0) - (originals[0]?.[axis] ?? 0);

  function drag(pointer: Pointer): Preview {
    const by = { x: pointer.point.x - press.point.x, y: pointer.point.y - press.point.y };
    const fixedAxis = pointer.shift && (Math.abs(by.x) > Math.abs(by.y) ? "y" : "x");
    const lines = linesFor(press, pointer, lifted.selection.ids);
    const along = (axis: Axis) => {
      if (axis === fixedAxis) return { by: 0, guides: [] };
      const edges = linesOf(box, axis).map((edge) => edge + by[axis]);
      const { shift, guides } = snap(edges, axis, lines, press.pixels(SNAP_PIXELS));
      return { by: by[axis] + shift, guides };
    };
    const x = along("x");
    const y = along("y");
    // A copy that is dropped on its original would be hidden by it.
    const isOnOriginal = press.alt && Math.abs(x.by) + Math.abs(y.by) < 0.001;
    return {
      edit: isOnOriginal ? start : move(start, x.by - offset("x"), y.by - offset("y")),
      lifted,
      guides: [...x.guides, ...y.guides],
      readout: `${showMm(box.x + x.by)}, ${showMm(box.y + y.by)} mm`,
    };
  }
  return { cursor: press.alt ? "copy" : "move", pressed, clicked, drag };
}
