// Trying a file as the command's dry run does, on a fixed day.
import { readFileSync } from "node:fs";
import { detailColumns, withColumnsRepeated } from "../../web/common/import/details.ts";
import { presentSheetAsset } from "../../web/common/import/sheet-asset.ts";
import { tryFile } from "../../web/common/import/try-file.ts";
import { readWorkbook } from "../../web/common/spreadsheet/index.ts";
import { csv } from "./sheets.ts";

const COMPANY = { today: "2026-12-31", timeZone: "Asia/Shanghai", currency: "CNY", mayAdoptCurrency: false };

export const registerFixture = (name) => readFileSync(new URL(`../fixtures/registers/${name}`, import.meta.url));

/** `content`: rows, text or bytes. */
export async function read(content, options = {}, company = {}) {
  const bytes = Buffer.from(Array.isArray(content) ? csv(content) : content);
  const trial = tryFile(await readWorkbook(bytes), options, { ...COMPANY, ...company });
  const { outline, questions } = trial;
  const errors = trial.errors.slice(outline.blockers.length);
  const assets = trial.assets.map((asset) => presentSheetAsset(withColumnsRepeated(asset, detailColumns(outline))));
  return {
    ...trial,
    assets,
    errors,
    blockers: outline.blockers.map(({ kind }) => kind),
    warnings: trial.warnings.map(({ kind }) => kind),
    /** The keys of the questions that have no answer. */
    asked: questions.filter(({ answer }) => answer === null).map(({ key }) => key),
    faults: errors.map(({ row, kind }) => `${row} ${kind}`),
    of: (key) => assets.map((asset) => asset[key]),
  };
}
