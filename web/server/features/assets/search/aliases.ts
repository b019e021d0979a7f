import { aliasesOf } from "../../../../common/assets/aliases.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { mapInSlices } from "../../../platform/work/slices.ts";
import type { RowChange } from "../tables.ts";

const ALIASED_FIELDS = ["epc", "tid", "serial", "attributes"] as const;

function touchesAliases({ before, after }: Partial<RowChange>): boolean {
  return ALIASED_FIELDS.some((field) => before?.[field] !== after?.[field]);
}

/** Keeps the index by which a scanned EPC or serial number finds its asset. */
export async function updateAliases(tx: WriteScope, changes: readonly Partial<RowChange>[]): Promise<void> {
  const touched = changes.filter(touchesAliases);
  const outdated = touched.flatMap(({ before }) => before?.id ?? []);
  if (outdated.length > 0) await tx.delete("assetAliases").where(tx.among("assetId", outdated)).execute();
  const assets = touched.flatMap(({ after }) => after ?? []);
  const rows = await mapInSlices(assets, (asset) => aliasesOf(asset).map((alias) => ({ assetId: asset.id, alias })));
  await tx.insert("assetAliases", rows.flat());
}
