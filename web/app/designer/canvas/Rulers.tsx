import { memo, type ReactElement } from "react";
import type { Axis } from "../model/geometry.ts";
import type { Viewport } from "./viewport.ts";

export const RULER = 20;

/** The millimetres along one side of the canvas, from the label's corner. */
export const Ruler = memo(function Ruler({ axis, viewport }: { axis: Axis; viewport: Viewport }): ReactElement {
  const { scale } = viewport;
  const length = axis === "x" ? viewport.width : viewport.height;
  const zero = axis === "x" ? viewport.left : viewport.top;
  const step = scale >= 3 ? 1 : 5;
  const numbered = [1, 5, 10, 20, 50].find((every) => every * scale >= 36) ?? 100;
  const first = Math.ceil(-zero / scale / step);
  const marks = Array.from({ length: Math.ceil(length / scale / step) }, (_, index) => (first + index) * step);
  const at = (mm: number): number => Math.round(zero + mm * scale) + 0.5;
  const tick = (mm: number): string => {
    const plainSize = mm % 5 === 0 ? 7 : 4;
    const size = mm % numbered === 0 ? 12 : plainSize;
    return axis === "x" ? `M${at(mm)} ${RULER}v-${size}` : `M${RULER} ${at(mm)}h-${size}`;
  };
  return (
    <svg
      className={`designer-ruler designer-ruler-${axis}`}
      width={axis === "x" ? length : RULER}
      height={axis === "x" ? RULER : length}
      aria-hidden="true"
    >
      <path d={marks.map(tick).join("")} />
      {marks
        .filter((mm) => mm % numbered === 0)
        .map((mm) => (
          <text
            key={mm}
            transform={axis === "x" ? `translate(${at(mm) + 3} 11)` : `translate(11 ${at(mm) - 3}) rotate(-90)`}
          >
            {mm}
          </text>
        ))}
    </svg>
  );
});
