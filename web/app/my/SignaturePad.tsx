import { type PointerEvent, type ReactElement, useRef } from "react";
import { SIGNATURE_BOX, type Strokes } from "../../common/transactions/receipts.ts";
import { Ink, VIEW_BOX } from "../transactions/answers/marks.tsx";
import { useMyText } from "./text.ts";

type Point = Strokes[number][number];

/** Nearer points add nothing that the eye can see, and a fast screen reports hundreds a second. */
const LEAST_STEP = 6;

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const within = (share: number): number => Math.min(Math.max(share, 0), 1);
  return [
    Math.round(within((clientX - left) / width) * SIGNATURE_BOX.width),
    Math.round(within((clientY - top) / height) * SIGNATURE_BOX.height),
  ];
}

function extended(strokes: Strokes, point: Point): Strokes {
  const stroke = strokes.at(-1) ?? [];
  const [x, y] = stroke.at(-1) ?? point;
  if (Math.hypot(point[0] - x, point[1] - y) < LEAST_STEP) return strokes;
  return [...strokes.slice(0, -1), [...stroke, point]];
}

interface SignaturePadProps {
  strokes: Strokes;
  onChange: (change: (strokes: Strokes) => Strokes) => void;
}

export function SignaturePad({ strokes, onChange }: SignaturePadProps): ReactElement {
  const t = useMyText();
  // Only one finger draws, so that a resting hand leaves no lines.
  const drawingId = useRef<number>(undefined);

  function begin(event: PointerEvent): void {
    if (drawingId.current !== undefined || event.button !== 0) return;
    drawingId.current = event.pointerId;
    event.currentTarget.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    onChange((drawn) => [...drawn, [point]]);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== drawingId.current) return;
    const point = pointOf(event);
    onChange((drawn) => extended(drawn, point));
  }

  function end({ pointerId }: PointerEvent): void {
    if (pointerId === drawingId.current) drawingId.current = undefined;
  }

  return (
    <svg
      className="signature-pad"
      viewBox={VIEW_BOX}
      role="img"
      aria-label={t("pad")}
      onPointerDown={begin}
      onPointerMove={move}
      onPointerUp={end}
      onPointerCancel={end}
    >
      {strokes.length === 0 && (
        <text x="50%" y="50%">
          {t("pad")}
        </text>
      )}
      <Ink strokes={strokes} />
    </svg>
  );
}
