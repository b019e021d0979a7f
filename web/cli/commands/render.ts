import { type Command, InvalidArgumentError, Option } from "commander";
import { encodings } from "../../common/decode-text.ts";
import { finishingsOf } from "../../common/plugin/catalogue.ts";
import { MODEL_LANGUAGES, PRINTER_LANGUAGES } from "../../common/plugin/protocol.ts";
import type { PageRange, RenderFlags } from "../render/run.ts";

function pageRange(text: string): PageRange {
  const [, first, dash, last] = /^(\d{1,9})(?:(-)(\d{0,9}))?$/.exec(text.trim()) ?? [];
  const range = { first: Number(first), last: dash && !last ? undefined : Number(last || first) };
  if (range.first >= 1 && (range.last ?? Infinity) >= range.first) return range;
  throw new InvalidArgumentError("Pages count from 1: give a page (3) or a range (3-10).");
}

function pageList(text: string): RenderFlags["overrule"] {
  return text.trim().toLowerCase() === "all" ? [{ first: 1 }] : text.split(/[,，]/).map(pageRange);
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, such as 203, 300 or 600.");
}

function threadCount(text: string): number {
  if (/^[1-8]$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 8.");
}

function labelsAcross(text: string): number {
  if (/^[1-8]$/.test(text)) return Number(text);
  throw new InvalidArgumentError("A row has 1 to 8 labels.");
}

function gutterMm(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 50) return Number(text);
  throw new InvalidArgumentError("Give 0 to 50 millimetres, such as 2 or 2.5.");
}

export function addRender(program: Command): void {
  const format = new Option("--format <format>", "what to write (default: by the extension of --out, else png)");
  program
    .command("render")
    .description("draw a template's labels as pictures, a PDF or a printer's commands")
    .argument("<template>", "a .wdfx or .json template")
    .requiredOption("--out <path>", "a folder for png, else one file")
    .option("--rows <file>", "a CSV, XLSX or XLS file: one label a row, bound by header")
    .option("--sheet <name>", "the sheet of --rows (default: the one whose header matches best)")
    .addOption(new Option("--encoding <name>", "the encoding of a CSV file (default: detected)").choices(encodings))
    .option("--pages <A-B>", "only these pages, from 1, both ends included", pageRange)
    .option("--overrule <pages>", "write these pages (2,5-9 or all) despite errors of text; never of a code", pageList)
    .option(
      "--dpi <number>",
      "the printer's resolution; 203 means 8 dots a millimetre (default: the model's, else 203)",
      wholeNumber,
    )
    .option("--now <ISO time>", "what date elements show (default: now)")
    .option("--threads <number>", "how many draw at once (default: by the job's size, up to 4)", threadCount)
    .addOption(format.choices(["png", "pbm", "pdf", ...PRINTER_LANGUAGES, ...MODEL_LANGUAGES]))
    .option("--model <name>", "the printer, such as QL-820NWB, PT-P750W, 550 or B1; brother-ql and niimbot need it")
    .option("--roll <name>", "its roll, such as DK-11209 or 62x29 (default: by the label's size)")
    .option("--across <number>", "labels side by side on the roll: each page written is one row", labelsAcross)
    .option("--gutter <mm>", "the space between them (default: 2)", gutterMm)
    .addOption(new Option("--finishing <mode>", "what is done with a printed label").choices(finishingsOf("zpl")))
    .option("--epc-column <header>", "with zpl: write this column's 24 hex digits to each label's RFID tag")
    .action(async (template: string, flags: RenderFlags) => (await import("../render/run.ts")).render(template, flags));
}
