// From a filter or a selection to ids, and from ids to rows.

import { type RawBuilder, type SqlBool, sql } from "kysely";
import type { AssetOrder, AssetSelection } from "../../../../common/assets/query.ts";
import { idsOf } from "../../../../common/collections.ts";
import { inOrderOf } from "../../../platform/db/by-text.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import { AssetSet } from "../search/asset-set.ts";
import { liveAssets } from "../search/find.ts";
import type { AssetRow } from "../tables.ts";
import { idsInOrder } from "./order.ts";
import { pageOfAssets } from "./page.ts";

export async function readIds(query: Query<"assets">): Promise<number[]> {
  return idsOf(await query.select("assets.id").execute());
}

/** Whether the id in this column is of one of these assets. Each is looked up by its id, so the register is never read through. */
export function namesAssetOf(column: `${string}.assetId`, assets: Query<"assets">): RawBuilder<SqlBool> {
  return sql`exists ${assets.select("assets.id").where("assets.id", "=", sql.ref<number>(column))}`;
}

/** Those of the assets that the user may see, in the order of `ids`. For many, go by `batchesOf(ids, 2000)`. */
export async function readAssets(
  scope: Scope,
  ids: readonly number[],
  which: "live" | "binned" | "both" = "live",
): Promise<AssetRow[]> {
  const rows = await scope.assetsWithIds(ids, which).selectAll().execute();
  return inOrderOf(ids, rows);
}

async function visibleIds(scope: Scope, ids: readonly number[], order: AssetOrder): Promise<number[]> {
  const visible = new Set(await readIds(scope.assets().where(scope.among("assets.id", ids))));
  if (!order.sortKey) return [...new Set(ids)].filter((id) => visible.has(id));
  const { size: registerSize } = await liveAssets(scope);
  return idsInOrder(scope, { assets: AssetSet.of(visible), registerSize }, order);
}

/** In the order shown, each once. Ids that are gone or outside the user's scope are left out: compare the lengths. */
export async function selectedIds(scope: Scope, selection: AssetSelection): Promise<number[]> {
  const { ids, filter = {} } = selection;
  const found = ids
    ? await scope.snapshot((view) => visibleIds(view, ids, selection))
    : (await pageOfAssets(scope, filter, selection)).ids;
  const except = new Set(selection.except);
  return found.filter((id) => !except.has(id));
}

/** For a write. Ids that were named are all passed on, so that one that has gone is refused and not left out in silence. */
export async function namedIds(scope: Scope, selection: AssetSelection): Promise<number[]> {
  const except = new Set(selection.except);
  return selection.ids?.filter((id) => !except.has(id)) ?? selectedIds(scope, selection);
}
