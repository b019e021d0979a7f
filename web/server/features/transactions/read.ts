import { sql } from "kysely";
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { LIST_SEPARATOR } from "../../../common/api/fields.ts";
import { addDays, momentOrNull } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import { yuanOrNull } from "../../../common/money.ts";
import { personKey, textKey } from "../../../common/text/order.ts";
import type { listTransactions, Transaction } from "../../../common/transactions/api.ts";
import { contains, containsTyped } from "../../platform/db/bulk.ts";
import { inOrderOf, pageByText } from "../../platform/db/by-text.ts";
import { COUNT, countOf } from "../../platform/db/count.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { assetWithCode } from "../assets/codes.ts";
import { linesWithAssets, visibleLines } from "./lines.ts";
import { overdueAssets } from "./loans.ts";
import { readCosts } from "./repair-costs.ts";
import type { TransactionRow } from "./tables.ts";

const LAST_DATE = "9999-12-31";

const SORT_COLUMNS = {
  id: "id",
  createTime: "id",
  operationTime: "at",
  businessStatus: "kind",
  status: "kind",
  DeptName: "departmentName",
  StaffName: "staffName",
} as const;

/** Those with at least one line that the user may see. */
export function visibleTransactions(scope: Scope): Query<"transactions"> {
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

/** From a name to the person who had it. Null for the clerk, and for a name that several had. */
type Parties = Map<string, number | null>;

function addParty(parties: Parties, name: string, id: number | null): void {
  parties.set(name, parties.has(name) && parties.get(name) !== id ? null : id);
}

interface Summary {
  count: number;
  firstAsset: string;
  givers: Parties;
  takers: Parties;
}

const NAMED_PEOPLE = 5;

/** By transaction: what its lines come to, as far as the user may see them. */
export async function summarize(scope: Scope, ids: readonly number[]): Promise<Map<number, Summary>> {
  const groups = await visibleLines(scope)
    .where(scope.among("transactionId", ids))
    .select(["transactionId", "giver", "taker", "giverId", "takerId", COUNT, sql<number>`min("assetId")`.as("firstId")])
    .groupBy(["transactionId", "giver", "taker", "giverId", "takerId"])
    .orderBy("firstId")
    .execute();
  const summaries = new Map<number, Summary>();
  const firstIds = new Map<number, number>();
  for (const { transactionId, giver, taker, giverId, takerId, count, firstId } of groups) {
    const summary = summaries.get(transactionId) ?? { count: 0, firstAsset: "", givers: new Map(), takers: new Map() };
    if (summary.count === 0) firstIds.set(transactionId, firstId);
    summary.count += count;
    addParty(summary.givers, giver, giverId);
    addParty(summary.takers, taker, takerId);
    summaries.set(transactionId, summary);
  }
  const firsts = await scope
    .select("transactionLines")
    .select(["transactionId", "assetId", "code", "name"])
    .where(scope.among("assetId", [...firstIds.values()]))
    .execute();
  for (const { transactionId, assetId, code, name } of firsts) {
    const summary = summaries.get(transactionId);
    if (summary && firstIds.get(transactionId) === assetId) summary.firstAsset = `${code} ${name}`;
  }
  return summaries;
}

function firstOf(people: Parties = new Map()): Transaction["givers"] {
  return [...people].slice(0, NAMED_PEOPLE).map(([name, id]) => ({ id, name }));
}

function listOf(people: Parties = new Map()): string {
  return [...people.keys()].slice(0, NAMED_PEOPLE).join(", ") + (people.size > NAMED_PEOPLE ? " …" : "");
}

export async function presentTransactions(
  scope: Scope,
  rows: readonly TransactionRow[],
  brief = false,
): Promise<Transaction[]> {
  const transactionIds = idsOf(rows);
  const summaries = await summarize(scope, transactionIds);
  const late = await overdueAssets(scope).select(["loanId", COUNT]).groupBy("loanId").execute();
  const overdueCounts = new Map(late.map(({ loanId, count }) => [loanId, count]));
  const members = new Map<number, number[]>(transactionIds.map((id) => [id, []]));
  const lines = linesWithAssets(scope).where(scope.among("transactionId", transactionIds));
  const listed = brief ? [] : await lines.select(["transactionId", "assetId"]).orderBy("assetId").execute();
  for (const { transactionId, assetId } of listed) members.get(transactionId)?.push(assetId);
  const costsOf = await readCosts(scope, rows);

  return rows.map((row) => {
    const summary = summaries.get(row.id);
    const ids = members.get(row.id) ?? [];
    return {
      id: row.id,
      number: row.number,
      businessStatus: row.kind,
      status: row.kind,
      assetCount: summary?.count ?? 0,
      AssetIds: ids,
      assetNumbers: ids.join(LIST_SEPARATOR),
      firstAsset: summary?.firstAsset ?? "",
      givenBy: listOf(summary?.givers),
      takenBy: listOf(summary?.takers),
      givers: firstOf(summary?.givers),
      takers: firstOf(summary?.takers),
      companyName: row.companyName,
      timeZone: row.timeZone ?? scope.actor.settings.timeZone,
      currency: row.currency,
      deptLabel: row.departmentLabel,
      createTime: new Date(row.createdAt).toISOString(),
      operationTime: new Date(row.at).toISOString(),
      affiliatedDept: row.departmentId,
      DeptName: row.departmentName,
      affiliatedStaff: row.staffId,
      StaffName: row.staffName,
      depositSite: row.location,
      reason: row.reason,
      repairCost: yuanOrNull(row.costFen),
      ...costsOf(row),
      planReturnTime: momentOrNull(row.dueAt),
      overdueCount: overdueCounts.get(row.id) ?? 0,
      administrator: row.administrator,
      operator: row.operator,
      assetState: row.condition,
      remark: row.remark,
      userName: row.userName,
    };
  });
}

async function readPage(
  scope: Scope,
  query: Query<"transactions">,
  { sortKey = "createTime", isASC = false, location, length }: z.output<typeof listTransactions.input>,
): Promise<TransactionRow[]> {
  const column = SORT_COLUMNS[sortKey];
  if (column !== "departmentName" && column !== "staffName") {
    const sorted = query.orderBy(column, isASC ? "asc" : "desc").orderBy("id", "desc");
    return sorted.selectAll().limit(length).offset(location).execute();
  }
  const names = await query.select(["id", `${column} as text`]).execute();
  const ids = pageByText(names, { isASC, location, length, toKey: column === "staffName" ? personKey : textKey });
  return inOrderOf(ids, await query.selectAll().where(scope.among("id", ids)).execute());
}

export async function pageOfTransactions(
  scope: Scope,
  input: z.output<typeof listTransactions.input>,
): Promise<OutputOf<typeof listTransactions>> {
  const { filterBusinessStatus: kind = 0, assetId, keyword, overdue } = input;
  const withAsset = visibleLines(scope).select("transactionId");
  let query = visibleTransactions(scope);
  if (kind > 0) query = query.where(scope.among("kind", [kind]));
  if (assetId) query = query.where("id", "in", withAsset.where("assetId", "=", assetId));
  if (overdue) query = query.where("id", "in", overdueAssets(scope).select("loanId"));
  if (input.beginDate) query = query.where("at", ">=", scope.clock.momentAt(input.beginDate));
  // The day after the last that a date can name has no text.
  if (input.endDate && input.endDate < LAST_DATE)
    query = query.where("at", "<", scope.clock.momentAt(addDays(input.endDate, 1)));
  if (keyword) {
    const coded = withAsset.where("assetId", "=", (await assetWithCode(scope, keyword))?.id ?? 0);
    const number = contains(scope.dialect, "number", keyword.toUpperCase());
    const name = containsTyped(scope.dialect, "people", keyword);
    query = query.where((where) => where.or([number, name, where("id", "in", coded)]));
  }
  const count = await countOf(query);
  const rows = await readPage(scope, query, input);
  return { filterBusinessCount: count, businesses: await presentTransactions(scope, rows, input.brief) };
}
