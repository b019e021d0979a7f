import { once } from "node:events";
import { batchesOf } from "../../common/batches.ts";
import { byRow, type Problem } from "../../common/import/problems.ts";
import { readRegister } from "../../common/import/read-register.ts";
import { presentSheetAsset, type SheetAsset } from "../../common/import/sheet-asset.ts";
import { readWorkbook } from "../../common/spreadsheet/read-workbook.ts";
import { describeFailure, terminalLanguage } from "../failure.ts";
import { readInput } from "../files.ts";
import { type ImportFlags, optionsOf, tellProblems } from "./flags.ts";

interface Findings {
  assets: SheetAsset[];
  errors: Problem[];
  warnings: Problem[];
}

async function examine(file: string, flags: ImportFlags): Promise<Findings> {
  try {
    const bytes = await readInput(file);
    const options = await optionsOf(flags, bytes);
    const { outline, assets, errors } = readRegister(await readWorkbook(bytes, options.encoding), options);
    return { assets, errors: [...outline.blockers, ...errors.sort(byRow)], warnings: outline.warnings };
  } catch (error) {
    const text = describeFailure(error);
    return {
      assets: [],
      errors: [{ kind: "file", row: null, column: null, message: { zh: text, en: text } }],
      warnings: [],
    };
  }
}

/** One entry a line, in pieces: a million assets are more than one string can hold. */
async function printList<T>(opening: string, items: readonly T[], present: (item: T) => object): Promise<void> {
  let separator = "";
  process.stdout.write(`${opening}[`);
  for (const batch of batchesOf(items, 1000)) {
    const text = separator + batch.map((item) => `\n${JSON.stringify(present(item))}`).join(",");
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
    separator = ",";
  }
  process.stdout.write(items.length > 0 ? "\n]" : "]");
}

export async function dryRun(file: string, flags: ImportFlags): Promise<void> {
  const { assets, errors, warnings } = await examine(file, flags);
  const show = ({ row, column, message }: Problem): object => ({ row, column, message: message[terminalLanguage] });
  // A reader such as `head` may go away early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  await printList('{"assets": ', assets, presentSheetAsset);
  await printList(', "errors": ', errors, show);
  await printList(', "warnings": ', warnings, show);
  process.stdout.write("}\n");
  tellProblems("warning", warnings);
  tellProblems("error", errors);
  if (assets.length === 0) process.exitCode = 1;
}
