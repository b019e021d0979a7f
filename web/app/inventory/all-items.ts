import type { InputOf } from "../../common/api/endpoint.ts";
import { type Item, listItems } from "../../common/inventory/items.ts";
import { call } from "../core/api.ts";

export type ItemQuery = Pick<InputOf<typeof listItems>, "anlageninventurId" | "result" | "affiliatedDept" | "keyword">;

const PAGE = 2000;

/** Every matching row once, also while others are counting. `done` is the share read so far. */
export async function* allItems(
  query: ItemQuery,
  signal?: AbortSignal,
): AsyncGenerator<{ items: Item[]; done: number }> {
  for (let [after, read] = [0, 0]; ; ) {
    const { inventoryAssetList: items, inventoryAssetCount } = await call(
      listItems,
      { ...query, after, length: PAGE },
      signal,
    );
    read += items.length;
    yield { items, done: Math.min(read / (inventoryAssetCount || 1), 1) };
    if (items.length < PAGE) return;
    after = items.at(-1)?.id ?? 0;
  }
}

export async function collectItems(query: ItemQuery, signal?: AbortSignal): Promise<Item[]> {
  const all: Item[] = [];
  for await (const { items } of allItems(query, signal)) all.push(...items);
  return all;
}
