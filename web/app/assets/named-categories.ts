import { listClassifications } from "../../common/classifications/api.ts";
import { nameMatcher, searchForm, wordsOf } from "../../common/text/words.ts";
import { useLookup } from "../core/queries.ts";

const MOST_OFFERED = 3;

/** A search does not look at an asset's category. So those that it names are offered beside what it finds. */
export function useNamedCategories(keyword: string): { id: number; name: string }[] {
  const matchers = wordsOf(keyword).map(nameMatcher);
  const { data } = useLookup(listClassifications, {}, { enabled: matchers.length > 0 });
  if (!data || matchers.length === 0) return [];
  return data.assetClassifys
    .filter(({ name }) => matchers.every((matches) => matches(searchForm(name))))
    .slice(0, MOST_OFFERED);
}
