import { type Remote, transfer, wrap } from "comlink";
import wasmUrl from "zxing-wasm/reader/zxing_reader.wasm?url";
import { codeOfScan } from "../../../common/inventory/model.ts";
import { failureOf } from "../../core/workers.ts";
import type { Decode } from "./decoder.worker.ts";
import workerUrl from "./decoder.worker.ts?worker&url";

export const DECODER_FILES = [workerUrl, wasmUrl];

let reader: { worker: Worker; read: Remote<Decode>; failure: Promise<never> } | undefined;
const canvas = document.createElement("canvas");

async function decode(picture: ImageData): Promise<string[]> {
  if (!reader) {
    const worker = new Worker(workerUrl, { type: "module" });
    reader = { worker, read: wrap<Decode>(worker), failure: failureOf(worker) };
  }
  const { worker, read, failure } = reader;
  try {
    return await Promise.race([read(transfer(picture, [picture.data.buffer])), failure]);
  } catch (error) {
    // One that could not load, as with a weak signal, stays broken: the next picture gets a new one.
    worker.terminate();
    reader = undefined;
    throw error;
  }
}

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
  return [...new Set((await decode(picture)).map(codeOfScan))];
}

/** Undefined for a file that is no picture. */
export async function readPhoto(file: Blob): Promise<string[] | undefined> {
  const photo = await createImageBitmap(file).catch(() => undefined);
  return photo && readCodes(photo, photo.width, photo.height, 3000).finally(() => photo.close());
}
