import { create } from "qrcode";
import type { ReactElement } from "react";

const QUIET_MODULES = 4;

/** For a phone to scan from the screen, so it is black on white in the dark theme too. Labels use the engine. */
export default function QrCode({ text, label }: { text: string; label: string }): ReactElement {
  const { size, data } = create(text).modules;
  const squares = [...data].map((isDark, at) => (isDark ? `M${at % size} ${Math.floor(at / size)}h1v1h-1z` : ""));
  const side = size + 2 * QUIET_MODULES;
  return (
    <svg role="img" aria-label={label} width={200} height={200} viewBox={`0 0 ${side} ${side}`}>
      <rect width={side} height={side} fill="white" />
      <path
        d={squares.join("")}
        transform={`translate(${QUIET_MODULES} ${QUIET_MODULES})`}
        shapeRendering="crispEdges"
      />
    </svg>
  );
}
