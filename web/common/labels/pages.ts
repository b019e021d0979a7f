import type { Page, Picture, Raster } from "./types.ts";

/** Black on white, a pixel a dot. */
export function pageToPicture({ width, height, bits }: Raster): Picture {
  const rgba = new Uint8ClampedArray(width * height * 4).fill(255);
  const pixels = new Uint32Array(rgba.buffer);
  const black = new Uint32Array(Uint8Array.of(0, 0, 0, 255).buffer)[0] ?? 0;
  const stride = Math.ceil(width / 8);
  for (let y = 0; y < height; y++) {
    for (let column = 0; column < stride; column++) {
      let byte = bits[y * stride + column] ?? 0;
      for (let at = y * width + column * 8; byte & 255; at++) {
        if (byte & 128) pixels[at] = black;
        byte <<= 1;
      }
    }
  }
  return { width, height, rgba };
}

/** What the printer is sent for a page, in order. A mirror print alternates two rasters, one copy at a time. */
export function* printsOf(page: Page, copies: number = page.copies): Generator<Raster & { copies: number }> {
  const { width, height, bits, withoutMirror } = page;
  if (!withoutMirror) return yield { width, height, bits, copies };
  for (let copy = 0; copy < copies; copy++) {
    yield { width, height, bits: withoutMirror, copies: 1 };
    yield { width, height, bits, copies: 1 };
  }
}
