import { allows, Permission } from "../../../common/api/permissions.ts";
import type { ChangeRecord } from "../../../common/assets/api.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { attachFiles, toldFiles } from "../attachments/links.ts";
import type { Owner } from "../attachments/owners.ts";
import { refuseMissing } from "./checks.ts";
import { recordChanges } from "./store/history.ts";

export const assetAttachments: Owner = {
  async rights(scope, ids) {
    const rows = await scope.assets().select("id").where(scope.among("id", ids)).execute();
    const found = new Set(idsOf(rows));
    const missing = ids.filter((id) => !found.has(id));
    if (missing.length > 0) await refuseMissing(scope, missing);
    return allows(scope.actor, [Permission.editAsset]) ? "change" : "see";
  },

  async record(tx, kind, links) {
    for (const file of new Set(links.map((link) => link.file))) {
      const own = links.filter((link) => link.file === file);
      const records = own.map(({ ownerId }) => ({ assetId: ownerId, changes: "[]" }));
      await recordChanges(tx, records, { kind, sourceId: file.id, note: file.name });
    }
  },
};

/** For assets that this transaction has added or edited: whoever may do that may also give them files. */
export async function attachToAssets(
  tx: WriteScope,
  assetIds: readonly number[],
  fileIds: readonly number[] = [],
): Promise<void> {
  await assetAttachments.record(tx, "attach", await attachFiles(tx, assetIds, fileIds));
}

/** A file's name may tell a price too. So the history names only the files that the user may open. */
export async function hideFileNames(
  scope: Scope,
  records: readonly Pick<ChangeRecord, "kind" | "sourceId" | "note">[],
): Promise<void> {
  const aboutFiles = records.filter(({ kind }) => kind === "attach" || kind === "detach");
  if (scope.seesPrices || aboutFiles.length === 0) return;
  const fileIds = aboutFiles.map(({ sourceId }) => sourceId ?? 0);
  const told = await toldFiles(scope).select("id").where(scope.among("id", fileIds)).execute();
  const toldIds = new Set<number | null>(idsOf(told));
  for (const record of aboutFiles) {
    if (!toldIds.has(record.sourceId)) Object.assign(record, { sourceId: null, note: "" });
  }
}
