import { sql } from "kysely";
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { LIST_SEPARATOR } from "../../../common/api/fields.ts";
import type { FieldChange } from "../../../common/assets/model.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { yuanOrNull } from "../../../common/money.ts";
import type { listTransactions, Transaction, transactionAssets } from "../../../common/transactions/api.ts";
import { contains, containsTyped } from "../../platform/db/bulk.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { assetWithCode } from "../assets/codes.ts";
import { presentAssets } from "../assets/query/present.ts";
import { readAssets } from "../assets/query/select.ts";
import { linesOf, overdueLines } from "./loans.ts";
import type { TransactionRow } from "./tables.ts";

const SORT_COLUMNS = {
  id: "id",
  createTime: "id",
  operationTime: "at",
  businessStatus: "kind",
  status: "kind",
  DeptName: "departmentName",
  StaffName: "staffName",
} as const;

/** The transactions' assets that the user may see, those in the bin included. */
export function visibleLines(scope: Scope): Query<"transactionAssets"> {
  return scope.actor.departments ? linesOf(scope, scope.assets("both")) : scope.select("transactionAssets");
}

/** Those with at least one such asset. */
function visibleTransactions(scope: Scope): Query<"transactions"> {
  const all = scope.select("transactions");
  if (!scope.actor.departments) return all;
  const lines = visibleLines(scope).select("assetId").where("transactionId", "=", sql<number>`transactions.id`);
  return all.where(({ exists }) => exists(lines));
}

export async function requireTransaction(scope: Scope, id: number): Promise<TransactionRow> {
  const row = await visibleTransactions(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export async function presentTransactions(
  scope: Scope,
  rows: readonly TransactionRow[],
  brief = false,
): Promise<Transaction[]> {
  const these = scope.among(
    "transactionId",
    rows.map(({ id }) => id),
  );
  const lines = visibleLines(scope).where(these);
  const first = sql<number>`min("assetId")`.as("firstId");
  const sizes = await lines.select(["transactionId", COUNT, first]).groupBy("transactionId").execute();
  const late = await overdueLines(scope)
    .where(these)
    .select(["transactionId", COUNT])
    .groupBy("transactionId")
    .execute();
  const firstIds = sizes.map(({ firstId }) => firstId);
  const firsts = new Map(
    (await readAssets(scope, firstIds, "both")).map(({ id, code, name }) => [id, `${code} ${name}`]),
  );
  const members = new Map<number, number[]>(rows.map(({ id }) => [id, []]));
  const listed = brief ? [] : await lines.select(["transactionId", "assetId"]).orderBy("assetId").execute();
  for (const { transactionId, assetId } of listed) members.get(transactionId)?.push(assetId);

  return rows.map((row) => {
    const size = sizes.find(({ transactionId }) => transactionId === row.id);
    const ids = members.get(row.id) ?? [];
    return {
      id: row.id,
      number: row.number,
      businessStatus: row.kind,
      status: row.kind,
      assetCount: size?.count ?? 0,
      AssetIds: ids,
      assetNumbers: ids.join(LIST_SEPARATOR),
      firstAsset: firsts.get(size?.firstId ?? 0) ?? "",
      createTime: new Date(row.createdAt).toISOString(),
      operationTime: new Date(row.at).toISOString(),
      affiliatedDept: row.departmentId,
      DeptName: row.departmentName,
      affiliatedStaff: row.staffId,
      StaffName: row.staffName,
      depositSite: row.location,
      reason: row.reason,
      repairCost: yuanOrNull(row.costFen),
      planReturnTime: momentOrNull(row.dueAt),
      overdueCount: late.find(({ transactionId }) => transactionId === row.id)?.count ?? 0,
      administrator: row.administrator,
      operator: row.operator,
      assetState: row.condition,
      remark: row.remark,
      userName: row.userName,
    };
  });
}

export async function pageOfTransactions(
  scope: Scope,
  input: z.output<typeof listTransactions.input>,
): Promise<OutputOf<typeof listTransactions>> {
  const { filterBusinessStatus: kind = 0, assetId, keyword, overdue, sortKey = "createTime", isASC } = input;
  const withAsset = visibleLines(scope).select("transactionId");
  let query = visibleTransactions(scope);
  if (kind > 0) query = query.where(scope.among("kind", [kind]));
  if (assetId) query = query.where("id", "in", withAsset.where("assetId", "=", assetId));
  if (overdue) query = query.where("id", "in", overdueLines(scope).select("transactionId"));
  if (keyword) {
    const coded = withAsset.where("assetId", "=", (await assetWithCode(scope, keyword))?.id ?? 0);
    const number = contains(scope.dialect, "number", keyword.toUpperCase());
    const name = containsTyped(scope.dialect, "staffName", keyword);
    query = query.where((where) => where.or([number, name, where("id", "in", coded)]));
  }
  const count = await countOf(query);
  const sorted = query.orderBy(SORT_COLUMNS[sortKey], isASC ? "asc" : "desc").orderBy("id", "desc");
  const rows = await sorted.selectAll().limit(input.length).offset(input.location).execute();
  return { filterBusinessCount: count, businesses: await presentTransactions(scope, rows, input.brief) };
}

export async function pageOfLines(
  scope: Scope,
  { businessId, location, length }: z.output<typeof transactionAssets.input>,
): Promise<OutputOf<typeof transactionAssets>> {
  let lines = visibleLines(scope);
  if (businessId !== undefined)
    lines = lines.where("transactionId", "=", (await requireTransaction(scope, businessId)).id);
  const sorted = lines.select(["transactionId", "assetId"]).orderBy("transactionId", "desc").orderBy("assetId");
  const page = await sorted.limit(length).offset(location).execute();
  const [ids, sourceIds] = (["assetId", "transactionId"] as const).map((key) => [
    ...new Set(page.map((line) => line[key])),
  ]) as [number[], number[]];
  const these = scope.among("assetId", ids);
  const records = await scope
    .select("assetChanges")
    .selectAll()
    .where(scope.among("sourceId", sourceIds))
    .where(these)
    .execute();
  const late = await overdueLines(scope).select(["transactionId", "assetId"]).where(these).execute();
  const changes = new Map(records.map((record) => [`${record.sourceId} ${record.assetId}`, record.changes]));
  const loans = new Map(late.map(({ assetId, transactionId }) => [assetId, transactionId]));
  const rows = await readAssets(
    scope,
    page.map(({ assetId }) => assetId),
    "both",
  );
  const businessAssetList = (await presentAssets(scope, rows)).map((asset, index) => {
    const businessId = page[index]?.transactionId ?? 0;
    return {
      ...asset,
      businessId,
      changes: JSON.parse(changes.get(`${businessId} ${asset.id}`) ?? "[]") as FieldChange[],
      isDeleted: rows[index]?.deletedAt !== null,
      isOverdue: loans.get(asset.id) === businessId,
    };
  });
  return { businessAssetCount: await countOf(lines), businessAssetList };
}
