// A file in two steps: labels are packed, which is slow and needs no order, and are then joined.
import type { LabelBitmap } from "../plugin/protocol.ts";
import type { ExportOptions } from "./export.ts";
import type { Page } from "./types.ts";
import { loadWasm } from "./wasm.ts";

export type Packing = ExportOptions | { format: "png"; dpi: number };

/** The pages, with their dots replaced by what a file of this format holds of them. */
export async function packPages(pages: AsyncIterable<Page>, options: Packing): Promise<Page[]> {
  const { FileEncoder, encodePng } = await loadWasm();
  const dpi = options.format === "png" ? options.dpi : 0;
  const encoder = options.format === "png" ? undefined : new FileEncoder(JSON.stringify(options));
  const packed: Page[] = [];
  try {
    for await (const page of pages) {
      const { width, height, bits, withoutMirror } = page;
      const pack = (dots: Uint8Array): Uint8Array =>
        encoder ? encoder.pack(width, height, dots) : encodePng(width, height, dots, dpi, false);
      packed.push({ ...page, bits: pack(bits), withoutMirror: withoutMirror && pack(withoutMirror) });
    }
    return packed;
  } finally {
    encoder?.free();
  }
}

/** The pieces of one file. `packed` says that the labels come from `packPages`. */
export async function* writeFile(
  labels: Iterable<LabelBitmap> | AsyncIterable<LabelBitmap>,
  options: ExportOptions,
  { packed }: { packed: boolean },
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const { FileEncoder } = await loadWasm();
  const encoder = new FileEncoder(JSON.stringify(options));
  let complete = false;
  try {
    for await (const { width, height, bits, copies = 1 } of labels) {
      const data = packed ? bits : encoder.pack(width, height, bits);
      yield encoder.label(width, height, data, copies) as Uint8Array<ArrayBuffer>;
    }
    complete = true;
  } finally {
    if (!complete) encoder.free();
  }
  const last = encoder.finish() as Uint8Array<ArrayBuffer>;
  if (last.length > 0) yield last;
}
