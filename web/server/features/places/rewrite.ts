// Gives assets the new path of their place, in short transactions. What is left to do is kept with the places, so
// that any server can finish what another began.

import { idsOf } from "../../../common/collections.ts";
import { updateMany } from "../../platform/db/bulk.ts";
import type { Services } from "../../platform/http/route.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { type PlaceRow, placesBy } from "../assets/place-tree.ts";
import { type AssetUpdate, updateAssets } from "../assets/store/index.ts";

const ASSETS_A_STEP = 500;
const PLACES_A_STEP = 50;

export function placesBeingRewritten(scope: Scope): Query<"places"> {
  return scope.select("places").where("rewrittenUpTo", "is not", null);
}

/** False once nothing is left. */
export async function rewriteSome(tx: WriteScope): Promise<boolean> {
  const places = await placesBeingRewritten(tx).selectAll().limit(PLACES_A_STEP).execute();
  if (places.length === 0) return false;
  const current = await placesBy(tx, "id", idsOf(places));
  const updates: AssetUpdate[] = [];
  const visited: PlaceRow[] = [];
  for (const place of places) {
    const room = ASSETS_A_STEP - updates.length;
    if (room === 0) break;
    const assets = await tx
      .companyAssets("both")
      .selectAll()
      .where("placeId", "=", place.id)
      .where("id", ">", place.rewrittenUpTo ?? 0)
      .orderBy("id")
      .limit(room)
      .execute();
    const { path } = current.get(place.id) ?? place;
    for (const before of assets) updates.push({ before, patch: { location: path } });
    visited.push({ ...place, rewrittenUpTo: assets[room - 1]?.id ?? null });
  }
  const outdated = updates.filter(({ before, patch }) => before.location !== patch?.location);
  await updateAssets(tx, outdated, { kind: "place" });
  await updateMany(tx, "places", visited, ["rewrittenUpTo"]);
  return true;
}

/** After a server has stopped in the middle. */
export async function finishRewriting({ database, stopping }: Services): Promise<void> {
  const unfinished = database.reader.selectFrom("places").where("rewrittenUpTo", "is not", null);
  for (const { companyId } of await unfinished.select("companyId").distinct().execute()) {
    const scope = await scopeOfCompany(database, companyId);
    await scope.writeInSteps(rewriteSome, stopping);
  }
}
