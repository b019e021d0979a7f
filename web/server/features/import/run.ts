// Writes a plan: whole or not at all, in transactions short enough that nobody waits for them.

import { AppError, apiErrors } from "../../../common/api/errors.ts";
import { batchesOf } from "../../../common/batches.ts";
import { fold } from "../../../common/fold.ts";
import type { ImportRecord } from "../../../common/import/api.ts";
import { importErrors } from "../../../common/import/errors.ts";
import { memoryOf, withAmountsAgain } from "../../../common/import/memory.ts";
import { answersGiven } from "../../../common/import/questions.ts";
import type { Language } from "../../../common/language.ts";
import { MEGABYTE } from "../../../common/limits.ts";
import { isDiskFull } from "../../platform/db/database.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { TakenOver } from "../../platform/work/lease.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { hideRange, revealRange } from "../assets/store/hidden.ts";
import { settleCurrency } from "./currency.ts";
import { finishJob } from "./finish.ts";
import { Job } from "./job.ts";
import { dropOldMemories } from "./memories.ts";
import { type Step, writeNewAssets } from "./new-assets.ts";
import { type Plan, questionsOf } from "./plan.ts";
import { countsOf, reconciliationOf, staffEffectsOf } from "./plan-report.ts";
import { changeImport, failure, findImport, presentImport, saveProblems } from "./records.ts";
import { settleReferences } from "./references.ts";
import { refuseIfStaffChanged, saveStaffPlan } from "./staff/save.ts";
import { analyseAfterImport } from "./statistics.ts";
import { detailsOf, type ImportDetails } from "./stored.ts";
import { StagedUpdates, stageUpdates, UPDATES_AT_ONCE } from "./updates.ts";

const PROBLEMS_AT_ONCE = 5000;
const CHANGES_KEPT = 200;
const FILE_PIECE = 2 * MEGABYTE;

export interface ImportRequest {
  name: string;
  /** Of the answer. */
  language: Language;
  /** Set by the command, which may run beside a server. */
  sharesDatabase?: boolean;
}

/** A company has one import or undo at a time. */
export async function refuseIfBusy(scope: Scope): Promise<void> {
  const busy = await scope
    .select("imports")
    .select(["name", "userId", "userName"])
    .where("runner", "is not", null)
    .executeTakeFirst();
  if (busy) throw importErrors.importBusy({ name: busy.userId === scope.actor.userId ? busy.name : busy.userName });
}

async function addRecord(tx: WriteScope, job: Job, plan: Plan, { name }: ImportRequest): Promise<void> {
  await refuseIfBusy(tx);
  const range = await hideRange(tx, plan.creates.length);
  if (!range) throw importErrors.importBusy({ name });
  const { outline, directory } = plan;
  const id = await tx.newIds(1 + directory.draftCount);
  const { mapping, encoding } = outline;
  const details: ImportDetails = {
    version: 1,
    options: { ...plan.options, choices: undefined, mapping, encoding: encoding ?? undefined },
    columns: outline.columns,
    withoutAmounts: !tx.seesPrices,
    warnings: outline.warnings,
    reconciliation: reconciliationOf(plan),
    changes: plan.changes.slice(0, CHANGES_KEPT),
    answers: answersGiven(questionsOf(plan)),
    staff: staffEffectsOf(plan),
    additions: directory.additions(),
    addedIds: { from: id + 1, to: id + directory.draftCount },
  };
  const { userId, userName } = tx.actor;
  await dropOldMemories(tx, outline.columns);
  const toRemember = tx.seesPrices ? mapping : withAmountsAgain(plan.recalled, outline);
  await tx.insert("imports", [
    {
      id,
      kind: plan.options.kind ?? "assets",
      name,
      nameKey: fold(name),
      userId,
      userName,
      createdAt: tx.now,
      signature: "",
      details: JSON.stringify(details),
      memory: JSON.stringify(memoryOf(plan.recalled, { ...outline, mapping: toRemember }, questionsOf(plan))),
      state: "running",
      failCause: null,
      isCancelled: 0,
      seriesCode: plan.series?.seriesCode ?? "",
      seriesSize: plan.series?.seriesSize ?? 0,
      hiddenFrom: range.from,
      hiddenTo: range.to,
      valueFen: plan.valueFen,
      done: 0,
      undoneUpTo: 0,
      undone: 0,
      leftAlone: 0,
      ...countsOf(plan),
      ...job.claim(tx, id),
    },
  ]);
}

export function acceptsAnyRow(plan: Plan): boolean {
  const { created, updated, unchanged } = countsOf(plan);
  return created + updated + unchanged > 0;
}

function stepsOf(job: Job): Step {
  return (work) =>
    job.step(async (tx, record) => {
      if (record.state !== "running") throw importErrors.importCancelled();
      if (job.stopping?.aborted) throw importErrors.importInterrupted();
      return work(tx, record);
    });
}

async function keepFile(step: Step, importId: number, file: Uint8Array): Promise<void> {
  for (let position = 0; position < file.length; position += FILE_PIECE) {
    // A view of the file would take all of its memory along to the database's thread.
    const bytes = Buffer.from(new Uint8Array(file.subarray(position, position + FILE_PIECE)).buffer);
    await step((tx) => tx.insert("importParts", [{ importId, kind: "file", position, bytes }]));
  }
}

async function write(step: Step, { id: importId, sharesDatabase }: Job, plan: Plan): Promise<void> {
  const firstAddedId = importId + 1;

  // Refused rows are handed back from the file itself, and an update can still be refused at the last moment.
  if (plan.errors.length + plan.updates.length > 0) await keepFile(step, importId, plan.bytes);
  for (const problems of batchesOf(plan.errors, PROBLEMS_AT_ONCE))
    await step((tx) => saveProblems(tx, importId, problems));
  if (!acceptsAnyRow(plan)) throw importErrors.importAllRefused();

  let position = 0;
  // Once staged, they need no memory while they are applied.
  for (const updates of batchesOf(plan.updates.splice(0), UPDATES_AT_ONCE)) {
    for (const { patch } of updates) settleReferences(patch, firstAddedId);
    await step((tx) => stageUpdates(tx, importId, position++, updates));
  }
  const additions = await writeNewAssets(step, plan.creates, firstAddedId, sharesDatabase);
  await step(async (tx, record) => {
    await settleCurrency(tx, plan.currency, plan.outline.adoptedCurrency);
    if (plan.staff) await refuseIfStaffChanged(tx, plan.directory);
    await plan.directory.save(tx, detailsOf(record).addedIds.from);
    if (plan.staff) await saveStaffPlan(tx, record, plan.staff);
    await plan.details.saveNames(tx);
    await revealRange(tx, additions);
    await new StagedUpdates().applyNext(tx, record);
    const { name, created, updated } = record;
    await logActivity(tx, plan.staff ? "import.organization" : "import.assets", {
      zh: `导入“${name}”：新增 ${created} 项，更新 ${updated} 项`,
      en: `Imported “${name}”: ${created} created, ${updated} updated`,
    });
  });
}

/** Undefined for a fault of ours. */
function refusalOf(error: unknown): AppError | undefined {
  if (error instanceof AppError) return error;
  return isDiskFull(error) ? apiErrors.diskFull() : undefined;
}

async function runJob(job: Job, plan: Plan): Promise<void> {
  // Writing empties the plan.
  const { created } = countsOf(plan);
  try {
    await write(stepsOf(job), job, plan);
  } catch (error) {
    if (error instanceof TakenOver) return;
    const known = refusalOf(error);
    await job.step(async (tx, { state }) => {
      if (state === "running") await changeImport(tx, job.id, failure(known ?? importErrors.importFaulted()));
    });
    if (!known) throw error;
    return;
  } finally {
    await finishJob(job);
  }
  if (!job.stopping?.aborted) await analyseAfterImport(job.scope.database, plan.staff ? "staff" : "assets", created);
}

/** Answers once the import has its record. `finished` never rejects for a refusal: the record tells of that. */
export async function beginImport(
  scope: RootScope,
  plan: Plan,
  request: ImportRequest,
  stopping?: AbortSignal,
): Promise<{ id: number; begun: Committed<ImportRecord>; finished: Promise<void> }> {
  const job = new Job(scope, stopping, request.sharesDatabase);
  try {
    const begun = await scope.commit(async (tx) => {
      await addRecord(tx, job, plan, request);
      return presentImport(tx, await findImport(tx, job.id), request.language);
    });
    return { id: job.id, begun, finished: runJob(job, plan) };
  } catch (error) {
    job.release();
    throw error;
  }
}

/** For a staff import whose caller wants its result and not a record to follow: all of it in this transaction. Answers with its id. */
export async function importStaffAtOnce(
  scope: RootScope,
  tx: WriteScope,
  plan: Plan,
  request: ImportRequest,
): Promise<number> {
  const job = new Job(scope);
  try {
    await addRecord(tx, job, plan, request);
    await write(async (work) => work(tx, await findImport(tx, job.id)), job, plan);
    return job.id;
  } finally {
    job.release();
  }
}
