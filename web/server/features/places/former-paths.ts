// Slips, counts and change records keep a place's text of their day. These rows let that text lead to the place still.
import { keyOf, namesIn } from "../../../common/places/path.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { type PlaceRow, placeWithId } from "../assets/place-tree.ts";

export interface FormerPathRow {
  companyId: number;
  /** See `keyOf`. */
  key: string;
  /** The last place that had it. */
  placeId: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    formerPaths: FormerPathRow;
  }
}

export function keepFormerPaths(tx: WriteScope, places: readonly { id: number; key: string }[]): Promise<void> {
  const rows = places.map(({ id, key }) => ({ key, placeId: id }));
  return tx.insert("formerPaths", rows, orUpdate(["companyId", "key"], ["placeId"]));
}

/** Whoever may see it. */
export async function placeOnceNamed(scope: Scope, text: string): Promise<PlaceRow | undefined> {
  const key = keyOf(namesIn(text));
  const former = await scope.select("formerPaths").select("placeId").where("key", "=", key).executeTakeFirst();
  return former && placeWithId(scope, former.placeId);
}
