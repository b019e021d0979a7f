// How a page is told, in its address, which assets it is for. This file must import nothing heavy.
import { type AssetSelection, assetFilter, assetSelection } from "../../common/assets/query.ts";

const MAX_QUERY_LENGTH = 1500;
const STORAGE_KEY = "tagstock.printSelection";

/** These assets as the query of an address. Ask at the click: a long selection is put in the tab's storage. */
export function selectionQuery({ ids, filter, except, sortKey, isASC }: AssetSelection): string {
  const fields = { ...filter, all: filter && true, ids, except: except?.length ? except : undefined, sortKey, isASC };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  if (query.length <= MAX_QUERY_LENGTH) return query;
  const key = Date.now().toString(36);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ key, query }));
  return `selection=${key}`;
}

function storedQuery(key: string): URLSearchParams {
  const kept = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}") as { key?: string; query?: string };
  return new URLSearchParams(kept.key === key ? kept.query : "");
}

/** Undefined when the address names no assets, or names them wrongly: that must never mean "all". */
export function selectionOf(search: URLSearchParams): AssetSelection | undefined {
  const key = search.get("selection");
  const { ids, except, sortKey, isASC, all, ...filter } = Object.fromEntries(key ? storedQuery(key) : search);
  const filtered =
    ids === undefined && (all !== undefined || Object.keys(filter).some((name) => name in assetFilter.shape));
  return assetSelection.safeParse({ ids, filter: filtered ? filter : undefined, except, sortKey, isASC }).data;
}
