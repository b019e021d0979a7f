// A batch and a job were made with the rights of their day. What is read or printed from them follows today's.
import { batchesOf } from "../../../common/batches.ts";
import { printErrors } from "../../../common/printing/api.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import { BLANK_ROW } from "../../../common/printing/kept.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { visiblePlaces } from "../assets/place-tree.ts";
import { readIds } from "../assets/query/select.ts";
import { IDS_A_READ } from "./job-assets.ts";

/** A purged asset has no department, so only those who see the whole register see its label. */
export async function outsideScope(scope: Scope, ids: readonly number[]): Promise<Set<number>> {
  if (scope.actor.departments === null) return new Set();
  const outside = new Set(ids);
  for (const some of batchesOf(ids, IDS_A_READ)) {
    for (const id of await readIds(scope.assets("both").where(scope.among("assets.id", some)))) outside.delete(id);
  }
  // The rows of a batch of places have the places' ids.
  const places = visiblePlaces(scope)
    .select("id")
    .where(scope.among("places.id", [...outside]));
  if (outside.size > 0) for (const { id } of await places.execute()) outside.delete(id);
  return outside;
}

/** Rows keep their places, since a job counts its labels by them. */
export async function withinScope(scope: Scope, assets: readonly LabelAsset[]): Promise<LabelAsset[]> {
  const outside = await outsideScope(
    scope,
    assets.map(({ id }) => id),
  );
  return assets.map((asset) => (outside.has(asset.id) && !asset.divider ? { ...BLANK_ROW, outOfScope: true } : asset));
}

export async function refuseOutsideScope(scope: Scope, assetIds: readonly number[]): Promise<void> {
  const { size: count } = await outsideScope(scope, assetIds);
  if (count > 0) throw printErrors.leftScope({ count });
}

/** The label would come out with a blank in place of the amount. */
export function refuseHiddenPrice(scope: Scope, column: string | undefined): void {
  if (column !== undefined && !scope.seesPrices) throw printErrors.priceOnLabel({ column });
}
