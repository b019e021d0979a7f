import type { z } from "zod";
import { shareOf } from "../../../common/books/methods.ts";
import { dueErrors, RESULT_NAMES } from "../../../common/due/model.ts";
import type { completeTasks } from "../../../common/due/records.ts";
import { nextDueAfter, openDateOf } from "../../../common/due/schedule.ts";
import { toFen } from "../../../common/money.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { CHANGES_TOLD, staleError } from "../../platform/writes/revision.ts";
import { requireAssets } from "../assets/checks.ts";
import type { DueRecordRow } from "../assets/due-rows.ts";
import { recordChanges } from "../assets/store/history.ts";
import type { AssetRow } from "../assets/tables.ts";
import { attachFiles } from "../attachments/links.ts";
import { setNextDates } from "./dates.ts";
import { readPlans } from "./read-plans.ts";
import type { PlanRow } from "./tables.ts";
import { covers, isScrapped, keyOf, type LastRecord, lastRecords, taskOf } from "./tasks.ts";

type Input = z.output<typeof completeTasks.input>;

interface OpenTask {
  readonly plan: PlanRow;
  readonly asset: AssetRow;
  readonly last?: LastRecord;
  readonly isStale: boolean;
}

async function openTasks(tx: WriteScope, named: Input["tasks"]): Promise<OpenTask[]> {
  const rows = await requireAssets(tx, [...new Set(named.map(({ assetId }) => assetId))]);
  const assets = new Map(rows.map((row) => [row.id, row]));
  const planIds = named.map(({ planId }) => planId);
  const plans = await readPlans(tx, planIds);
  const lasts = await lastRecords(tx, named);
  const seen = new Set<string>();
  return named.map((each) => {
    const asset = assets.get(each.assetId) as AssetRow;
    const plan = plans.get(each.planId);
    const { code } = asset;
    // Another asset's plan may be outside the user's scope, so its name is not told.
    if (!plan || (plan.assetId ?? asset.id) !== asset.id) throw dueErrors.planGone();
    if (!covers(plan, asset)) throw dueErrors.notInPlan({ code, name: plan.name });
    if (isScrapped(asset)) throw dueErrors.scrappedNotDue({ code });
    if (seen.has(keyOf(each))) throw dueErrors.taskTwice({ code });
    seen.add(keyOf(each));
    const last = lasts.get(keyOf(each));
    return { plan, asset, last, isStale: each.lastId !== undefined && each.lastId !== (last?.id ?? 0) };
  });
}

function refuseStaleTasks(tx: WriteScope, tasks: readonly OpenTask[]): void {
  const stale = tasks.filter(({ isStale }) => isStale);
  if (stale.length === 0) return;
  const changes = stale.slice(0, CHANGES_TOLD + 1).flatMap(({ plan, asset, last }) => {
    if (!last) return [];
    const { zh, en } = RESULT_NAMES[last.result];
    const what = { zh: `${asset.code} ${plan.name}：${zh}`, en: `${asset.code} ${plan.name}: ${en}` };
    return { userName: last.userName, at: last.createdAt, what };
  });
  const assetIds = stale.map(({ asset }) => asset.id);
  throw staleError(tx, changes, assetIds);
}

type NewRecord = Omit<DueRecordRow, "companyId">;

/** In step with `tasks`. */
async function recordsFor(tx: WriteScope, tasks: readonly OpenTask[], input: Input): Promise<NewRecord[]> {
  const { result, doneOn = tx.today() } = input;
  const costFen = input.cost === undefined ? null : toFen(input.cost);
  const costUpTo = (count: number): number => shareOf(costFen ?? 0, count, tasks.length);
  const firstId = await tx.newIds(tasks.length);
  const actIds = new Map<string, number>();
  return tasks.map(({ plan, asset, last }, index) => {
    const id = firstId + index;
    // An asset's own plan may have the name of its category's, and no act may hold an asset twice.
    const act = `${plan.kind} ${plan.classificationId} ${plan.name}`;
    const actId = actIds.get(act) ?? id;
    actIds.set(act, actId);
    const dueOn = openDateOf(taskOf(plan, asset, last));
    return {
      id,
      actId,
      planId: plan.id,
      assetId: asset.id,
      kind: plan.kind,
      name: plan.name,
      dueOn,
      doneOn,
      result,
      nextDueOn: input.nextDueOn ?? nextDueAfter(plan, { dueOn, doneOn, result }),
      costFen: costFen === null ? null : costUpTo(index + 1) - costUpTo(index),
      doneBy: input.doneBy,
      certificate: input.certificate,
      remark: input.remark,
      userName: tx.actor.userName,
      createdAt: tx.now,
      isUndone: 0,
    };
  });
}

async function writeHistory(tx: WriteScope, records: readonly NewRecord[]): Promise<void> {
  for (const { id, kind, name } of records.filter((record) => record.id === record.actId)) {
    const entries = records.filter(({ actId }) => actId === id).map(({ assetId }) => ({ assetId, changes: "[]" }));
    await recordChanges(tx, entries, { kind, sourceId: id, note: name });
  }
}

/** Answers with the records' ids. */
export async function complete(tx: WriteScope, input: Input): Promise<number[]> {
  const { doneOn = tx.today() } = input;
  if (doneOn > tx.today()) throw dueErrors.doneInFuture();
  if (input.nextDueOn !== undefined && input.nextDueOn < doneOn) throw dueErrors.nextBeforeDone();
  const tasks = await openTasks(tx, input.tasks);
  refuseStaleTasks(tx, tasks);

  const records = await recordsFor(tx, tasks, input);
  await tx.insert("dueRecords", records);
  await writeHistory(tx, records);
  const dates = tasks.flatMap(({ plan, asset, last }, index) => {
    // An older certificate that is entered late goes into the history, and leaves the date alone.
    if (last && last.doneOn > doneOn) return [];
    return { plan, assetId: asset.id, date: (records[index] as NewRecord).nextDueOn };
  });
  await setNextDates(tx, dates);
  const ids = records.map(({ id }) => id);
  await attachFiles(tx, ids, input.attachmentIds);
  return ids;
}
