import { listAssets } from "../../../../common/assets/query.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { JsonStream, route } from "../../../platform/http/route.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { pageOfAssets } from "./page.ts";
import { presentAssets } from "./present.ts";
import { readAssets, selectedIds } from "./select.ts";

async function* wholeList(scope: Scope, ids: readonly number[], offset: number): AsyncGenerator<string> {
  yield `{"filterAssetCount":${ids.length},"assets":[`;
  let separator = "";
  for (const batch of batchesOf(ids.slice(offset), 1000)) {
    const assets = await presentAssets(scope, await readAssets(scope, batch));
    if (assets.length === 0) continue;
    yield separator + JSON.stringify(assets).slice(1, -1);
    separator = ",";
  }
  yield "]}";
}

export const listRoute = route(listAssets, async ({ input, scope }) => {
  const { location, length, sortKey, isASC, dept, classify, ...filter } = input;
  filter.affiliatedDept ??= dept;
  filter.assetClassify ??= classify;
  if (length === undefined) {
    return new JsonStream(wholeList(scope, await selectedIds(scope, { filter, sortKey, isASC }), location));
  }
  return scope.snapshot(async (view) => {
    const { count, ids } = await pageOfAssets(view, filter, { sortKey, isASC }, location, length);
    return { filterAssetCount: count, assets: await presentAssets(view, await readAssets(view, ids)) };
  });
});
