// The names of a company's places, for searching and sorting them.

import { sql } from "kysely";
import { idsOf } from "../../../common/collections.ts";
import { namesIn } from "../../../common/places/path.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { nameMatcher, searchForm, wordsOf } from "../../../common/text/words.ts";
import { inOrderOf } from "../../platform/db/by-text.ts";
import { keptUntilChanged } from "../../platform/scope/kept.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { livePlaces, visiblePlaces } from "./place-tree.ts";

/** The texts are in their search form. */
export interface PlaceName {
  readonly id: number;
  readonly name: string;
  readonly path: string;
}

async function readPlaces(scope: Scope): Promise<readonly PlaceName[]> {
  const rows = await livePlaces(scope).select(["id", "name", "path"]).orderBy("id").execute();
  // A blank is the least character, so a place's children follow it at once.
  const sorted = sortedByText(rows, ({ path }) => path.replaceAll("/", "  "));
  return sorted.map(({ id, name, path }) => ({ id, name: searchForm(name), path: searchForm(path) }));
}

/** All of the company's places, whoever may see them, in the order of their paths. */
export const placesInOrder = keptUntilChanged(
  "places",
  sql`case when "mergedInto" is null then id || path end`,
  readPlaces,
);

/** The ids of the user's places whose paths have every word, as it is or as pinyin initials, in order. */
export async function matchingPlaceIds(scope: Scope, keyword: string): Promise<number[]> {
  const tests = namesIn(keyword).flatMap(wordsOf).map(nameMatcher);
  const matching = (await placesInOrder(scope)).filter(({ path }) => tests.every((test) => test(path)));
  const ids = idsOf(matching);
  if (!scope.actor.departments) return ids;
  const visible = await visiblePlaces(scope).select("id").where(scope.among("places.id", ids)).execute();
  return inOrderOf(ids, visible).map(({ id }) => id);
}
