// What stands in the way of deleting a department or a person.

import { AssetStatus } from "../../common/assets/model.ts";
import { departmentErrors } from "../../common/organization/departments.ts";
import { hiddenRange } from "../assets/store/hidden.ts";
import { type AssetPatch, updateAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { countOf } from "../db/count.ts";
import type { Scope, WriteScope } from "../scope/scope.ts";

type Holder = "departmentId" | "staffId";
const BATCH = 1000;

/** In the whole company, whatever the user's scope. */
export async function countHeld(scope: Scope, holder: Holder, ids: readonly number[]): Promise<number> {
  // The rows of an import, written or still to come, may name this holder.
  if (await hiddenRange(scope)) throw departmentErrors.importRunning();
  return countOf(scope.companyAssets().where(scope.among(holder, ids)));
}

function withoutHolder(asset: AssetRow, holder: Holder): AssetPatch {
  const held = asset.status === AssetStatus.inUse || asset.status === AssetStatus.borrowed;
  const orphaned = held && (holder === "staffId" || asset.staffId === null);
  return { [holder]: null, status: orphaned ? AssetStatus.idle : undefined };
}

/** Assets in the recycle bin block nothing, and must not come back with a holder who is gone. */
export async function releaseBinned(tx: WriteScope, holder: Holder, ids: readonly number[]): Promise<void> {
  for (;;) {
    const rows = await tx.companyAssets("binned").selectAll().where(tx.among(holder, ids)).limit(BATCH).execute();
    if (rows.length === 0) return;
    await updateAssets(
      tx,
      rows.map((before) => ({ before, patch: withoutHolder(before, holder) })),
      { kind: "edit" },
    );
  }
}
