import { sql } from "kysely";
import { assetErrors } from "../../../common/assets/rules.ts";
import { batchesOf } from "../../../common/batches.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import { KINDS } from "../../../common/transactions/kinds.ts";
import { countOf } from "../../platform/db/count.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { deletedAmong } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { formerIds, readChanges, reversalOf } from "../assets/store/changes.ts";
import { type AssetPatch, updateAssets } from "../assets/store/index.ts";
import { nameAssets } from "../assets/store/refusals.ts";
import { BATCH } from "./apply.ts";
import { visibleLines } from "./lines.ts";
import { requireTransaction } from "./read.ts";
import type { TransactionRow } from "./tables.ts";
import { bumpVersion } from "./version.ts";

const NO_TRANSACTION: AssetPatch = { lastTransactionId: null, lastTransactionKind: 0 };

/** For each of these assets that has one, the marks of its latest transaction before this one. */
async function earlierMarks(tx: WriteScope, id: number, ids: readonly number[]): Promise<Map<number, AssetPatch>> {
  const latest = await tx
    .select("transactionLines")
    .select(["assetId", sql<number>`max("transactionId")`.as("transactionId")])
    .where(tx.among("assetId", ids))
    .where("transactionId", "<", id)
    .where("isUndone", "=", 0)
    .groupBy("assetId")
    .execute();
  const earlierIds = [...new Set(latest.map(({ transactionId }) => transactionId))];
  const earlier = await tx.select("transactions").select(["id", "kind"]).where(tx.among("id", earlierIds)).execute();
  const marks = new Map(earlier.map(({ id, kind }) => [id, { lastTransactionId: id, lastTransactionKind: kind }]));
  return new Map(latest.map(({ assetId, transactionId }) => [assetId, marks.get(transactionId) ?? NO_TRANSACTION]));
}

async function putBack(tx: WriteScope, { id, kind, number }: TransactionRow, ids: readonly number[]): Promise<void> {
  // Those that have been purged are not among them.
  const assets = await readAssets(tx, ids, "both");
  const later = assets.filter(({ lastTransactionId }) => lastTransactionId !== id);
  if (later.length > 0) throw transactionErrors.notLatest({ assets: nameAssets(later) });

  const records = await tx
    .select("assetChanges")
    .select(["assetId", "changes"])
    .where("sourceId", "=", id)
    .where(tx.among("assetId", ids))
    .execute();
  const changesOf = new Map(records.map(({ assetId, changes }) => [assetId, readChanges(changes)]));
  const gone = await deletedAmong(tx, formerIds([...changesOf.values()].flat()));
  const marks = await earlierMarks(tx, id, ids);
  const updates = assets.map((asset) => {
    const reversal = reversalOf(asset, changesOf.get(asset.id) ?? [], { of: KINDS[kind].key, gone });
    return { ...reversal, patch: { ...reversal.patch, ...(marks.get(asset.id) ?? NO_TRANSACTION) } };
  });
  const restored = await updateAssets(tx, updates, { kind: "undo", note: number });
  if (restored.some(({ departmentId }) => !tx.coversDepartment(departmentId))) throw assetErrors.outOfScope();
}

/** Undoes a transaction for some of its assets. The transaction and its slip stay as they are. */
export async function undoForAssets(tx: WriteScope, id: number, assetIds: readonly number[]): Promise<void> {
  const row = await requireTransaction(tx, id);
  await putBack(tx, row, assetIds);
  const lines = tx.update("transactionLines").where("transactionId", "=", id).where(tx.among("assetId", assetIds));
  await lines.set({ isUndone: 1 }).execute();
  await bumpVersion(tx);
}

/** The assets' history keeps both the transaction and its deletion. */
export async function undoTransaction(tx: WriteScope, id: number): Promise<void> {
  const row = await requireTransaction(tx, id);
  tx.require(KINDS[row.kind].access);
  const lines = await tx
    .select("transactionLines")
    .select(["assetId", "isUndone"])
    .where("transactionId", "=", id)
    .execute();
  if ((await countOf(visibleLines(tx).where("transactionId", "=", id))) < lines.length) throw assetErrors.outOfScope();
  const ids = lines.filter(({ isUndone }) => !isUndone).map(({ assetId }) => assetId);
  for (const batch of batchesOf(ids, BATCH)) await putBack(tx, row, batch);
  await tx.delete("transactionLines").where("transactionId", "=", id).execute();
  await tx.delete("transactions").where("id", "=", id).execute();
  await bumpVersion(tx);
  await logActivity(tx, "transaction.delete", {
    zh: `删除单据 ${row.number}`,
    en: `Deleted the operation ${row.number}`,
  });
}
