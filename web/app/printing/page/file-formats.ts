// The formats that labels can be downloaded in, and what a printer's own file is told of its printer.
import type { ExportOptions } from "../../../common/labels/export.ts";
import { PRINTER_MODELS, type PrinterModel } from "../../../common/plugin/catalogue.ts";
import {
  MODEL_LANGUAGES,
  PRINTER_LANGUAGES,
  type PrinterLanguage,
  type PrinterProfile,
} from "../../../common/plugin/protocol.ts";
import type { ModelChoice } from "../printers/ModelFields.tsx";
import { needsModel } from "../printers/printer-form.ts";

type Format = "pdf" | PrinterLanguage;

/** None if the format needs no model. With `dpi`, only those that print at it. */
function modelsFor(format: Format, dpi?: number): PrinterModel[] {
  if (format === "pdf" || !needsModel(format)) return [];
  return PRINTER_MODELS.filter((model) => model.language === format && model.dpi === (dpi ?? model.dpi));
}

export function modelChoiceOf(profile: PrinterProfile | null | undefined): ModelChoice | undefined {
  return profile?.model ? { model: profile.model, roll: profile.roll ?? "" } : undefined;
}

export interface FormatChoice {
  readonly formats: readonly Format[];
  readonly format: Format;
  /** Empty unless the format needs a model. */
  readonly models: readonly PrinterModel[];
  /** Undefined until one of those is chosen. */
  readonly chosen?: ModelChoice & { readonly dpi: number };
}

/** What is on offer, and what of it the form holds. Labels that are fixed at `dpi` suit only the models that have it. */
export function readFormat(values: ModelChoice & { format: string }, dpi?: number): FormatChoice {
  const withModels = MODEL_LANGUAGES.filter((each) => modelsFor(each, dpi).length > 0);
  const formats: Format[] = ["pdf", ...PRINTER_LANGUAGES, ...withModels];
  const format = formats.find((each) => each === values.format) ?? "pdf";
  const models = modelsFor(format, dpi);
  const model = models.find(({ id }) => id === values.model);
  return { formats, format, models, chosen: model && { model: model.id, roll: values.roll, dpi: model.dpi } };
}

/** A file in the language of the page's printer is made for that printer's stock. */
export function printerOptions(
  { format, chosen }: FormatChoice,
  profile: PrinterProfile | null | undefined,
): Pick<ExportOptions, "model" | "roll" | "across" | "gutterMm" | "finishing"> {
  const own = profile?.language === format ? profile : undefined;
  const { model, roll } = chosen ?? own ?? {};
  return {
    model: model || undefined,
    roll: roll || undefined,
    across: own?.across,
    gutterMm: own?.gutterMm,
    finishing: own?.finishing,
  };
}
