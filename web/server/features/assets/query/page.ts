// One page of the list. With the exact count in hand we know better than a planner where to start.

import { sql } from "kysely";
import type { AssetFilter, AssetOrder } from "../../../../common/assets/query.ts";
import { COUNT } from "../../../platform/db/count.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import { countAssets } from "./count.ts";
import { FEW, type Matching, matchAssets, unplanned } from "./filter.ts";
import { type NamedSort, namedSort, ordered } from "./order.ts";
import { idsOf } from "./select.ts";

export interface AssetPage {
  readonly count: number;
  readonly ids: number[];
}

interface Window {
  readonly offset: number;
  readonly size: number;
}

const MOST_GROUPS = 4096;
const MOST_LISTED = 100_000;

const within = (query: Query<"assets">, { offset, size }: Window): Promise<number[]> =>
  idsOf(query.limit(size).offset(offset));

/** The ids of the names in order, more at each step; null, for no name, is the least. */
async function* namesInOrder(
  scope: Scope,
  { table, nameOf }: NamedSort,
  isASC: boolean,
): AsyncGenerator<(number | null)[]> {
  const direction = isASC ? "asc" : "desc";
  const name = nameOf?.(sql.ref(`${table}.id`)) ?? sql.ref("name");
  const names = scope.select(table).select("id").orderBy(name, direction).orderBy("id", direction);
  if (isASC) yield [null];
  for (let [offset, size] = [0, 1]; ; [offset, size] = [offset + size, Math.min(size * 2, MOST_GROUPS)]) {
    const rows = await names.limit(size).offset(offset).execute();
    if (rows.length === 0) break;
    yield rows.map(({ id }) => id);
  }
  if (!isASC) yield [null];
}

/** No index holds the name of an asset's department, so the departments are counted off in order instead. */
async function pageByName(
  scope: Scope,
  { condition }: Matching,
  sort: NamedSort,
  isASC: boolean,
  window: Window,
): Promise<number[]> {
  const column = `assets.${sort.column}` as const;
  const assetsOf = (names: (number | null)[]): Query<"assets"> => {
    const assets = scope.companyAssets().where(unplanned(condition));
    return names[0] === null ? assets.where(column, "is", null) : assets.where(scope.among(column, names as number[]));
  };
  const ids: number[] = [];
  let skip = window.offset;
  for await (const names of namesInOrder(scope, sort, isASC)) {
    const counting = assetsOf(names)
      .select([`${column} as name`, COUNT])
      .groupBy(column);
    const counts =
      skip === 0 && names.length === 1
        ? undefined
        : new Map((await counting.execute()).map(({ name, count }) => [name, count]));
    for (const name of names) {
      const count = counts ? (counts.get(name) ?? 0) : Number.POSITIVE_INFINITY;
      const rest = { offset: skip, size: window.size - ids.length };
      if (skip < count) ids.push(...(await within(ordered(assetsOf([name]), { isASC }), rest)));
      if (ids.length === window.size) return ids;
      skip = Math.max(skip - count, 0);
    }
  }
  return ids;
}

async function readPage(
  scope: Scope,
  matching: Matching,
  count: number,
  order: AssetOrder,
  window: Window,
): Promise<number[]> {
  const { sortKey = "id", isASC = false } = order;
  const byId = sortKey === "id" || sortKey === "createTime";
  if (matching.found && byId) {
    const { offset, size } = window;
    return isASC ? matching.found.ids(offset, size) : matching.found.ids(count - offset - size, size).reverse();
  }
  if (count > FEW) {
    const named = namedSort(sortKey);
    if (named) return pageByName(scope, matching, named, isASC, window);
    const all = await countAssets(scope.wholeCompany(), {});
    if (count === all) return within(ordered(scope.companyAssets(), order), window);
    // Going through the register in order reads about so many assets before the page is full.
    const passed = ((window.offset + window.size) * all) / count;
    // In the order of ids, the filter's own index needs no sorting and is hard to beat.
    if (passed < (byId ? count / 10 : count * 2))
      return within(ordered(scope.companyAssets().where(unplanned(matching.condition)), order), window);
  }
  const listed =
    matching.found && count <= MOST_LISTED
      ? scope.companyAssets().where(scope.among("assets.id", matching.found.ids()))
      : undefined;
  return within(ordered(listed ?? matching.query, order, { sortAfter: !byId || count <= FEW }), window);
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
  if (fromEnd >= offset) return { count, ids: await readPage(scope, matching, count, order, { offset, size }) };
  const backwards = await readPage(
    scope,
    matching,
    count,
    { ...order, isASC: !order.isASC },
    { offset: fromEnd, size },
  );
  return { count, ids: backwards.reverse() };
}
