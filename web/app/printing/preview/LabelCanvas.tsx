import { type CSSProperties, type ReactElement, useLayoutEffect, useRef } from "react";
import type { Picture } from "../../../common/labels/types.ts";

interface LabelCanvasProps {
  picture: Picture;
  /** What a screen reader calls it. */
  name: string;
  style?: CSSProperties;
}

/** The engine's pixels, untouched. */
export function LabelCanvas({ picture, name, style }: LabelCanvasProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(new ImageData(picture.rgba, picture.width, picture.height), 0, 0);
  }, [picture]);
  const { width, height } = picture;
  return <canvas ref={canvas} role="img" aria-label={name} width={width} height={height} style={style} />;
}
