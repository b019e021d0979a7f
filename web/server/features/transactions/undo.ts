import { sql } from "kysely";
import { assetErrors } from "../../../common/assets/rules.ts";
import { batchesOf } from "../../../common/batches.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import { KINDS } from "../../../common/transactions/kinds.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { deletedAmong } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { formerIds, reversalOf } from "../assets/store/changes.ts";
import { type AssetPatch, type AssetUpdate, UpdatePlan } from "../assets/store/index.ts";
import { commitPlanned } from "../assets/store/planned.ts";
import { nameAssets } from "../assets/store/refusals.ts";
import { changesToTakeBack } from "../assets/store/taking-back.ts";
import { detachFiles } from "../attachments/links.ts";
import { BATCH } from "./apply.ts";
import { reopenFaults } from "./fault-closing.ts";
import { visibleLines } from "./lines.ts";
import { requireTransaction } from "./read.ts";
import { withdrawReceipt } from "./receipts.ts";
import type { TransactionRow } from "./tables.ts";
import { bumpVersion } from "./version.ts";

const NO_TRANSACTION: AssetPatch = { lastTransactionId: null, lastTransactionKind: 0 };

/** For each of these assets that has one, the marks of its latest transaction before this one. */
async function earlierMarks(scope: Scope, id: number, ids: readonly number[]): Promise<Map<number, AssetPatch>> {
  const latest = await scope
    .select("transactionLines")
    .select(["assetId", sql<number>`max("transactionId")`.as("transactionId")])
    .where(scope.among("assetId", ids))
    .where("transactionId", "<", id)
    .where("isUndone", "=", 0)
    .groupBy("assetId")
    .execute();
  const earlierIds = [...new Set(latest.map(({ transactionId }) => transactionId))];
  const earlier = await scope
    .select("transactions")
    .select(["id", "kind"])
    .where(scope.among("id", earlierIds))
    .execute();
  const marks = new Map(earlier.map(({ id, kind }) => [id, { lastTransactionId: id, lastTransactionKind: kind }]));
  return new Map(latest.map(({ assetId, transactionId }) => [assetId, marks.get(transactionId) ?? NO_TRANSACTION]));
}

async function updatesBack(scope: Scope, { id, kind }: TransactionRow, ids: readonly number[]): Promise<AssetUpdate[]> {
  // Those that have been purged are not among them.
  const assets = await readAssets(scope, ids, "both");
  const later = assets.filter(({ lastTransactionId }) => lastTransactionId !== id);
  if (later.length > 0) throw transactionErrors.notLatest({ assets: nameAssets(later) });

  const records = await scope
    .select("assetChanges")
    .select(["assetId", "changes"])
    .where("sourceId", "=", id)
    .where(scope.among("assetId", ids))
    .execute();
  const changesOf = await changesToTakeBack(scope, records);
  const gone = await deletedAmong(scope, formerIds([...changesOf.values()].flat()));
  const marks = await earlierMarks(scope, id, ids);
  return assets.map((asset) => {
    const reversal = reversalOf(asset, changesOf.get(asset.id) ?? [], { of: KINDS[kind].key, gone });
    return { ...reversal, patch: { ...reversal.patch, ...(marks.get(asset.id) ?? NO_TRANSACTION) } };
  });
}

async function planUndo(scope: Scope, row: TransactionRow, ids: readonly number[]): Promise<UpdatePlan> {
  const plan = new UpdatePlan({ kind: "undo", note: row.number, undoes: row.id });
  for (const batch of batchesOf(ids, BATCH)) {
    const restored = await plan.add(scope, await updatesBack(scope, row, batch));
    if (restored.some(({ departmentId }) => !scope.coversDepartment(departmentId))) throw assetErrors.outOfScope();
  }
  return plan;
}

/** Undoes a transaction for some of its assets. The transaction and its slip stay as they are. */
export async function undoForAssets(tx: WriteScope, id: number, assetIds: readonly number[]): Promise<void> {
  const row = await requireTransaction(tx, id);
  const plan = await planUndo(tx, row, assetIds);
  await plan.save(tx);
  const lines = tx.update("transactionLines").where("transactionId", "=", id).where(tx.among("assetId", assetIds));
  await lines.set({ isUndone: 1 }).execute();
  await bumpVersion(tx);
}

/** The assets for which the transaction has not been undone. The user must see all of its lines. */
async function assetsToPutBack(scope: Scope, row: TransactionRow): Promise<number[]> {
  scope.require(KINDS[row.kind].access);
  const lines = await scope
    .select("transactionLines")
    .select(["assetId", "isUndone"])
    .where("transactionId", "=", row.id)
    .execute();
  const visible = await countOf(visibleLines(scope).where("transactionId", "=", row.id));
  if (visible < lines.length) throw assetErrors.outOfScope();
  return lines.filter(({ isUndone }) => !isUndone).map(({ assetId }) => assetId);
}

async function planDeletion(scope: Scope, id: number): Promise<UpdatePlan> {
  const row = await requireTransaction(scope, id);
  return planUndo(scope, row, await assetsToPutBack(scope, row));
}

/** The assets' history keeps both the transaction and its deletion. */
async function saveDeletion(tx: WriteScope, id: number, plan: UpdatePlan): Promise<null> {
  const row = await requireTransaction(tx, id);
  await withdrawReceipt(tx, row);
  await reopenFaults(tx, id);
  await plan.save(tx);
  await tx.delete("transactionLines").where("transactionId", "=", id).execute();
  await detachFiles(tx, [id]);
  await tx.delete("transactions").where("id", "=", id).execute();
  await bumpVersion(tx);
  await logActivity(tx, "transaction.delete", {
    zh: `删除单据 ${row.number}`,
    en: `Deleted the operation ${row.number}`,
  });
  return null;
}

/** Deletes a transaction, and puts its assets back as they were. */
export async function commitUndo(scope: RootScope, id: number): Promise<Committed<null>> {
  const lines = await scope.select("transactionLines").select("assetId").where("transactionId", "=", id).execute();
  const assetIds = lines.map(({ assetId }) => assetId);
  return commitPlanned(scope, assetIds, {
    plan: (view) => planDeletion(view, id),
    save: (tx, plan) => saveDeletion(tx, id, plan),
  });
}
