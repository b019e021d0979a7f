// The recurring tasks of a set of assets. No asset is read: the index has their categories and days of storage.
import { sql } from "kysely";
import type { PlanKind } from "../../../common/assets/due-outcome.ts";
import { type Bits, BLOCK, blockOf, hasBit, offsetOf } from "../../../common/assets/search/bits.ts";
import { type Cells, NO_VALUE } from "../../../common/assets/search/cells.ts";
import type { Values } from "../../../common/assets/search/column.ts";
import { dateOfDayNumber, dayNumber } from "../../../common/assets/search/fields.ts";
import { addTo } from "../../../common/collections.ts";
import { firstDueOfNewcomer, lastFoundingDay } from "../../../common/due/schedule.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { eachInSlices } from "../../platform/work/slices.ts";
import type { AssetSet } from "../assets/search/asset-set.ts";
import { type ColumnBlock, readColumns } from "../assets/search/columns.ts";
import type { Batch, BatchMaker, DayRange, Pools } from "./batch.ts";
import { readDateColumns } from "./dates.ts";
import type { PlanRow } from "./tables.ts";

export interface PlanSearch {
  readonly assets: AssetSet;
  readonly pools: Pools;
  readonly kinds: readonly PlanKind[];
  readonly planId?: number;
  readonly range: DayRange;
  readonly today: number;
}

function plansSought(scope: Scope, { kinds, planId }: PlanSearch): Query<"duePlans"> {
  const plans = scope.select("duePlans").where(scope.among("kind", kinds));
  return planId === undefined ? plans : plans.where("id", "=", planId);
}

async function ofAssetPlans(scope: Scope, search: PlanSearch): Promise<Batch[]> {
  const { assets, pools, range, today } = search;
  const dueOn = sql<string>`coalesce("nextDueOn", "firstDueOn")`;
  const plans = await plansSought(scope, search)
    .select(["id", "kind", "assetId", dueOn.as("dueOn")])
    .where("classificationId", "is", null)
    .where(dueOn, "<=", dateOfDayNumber(range.last))
    .execute();
  return plans.flatMap((plan) => {
    const assetId = plan.assetId ?? 0;
    const bits = assets.bitsOf(blockOf(assetId));
    if (!bits || !hasBit(bits, offsetOf(assetId))) return [];
    const maker = pools.newBatch(range);
    const day = dayNumber(plan.dueOn);
    maker.offer(offsetOf(assetId), day, day < today);
    return maker.finish({ kind: plan.kind, planId: plan.id }, blockOf(assetId));
  });
}

const SCHEDULE_COLUMNS = ["every", "unit", "repeat", "firstDueOn", "createdOn"] as const;
type CategoryPlan = Pick<PlanRow, "id" | "kind" | (typeof SCHEDULE_COLUMNS)[number]>;

/** Gives the day on which an asset without a record is due, from the day of its storage. */
class FirstDays {
  readonly #shared: number;
  readonly #lastFoundingDay: number;
  readonly #ofNewcomers = new Map<number, number>();

  constructor(readonly plan: CategoryPlan) {
    this.#shared = dayNumber(plan.firstDueOn);
    this.#lastFoundingDay = dayNumber(lastFoundingDay(plan));
  }

  of(storedDay: number): number {
    if (storedDay <= this.#lastFoundingDay) return this.#shared;
    let day = this.#ofNewcomers.get(storedDay);
    if (day === undefined) {
      day = dayNumber(firstDueOfNewcomer(this.plan, dateOfDayNumber(storedDay)));
      this.#ofNewcomers.set(storedDay, day);
    }
    return day;
  }
}

/** Each grouping lasts as long as the index remembers its column. */
const groupings = new WeakMap<Cells, ReadonlyMap<number, Uint16Array>>();

/** By value: the offsets of all the block's assets that have it, in order. */
function offsetsByValue(cells: Cells): ReadonlyMap<number, Uint16Array> {
  const known = groupings.get(cells);
  if (known) return known;
  const lists = new Map<number, number[]>();
  for (let offset = 0; offset < BLOCK; offset++) {
    const cell = cells.byOffset[offset] as number;
    if (cell !== NO_VALUE) addTo(lists, cells.base + cell, offset);
  }
  const grouping = new Map([...lists].map(([value, offsets]) => [value, Uint16Array.from(offsets)]));
  groupings.set(cells, grouping);
  return grouping;
}

const NO_RECORDS: Values = { members: new Uint16Array(0), least: 0, excess: [] };

interface Members {
  /** A category's assets. Only those among `sought` count. */
  readonly offsets: Uint16Array;
  readonly sought: Bits;
  readonly storedOn: Cells;
  readonly recorded: Values;
}

function offerTasks(maker: BatchMaker, firstDays: FirstDays, members: Members, today: number): void {
  const { offsets, sought, storedOn, recorded } = members;
  const { members: recordedOffsets, least, excess } = recorded;
  const { base, byOffset } = storedOn;
  // Both lists of offsets are in order, so one walk finds each asset's record.
  let at = 0;
  for (let index = 0; index < offsets.length; index++) {
    const offset = offsets[index] as number;
    if (!hasBit(sought, offset)) continue;
    while (at < recordedOffsets.length && (recordedOffsets[at] as number) < offset) at++;
    const hasRecord = at < recordedOffsets.length && recordedOffsets[at] === offset;
    const day = hasRecord ? least + (excess[at] as number) : firstDays.of(base + (byOffset[offset] as number));
    maker.offer(offset, day, day < today);
  }
}

async function ofCategoryPlans(scope: Scope, search: PlanSearch): Promise<Batch[]> {
  const { assets, pools, range, today } = search;
  const plans = await plansSought(scope, search)
    .select(["id", "kind", "classificationId", "datesVersion", ...SCHEDULE_COLUMNS])
    .where("classificationId", "is not", null)
    .execute();
  if (plans.length === 0) return [];
  const plansOfCategory = new Map<number | null, FirstDays[]>();
  for (const plan of plans) {
    const firstDays = new FirstDays(plan);
    const category = plan.classificationId;
    addTo(plansOfCategory, category, firstDays);
  }
  const dates = await readDateColumns(scope, plans);
  const categories = await readColumns(scope, "classificationId", assets);
  const storage = await readColumns(scope, "storedOn", assets);

  const batches: Batch[] = [];
  await eachInSlices(categories.entries(), ([index, column]) => {
    const storedOn = (storage[index] as ColumnBlock).cells;
    for (const [category, offsets] of offsetsByValue(column.cells)) {
      for (const firstDays of plansOfCategory.get(scope.firstId + category) ?? []) {
        const { id, kind } = firstDays.plan;
        const recorded = dates.get(id)?.get(column.block) ?? NO_RECORDS;
        const maker = pools.newBatch(range);
        offerTasks(maker, firstDays, { offsets, sought: column.bits, storedOn, recorded }, today);
        batches.push(maker.finish({ kind, planId: id }, column.block));
      }
    }
  });
  return batches;
}

export async function planBatches(scope: Scope, search: PlanSearch): Promise<Batch[]> {
  if (search.kinds.length === 0) return [];
  return [...(await ofCategoryPlans(scope, search)), ...(await ofAssetPlans(scope, search))];
}
