// A dry run with no register: what the file would do to an empty company.
import { decide, Refusal } from "../assets/life-cycle.ts";
import { AssetStatus } from "../assets/model.ts";
import { BLANK_STANDING } from "../assets/standing.ts";
import type { Workbook } from "../spreadsheet/sheet.ts";
import { lifeCycleFault, RowChecks } from "./checks.ts";
import { keeperOf } from "./keeper.ts";
import { OpeningTotals } from "./opening-totals.ts";
import { answersOf, type ImportOptions } from "./options.ts";
import { byRow, type Problem, RowFault, Warnings } from "./problems.ts";
import { type Question, Questions } from "./questions.ts";
import { anyCompany, type Outline, readRegister } from "./read-register.ts";
import { type Reconciliation, reconcile } from "./reconciliation.ts";
import type { SheetAsset } from "./sheet-asset.ts";

export interface Trial {
  outline: Outline;
  assets: SheetAsset[];
  /** What blocks the whole file comes first. */
  errors: Problem[];
  warnings: Problem[];
  questions: Question[];
  reconciliation: Reconciliation;
}

/** Stands for whichever person or department a row names. */
const SOME_ID = 1;
const EVERY_RIGHT = { isAdmin: true, permissions: [] };

function entered(asset: SheetAsset, today: string): SheetAsset | RowFault {
  const { boughtOn, lifeMonths, expiresOn, scrappedOn, scrapDateUnknown } = asset;
  const staffId = keeperOf(asset) === "" ? null : SOME_ID;
  const status = asset.status ?? (asset.department && !scrappedOn ? AssetStatus.inUse : undefined);
  const stated = { status, staffId, boughtOn, lifeMonths, expiresOn, scrappedOn, scrapDateUnknown };
  const standing = decide(BLANK_STANDING, { kind: "enter", stated }, { today, rights: EVERY_RIGHT });
  return standing instanceof Refusal ? lifeCycleFault(standing) : { ...asset, status: standing.status };
}

export function tryFile(workbook: Workbook, options: ImportOptions = {}, company = anyCompany()): Trial {
  const { outline, assets: stated, errors } = readRegister(workbook, options, company);
  const questions = new Questions(answersOf(options));
  const warnings = new Warnings();
  const checks = new RowChecks({ outline, questions, warnings, ...company });

  const checked = (asset: SheetAsset): SheetAsset | RowFault => {
    // Whether an update's status is possible depends on the asset that it finds.
    if (options.update) return checks.ofUpdate(asset) ?? asset;
    const settled = checks.ofNew(asset);
    return settled instanceof RowFault ? settled : entered(settled, company.today);
  };
  const refused = new Set(errors.map(({ row }) => row ?? 0));
  const passed = stated.flatMap((asset) => {
    const outcome = checked(asset);
    if (!(outcome instanceof RowFault)) return [outcome];
    if (!refused.has(asset.row)) errors.push(outcome.fault.at(asset.row, checks.headerOf(outcome.field)));
    refused.add(asset.row);
    return [];
  });

  // The assets that one row was split into stand or fall together.
  const assets = passed.filter(({ row }) => !refused.has(row));
  const created = assets.map(({ row }) => row);
  const opening = outline.opening && new OpeningTotals(outline.opening, "enterprise");
  if (opening) for (const asset of assets) opening.add(asset);
  return {
    outline,
    assets,
    errors: [...outline.blockers, ...errors.sort(byRow)],
    warnings: [...outline.warnings, ...warnings.list()],
    questions: [...outline.questions, ...questions.list()],
    reconciliation: {
      ...reconcile(outline.fileRows, { created, refused: [...refused], updated: [], unchanged: [] }),
      opening: opening?.comparison(),
    },
  };
}
