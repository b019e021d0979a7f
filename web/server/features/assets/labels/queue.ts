// The labels that someone has asked to have printed again. Each waits until its asset's next label is on paper.
import type { QueueReason } from "../../../../common/printing/outdated.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";

/** An asset that waits already keeps its entry. The caller has checked that the assets are the company's. */
export function addToQueue(tx: WriteScope, ids: readonly number[], reason: QueueReason, at = tx.now): Promise<void> {
  const rows = ids.map((assetId) => ({ assetId, reason, userName: tx.actor.userName, at }));
  return tx.insert("queuedLabels", rows, "on conflict do nothing");
}

export async function removeFromQueue(tx: WriteScope, ids: readonly number[]): Promise<void> {
  await tx.delete("queuedLabels").where(tx.among("assetId", ids)).execute();
}
