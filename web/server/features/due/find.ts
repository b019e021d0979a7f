// From a filter to all that is due. Only the user's assets that are neither scrapped nor deleted are looked at.
import { isPlanKind } from "../../../common/assets/due-outcome.ts";
import { NO_VALUE, pickCells } from "../../../common/assets/search/cells.ts";
import { dayNumber } from "../../../common/assets/search/fields.ts";
import { addDays } from "../../../common/calendar.ts";
import type { DueFilter } from "../../../common/due/list.ts";
import { DAYS_AHEAD, DUE_KINDS, type DueKind, EARLIEST_DAY } from "../../../common/due/model.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { matchAssets } from "../assets/query/filter.ts";
import type { AssetSet } from "../assets/search/asset-set.ts";
import { readColumns } from "../assets/search/columns.ts";
import { type Batch, type DayRange, Pools } from "./batch.ts";
import { loanBatches } from "./loans.ts";
import { planBatches } from "./plan-batches.ts";

const DATE_FIELDS = { warranty: "warrantyEnd", expiry: "expiresOn" } as const;

async function dateBatches(
  scope: Scope,
  assets: AssetSet,
  pools: Pools,
  kind: keyof typeof DATE_FIELDS,
  range: DayRange,
): Promise<Batch[]> {
  return mapInSlices(await readColumns(scope, DATE_FIELDS[kind], assets), (column) => {
    const { offsets, cells } = pickCells(column.cells, column.bits);
    const maker = pools.newBatch(range);
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at] as number;
      if (cell !== NO_VALUE) maker.offer(offsets[at] as number, column.cells.base + cell, false);
    }
    return maker.finish({ kind, planId: 0 }, column.block);
  });
}

function kindsSought({ kind, planId, overdue }: DueFilter): DueKind[] {
  return DUE_KINDS.filter((each) => {
    if (!isPlanKind(each) && planId !== undefined) return false;
    if (each in DATE_FIELDS && overdue) return false;
    return kind === "recurring" ? isPlanKind(each) : (kind ?? each) === each;
  });
}

export interface Found {
  /** In the order of their kinds, plans and blocks. None is empty. */
  readonly batches: readonly Batch[];
  /** Holds all their days. */
  readonly range: DayRange;
}

async function find(scope: Scope, filter: DueFilter, now: number, pools: Pools): Promise<Found> {
  const { from, planId, keyword, affiliatedDept, assetClassify, placeId, overdue = false } = filter;
  const todayText = scope.dayOf(now);
  const today = dayNumber(todayText);
  const last = dayNumber(filter.to ?? addDays(from ?? todayText, DAYS_AHEAD));
  const range = { first: dayNumber(from ?? EARLIEST_DAY), last };
  const kinds = kindsSought(filter);
  const { assets } = await matchAssets(scope, { keyword, affiliatedDept, assetClassify, placeId, notScrapped: true });

  const ofTasks = overdue ? { ...range, last: Math.min(last, today - 1) } : range;
  const planKinds = kinds.filter(isPlanKind);
  const parts = [await planBatches(scope, { assets, pools, kinds: planKinds, planId, range: ofTasks, today })];
  if (kinds.includes("loan")) parts.push(await loanBatches(scope, { assets, pools, range, now, onlyOverdue: overdue }));
  // Nobody can do anything about these once their day has passed, so they leave the list by themselves.
  const ofDates = from === undefined ? { first: today, last } : range;
  for (const kind of ["warranty", "expiry"] as const) {
    if (kinds.includes(kind)) parts.push(await dateBatches(scope, assets, pools, kind, ofDates));
  }

  const rankOf = ({ kind }: Batch): number => DUE_KINDS.indexOf(kind);
  const batches = parts.flat().filter(({ days }) => days.length > 0);
  return { batches: batches.sort((a, b) => rankOf(a) - rankOf(b) || a.planId - b.planId || a.block - b.block), range };
}

/** `scope` is a snapshot. The batches last only until `read` has ended. */
export async function readDue<T>(
  scope: Scope,
  filter: DueFilter,
  now: number,
  read: (found: Found) => Promise<T>,
): Promise<T> {
  const pools = new Pools();
  try {
    return await read(await find(scope, filter, now, pools));
  } finally {
    pools.giveBack();
  }
}
