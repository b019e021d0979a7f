// How a page is told, in its address, which assets it is for. This file must import nothing heavy.

import { z } from "zod";
import { queryOf } from "../../common/api/query.ts";
import {
  assetFilter,
  assetSelection,
  hasOneRevisionEach,
  revisions as revisionList,
  type SeenSelection,
} from "../../common/assets/query.ts";

const MAX_QUERY_LENGTH = 1500;
const STORAGE_KEY = "tagstock.printSelection";

/** Not strict, since an address holds the page's other parameters too. */
const inAddress = assetSelection.safeExtend({ revisions: revisionList }).refine(hasOneRevisionEach);
const storedSelection = z.object({ key: z.string(), query: z.string() });

function keptSelection(): z.output<typeof storedSelection> | undefined {
  return storedSelection.safeParse(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}")).data;
}

/** These assets as the query of an address. Call it on a click, not in a render: it may write to the tab's storage. */
export function selectionQuery({ ids, revisions, filter, except, sortKey, isASC }: SeenSelection): string {
  const fields = {
    ...filter,
    all: filter && true,
    ids,
    revisions,
    except: except?.length ? except : undefined,
    sortKey,
    isASC,
  };
  const query = queryOf(fields);
  if (query.length <= MAX_QUERY_LENGTH) return query;
  // The same assets keep their key, so that Back from their labels still finds a purchase.
  const kept = keptSelection();
  const key = kept?.query === query ? kept.key : Date.now().toString(36);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ key, query }));
  return `selection=${key}`;
}

function storedQuery(key: string): URLSearchParams {
  const kept = keptSelection();
  return new URLSearchParams(kept?.key === key ? kept.query : "");
}

/** Undefined when the address names no assets, or names them wrongly: that must never mean "all". */
export function selectionOf(search: URLSearchParams): SeenSelection | undefined {
  const key = search.get("selection");
  const { ids, revisions, except, sortKey, isASC, all, ...filter } = Object.fromEntries(
    key ? storedQuery(key) : search,
  );
  const filtered =
    ids === undefined && (all !== undefined || Object.keys(filter).some((name) => name in assetFilter.shape));
  return inAddress.safeParse({ ids, revisions, filter: filtered ? filter : undefined, except, sortKey, isASC }).data;
}
