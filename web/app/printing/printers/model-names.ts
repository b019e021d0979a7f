// How the pages name the catalogue's models and rolls.
import { findModel, findRoll, type PrinterModel, type Roll } from "../../../common/plugin/catalogue.ts";
import type { PrinterProfile } from "../../../common/plugin/protocol.ts";
import type { PrinterText } from "./text.ts";

export const modelName = ({ maker, id }: PrinterModel): string => `${maker} ${id}`;

/** "DK-11209 · 62×29 mm". A roll whose id is only its size has no number of its own. */
export function rollName(t: PrinterText, { id, widthMm, lengthMm }: Roll): string {
  const size = lengthMm === null ? t("endless", { width: widthMm }) : `${widthMm}×${lengthMm} mm`;
  return id === `${widthMm}x${lengthMm}` ? size : `${id} · ${size}`;
}

type Choice = Pick<PrinterProfile, "model" | "roll">;

export function rollOf({ model, roll }: Choice): Roll | undefined {
  const known = findModel(model ?? "");
  return known && roll ? findRoll(known, roll) : undefined;
}

/** Blank for a printer without a model. */
export function describeModel(t: PrinterText, choice: Choice): string {
  const model = findModel(choice.model ?? "");
  const roll = rollOf(choice);
  return [model && modelName(model), roll && rollName(t, roll)].filter(Boolean).join(" · ");
}
