import { type ComponentProps, type ReactElement, useLayoutEffect, useRef } from "react";
import type { Picture } from "../../../common/labels/types.ts";

export function paintPicture(canvas: HTMLCanvasElement, { width, height, rgba }: Picture): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(rgba, width, height), 0, 0);
}

interface LabelCanvasProps extends ComponentProps<"canvas"> {
  picture: Picture;
  /** What a screen reader calls it; none for a layer of a picture that has its own name. */
  name?: string;
}

/** The engine's pixels, untouched. */
export function LabelCanvas({ picture, name, ...props }: LabelCanvasProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) paintPicture(canvas.current, picture);
  }, [picture]);
  return <canvas ref={canvas} role={name && "img"} aria-label={name} {...props} />;
}
