// The labels that someone has asked to have printed again. Each waits until its asset's next label is on paper.
import type { QueueReason } from "../../../../common/printing/outdated.ts";
import { orUpdate } from "../../../platform/db/bulk.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { withOutdatedLabel } from "./sets.ts";

/** An asset waits once. Damage is the stronger reason, since no change of the asset mends it. */
const IF_WAITING: Record<QueueReason, string> = {
  outdated: "on conflict do nothing",
  damaged: orUpdate(["companyId", "assetId"], ["reason"]),
};

/**
 * The caller has checked that the assets are the company's. Answers with those that now wait: a stale screen may call a
 * label outdated that no longer is.
 */
export async function addToQueue(
  tx: WriteScope,
  ids: readonly number[],
  reason: QueueReason,
  at = tx.now,
): Promise<readonly number[]> {
  const wanted = reason === "outdated" ? [...(await withOutdatedLabel(tx, ids))] : ids;
  const rows = wanted.map((assetId) => ({ assetId, reason, userName: tx.actor.userName, at }));
  await tx.insert("queuedLabels", rows, IF_WAITING[reason]);
  return wanted;
}

/** With `reason`, only those that wait for it. */
export async function removeFromQueue(tx: WriteScope, ids: readonly number[], reason?: QueueReason): Promise<void> {
  const entries = tx.delete("queuedLabels").where(tx.among("assetId", ids));
  await (reason ? entries.where("reason", "=", reason) : entries).execute();
}
