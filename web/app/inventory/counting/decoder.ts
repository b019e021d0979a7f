import { type Remote, transfer, wrap } from "comlink";
import wasmUrl from "zxing-wasm/reader/zxing_reader.wasm?url";
import { codeOfScan } from "../../../common/inventory/model.ts";
import type { Decode } from "./decoder.worker.ts";
import workerUrl from "./decoder.worker.ts?worker&url";

export const DECODER_FILES = [workerUrl, wasmUrl];

let decode: Remote<Decode> | undefined;
const canvas = document.createElement("canvas");

/** The codes in a picture, scaled down to `longest` pixels first. A label's QR and barcode count as one. */
export async function readCodes(
  source: CanvasImageSource,
  width: number,
  height: number,
  longest: number,
): Promise<string[]> {
  const scale = Math.min(longest / Math.max(width, height), 1);
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const picture = context.getImageData(0, 0, canvas.width, canvas.height);
  decode ??= wrap<Decode>(new Worker(workerUrl, { type: "module" }));
  return [...new Set((await decode(transfer(picture, [picture.data.buffer]))).map(codeOfScan))];
}

export async function readPhoto(file: Blob): Promise<string[]> {
  const photo = await createImageBitmap(file);
  return readCodes(photo, photo.width, photo.height, 3000).finally(() => photo.close());
}
