// What the register itself needs of recurring tasks: to show their records in the history, and to purge them.

import { type DueResult, isPlanKind, type PlanKind } from "../../../common/assets/due-outcome.ts";
import type { DueOutcome } from "../../../common/assets/schemas.ts";
import { idsOf } from "../../../common/collections.ts";
import { yuanOrNull } from "../../../common/money.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { detachFiles } from "../attachments/links.ts";
import type { AssetChangeRow } from "./tables.ts";

export interface DueRecordRow {
  id: number;
  companyId: number;
  /** Shared by the records that one request made for like tasks. It is the source of their change records. */
  actId: number;
  /** The plan may be gone. Its kind and name are those of the record's day. */
  planId: number;
  assetId: number;
  kind: PlanKind;
  name: string;
  dueOn: string;
  doneOn: string;
  result: DueResult;
  nextDueOn: string;
  costFen: number | null;
  doneBy: string;
  certificate: string;
  remark: string;
  userName: string;
  createdAt: number;
  isUndone: number;
}

export function outcomeOf(row: DueRecordRow): DueOutcome {
  return {
    id: row.id,
    doneOn: row.doneOn,
    result: row.result,
    cost: yuanOrNull(row.costFen),
    nextDueOn: row.nextDueOn,
    certificate: row.certificate,
    isUndone: row.isUndone === 1,
  };
}

/** By the change record's id, for those that tell of a task. */
export async function dueOutcomes(scope: Scope, changes: readonly AssetChangeRow[]): Promise<Map<number, DueOutcome>> {
  const ofTasks = changes.filter(({ kind }) => isPlanKind(kind) || kind === "dueUndo");
  if (ofTasks.length === 0) return new Map();
  const records = await scope
    .select("dueRecords")
    .selectAll()
    .where(scope.among("assetId", [...new Set(ofTasks.map(({ assetId }) => assetId))]))
    .where(scope.among("actId", [...new Set(ofTasks.map(({ sourceId }) => sourceId ?? 0))]))
    .execute();
  const recordOf = new Map(records.map((record) => [`${record.actId} ${record.assetId}`, record]));
  const outcomes = new Map<number, DueOutcome>();
  for (const { id, sourceId, assetId } of ofTasks) {
    const record = recordOf.get(`${sourceId} ${assetId}`);
    if (record) outcomes.set(id, outcomeOf(record));
  }
  return outcomes;
}

/** Their dates in a category's plan may stay: no id is given twice, and only living assets are looked up. */
export async function forgetTasks(tx: WriteScope, assetIds: readonly number[]): Promise<void> {
  await tx.delete("duePlans").where(tx.among("assetId", assetIds)).execute();
  const records = await tx.delete("dueRecords").where(tx.among("assetId", assetIds)).returning("id").execute();
  const recordIds = idsOf(records);
  if (recordIds.length > 0) await detachFiles(tx, recordIds);
}
