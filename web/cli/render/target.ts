// The format, the printer and the resolution that `render`'s flags ask for.
import { extname } from "node:path";
import { EXPORT_FORMATS, type ExportFormat } from "../../common/labels/export.ts";
import { modelNamed, modelsOf, rollNamed } from "../../common/labels/printer-names.ts";
import { type Finishing, findModel, finishingsOf } from "../../common/plugin/catalogue.ts";
import { MODEL_LANGUAGES } from "../../common/plugin/protocol.ts";

export interface TargetFlags {
  out: string;
  format?: ExportFormat | "png";
  dpi?: number;
  model?: string;
  roll?: string;
  across?: number;
  gutter?: number;
  finishing?: Finishing;
  epcColumn?: string;
}

export interface Target {
  readonly format: ExportFormat | "png";
  readonly dpi: number;
  readonly model?: string;
  readonly roll?: string;
}

const USUAL_DPI = 203;
const USUAL_DYMO = "LabelWriter 450";

/** Refuses a flag that the format would ignore. */
function checkFlags(format: Target["format"], flags: TargetFlags): void {
  const { across = 1, gutter, finishing = "printer", epcColumn } = flags;
  const finishings = format === "png" || format === "pbm" || format === "pdf" ? ["printer"] : finishingsOf(format);
  if (!finishings.includes(finishing)) throw new Error(`The format ${format} has no --finishing ${finishing}.`);
  if (gutter !== undefined && flags.across === undefined) throw new Error("--gutter needs --across.");
  if (epcColumn !== undefined && format !== "zpl") throw new Error("--epc-column needs --format zpl.");
  if (epcColumn !== undefined && across > 1) {
    throw new Error("A printer writes one RFID tag at a time, so --epc-column does not go with --across.");
  }
}

export function targetOf(flags: TargetFlags): Target {
  const byExtension = EXPORT_FORMATS.find((name) => extname(flags.out).toLowerCase() === `.${name}`);
  const format = flags.format ?? byExtension ?? findModel(flags.model ?? "")?.language ?? "png";
  checkFlags(format, flags);
  const needsModel = MODEL_LANGUAGES.some((language) => language === format);
  let name = flags.model;
  if (name === undefined && format === "dymo") {
    console.error(`warning: the file is for a ${USUAL_DYMO}. A 550 cannot print it, and needs --model.`);
    name = USUAL_DYMO;
  }
  if (name === undefined && needsModel) throw new Error(`--format ${format} needs --model: ${modelsOf(format)}.`);
  const model = name === undefined ? undefined : modelNamed(name, format);
  const roll = flags.roll === undefined ? undefined : rollNamed(flags.roll, model);
  const { dpi = model?.dpi ?? USUAL_DPI } = flags;
  if (model && dpi !== model.dpi) throw new Error(`The ${model.id} prints at ${model.dpi} dpi, not ${dpi}.`);
  return { format, dpi, model: model?.id, roll: roll?.id };
}
