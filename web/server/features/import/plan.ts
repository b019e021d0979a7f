// The dry run: what a file would do to the register. It writes nothing.

import { Permission } from "../../../common/api/permissions.ts";
import { withoutPriceAdvice } from "../../../common/import/amount-columns.ts";
import { IMPORT_ACCESS } from "../../../common/import/api.ts";
import { RowChecks } from "../../../common/import/checks.ts";
import { importErrors } from "../../../common/import/errors.ts";
import { hasKeeper, keeperNote, withKeeperNoted } from "../../../common/import/keeper.ts";
import { parameterName } from "../../../common/import/mapping.ts";
import { isRefusedRows, type Recall, type Unaided } from "../../../common/import/memory.ts";
import { answersOf, type ImportOptions } from "../../../common/import/options.ts";
import { byRow, Fault, type Problem, RowFault, Warnings } from "../../../common/import/problems.ts";
import { type Question, Questions } from "../../../common/import/questions.ts";
import type { Outline, RefusedCode } from "../../../common/import/read-register.ts";
import type { SheetAsset } from "../../../common/import/sheet-asset.ts";
import type { SheetPerson } from "../../../common/import/staff/sheet-person.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { giveWay } from "../../platform/work/slices.ts";
import type { Caller } from "../../platform/work/turns.ts";
import type { ImportedSeries } from "../assets/codes.ts";
import type { NewAsset } from "../assets/store/index.ts";
import { circumstancesOf } from "../assets/store/rows.ts";
import type { AssetRow } from "../assets/tables.ts";
import { type Batch, batchesAhead } from "./batches.ts";
import { checkedUpdate, newAsset, type RowUpdate, statedEdit } from "./changes.ts";
import { commonestSeries, generateCodes } from "./codes.ts";
import { companyOf } from "./currency.ts";
import { ImportedDetails } from "./details.ts";
import { Directory } from "./directory/index.ts";
import { withoutAmounts } from "./hidden-prices.ts";
import { LOST_ZEROS } from "./lost-zeros.ts";
import { memoriesToUse, rememberedNote } from "./memories.ts";
import { type PlannedOpening, planOpening } from "./opening.ts";
import { ImportedParts, warnOfFollowers, wholesFirst } from "./parts.ts";
import { askToSkip, EarlierImports } from "./repeats.ts";
import { type ValueChange, valueChanges } from "./shown.ts";
import type { KnownPeople } from "./staff/match.ts";
import { planStaff, type StaffPlan } from "./staff/plan.ts";
import { reportOf } from "./staff/report.ts";
import type { PlannedUpdate } from "./stored.ts";
import { importWorkers, unpackAll, unpacked } from "./workers.ts";

/** A preview lists so many errors, and so many changed rows. */
export const SHOWN = 5000;

export interface Plan {
  bytes: Uint8Array;
  /** With what was remembered filled in. */
  options: ImportOptions;
  recalled: Recall & Unaided;
  outline: Outline;
  directory: Directory;
  checks: RowChecks;
  details: ImportedDetails;
  /** The company's, when the file was read. */
  currency: string;
  creates: NewAsset[];
  /** The row of each. */
  createdRows: number[];
  updates: PlannedUpdate[];
  unchangedRows: number[];
  errors: Problem[];
  refused: RefusedCode[];
  /** Those that need the register. They join the outline's at the end. */
  warnings: Warnings;
  valueFen: number;
  /** The old and new values, for the first updates. */
  changes: { row: number; code: string; values: ValueChange[] }[];
  /** Those that need the register's assets. */
  questions: Questions;
  /** Of the file's own codes. */
  series?: ImportedSeries;
  /** Of an old ledger. */
  opening?: PlannedOpening;
  /** Of a staff import, which has no `creates` and no `updates`. */
  staff?: StaffPlan & { updatedRows: number[] };
}

/** Refuses a file of which nothing can be imported. */
function refuseBlocked(blocker: Problem | undefined): void {
  if (!blocker) return;
  const { kind, column, message } = blocker;
  const reason = column ? { zh: `${column}：${message.zh}`, en: `${column}: ${message.en}` } : message;
  const isFormat = ["noNameColumn", "noCodeColumn", "noPeopleColumn"].includes(kind);
  throw (isFormat ? importErrors.importNotTemplate : importErrors.importBlocked)({ reason }, { kind, column });
}

function headerAtFault({ columns, mapping }: Outline, { field, parameter }: RowFault): string | null {
  const own = columns.find((header, index) => mapping[index] === "custom" && parameterName(header) === parameter);
  return own ?? columns[mapping.indexOf(field)] ?? null;
}

export type Outcome = { created: NewAsset } | { repeated: NewAsset } | { before: AssetRow; update: RowUpdate };

function accept(scope: Scope, plan: Plan, row: number, outcome: Outcome): void {
  if ("repeated" in outcome) {
    plan.opening?.add(outcome.repeated, true);
    plan.unchangedRows.push(row);
    plan.valueFen += outcome.repeated.priceFen ?? 0;
    return;
  }
  if ("created" in outcome) {
    plan.opening?.add(outcome.created, true);
    plan.creates.push(outcome.created);
    plan.createdRows.push(row);
    plan.directory.use(outcome.created);
    plan.details.note(row, outcome.created);
    plan.valueFen += outcome.created.priceFen ?? 0;
    return;
  }
  const { before, update } = outcome;
  const patch = update.edit;
  plan.opening?.add(update.after, false);
  plan.valueFen += (patch.priceFen === undefined ? before.priceFen : patch.priceFen) ?? 0;
  if (update.changedFields.length === 0) {
    plan.unchangedRows.push(row);
    return;
  }
  plan.updates.push({ row, id: before.id, revision: before.revision, patch });
  plan.directory.use(patch);
  plan.details.note(row, patch, before.id);
  if (plan.changes.length < SHOWN)
    plan.changes.push({ row, code: before.code, values: valueChanges(plan, before, update, scope.seesPrices) });
}

/** What lasts from one batch of rows to the next. */
interface Progress {
  /** Read when the first row without a code is met. */
  earlier?: EarlierImports;
  /** An export names an asset by its stamp, so two rows with different codes can mean the same one. */
  updatedIds: Set<number>;
  /** For a file with a column of wholes. */
  parts?: ImportedParts;
}

function unlessRepeated(plan: Plan, row: number, created: NewAsset, { earlier }: Progress): Outcome | RowFault {
  if (created.code !== "" || !earlier?.takeTwin(created)) return { created };
  plan.warnings.add("alreadyImported", row, null, { value: created.name });
  const skips = askToSkip(plan.questions, row, created);
  if (skips instanceof Fault) return new RowFault("name", skips);
  return skips ? { repeated: created } : { created };
}

function unlessUpdatedTwice(outcome: Outcome | RowFault, { updatedIds }: Progress): Outcome | RowFault {
  if (!("update" in outcome) || outcome.update.changedFields.length === 0) return outcome;
  const { id, code } = outcome.before;
  if (updatedIds.has(id)) return new RowFault("code", new Fault("repeatedAsset", { value: code }));
  updatedIds.add(id);
  return outcome;
}

async function planBatch(scope: RootScope, plan: Plan, batch: Batch, progress: Progress): Promise<void> {
  const { options, directory, outline } = plan;
  const { assets, keys, holders, stored, roundTrips, lostZeros } = batch;
  if (keys.includes("")) progress.earlier ??= await EarlierImports.read(scope);

  const now = circumstancesOf(scope);
  const outcomeOf = (asset: SheetAsset, key: string): Outcome | RowFault => {
    const exported = roundTrips?.outcomeOf(asset, holders.has(key), now);
    if (exported) return exported;
    if (!holders.has(key)) {
      const checked = plan.checks.ofNew(plan.details.inFields(asset));
      const created = checked instanceof RowFault ? checked : newAsset(checked, directory, now);
      return created instanceof RowFault ? created : unlessRepeated(plan, asset.row, created, progress);
    }
    if (!options.update) return new RowFault("code", new Fault("codeTaken", { value: asset.code ?? "" }));
    const before = stored.get(key);
    if (!before) return new RowFault("code", new Fault("outOfScope"));
    // The same file again must not make the keeper its user.
    const note = keeperNote(asset);
    const repeatsEntry = hasKeeper(asset) && before.remark.includes(note) && !asset.remark?.includes(note);
    const row = repeatsEntry ? withKeeperNoted(asset) : asset;
    const edit = statedEdit(row, before, plan, options.blankClears ?? false);
    const update = edit instanceof RowFault ? edit : checkedUpdate(edit, before, now, plan.checks, asset.row);
    return update instanceof RowFault ? update : { before, update };
  };

  const { parts } = progress;
  await parts?.prepare(batch);
  const linkedOutcomeOf = (given: SheetAsset, key: string): Outcome | RowFault => {
    if (!parts) return outcomeOf(given, key);
    const asset = parts.resolved(given, !holders.has(key) && !roundTrips?.knows(given));
    return parts.checked(asset, outcomeOf(asset, key));
  };

  // The assets that one row was split into stand or fall together.
  let pieces: (Outcome | RowFault)[] = [];
  for (const [index, asset] of assets.entries()) {
    directory.row = asset.row;
    const answer = lostZeros?.has(index) ? plan.questions.ask(LOST_ZEROS, asset.row, asset.code ?? "") : undefined;
    const outcome = answer instanceof Fault ? new RowFault("code", answer) : linkedOutcomeOf(asset, keys[index] ?? "");
    pieces.push(unlessUpdatedTwice(outcome, progress));
    if (assets[index + 1]?.row === asset.row) continue;
    const refusal = pieces.find((piece) => piece instanceof RowFault);
    if (refusal) plan.errors.push(refusal.fault.at(asset.row, headerAtFault(outline, refusal)));
    else for (const piece of pieces) accept(scope, plan, asset.row, piece as Outcome);
    if (refusal && asset.code) plan.refused.push({ row: asset.row, code: asset.code });
    pieces = [];
  }
}

async function planPeople(
  scope: RootScope,
  plan: Plan,
  people: readonly SheetPerson[],
  knownPeople: KnownPeople,
): Promise<void> {
  const staff = await planStaff(scope, plan.directory, people, {
    blankClears: plan.options.blankClears ?? false,
    isRefusedRows: isRefusedRows(plan.outline.columns),
    knownPeople,
  });
  const { createdRows, unchangedRows, errors, changes } = await reportOf(staff, plan.outline, plan.directory);
  plan.staff = { ...staff, updatedRows: changes.map(({ row }) => row) };
  plan.createdRows = createdRows;
  plan.unchangedRows = unchangedRows;
  plan.errors = plan.errors.concat(errors);
  plan.changes = changes.slice(0, SHOWN);
}

async function planAssets(scope: RootScope, caller: Caller, plan: Plan, packed: Uint8Array[]): Promise<void> {
  const { outline } = plan;
  const parts = outline.mapping.includes("parent") ? new ImportedParts(scope, plan) : undefined;
  const progress: Progress = { updatedIds: new Set(), parts };
  const pieces = unpacked<SheetAsset>(packed);
  for await (const batch of batchesAhead(scope, plan, parts ? wholesFirst(pieces) : pieces)) {
    caller.signal?.throwIfAborted();
    const rows = scope.seesPrices ? batch.assets : batch.assets.map((asset) => withoutAmounts(asset, outline));
    await planBatch(scope, plan, { ...batch, assets: rows }, progress);
    await giveWay();
  }
  await plan.details.warnOfSameSerials(scope, plan.warnings, plan.checks.headerOf("serial"));
  await warnOfFollowers(scope, plan);
}

export async function planImport(
  scope: RootScope,
  caller: Caller,
  bytes: Uint8Array,
  given: ImportOptions,
  knownPeople: KnownPeople = new Map(),
): Promise<Plan> {
  scope.require(IMPORT_ACCESS[given.kind ?? "assets"]);
  const company = await companyOf(scope);
  const memories = await memoriesToUse(scope, given);
  const read = await importWorkers.run(caller, "register", bytes, given, company, memories);
  const { outline, recalled, assets, people, errors, refused } = read;
  const { options } = recalled;
  if (options.update && options.kind !== "staff") scope.require([Permission.editAsset]);
  refuseBlocked(outline.blockers[0]);
  const directory = await Directory.read(scope, answersOf(options));
  if (outline.departmentCells) directory.departments.doubtPaths(outline.departmentCells);
  const questions = new Questions(answersOf(options));
  const warnings = new Warnings();
  const checks = new RowChecks({ outline, questions, warnings, ...company });
  const plan: Plan = {
    bytes,
    options,
    recalled,
    outline,
    directory,
    questions,
    checks,
    details: await ImportedDetails.read(scope, outline),
    warnings,
    currency: company.currency,
    valueFen: 0,
    opening: outline.opening && scope.seesPrices ? await planOpening(scope, outline.opening) : undefined,
    creates: [],
    createdRows: [],
    updates: [],
    unchangedRows: [],
    errors: await unpackAll<Problem>(errors),
    refused: await unpackAll<RefusedCode>(refused),
    changes: [],
  };
  await planAssets(scope, caller, plan, assets);
  if (options.kind === "staff") await planPeople(scope, plan, await unpackAll<SheetPerson>(people), knownPeople);
  plan.errors.sort(byRow);
  if (!scope.seesPrices) outline.warnings = withoutPriceAdvice(outline.warnings);
  outline.warnings.push(...plan.warnings.list(), ...directory.warnings.list());
  outline.warnings.push(...rememberedNote(recalled, questionsOf(plan)));
  plan.series = await commonestSeries(plan.creates, plan.refused);
  await generateCodes(scope, plan.creates, plan.refused, plan.series);
  return plan;
}

export function questionsOf(plan: Plan): Question[] {
  const remembered = new Set(plan.recalled.answerKeys);
  const all = [...plan.outline.questions, ...plan.directory.questions.list(), ...plan.questions.list()];
  return all.map((each) => (each.answer !== null && remembered.has(each.key) ? { ...each, isRemembered: true } : each));
}
