import type { InputOf } from "../../common/api/endpoint.ts";
import { type Item, listItems } from "../../common/inventory/items.ts";
import { call } from "../core/api.ts";

export type ItemQuery = Pick<InputOf<typeof listItems>, "anlageninventurId" | "result" | "affiliatedDept" | "keyword">;

const PAGE = 2000;

/** Every matching row once, also while others are counting. */
export async function collectItems(
  query: ItemQuery,
  signal?: AbortSignal,
  report?: (done: number, total: number) => void,
): Promise<Item[]> {
  const all: Item[] = [];
  let hasMore = true;
  while (hasMore) {
    const page = await call(listItems, { ...query, after: all.at(-1)?.id ?? 0, length: PAGE }, { signal });
    all.push(...page.inventoryAssetList);
    report?.(all.length, Math.max(page.inventoryAssetCount, all.length, 1));
    hasMore = page.inventoryAssetList.length === PAGE;
  }
  return all;
}
