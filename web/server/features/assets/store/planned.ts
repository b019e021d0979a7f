// One commit on thousands of assets would keep every other writer waiting. So its reading and deciding are done
// first, on a snapshot, and the transaction only checks that nothing they rest on has changed, and saves.
import { type RawBuilder, sql } from "kysely";
import type { Answer, Committed } from "../../../platform/scope/commit.ts";
import { type RootScope, type Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { firstOpenMonth, readBookState } from "../book-state.ts";

/** Work on fewer assets is quick enough inside its transaction. */
export const PLANNED_FROM = 200;

/** Every change of an asset raises its revision, but for a print and a new method of its classification. */
const ASSET_STATE = sql`id || ' ' || revision || ' ' || coalesce("printedAt", 0) || ' ' || coalesce(length(ledger), 0)`;
const CLASSIFICATION_STATE = sql`id || ' ' || coalesce("depreciationMethod", '')`;
const DEPARTMENT_STATE = sql`id || ' ' || coalesce("parentId", 0) || ' ' || name`;
const STAFF_STATE = sql`id || ' ' || coalesce("departmentId", 0) || ' ' || "hasLeft" || ' ' || name`;

/** A text that differs once anything that a plan may rest on does. */
async function stateOf(scope: Scope, assetIds: readonly number[]): Promise<string> {
  const joined = (state: RawBuilder<unknown>) => sql<string | null>`string_agg(${state}, ',' order by id)`.as("state");
  const assets = scope.companyAssets("both").where(scope.among("id", assetIds));
  // Ids are the company's own, so this range has all of its parts and keeps to their index.
  const parts = scope.db
    .selectFrom("assets")
    .where("parentId", ">=", scope.firstId)
    .where("parentId", "<", scope.endId);
  const states = [
    await assets.select(joined(ASSET_STATE)).executeTakeFirst(),
    await parts.select(joined(ASSET_STATE)).executeTakeFirst(),
    await scope.select("departments").select(joined(DEPARTMENT_STATE)).executeTakeFirst(),
    await scope.select("staff").select(joined(STAFF_STATE)).executeTakeFirst(),
    await scope.select("classifications").select(joined(CLASSIFICATION_STATE)).executeTakeFirst(),
  ];
  const books = await readBookState(scope);
  return [scope.today(), books.timing, firstOpenMonth(books), ...states.map((row) => row?.state)].join("\n");
}

export interface PlannedWork<Plan, T> {
  /**
   * It may rest on these assets, any parts, the departments, the people, the classifications' methods, the books' open month and the
   * day. Any other rule is for `save` to check.
   */
  plan(view: Scope): Promise<Plan>;
  save(tx: WriteScope, plan: Plan): Promise<T>;
}

/** For a `plan`, whose `view` is the transaction itself or else a snapshot, which cannot write. */
export function newIdForPlan(scope: RootScope, view: Scope): Promise<number> {
  return view instanceof WriteScope ? view.newId() : scope.write((tx) => tx.newId());
}

/** Gives the plan to save. One that has been overtaken is made again inside the transaction, where nothing can be. */
export type EarlyPlan<Plan> = (tx: WriteScope) => Promise<Plan>;

export async function planEarly<Plan>(
  scope: RootScope,
  assetIds: readonly number[],
  plan: PlannedWork<Plan, unknown>["plan"],
): Promise<EarlyPlan<Plan>> {
  const early = await scope.snapshot(async (view) => ({
    state: await stateOf(view, assetIds),
    plan: await plan(view),
  }));
  return async (tx) => ((await stateOf(tx, assetIds)) === early.state ? early.plan : plan(tx));
}

/** As `scope.commit`. */
export async function commitPlanned<Plan, T extends Answer>(
  scope: RootScope,
  assetIds: readonly number[],
  { plan, save }: PlannedWork<Plan, T>,
): Promise<Committed<T>> {
  const currentPlan = assetIds.length < PLANNED_FROM ? plan : await planEarly(scope, assetIds, plan);
  return scope.commit(async (tx) => save(tx, await currentPlan(tx)));
}
