// Views follow what they name through merges and new names, so that they go on showing the same assets.
import {
  parameterSort,
  readParameterFilters,
  sortedParameter,
  writeParameterFilters,
} from "../../../common/assets/filter.ts";
import { isSamePlace, liesWithin } from "../../../common/places/path.ts";
import { searchForm } from "../../../common/text/words.ts";
import { parameterColumnId } from "../../../common/views/amounts.ts";
import type { ViewContent } from "../../../common/views/api.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { livePlaces } from "../assets/place-tree.ts";
import { matchAssets } from "../assets/query/filter.ts";
import { contentOf } from "./content.ts";

/** Of all users' views, only those are read whose stored text has `word`. `change` gives undefined to leave one alone. */
async function changeViews(
  tx: WriteScope,
  word: string,
  change: (content: ViewContent) => ViewContent | undefined | Promise<ViewContent | undefined>,
): Promise<void> {
  const views = await tx.select("savedViews").selectAll().where("content", "like", `%${word}%`).execute();
  for (const view of views) {
    const changed = await change(contentOf(view));
    if (!changed) continue;
    const content = JSON.stringify({ version: 1, ...changed });
    await tx.update("savedViews").set({ content }).where("id", "=", view.id).execute();
  }
}

/** `successors` leads from each department that ends to the one that takes its place. */
export function mergeInViews(tx: WriteScope, successors: ReadonlyMap<number, number>): Promise<void> {
  return changeViews(tx, "affiliatedDept", (content) => {
    const affiliatedDept = successors.get(content.filter.affiliatedDept ?? 0);
    return affiliatedDept ? { ...content, filter: { ...content.filter, affiliatedDept } } : undefined;
  });
}

export interface NewPath {
  readonly placeId: number;
  readonly from: string;
  readonly to: string;
}

/**
 * A filter by a place's id follows by itself. One by a part of the location's text comes to name the place by its id,
 * where that text meant one place and would no longer find it. Call it before the tree changes, with each place
 * before those below it.
 */
export async function movePlacesInViews(tx: WriteScope, paths: readonly NewPath[]): Promise<void> {
  let allPaths: { path: string }[] | undefined;
  await changeViews(tx, "depositSite", async (content) => {
    const { depositSite: text, ...others } = content.filter;
    if (!text) return undefined;
    const part = searchForm(text);
    const holdsText = (path: string): boolean => searchForm(path).includes(part);
    const found = paths.filter(({ from }) => holdsText(from));
    const meant = found.find(({ from }) => isSamePlace(from, text)) ?? found[0];
    if (!meant || holdsText(meant.to)) return undefined;
    allPaths ??= await livePlaces(tx).select("path").execute();
    const findsOthers = allPaths.some(({ path }) => holdsText(path) && !liesWithin(path, meant.from));
    if (findsOthers && !isSamePlace(meant.from, text)) return undefined;
    const filter = others.placeId ? { ...others, depositSite: meant.to } : { ...others, placeId: meant.placeId };
    return { ...content, filter };
  });
}

function withNewName(content: ViewContent, from: string, to: string): ViewContent {
  const filters = readParameterFilters(content.filter.parameters);
  const renamed = filters.map((filter) => (filter.name === from ? { ...filter, name: to } : filter));
  const columns = content.columns.map((id) => (id === parameterColumnId(from) ? parameterColumnId(to) : id));
  return {
    ...content,
    filter: { ...content.filter, parameters: writeParameterFilters(renamed) },
    sortKey: sortedParameter(content.sortKey ?? "") === from ? parameterSort(to) : content.sortKey,
    columns: [...new Set(columns)],
  };
}

/** Both names are then in use, so a view that showed the one shows the other beside it. */
function withBothColumns(content: ViewContent, from: string, to: string): ViewContent {
  const columns = content.columns.flatMap((id) => (id === parameterColumnId(from) ? [id, parameterColumnId(to)] : id));
  return { ...content, columns: [...new Set(columns)] };
}

/**
 * A category's parameter has a new name. The views of that category follow. Those of all categories follow unless
 * other assets keep the old name. Call it before the assets' values move.
 */
export async function renameParameterInViews(
  tx: WriteScope,
  classificationId: number,
  from: string,
  to: string,
): Promise<void> {
  const parameters = writeParameterFilters([{ name: from, blank: false }]);
  const all = await matchAssets(tx.wholeCompany(), { parameters });
  const own = await matchAssets(tx.wholeCompany(), { parameters, assetClassify: classificationId });
  const staysInUse = all.assets.size > own.assets.size;
  await changeViews(tx, "parameter", (content) => {
    const { assetClassify } = content.filter;
    if (assetClassify && assetClassify !== classificationId) return undefined;
    return !assetClassify && staysInUse ? withBothColumns(content, from, to) : withNewName(content, from, to);
  });
}
