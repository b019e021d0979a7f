import { type RawBuilder, type SqlBool, sql } from "kysely";
import { z } from "zod";
import type { Paging } from "../../../common/api/fields.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import {
  type Receipt,
  type ReceiptSummary,
  type receiptPage,
  type Strokes,
  strokes,
} from "../../../common/transactions/receipts.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { HOLDER } from "../assets/held.ts";
import { summarize, visibleTransactions } from "./read.ts";
import type { ReceiptRow, TransactionRow } from "./tables.ts";

const storedSignature = z.object({ version: z.literal(1), strokes });

export const signatureJson = (drawn: Strokes): string => JSON.stringify({ version: 1, strokes: drawn });

/** Whether she still holds one of a receipt's assets. Otherwise nobody waits for her signature. */
const IS_STILL_HELD: RawBuilder<SqlBool> = sql`exists (
  select 1 from "transactionLines" as lines
  where lines."transactionId" = receipts.id and receipts."staffId" = (
    select ${HOLDER} from assets
    where assets.id = lines."assetId" and "deletedAt" is null and status <> ${sql.lit(AssetStatus.scrapped)}))`;

export function inState(receipts: Query<"receipts">, state: ReceiptRow["state"]): Query<"receipts"> {
  const stored = receipts.where("state", "=", state);
  return state === "waiting" ? stored.where(IS_STILL_HELD) : stored;
}

export function visibleReceipts(scope: Scope): Query<"receipts"> {
  const receipts = scope.select("receipts");
  if (!scope.actor.departments) return receipts;
  const own = visibleTransactions(scope).select("id").where("transactions.id", "=", sql<number>`receipts.id`);
  return receipts.where(({ exists }) => exists(own));
}

export const revisedPartOf = ({ state, objection, reply }: ReceiptRow): object => ({ state, objection, reply });

/** Of the assets it tells what `scope` may see. */
async function presentReceipts(scope: Scope, rows: readonly ReceiptRow[]): Promise<ReceiptSummary[]> {
  if (rows.length === 0) return [];
  const ids = idsOf(rows);
  const slips = await scope.select("transactions").selectAll().where(scope.among("id", ids)).execute();
  const slipOf = new Map(slips.map((slip) => [slip.id, slip]));
  const summaries = await summarize(scope, ids);
  const waiting = await inState(scope.select("receipts"), "waiting")
    .select("id")
    .where(scope.among("id", ids))
    .execute();
  const waitingIds = new Set(idsOf(waiting));
  return rows.map((row) => {
    const slip = slipOf.get(row.id) as TransactionRow;
    return {
      id: row.id,
      number: slip.number,
      businessStatus: slip.kind,
      operationTime: new Date(slip.at).toISOString(),
      staffId: row.staffId,
      staffName: slip.staffName,
      assetCount: summaries.get(row.id)?.count ?? 0,
      firstAsset: summaries.get(row.id)?.firstAsset ?? "",
      state: row.state === "waiting" && !waitingIds.has(row.id) ? "lapsed" : row.state,
      answerTime: momentOrNull(row.answeredAt),
      way: row.way,
      objection: row.objection,
      reply: row.reply,
      repliedBy: row.repliedBy,
      revision: revisionOf(revisedPartOf(row)),
    };
  });
}

/** The caller has checked that the transaction may be seen. */
export async function readReceipt(scope: Scope, id: number): Promise<Receipt | null> {
  const row = await scope.select("receipts").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) return null;
  const [summary] = await presentReceipts(scope, [row]);
  const drawn = row.signature === null ? null : storedSignature.parse(JSON.parse(row.signature)).strokes;
  return { ...(summary as ReceiptSummary), strokes: drawn };
}

export async function pageOfReceipts(
  scope: Scope,
  receipts: Query<"receipts">,
  { location, length }: Paging,
): Promise<z.output<typeof receiptPage>> {
  const rows = await receipts.selectAll().orderBy("id", "desc").limit(length).offset(location).execute();
  return { total: await countOf(receipts), receipts: await presentReceipts(scope, rows) };
}
