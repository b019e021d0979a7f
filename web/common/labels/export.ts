/** Labels as files. The printer formats hold the bytes that the print plugin would send. */
import {
  type Finishing,
  type LabelBitmap,
  type LabelSettings,
  MODEL_LANGUAGES,
  PRINTER_LANGUAGES,
} from "../plugin/protocol.ts";
import type { Across } from "./across.ts";
import { loadFilesWasm } from "./files-wasm.ts";
import { writeFile } from "./packing.ts";
import type { SheetLayout } from "./sheets.ts";

export { findModel, PRINTER_MODELS, type PrinterModel, type Roll, rollsOf } from "../plugin/catalogue.ts";
export { fitSheet, PAPER_SIZES, SHEET_PRESETS, type SheetLayout, type SheetPreset } from "./sheets.ts";

export const EXPORT_FORMATS = ["pbm", "pdf", ...PRINTER_LANGUAGES, ...MODEL_LANGUAGES] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions extends Across {
  format: ExportFormat;
  settings: LabelSettings;
  /** A PDF's title. */
  title?: string;
  /** Lays a PDF out on sheets, rather than one label a page. */
  sheet?: SheetLayout;
  /** The first sheet's first free cell, from 0, row by row. */
  firstCell?: number;
  /** For TSPL clones that print black as white. */
  invert?: boolean;
  /** One of `PRINTER_MODELS`, at whose resolution the labels are drawn. Brother, DYMO and NIIMBOT need it. */
  model?: string;
  /** One of the model's. If absent, the likeliest for the label's size that takes all ink of the first label. */
  roll?: string;
  finishing?: Finishing;
  /** How much of an RFID tag's TID the printer reads: 12, or 8 for chips that have no more. */
  tidBytes?: number;
}

/** Yields one file piece by piece, holding one label at a time. */
export function exportPages(
  pages: Iterable<LabelBitmap> | AsyncIterable<LabelBitmap>,
  options: ExportOptions,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  return writeFile(pages, options, { packed: false });
}

/** A black and white PNG that states its resolution. */
export async function encodePng(
  { width, height, bits }: LabelBitmap,
  dpi: number,
  { bitDepth = 1 }: { bitDepth?: 1 | 8 } = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return (await loadFilesWasm()).encodePng(width, height, bits, dpi, bitDepth === 8) as Uint8Array<ArrayBuffer>;
}
