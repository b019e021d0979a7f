// A file for a Brother, a DYMO or a NIIMBOT is drawn and checked for one model and roll. So the print page takes it as
// its printer, until the user chooses another.
import { fill, type Language } from "../../../common/language.ts";
import { findModel, profileFor } from "../../../common/plugin/catalogue.ts";
import { choiceOf, type PrinterChoice } from "../plugin/choices.ts";
import type { ModelChoice } from "../printers/ModelFields.tsx";
import { modelName } from "../printers/model-names.ts";
import { currentPrinter } from "../remembered.ts";

const NAME = { zh: "文件：{{model}}", en: "File for {{model}}" };

export function chooseFileTarget({ model, roll }: ModelChoice): void {
  currentPrinter.set(`download:${model}/${roll}`);
}

/** Undefined unless the remembered printer is such a file. */
export function fileTargetOf(remembered: string, language: Language): PrinterChoice | undefined {
  const [, modelId = "", roll = ""] = /^download:(.+)\/(.*)$/.exec(remembered) ?? [];
  const model = findModel(modelId);
  if (!model) return undefined;
  const printerName = fill(NAME, language, { model: modelName(model) });
  const profile = { ...profileFor(model), roll: roll || null };
  return choiceOf({ via: "download", printerId: `${modelId}/${roll}`, printerName }, profile);
}
