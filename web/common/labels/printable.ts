import type { LabelSettings, PrinterProfile } from "../plugin/protocol.ts";
import { loadFilesWasm } from "./files-wasm.ts";

/** The middle part of a label that may have ink, as the label is read. A side that is null has no limit. */
export interface PrintableArea {
  readonly widthMm: number | null;
  readonly heightMm: number | null;
  /** The label's width lies along the roll. */
  readonly turned: boolean;
}

/** By the plugin's own rules for the printer's head, its roll, and several labels across. */
export async function printableArea(
  profile: PrinterProfile,
  { widthMm, heightMm }: Pick<LabelSettings, "widthMm" | "heightMm">,
): Promise<PrintableArea> {
  const settings: LabelSettings = { widthMm, heightMm, dpi: profile.dpi };
  return JSON.parse((await loadFilesWasm()).printableArea(JSON.stringify(profile), JSON.stringify(settings)));
}
