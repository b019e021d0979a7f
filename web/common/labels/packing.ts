// A file in two steps: labels are packed, which is slow and needs no order, and are then joined.
import type { FileEncoder } from "../generated/files/files.js";
import type { LabelBitmap } from "../plugin/protocol.ts";
import { rowsOf } from "./across.ts";
import type { ExportOptions } from "./export.ts";
import { loadFilesWasm } from "./files-wasm.ts";
import { modelNamed, rollNamed } from "./printer-names.ts";
import type { Page } from "./types.ts";

export type Packing = ExportOptions | { format: "png"; dpi: number; across?: number };

/** Such labels can be packed only when they have been joined. */
const isInRows = ({ across = 1 }: Packing): boolean => across !== 1;

async function openEncoder(options: ExportOptions): Promise<FileEncoder> {
  const model = options.model === undefined ? undefined : modelNamed(options.model, options.format);
  const roll = options.roll === undefined ? undefined : rollNamed(options.roll, model);
  const wasm = await loadFilesWasm();
  return new wasm.FileEncoder(JSON.stringify({ ...options, model: model?.id, roll: roll?.id }));
}

/** The pages, with their dots replaced by what a file of this format holds of them. */
export async function packPages(pages: AsyncIterable<Page>, options: Packing): Promise<Page[]> {
  const { encodePng } = await loadFilesWasm();
  const dpi = options.format === "png" ? options.dpi : 0;
  const encoder = options.format === "png" ? undefined : await openEncoder(options);
  const packed: Page[] = [];
  try {
    for await (const page of pages) {
      const { width, height, bits, withoutMirror } = page;
      const pack = (dots: Uint8Array): Uint8Array =>
        encoder ? encoder.pack(width, height, dots) : encodePng(width, height, dots, dpi, false);
      if (isInRows(options)) packed.push(page);
      else packed.push({ ...page, bits: pack(bits), withoutMirror: withoutMirror && pack(withoutMirror) });
    }
    return packed;
  } finally {
    encoder?.free();
  }
}

interface Writing {
  /** The labels come from `packPages`. */
  packed: boolean;
  /** Hears, once the labels are written, the roll that they were placed on. */
  onRoll?: (id: string) => void;
}

/** The pieces of one file. */
export async function* writeFile(
  labels: Iterable<LabelBitmap> | AsyncIterable<LabelBitmap>,
  options: ExportOptions,
  { packed, onRoll }: Writing,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const encoder = await openEncoder(options);
  const inRows = isInRows(options);
  let complete = false;
  try {
    for await (const { width, height, bits, copies = 1, epc } of inRows ? rowsOf(labels, options) : labels) {
      const piece =
        packed && !inRows
          ? encoder.label(width, height, bits, copies, epc)
          : encoder.add(width, height, bits, copies, epc);
      yield piece as Uint8Array<ArrayBuffer>;
    }
    const roll = encoder.roll();
    if (roll !== undefined) onRoll?.(roll);
    complete = true;
  } finally {
    if (!complete) encoder.free();
  }
  const last = encoder.finish() as Uint8Array<ArrayBuffer>;
  if (last.length > 0) yield last;
}
