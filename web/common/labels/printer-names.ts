// A model and a roll as a user of the command or the library names them. A refusal lists what would do.
import { findModel, findRoll, PRINTER_MODELS, type PrinterModel, type Roll } from "../plugin/catalogue.ts";

export function modelsOf(format: string): string {
  const models = PRINTER_MODELS.filter(({ language }) => language === format);
  return models.map(({ id }) => id).join(", ");
}

export function modelNamed(name: string, format: string): PrinterModel {
  const model = findModel(name);
  if (model?.language === format) return model;
  if (model) throw new Error(`The ${model.maker} ${model.id} takes the format ${model.language}, not ${format}.`);
  const known = modelsOf(format);
  throw new Error(`There is no printer model "${name}".${known && ` Those of ${format} are ${known}.`}`);
}

export function rollNamed(name: string, model: PrinterModel | undefined): Roll {
  if (!model) throw new Error("A roll needs its printer's model.");
  const roll = findRoll(model, name);
  if (!roll) throw new Error(`The ${model.id} takes no roll "${name}". Its rolls are ${model.rolls.join(", ")}.`);
  return roll;
}
