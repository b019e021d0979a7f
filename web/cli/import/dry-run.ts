import { once } from "node:events";
import { batchesOf } from "../../common/batches.ts";
import { detailColumns, withColumnsRepeated } from "../../common/import/details.ts";
import type { ImportOptions } from "../../common/import/options.ts";
import { type Problem, showProblem } from "../../common/import/problems.ts";
import { showQuestion } from "../../common/import/questions.ts";
import { reconcile } from "../../common/import/reconciliation.ts";
import { presentSheetAsset } from "../../common/import/sheet-asset.ts";
import { readStaff } from "../../common/import/staff/read.ts";
import type { SheetPerson } from "../../common/import/staff/sheet-person.ts";
import { type Trial, tryFile } from "../../common/import/try-file.ts";
import { asTyped } from "../../common/language.ts";
import { readWorkbook } from "../../common/spreadsheet/read-workbook.ts";
import type { Workbook } from "../../common/spreadsheet/sheet.ts";
import { describeFailure, terminalLanguage } from "../failure.ts";
import { readInput } from "../files.ts";
import { type ImportFlags, optionsOf } from "./flags.ts";
import { exitCodeOf, tellFindings } from "./report.ts";

type Findings = Omit<Trial, "outline" | "reconciliation"> &
  Partial<Pick<Trial, "outline" | "reconciliation">> & { people?: SheetPerson[] };

/** Managers and namesakes need the company's staff, so they are not checked here. */
function tryStaff(workbook: Workbook, options: ImportOptions): Findings {
  const { outline, people: stated, errors } = readStaff(workbook, options);
  const people = stated.filter(({ isRefused }) => !isRefused);
  const { blockers, warnings, questions, fileRows } = outline;
  const rows = { created: people.map(({ row }) => row), refused: errors.map(({ row }) => row ?? 0) };
  const reconciliation = reconcile(fileRows, { ...rows, updated: [], unchanged: [] });
  return { assets: [], people, errors: [...blockers, ...errors], warnings, questions, reconciliation };
}

async function examine(file: string, flags: ImportFlags): Promise<Findings> {
  try {
    const bytes = await readInput(file);
    const options = await optionsOf(flags, bytes);
    const workbook = await readWorkbook(bytes, options.encoding);
    return flags.staff ? tryStaff(workbook, options) : tryFile(workbook, options);
  } catch (error) {
    const text = describeFailure(error);
    const problem = { kind: "file", row: null, column: null, message: asTyped(text) };
    return { assets: [], errors: [problem], warnings: [], questions: [] };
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
  const findings = await examine(file, flags);
  const { assets, people = [], errors, warnings, questions, reconciliation = null } = findings;
  const fieldNames = detailColumns(findings.outline ?? { columns: [], mapping: [] });
  const sheets = reconciliation?.sheets ?? [];
  const show = (problem: Problem): object => ({ ...showProblem(problem, terminalLanguage, sheets), kind: undefined });
  // A reader such as `head` may go away early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  if (flags.staff) await printList('{"people": ', people, (person) => person);
  else await printList('{"assets": ', assets, (asset) => presentSheetAsset(withColumnsRepeated(asset, fieldNames)));
  await printList(', "errors": ', errors, show);
  await printList(', "warnings": ', warnings, show);
  await printList(', "questions": ', questions, (question) => showQuestion(question, terminalLanguage));
  process.stdout.write(`, "reconciliation": ${JSON.stringify(reconciliation)}}\n`);
  tellFindings(findings, sheets);
  process.exitCode = exitCodeOf(assets.length + people.length, errors.length);
}
