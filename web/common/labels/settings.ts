import type { LabelSettings, GapType as Stock } from "../plugin/protocol.ts";
import type { GapType, Label } from "./types.ts";

const STOCK: Record<GapType, Stock> = {
  continuous: "continuous",
  hole: "hole",
  gap: "gap",
  blackMark: "mark",
  clearMark: "clearMark",
  printer: "printer",
};

/** What a printer must be told about a label's stock. */
export function labelSettings({ document, widthMm, heightMm, dpi }: Label): LabelSettings {
  return {
    widthMm,
    heightMm,
    dpi,
    gapType: STOCK[document.gapType],
    gapMm: document.gapLength,
    darkness: document.printDarkness,
    speed: document.printSpeed,
  };
}
