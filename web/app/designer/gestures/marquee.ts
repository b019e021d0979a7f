import { select } from "../model/document.ts";
import { boxOf, contains, overlap, union } from "../model/geometry.ts";
import type { Gesture, Press } from "./gesture.ts";

/** Selects what a dragged rectangle touches; with Shift, besides what is selected. */
export function marqueeGesture(press: Press): Gesture {
  const { edit, around } = press;
  const kept = press.shift ? edit.selection.ids : [];
  return {
    cursor: "default",
    pressed: select(edit, kept),
    drag({ point }) {
      const marquee = union([press.point, point].map((corner) => ({ ...corner, width: 0, height: 0 })));
      const touched = edit.design.elements.filter((item) => {
        const box = boxOf(item, around.measures);
        // A locked frame around the press is not what the user is after.
        return item.kind !== "unknown" && overlap(box, marquee) && !contains(box, press.point);
      });
      return { edit: select(edit, [...new Set([...kept, ...touched.map(({ id }) => id)])]), marquee };
    },
  };
}
