import type { z } from "zod";
import { dateOfDayNumber } from "../../../common/assets/search/fields.ts";
import { lastDayOf, momentOrNull } from "../../../common/calendar.ts";
import { type DueCalendar, type DueItem, type DueList, dueCalendar, listDue } from "../../../common/due/list.ts";
import { DUE_KINDS } from "../../../common/due/model.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import type { AssetRow } from "../assets/tables.ts";
import { type Found, readDue } from "./find.ts";
import { countsByDay, type Entry, entriesIn } from "./page.ts";
import { presentPlans, readPlans } from "./read-plans.ts";
import { keyOf, lastRecords, taskOf } from "./tasks.ts";

const ASSET_COLUMNS = [
  "id",
  "revision",
  "code",
  "name",
  "staffId",
  "departmentId",
  "placeId",
  "location",
  "storedOn",
  "dueAt",
] as const;
type ListedAsset = Pick<AssetRow, (typeof ASSET_COLUMNS)[number]>;

async function assetPresenter(
  scope: Scope,
  rows: readonly ListedAsset[],
): Promise<(row: ListedAsset) => DueItem["asset"]> {
  const tree = await scope.departmentTree();
  const staffIds = [...new Set(rows.flatMap(({ staffId }) => staffId ?? []))];
  const staff = await scope.select("staff").select(["id", "name"]).where(scope.among("id", staffIds)).execute();
  const staffNames = new Map<number | null, string>(staff.map(({ id, name }) => [id, name]));
  return (row) => ({
    id: row.id,
    revision: row.revision,
    assetCoding: row.code,
    assetName: row.name,
    affiliatedStaff: row.staffId,
    StaffName: staffNames.get(row.staffId) ?? "",
    affiliatedDept: row.departmentId,
    deptLabel: row.departmentId === null ? "" : tree.label(row.departmentId),
    placeId: row.placeId,
    depositSite: row.location,
  });
}

async function present(
  scope: Scope,
  entries: readonly Entry[],
  now: number,
): Promise<Pick<DueList, "items" | "plans">> {
  if (entries.length === 0) return { items: [], plans: [] };
  const assetIds = [...new Set(entries.map(({ assetId }) => assetId))];
  const rows = await scope.assets().select(ASSET_COLUMNS).where(scope.among("id", assetIds)).execute();
  const assets = new Map(rows.map((row) => [row.id, row]));
  const presentAsset = await assetPresenter(scope, rows);
  const ofPlans = entries.filter(({ planId }) => planId !== 0);
  const planIds = ofPlans.map(({ planId }) => planId);
  const plans = await readPlans(scope, planIds);
  const lasts = await lastRecords(scope, ofPlans);
  const today = scope.dayOf(now);

  const items = await mapInSlices(entries, (entry): DueItem => {
    const { kind, dueOn } = entry;
    const asset = assets.get(entry.assetId) as ListedAsset;
    const plan = plans.get(entry.planId);
    const dueAt = kind === "loan" ? asset.dueAt : null;
    return {
      kind,
      dueOn,
      isOverdue: plan ? dueOn < today : dueAt !== null && dueAt < now,
      task: plan ? taskOf(plan, asset, lasts.get(keyOf(entry))) : null,
      planReturnTime: momentOrNull(dueAt),
      asset: presentAsset(asset),
    };
  });
  return { items, plans: await presentPlans(scope, [...plans.values()]) };
}

async function list(scope: Scope, input: z.output<typeof listDue.input>): Promise<DueList> {
  const now = Date.now();
  return readDue(scope, input, now, async (found) => {
    const entries = await entriesIn(found, { offset: input.location, size: input.length });
    return {
      today: scope.dayOf(now),
      total: found.batches.reduce((sum, { days }) => sum + days.length, 0),
      overdueCount: found.batches.reduce((sum, { overdueCount }) => sum + overdueCount, 0),
      ...(await present(scope, entries, now)),
    };
  });
}

async function countsOf({ batches, range }: Found): Promise<DueCalendar["counts"]> {
  const counts: DueCalendar["counts"] = [];
  for (const kind of DUE_KINDS) {
    const ofKind = batches.filter((batch) => batch.kind === kind);
    for (const [index, count] of (await countsByDay(ofKind, range)).entries()) {
      if (count > 0) counts.push({ date: dateOfDayNumber(range.first + index), kind, count });
    }
  }
  return counts;
}

async function calendar(scope: Scope, { month, ...filter }: z.output<typeof dueCalendar.input>): Promise<DueCalendar> {
  const now = Date.now();
  const counts = await readDue(scope, { ...filter, from: `${month}-01`, to: lastDayOf(month) }, now, countsOf);
  return { today: scope.dayOf(now), counts };
}

export const listRoutes = [
  route(listDue, ({ scope, input }) => scope.snapshot((view) => list(view, input))),
  route(dueCalendar, ({ scope, input }) => scope.snapshot((view) => calendar(view, input))),
];
