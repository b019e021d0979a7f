import { type Expression, type SqlBool, sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { listPlans, type Plan, tasksOfAsset } from "../../../common/due/plans.ts";
import { containsTyped } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { requireAsset } from "../assets/checks.ts";
import { visibleStaff } from "../organization/lists.ts";
import type { PlanRow } from "./tables.ts";
import { isScrapped, keyOf, lastRecords, taskOf } from "./tasks.ts";

/** What its revision is made of. A record does not outdate a form in which the plan is being edited. */
export function contentOf({ nextDueOn: _, datesVersion: __, ...content }: PlanRow): object {
  return content;
}

export async function readPlans(scope: Scope, ids: readonly number[]): Promise<Map<number, PlanRow>> {
  if (ids.length === 0) return new Map();
  const rows = await scope
    .select("duePlans")
    .selectAll()
    .where(scope.among("id", [...new Set(ids)]))
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

interface Named {
  readonly id: number;
  readonly name: string;
}

/** By id: the names of the plans' assets, categories and people. No two of those have the same id. */
async function namesIn(scope: Scope, rows: readonly PlanRow[]): Promise<Map<number | null, string>> {
  async function read(
    key: "assetId" | "classificationId" | "staffId",
    query: (isUsed: Expression<SqlBool>) => { execute(): Promise<Named[]> },
  ): Promise<Named[]> {
    const ids = [...new Set(rows.flatMap((row) => row[key] ?? []))];
    return ids.length === 0 ? [] : query(scope.among("id", ids)).execute();
  }
  const codeAndName = sql<string>`code || ' ' || name`.as("name");
  const named = [
    await read("assetId", (isUsed) => scope.assets().select(["id", codeAndName]).where(isUsed)),
    await read("classificationId", (isUsed) => scope.select("classifications").select(["id", "name"]).where(isUsed)),
    await read("staffId", (isUsed) => visibleStaff(scope, true).select(["id", "name"]).where(isUsed)),
  ];
  return new Map(named.flat().map(({ id, name }) => [id, name]));
}

export async function presentPlans(scope: Scope, rows: readonly PlanRow[]): Promise<Plan[]> {
  const names = await namesIn(scope, rows);
  return rows.map((row) => ({
    id: row.id,
    kind: row.kind,
    name: row.name,
    assetId: row.assetId,
    classificationId: row.classificationId,
    targetName: names.get(row.assetId ?? row.classificationId) ?? "",
    every: row.every,
    unit: row.unit,
    repeat: row.repeat,
    firstDueOn: row.firstDueOn,
    staffId: row.staffId,
    staffName: names.get(row.staffId) ?? "",
    instructions: row.instructions,
    revision: revisionOf(contentOf(row)),
  }));
}

/** Those of scrapped and deleted assets wait out of sight, in case the asset comes back. */
export function visiblePlans(scope: Scope): Query<"duePlans"> {
  const asset = scope
    .assets()
    .select("assets.id")
    .where("assets.id", "=", sql<number>`"duePlans"."assetId"`)
    .where("assets.status", "!=", AssetStatus.scrapped);
  return scope.select("duePlans").where(sql<SqlBool>`("duePlans"."assetId" is null or exists ${asset})`);
}

export const readPlanRoutes = [
  route(listPlans, ({ scope, input: { keyword, location, length } }) =>
    scope.snapshot(async (view) => {
      const all = visiblePlans(view);
      const matching = keyword ? all.where(containsTyped(view.dialect, "duePlans.name", keyword)) : all;
      const inOrder = matching.selectAll().orderBy(sql`"assetId" is not null`).orderBy("id", "desc");
      const rows = await inOrder.limit(length).offset(location).execute();
      return { total: await countOf(matching), plans: await presentPlans(view, rows) };
    }),
  ),
  route(tasksOfAsset, ({ scope, input }) =>
    scope.snapshot(async (view) => {
      const asset = await requireAsset(view, input.assetId);
      if (isScrapped(asset)) return { tasks: [], plans: [] };
      const all = view.select("duePlans").selectAll();
      const own = await all.where("assetId", "=", asset.id).execute();
      const plans = [...own, ...(await all.where("classificationId", "=", asset.classificationId ?? 0).execute())];
      const keys = plans.map(({ id }) => ({ planId: id, assetId: asset.id }));
      const lasts = await lastRecords(view, keys);
      const tasks = plans.map((plan) => taskOf(plan, asset, lasts.get(keyOf({ planId: plan.id, assetId: asset.id }))));
      tasks.sort((a, b) => Date.parse(a.dueOn) - Date.parse(b.dueOn) || a.planId - b.planId);
      return { tasks, plans: await presentPlans(view, plans) };
    }),
  ),
];
