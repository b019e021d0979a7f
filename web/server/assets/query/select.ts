// From a filter or a selection to ids, and from ids to rows.
import type { AssetFilter, AssetOrder, AssetSelection } from "../../../common/assets/query.ts";
import type { Query, Scope } from "../../scope/scope.ts";
import type { AssetRow } from "../tables.ts";
import { countAssets } from "./count.ts";
import { matchAssets } from "./filter.ts";
import { ordered } from "./order.ts";

async function idsOf(query: Query<"assets">): Promise<number[]> {
  return (await query.select("assets.id").execute()).map(({ id }) => id);
}

/** Those of the assets that the user may see, in the order of `ids`. For many, go by `batchesOf(ids, 2000)`. */
export async function readAssets(
  scope: Scope,
  ids: readonly number[],
  which: "live" | "binned" | "both" = "live",
): Promise<AssetRow[]> {
  const rows = await scope.assets(which).selectAll().where(scope.among("assets.id", ids)).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** In the order shown, each once. Ids that are gone or outside the user's scope are left out: compare the lengths. */
export async function selectedIds(scope: Scope, selection: AssetSelection): Promise<number[]> {
  const { ids, filter = {}, except = [] } = selection;
  const query = ids ? scope.assets().where(scope.among("assets.id", ids)) : (await matchAssets(scope, filter)).query;
  const found = new Set(await idsOf(ordered(query, selection)));
  for (const id of except) found.delete(id);
  return ids && !selection.sortKey ? [...new Set(ids)].filter((id) => found.has(id)) : [...found];
}

export interface AssetPage {
  readonly count: number;
  readonly ids: number[];
}

export async function pageOfAssets(
  scope: Scope,
  filter: AssetFilter,
  order: AssetOrder,
  offset: number,
  length: number,
): Promise<AssetPage> {
  const matching = await matchAssets(scope, filter);
  const count = await countAssets(scope, filter, matching);
  const size = Math.min(length, count - offset);
  if (size <= 0) return { count, ids: [] };
  // A page past the middle is nearer to the other end.
  const fromEnd = count - offset - size;
  if (fromEnd >= offset) return { count, ids: await idsOf(ordered(matching.query, order).limit(size).offset(offset)) };
  const backwards = ordered(matching.query, { ...order, isASC: !order.isASC });
  return { count, ids: (await idsOf(backwards.limit(size).offset(fromEnd))).reverse() };
}
