import { sql } from "kysely";
import type { z } from "zod";
import { momentOrNull } from "../../../common/calendar.ts";
import { fold } from "../../../common/fold.ts";
import * as api from "../../../common/inventory/items.ts";
import { COUNT_RESULTS, type CountResult, DIFFERENCES, STATUS_OF_RESULT } from "../../../common/inventory/model.ts";
import { yuanOrNull } from "../../../common/money.ts";
import { contains, containsTyped } from "../../platform/db/bulk.ts";
import { inOrderOf, pageByText } from "../../platform/db/by-text.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { readOrder, visibleItems, visibleLateScans } from "./access.ts";
import { countScans } from "./count.ts";
import { readFeed } from "./feed.ts";
import { readNames } from "./names.ts";
import { readProgress } from "./progress.ts";
import { IS_OWN_WORD } from "./self-count.ts";
import { settle } from "./settle.ts";
import { IS_WRONGLY_WRITTEN_OFF } from "./sightings.ts";
import { completeStage } from "./stages.ts";
import type { ItemRow, OrderRow } from "./tables.ts";
import { resetRows } from "./take-back.ts";

type ListInput = z.output<typeof api.listItems.input>;

const STATUS_CASES = Object.entries(STATUS_OF_RESULT).map(
  ([result, status]) => sql`when ${sql.lit(result)} then ${sql.lit(status)}`,
);

const SORT_COLUMNS = {
  id: "id",
  createTime: "id",
  assetCoding: "code",
  assetName: "name",
  buyPrice: "priceFen",
  depositSite: "location",
  result: "result",
  inventoryStatus: sql<number>`case result ${sql.join(STATUS_CASES, sql` `)} end`,
  seenTime: "seenAt",
} as const;

function sightingOf({ foundAt, foundByName, foundLocation }: ItemRow): api.Item["sighting"] {
  if (foundAt === null) return null;
  return { time: new Date(foundAt).toISOString(), by: foundByName ?? "", depositSite: foundLocation ?? "" };
}

export function resolutionOf({ resolution, foundAt }: ItemRow): api.Item["resolution"] {
  const isUnsettled = resolution === null || resolution === "left";
  return isUnsettled && foundAt !== null ? "foundLater" : resolution;
}

async function presentItems(scope: Scope, order: OrderRow, rows: readonly ItemRow[]): Promise<api.Item[]> {
  const departmentIds = rows.flatMap((row) => [row.departmentId, row.seenDepartmentId]);
  const staffIds = rows.flatMap((row) => [row.staffId, row.seenStaffId]);
  const pathOf = await readNames(scope, order, "department", departmentIds);
  const nameOf = await readNames(scope, order, "person", staffIds);
  return rows.map((row) => ({
    id: row.id,
    anlageninventurId: row.orderId,
    assetId: row.isAsset ? row.id : null,
    assetCoding: row.code,
    assetName: row.name,
    specifications: row.specifications,
    quantity: row.quantity,
    buyPrice: yuanOrNull(row.priceFen),
    DeptName: row.isAsset ? pathOf(row.departmentId) : "",
    StaffName: nameOf(row.staffId),
    depositSite: row.location,
    result: row.result,
    inventoryStatus: STATUS_OF_RESULT[row.result],
    seenDeptName: pathOf(row.seenDepartmentId),
    seenStaffName: nameOf(row.seenStaffId),
    seenDepositSite: row.seenLocation ?? "",
    affiliatedDept: (row.isAsset && row.departmentId) || null,
    affiliatedStaff: row.staffId,
    seenDept: row.seenDepartmentId,
    seenStaff: row.seenStaffId,
    seenBy: row.seenByName ?? "",
    seenTime: momentOrNull(row.seenAt),
    isOwnWord: row.isOwnWord === 1,
    resolution: resolutionOf(row),
    removedAs: row.removedAs,
    sighting: sightingOf(row),
    lostAtFinish: row.result === "missing" && !row.foundBeforeFinish,
  }));
}

/** The results that pass both our filter and the filter by `inventoryStatus`. */
function wantedResults({ result, filterInventoryStatus: status = 0 }: ListInput): CountResult[] {
  let named: readonly CountResult[] = COUNT_RESULTS;
  if (result === "differences") named = DIFFERENCES;
  else if (result === "wronglyWrittenOff") named = ["missing"];
  else if (result === "ownWord") named = ["found"];
  else if (result) named = [result];
  return named.filter((each) => status <= 0 || STATUS_OF_RESULT[each] === status);
}

async function countFromProgress(scope: Scope, input: ListInput): Promise<number> {
  const results = wantedResults(input);
  const progress = await readProgress(scope, [input.anlageninventurId]);
  return progress
    .filter(({ result }) => results.includes(result))
    .filter(({ departmentId }) => input.affiliatedDept === undefined || departmentId === input.affiliatedDept)
    .reduce((sum, { items }) => sum + items, 0);
}

async function readPage(scope: Scope, items: Query<"inventoryItems">, input: ListInput): Promise<ItemRow[]> {
  const { sortKey, location, length } = input;
  const isASC = input.isASC ?? sortKey === undefined;
  const column = SORT_COLUMNS[sortKey ?? "id"];
  if (column === "code" || column === "name" || column === "location") {
    const ids = pageByText(await items.select(["id", `${column} as text`]).execute(), { isASC, location, length });
    return inOrderOf(ids, await items.selectAll().where(scope.among("id", ids)).execute());
  }
  const sorted =
    column === "id" ? items : items.orderBy(column, (by) => (isASC ? by.asc().nullsFirst() : by.desc().nullsLast()));
  return sorted
    .selectAll()
    .orderBy("id", isASC ? "asc" : "desc")
    .limit(length)
    .offset(location)
    .execute();
}

async function listItems(scope: Scope, input: ListInput): Promise<z.output<typeof api.listItems.output>> {
  const order = await readOrder(scope, input.anlageninventurId);
  const { affiliatedDept, keyword } = input;
  const results = wantedResults(input);
  const onlyWronglyWrittenOff = input.result === "wronglyWrittenOff";
  const onlyOwnWord = input.result === "ownWord";
  let items = visibleItems(scope, order.id);
  if (results.length < COUNT_RESULTS.length) items = items.where(scope.among("result", results));
  if (onlyWronglyWrittenOff) items = items.where(IS_WRONGLY_WRITTEN_OFF);
  if (onlyOwnWord) items = items.where(IS_OWN_WORD);
  if (affiliatedDept !== undefined) items = items.where("departmentId", "=", affiliatedDept);
  if (keyword) {
    const matches = [
      contains(scope.dialect, "codeKey", fold(keyword)),
      containsTyped(scope.dialect, "name", keyword),
      containsTyped(scope.dialect, "name", fold(keyword)),
    ];
    items = items.where(({ or }) => or(matches));
  }
  const count =
    keyword || onlyWronglyWrittenOff || onlyOwnWord ? await countOf(items) : await countFromProgress(scope, input);

  if (input.after) items = items.where("id", ">", input.after);
  const rows = await readPage(scope, items, input);
  return { inventoryAssetCount: count, inventoryAssetList: await presentItems(scope, order, rows) };
}

export const itemRoutes = [
  route(api.listItems, async ({ input, scope }) => {
    await completeStage(scope, "finishing");
    return listItems(scope, input);
  }),

  route(api.itemFeed, ({ input, scope }) => readFeed(scope, input)),

  route(api.lateScans, async ({ input, scope }) => {
    const order = await readOrder(scope, input.anlageninventurId);
    const late = visibleLateScans(scope, order.id);
    const page = late.selectAll().orderBy("at").orderBy("id").limit(input.length).offset(input.location);
    const rows = await page.execute();
    return {
      total: await countOf(late),
      scans: rows.map(({ id, code, location, userName, at }) => ({
        id,
        assetCoding: code,
        depositSite: location,
        seenBy: userName,
        seenTime: new Date(at).toISOString(),
      })),
    };
  }),

  route(api.sendScans, ({ input, scope }) =>
    scope.commit((tx) => countScans(tx, input.anlageninventurId, input.scans)),
  ),

  route(api.resetItems, ({ input, scope }) => resetRows(scope, input.anlageninventurId, input.ids)),

  route(api.settleItems, async ({ input, scope, language }) => {
    await completeStage(scope, "finishing");
    return scope.commit((tx) => settle(tx, input, language));
  }),
];
