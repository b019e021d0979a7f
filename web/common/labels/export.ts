/** Labels as files. The printer formats hold the bytes that the print plugin would send. */
import { type LabelBitmap, type LabelSettings, PRINTER_LANGUAGES } from "../plugin/protocol.ts";
import { writeFile } from "./packing.ts";
import type { SheetLayout } from "./sheets.ts";
import { loadWasm } from "./wasm.ts";

export { fitSheet, PAPER_SIZES, SHEET_PRESETS, type SheetLayout, type SheetPreset } from "./sheets.ts";

export const EXPORT_FORMATS = ["pbm", "pdf", ...PRINTER_LANGUAGES] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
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
  return (await loadWasm()).encodePng(width, height, bits, dpi, bitDepth === 8) as Uint8Array<ArrayBuffer>;
}
