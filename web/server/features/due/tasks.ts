// Where single tasks stand, read from their records.
import { sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import type { Task } from "../../../common/due/plans.ts";
import { firstDueOfNewcomer, lastFoundingDay } from "../../../common/due/schedule.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { DueRecordRow } from "../assets/due-rows.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { PlanRow } from "./tables.ts";

const COLUMNS = ["id", "planId", "assetId", "dueOn", "doneOn", "result", "nextDueOn", "userName", "createdAt"] as const;
export type LastRecord = Pick<DueRecordRow, (typeof COLUMNS)[number]>;

export interface TaskKey {
  readonly planId: number;
  readonly assetId: number;
}

export const keyOf = ({ planId, assetId }: TaskKey): string => `${planId} ${assetId}`;

/** By `keyOf`: the record that sets each task's date. It is the one done last, which need not be the one entered last. */
export async function lastRecords(scope: Scope, tasks: readonly TaskKey[]): Promise<Map<string, LastRecord>> {
  if (tasks.length === 0) return new Map();
  const rank = sql<number>`row_number() over (partition by "assetId", "planId" order by "doneOn" desc, id desc)`;
  const ranked = scope
    .select("dueRecords")
    .select([...COLUMNS, rank.as("rank")])
    .where(scope.among("assetId", [...new Set(tasks.map(({ assetId }) => assetId))]))
    .where("isUndone", "=", 0);
  const rows = await scope.db.selectFrom(ranked.as("ranked")).select(COLUMNS).where("rank", "=", 1).execute();
  return new Map(rows.map((row) => [keyOf(row), row]));
}

export const isScrapped = ({ status }: Pick<AssetRow, "status">): boolean => status === AssetStatus.scrapped;

export function covers(plan: PlanRow, asset: Pick<AssetRow, "id" | "classificationId">): boolean {
  return plan.assetId === null ? plan.classificationId === asset.classificationId : plan.assetId === asset.id;
}

export function taskOf(plan: PlanRow, asset: Pick<AssetRow, "id" | "storedOn">, last?: LastRecord): Task {
  const isNewcomer = plan.assetId === null && asset.storedOn > lastFoundingDay(plan);
  return {
    planId: plan.id,
    assetId: asset.id,
    dueOn: last?.nextDueOn ?? (isNewcomer ? firstDueOfNewcomer(plan, asset.storedOn) : plan.firstDueOn),
    last: last ? { id: last.id, dueOn: last.dueOn, doneOn: last.doneOn, result: last.result } : null,
  };
}
