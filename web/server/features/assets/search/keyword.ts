// The one search: every word must match, each in any text, parameter, person, department or place.
import { isAmountName } from "../../../../common/assets/amount-parameters.ts";
import { initialsField, NAME_FIELDS, TEXT_FIELDS, type TextField } from "../../../../common/assets/search/fields.ts";
import { idsOf } from "../../../../common/collections.ts";
import { mayBeInitials } from "../../../../common/text/pinyin.ts";
import { nameMatcher, searchForm, wordsOf } from "../../../../common/text/words.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { isPersonMatching, peopleInOrder } from "../../organization/people-names.ts";
import type { AssetSet } from "./asset-set.ts";
import { withId } from "./columns.ts";
import { type Part, withParts } from "./find.ts";

/** A word in any of these fields, or as the initials of those that are names. */
export function wordIn(word: string, fields: readonly TextField[]): Part {
  const names = mayBeInitials(word) ? fields.filter((field) => NAME_FIELDS.includes(field)) : [];
  return { text: word, fields: [...fields, ...names.map(initialsField)] };
}

/** The departments with this word in their own name or in one above them. */
async function departmentsMatching(scope: Scope, word: string): Promise<number[]> {
  const tree = await scope.departmentTree();
  const matches = nameMatcher(word);
  const named = [...tree.byId.values()].filter(({ name }) => matches(searchForm(name)));
  return tree.withDescendants(idsOf(named));
}

/** People and departments are matched by their names as they are now, so a new name needs no new index. */
export function withKeyword(scope: Scope, assets: AssetSet, keyword: string): Promise<AssetSet> {
  const inParameter = (name: string): boolean => scope.seesPrices || !isAmountName(name);
  const parts = wordsOf(keyword).map((word) => ({ ...wordIn(word, TEXT_FIELDS), inParameter }));
  return withParts(scope, assets, parts, async ({ text: word }, rest) => {
    const people = await peopleInOrder(scope);
    const personIds = people.filter(isPersonMatching(word)).map(({ id }) => id);
    const ofPeople = await withId(scope, rest, "staffId", personIds);
    return ofPeople.or(await withId(scope, rest, "departmentId", await departmentsMatching(scope, word)));
  });
}
