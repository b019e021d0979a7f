import type { Box } from "../../../common/labels/types.ts";
import { isSquare, leastSizeOf, setBox } from "../model/arrange.ts";
import type { Item } from "../model/document.ts";
import { AXES, type Axis, boxOf, contains, inflate, OTHER, SIZE } from "../model/geometry.ts";
import { isPicture } from "../model/properties.ts";
import { snap } from "../model/snap.ts";
import { type Gesture, linesFor, type Pointer, type Press, type Preview, SNAP_PIXELS, showMm } from "./gesture.ts";

/** Which edges a handle moves: -1 the left or top one, 1 the right or bottom one. */
export type Handle = Readonly<Record<Axis, -1 | 0 | 1>>;

export const ANCHOR_RADIUS = 12;
const EDGE_PIXELS = 5;

/** The two round handles, at the middle of the right and of the bottom edge. */
export function anchorsOf({ x, y, width, height }: Box): { x: number; y: number; handle: Handle }[] {
  return [
    { x: x + width, y: y + height / 2, handle: { x: 1, y: 0 } },
    { x: x + width / 2, y: y + height, handle: { x: 0, y: 1 } },
  ];
}

/** Every edge and corner resizes. However small the box is, its middle still moves it. */
export function handleAt(box: Box, { point, pixels }: Press): Handle | undefined {
  const side = (axis: Axis): -1 | 0 | 1 => {
    const inner = Math.min(pixels(EDGE_PIXELS), box[SIZE[axis]] / 5);
    if (point[axis] < box[axis] + inner) return -1;
    return point[axis] > box[axis] + box[SIZE[axis]] - inner ? 1 : 0;
  };
  const handle = { x: side("x"), y: side("y") };
  const anchor = anchorsOf(box).find(
    (each) =>
      Math.hypot(point.x - each.x, point.y - each.y) <= pixels(ANCHOR_RADIUS) &&
      AXES.some((axis) => each.handle[axis] === 1 && point[axis] > box[axis] + box[SIZE[axis]] * 0.8),
  );
  if (anchor) return anchor.handle;
  return (handle.x || handle.y) && contains(inflate(box, pixels(EDGE_PIXELS)), point) ? handle : undefined;
}

function cursorOf({ x, y }: Handle): string {
  if (x && y) return x === y ? "nwse-resize" : "nesw-resize";
  return x ? "ew-resize" : "ns-resize";
}

/** Square elements stay square, and a picture dragged by a corner keeps its shape. Shift does the opposite. */
export function resizeGesture(press: Press, item: Item, handle: Handle): Gesture {
  const { measures } = press.around;
  const before = boxOf(item, measures);
  const least = leastSizeOf(item, measures);
  const moved = AXES.filter((axis) => handle[axis] !== 0);

  function drag(pointer: Pointer): Preview {
    const lines = linesFor(press, pointer, [item.id]);
    const draggedSides = moved.map((axis) => {
      const by = pointer.point[axis] - press.point[axis];
      const edge = before[axis] + (handle[axis] > 0 ? before[SIZE[axis]] : 0);
      const { shift, guides } = snap([edge + by], axis, lines, press.pixels(SNAP_PIXELS));
      const size = Math.max(least[SIZE[axis]], before[SIZE[axis]] + handle[axis] * (by + shift));
      return { axis, size, guides };
    });
    const sizes = new Map(draggedSides.map(({ axis, size }) => [axis, size]));
    const keepsShape = isSquare(item) ? !pointer.shift : moved.length === 2 && isPicture(item) !== pointer.shift;
    const leadingSide = draggedSides.toSorted(
      (a, b) => b.size / before[SIZE[b.axis]] - a.size / before[SIZE[a.axis]],
    )[0];
    if (keepsShape && leadingSide) {
      const other = OTHER[leadingSide.axis];
      const ratio = isSquare(item) ? 1 : before[SIZE[other]] / before[SIZE[leadingSide.axis]];
      sizes.set(other, Math.max(least[SIZE[other]], leadingSide.size * ratio));
    }
    const box: Partial<Box> = {};
    for (const [axis, size] of sizes) {
      box[SIZE[axis]] = size;
      if (handle[axis] < 0) box[axis] = before[axis] + before[SIZE[axis]] - size;
    }
    return {
      edit: setBox(press.edit, measures, box),
      guides: keepsShape ? leadingSide?.guides : draggedSides.flatMap(({ guides }) => guides),
      readout: `${showMm(box.width ?? before.width)} × ${showMm(box.height ?? before.height)} mm`,
    };
  }
  return { cursor: cursorOf(handle), pressed: press.edit, drag };
}
