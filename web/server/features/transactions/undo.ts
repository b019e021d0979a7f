import { AssetStatus, statusWithUser } from "../../../common/assets/model.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import { batchesOf } from "../../../common/batches.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../../common/transactions/kinds.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { survivors } from "../assets/checks.ts";
import { readAssets } from "../assets/query/select.ts";
import { type AssetPatch, updateAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { BATCH, nameAssets } from "./apply.ts";
import { requireTransaction } from "./read.ts";
import type { Before, TransactionAssetRow, TransactionRow } from "./tables.ts";
import { bumpVersion } from "./version.ts";

/** Only what the transaction changed goes back: later edits of other fields stay. */
function putBack(
  asset: AssetRow,
  line: TransactionAssetRow,
  existing: (id: number | null) => number | null,
): AssetPatch {
  const before = JSON.parse(line.before) as Before;
  const changed = line.changed.split(" ");
  const source = (field: keyof Before): Before => (changed.includes(field) ? before : asset);
  // An import may have scrapped it since.
  const staysScrapped = asset.status === AssetStatus.scrapped && line.kind !== TransactionKind.scrap;
  const staffId = changed.includes("staffId") ? existing(before.staffId) : asset.staffId;
  return {
    departmentId: changed.includes("departmentId") ? existing(before.departmentId) : asset.departmentId,
    staffId,
    status: staysScrapped ? asset.status : statusWithUser(source("status"), staffId),
    location: source("location").location,
    scrappedOn: source("scrappedOn").scrappedOn,
    lastTransactionId: before.lastTransactionId,
    lastTransactionKind: before.lastTransactionKind,
  };
}

async function undoLines(
  tx: WriteScope,
  { id, number }: TransactionRow,
  lines: readonly TransactionAssetRow[],
): Promise<void> {
  const ids = lines.map(({ assetId }) => assetId);
  const assets = await readAssets(tx, ids, "both");
  if (assets.length < ids.length) throw assetErrors.outOfScope();
  const later = assets.filter(({ lastTransactionId }) => lastTransactionId !== id);
  if (later.length > 0) throw transactionErrors.notLatest({ assets: nameAssets(later) });
  const earlier = lines.map(({ before }) => JSON.parse(before) as Before);
  const existing = await survivors(
    tx,
    earlier.flatMap(({ departmentId, staffId }) => [departmentId, staffId]),
  );
  const updates = assets.map((before, index) => ({
    before,
    patch: putBack(before, lines[index] as TransactionAssetRow, existing),
  }));
  if (updates.some(({ patch }) => !tx.coversDepartment(patch.departmentId ?? null))) throw assetErrors.outOfScope();
  await updateAssets(tx, updates, { kind: "undo", note: number });
  const ended = tx.update("transactionAssets").where(tx.among("assetId", ids)).where("endedBy", "=", id);
  await ended.set({ endedBy: null }).execute();
}

/** The assets' history keeps both the transaction and its deletion. */
export async function undoTransaction(tx: WriteScope, id: number): Promise<void> {
  const row = await requireTransaction(tx, id);
  tx.require(KINDS[row.kind].access);
  const lines = await tx.select("transactionAssets").selectAll().where("transactionId", "=", id).execute();
  for (const batch of batchesOf(lines, BATCH)) await undoLines(tx, row, batch);
  await tx.delete("transactionAssets").where("transactionId", "=", id).execute();
  await tx.delete("transactions").where("id", "=", id).execute();
  await bumpVersion(tx);
  await logActivity(tx, "transaction.delete", {
    zh: `删除单据 ${row.number}`,
    en: `Deleted the transaction ${row.number}`,
  });
}

/** Takes assets that are being removed for good out of their transactions. One that is left with none goes too. */
export async function forgetAssets(tx: WriteScope, ids: readonly number[]): Promise<void> {
  const lines = await tx
    .delete("transactionAssets")
    .where(tx.among("assetId", ids))
    .returning("transactionId")
    .execute();
  const touched = [...new Set(lines.map(({ transactionId }) => transactionId))];
  if (touched.length === 0) return;
  const kept = tx.select("transactionAssets").select("transactionId").where(tx.among("transactionId", touched));
  await tx.delete("transactions").where(tx.among("id", touched)).where("id", "not in", kept).execute();
  await bumpVersion(tx);
}
