import { type ComponentProps, type ReactElement, useLayoutEffect, useRef } from "react";
import type { Picture } from "../../../common/labels/types.ts";

export function paintPicture(canvas: HTMLCanvasElement, { width, height, rgba }: Picture): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(rgba, width, height), 0, 0);
}

export function PictureView({ picture, ...props }: { picture: Picture } & ComponentProps<"canvas">): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) paintPicture(canvas.current, picture);
  }, [picture]);
  return <canvas ref={canvas} {...props} />;
}

export function canvasFile(canvas: HTMLCanvasElement, type: string): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error())), type, 0.92),
  );
}
