import { type SqlBool, sql } from "kysely";
import { momentOrNull } from "../../../common/calendar.ts";
import { fold } from "../../../common/fold.ts";
import * as api from "../../../common/inventory/items.ts";
import { COUNT_RESULTS, DIFFERENCES, STATUS_OF_RESULT } from "../../../common/inventory/model.ts";
import { yuanOrNull } from "../../../common/money.ts";
import { contains, containsTyped } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readOrder, visibleItems, visibleLateScans } from "./access.ts";
import { countScans, takeBack } from "./count.ts";
import { readProgress } from "./progress.ts";
import { settle } from "./settle.ts";
import type { ItemRow } from "./tables.ts";

const STATUS_CASES = Object.entries(STATUS_OF_RESULT).map(
  ([result, status]) => sql`when ${sql.lit(result)} then ${sql.lit(status)}`,
);

const SORT_COLUMNS = {
  id: "id",
  createTime: "id",
  assetCoding: "codeKey",
  assetName: "name",
  buyPrice: "priceFen",
  depositSite: "location",
  result: "result",
  inventoryStatus: sql<number>`case result ${sql.join(STATUS_CASES, sql` `)} end`,
  seenTime: "seenAt",
} as const;

async function presentItems(scope: Scope, rows: readonly ItemRow[]): Promise<api.Item[]> {
  const tree = await scope.departmentTree();
  const staffIds = [...new Set(rows.flatMap(({ staffId, seenStaffId }) => [staffId ?? 0, seenStaffId ?? 0]))];
  const people = await scope.select("staff").select(["id", "name"]).where(scope.among("id", staffIds)).execute();
  const staff = new Map<number | null, string>(people.map(({ id, name }) => [id, name]));
  return rows.map((row) => ({
    id: row.id,
    anlageninventurId: row.orderId,
    assetId: row.isAsset ? row.id : null,
    assetCoding: row.code,
    assetName: row.name,
    specifications: row.specifications,
    buyPrice: yuanOrNull(row.priceFen),
    DeptName: row.isAsset ? tree.path(row.departmentId).join("/") : "",
    StaffName: staff.get(row.staffId) ?? "",
    depositSite: row.location,
    result: row.result,
    inventoryStatus: STATUS_OF_RESULT[row.result],
    seenDeptName: tree.path(row.seenDepartmentId).join("/"),
    seenStaffName: staff.get(row.seenStaffId) ?? "",
    seenDepositSite: row.seenLocation ?? "",
    seenBy: row.seenByName ?? "",
    seenTime: momentOrNull(row.seenAt),
    resolution: row.resolution,
  }));
}

export const itemRoutes = [
  route(api.listItems, async ({ input, scope }) => {
    const { id } = await readOrder(scope, input.anlageninventurId);
    const { result, filterInventoryStatus: status = 0, affiliatedDept, keyword, sortKey = "id" } = input;
    const named: readonly string[] = result === "differences" ? DIFFERENCES : result ? [result] : COUNT_RESULTS;
    const results = COUNT_RESULTS.filter(
      (each) => named.includes(each) && (status <= 0 || STATUS_OF_RESULT[each] === status),
    );
    let items = visibleItems(scope, id);
    if (results.length < COUNT_RESULTS.length) items = items.where(scope.among("result", results));
    if (affiliatedDept !== undefined) items = items.where("departmentId", "=", affiliatedDept);
    if (keyword) {
      const matches = [
        contains(scope.dialect, "codeKey", fold(keyword)),
        containsTyped(scope.dialect, "name", keyword),
        containsTyped(scope.dialect, "name", fold(keyword)),
      ];
      items = items.where(({ or }) => or(matches));
    }
    const count = keyword
      ? await countOf(items)
      : (await readProgress(scope, [id]))
          .filter((row) => results.includes(row.result) && (affiliatedDept ?? row.departmentId) === row.departmentId)
          .reduce((sum, row) => sum + row.items, 0);

    if (input.after) items = items.where("id", ">", input.after);
    const isASC = input.isASC ?? input.sortKey === undefined;
    const column = SORT_COLUMNS[sortKey];
    if (column !== "id") items = items.orderBy(column, (by) => (isASC ? by.asc().nullsFirst() : by.desc().nullsLast()));
    const page = items
      .selectAll()
      .orderBy("id", isASC ? "asc" : "desc")
      .limit(input.length)
      .offset(input.location);
    return { inventoryAssetCount: count, inventoryAssetList: await presentItems(scope, await page.execute()) };
  }),

  route(api.itemFeed, async ({ input, scope }) => {
    const { id, status } = await readOrder(scope, input.anlageninventurId);
    const rows = await visibleItems(scope, id)
      .select(["id", "code", "name", "epc", "location", "result", "version"])
      .where("result", "<>", "surplus")
      .where(sql<SqlBool>`(version, id) > (${input.version}, ${input.after})`)
      .orderBy("version")
      .orderBy("id")
      .limit(api.FEED_PAGE)
      .execute();
    const last = rows.at(-1);
    return {
      rows: rows.map(({ result, version: _, ...row }) => ({
        ...row,
        counted: result === "found" || result === "elsewhere",
      })),
      version: last?.version ?? input.version,
      after: last?.id ?? input.after,
      status,
    };
  }),

  route(api.lateScans, async ({ input, scope }) => {
    const late = visibleLateScans(scope, (await readOrder(scope, input.anlageninventurId)).id);
    const rows = await late
      .selectAll()
      .orderBy("at")
      .orderBy("id")
      .limit(input.length)
      .offset(input.location)
      .execute();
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

  route(api.resetItems, async ({ input, scope }) => {
    return scope.commit(async (tx) => {
      await takeBack(tx, input.anlageninventurId, input.ids);
      return null;
    });
  }),

  route(api.settleItems, ({ input, scope, language }) => scope.commit((tx) => settle(tx, input, language))),
];
