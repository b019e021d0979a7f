import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PNG } from "pngjs";
import { prepareZXingModule, readBarcodes } from "zxing-wasm/reader";

// Without its bytes, zxing-wasm would fetch itself from a CDN.
const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("zxing-wasm/reader/zxing_reader.wasm"));
prepareZXingModule({ overrides: { wasmBinary } });

export const toPbm = ({ width, height, bits }) => Buffer.concat([Buffer.from(`P4\n${width} ${height}\n`), bits]);

/** A PNG as a raster, cut at half grey. */
export function fromPng(file) {
  const { width, height, data } = PNG.sync.read(Buffer.from(file));
  const stride = Math.ceil(width / 8);
  const bits = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (data[4 * (y * width + x) + 1] < 128) bits[y * stride + (x >> 3)] |= 128 >> (x & 7);
  }
  return { width, height, bits };
}

/** All that zxing says of the codes that it finds on a raster. */
export function readCodes({ width, height, bits }, options = {}) {
  const stride = Math.ceil(width / 8);
  const header = Buffer.from(`P5\n${width} ${height}\n255\n`);
  const pgm = Buffer.concat([header], header.length + width * height);
  for (let y = 0, at = header.length; y < height; y++) {
    for (let x = 0; x < width; x++) pgm[at++] = bits[y * stride + (x >> 3)] & (128 >> (x & 7)) ? 0 : 255;
  }
  return readBarcodes(pgm, { tryDownscale: false, tryInvert: false, textMode: "Plain", ...options });
}

/** The texts of the codes that zxing finds on a raster, sorted. */
export async function scan(raster, options) {
  const found = await readCodes(raster, options);
  return found.map(({ text }) => text).sort();
}
