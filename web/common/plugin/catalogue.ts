// The printer models and rolls that a user chooses from. The lists are generated from the Rust source.
import {
  DEFAULT_PROFILE,
  FINISHINGS,
  type Finishing,
  PRINTER_MODELS,
  type PrinterLanguage,
  type PrinterModel,
  type PrinterProfile,
  ROLLS,
  type Roll,
} from "../generated/plugin/protocol.ts";

export { type Finishing, PRINTER_MODELS, type PrinterModel, ROLLS, type Roll };

/** People write a name in any case, and with or without its hyphens and spaces. */
const keyOf = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[×*]/g, "x")
    .replace(/[^a-z\d.]/g, "");

function namesOf({ id, maker }: PrinterModel): string[] {
  const names = [id, id.replace("LabelWriter", "LW"), id.replace("LabelWriter", "")];
  return names.flatMap((name) => [name, maker + name]).map(keyOf);
}

let modelsByName: Map<string, PrinterModel> | undefined;

export function findModel(name: string): PrinterModel | undefined {
  modelsByName ??= new Map(PRINTER_MODELS.flatMap((model) => namesOf(model).map((key) => [key, model] as const)));
  return modelsByName.get(keyOf(name));
}

/** The commonest first. */
export function rollsOf(model: PrinterModel): Roll[] {
  return model.rolls.flatMap((id) => ROLLS.filter((roll) => roll.id === id));
}

/** By its id, or by its size in mm: `62x29`, or `62` for a continuous roll. */
export function findRoll(model: PrinterModel, name: string): Roll | undefined {
  const key = keyOf(name);
  const sizeOf = ({ widthMm, lengthMm }: Roll): string => (lengthMm ? `${widthMm}x${lengthMm}` : `${widthMm}`);
  return rollsOf(model).find((roll) => keyOf(roll.id) === key || sizeOf(roll) === key);
}

/** For a printer whose model is not known. */
export function finishingsOf(language: PrinterLanguage): Finishing[] {
  return FINISHINGS.find(([each]) => each === language)?.[1] ?? [];
}

/** A whole profile, ready to be saved. */
export function profileFor(model: PrinterModel, rollId: string | undefined = model.rolls[0]): PrinterProfile {
  const { id, language, dpi, headWidthMm, rfid } = model;
  return { ...DEFAULT_PROFILE, language, model: id, roll: rollId ?? null, dpi, headWidthMm, rfid };
}
