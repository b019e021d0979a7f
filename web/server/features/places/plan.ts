// What a rename, a move or a merge does to the tree. Each gives a place a new path, and those below it follow.
import { apiErrors } from "../../../common/api/errors.ts";
import { TEXT_LIMITS } from "../../../common/assets/model.ts";
import { LIMITS } from "../../../common/limits.ts";
import { placeErrors as errors, type PlaceChange } from "../../../common/places/api.ts";
import { keyOf, namesIn, pathOf } from "../../../common/places/path.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { keyWithin, livePlaces, placeNamed } from "../assets/place-tree.ts";
import { contentOf, type LivePlace, mayChangePlaces, requirePlace } from "./read.ts";

export interface Step {
  readonly place: LivePlace;
  readonly names: readonly string[];
  /** The place that has this path already. */
  readonly mergesInto?: LivePlace;
}

export interface ChangePlan {
  /** The place itself is the first, and each comes before those below it. */
  readonly steps: readonly [Step, ...Step[]];
  /** What the plan's revision is made of. */
  readonly content: object;
}

export function requireWholeCompany(scope: Scope): void {
  if (!mayChangePlaces(scope)) throw apiErrors.forbidden();
}

/** The text with the spelling of the places that it names, as far down as they exist. */
async function spelledAsKnown(scope: Scope, text: string): Promise<string[]> {
  let names: string[] = [];
  for (const name of namesIn(text)) {
    const known = await placeNamed(scope, pathOf([...names, name]));
    names = known ? namesIn(known.path) : [...names, name];
  }
  return names;
}

async function newNames(scope: Scope, place: LivePlace, { kind, to }: PlaceChange): Promise<string[]> {
  if (kind === "move") return [...(await spelledAsKnown(scope, to)), place.name];
  const given = namesIn(to);
  const name = given.at(-1);
  if (name === undefined) throw errors.placeNameEmpty();
  if (kind === "rename") {
    const above = [...namesIn(place.path).slice(0, -1), ...given.slice(0, -1)];
    return [...(await spelledAsKnown(scope, pathOf(above))), name];
  }
  const other = await placeNamed(scope, to);
  if (!other) throw errors.noPlaceToMergeInto({ path: to });
  if (other.id === place.id) throw errors.placeUnderItself();
  return namesIn(other.path);
}

export function checkPath(names: readonly string[]): void {
  if (names.length > LIMITS.placeDepth) throw errors.placeTooDeep({ limit: LIMITS.placeDepth });
  const path = pathOf(names);
  if (path.length > TEXT_LIMITS.location) throw errors.placePathTooLong({ path, limit: TEXT_LIMITS.location });
}

export async function branchOf(scope: Scope, place: LivePlace): Promise<LivePlace[]> {
  const limit = LIMITS.placesAtOnce;
  const query = livePlaces(scope).selectAll().where(keyWithin("key", place.key));
  const branch = await query
    .orderBy("key")
    .limit(limit + 1)
    .execute();
  if (branch.length > limit) throw errors.tooManyPlacesAtOnce({ limit });
  return branch as LivePlace[];
}

async function stepsOf(scope: Scope, branch: readonly LivePlace[], topNames: readonly string[]): Promise<Step[]> {
  const namesById = new Map<number | null, readonly string[]>();
  for (const { id, parentId, name } of branch) {
    const above = namesById.get(parentId);
    namesById.set(id, above ? [...above, name] : topNames);
  }
  const keys = await mapInSlices([...namesById.values()], keyOf);
  const occupants = await livePlaces(scope).selectAll().where(scope.among("key", keys)).execute();
  // A place of the branch itself is on its way elsewhere.
  const staying = occupants.filter(({ id }) => !namesById.has(id)) as LivePlace[];
  const byKey = new Map(staying.map((place) => [place.key, place]));

  return mapInSlices(branch, (place) => {
    const above = namesById.get(place.parentId);
    const wanted = above ? [...above, place.name] : topNames;
    const mergesInto = byKey.get(keyOf(wanted));
    const names = mergesInto ? namesIn(mergesInto.path) : wanted;
    checkPath(names);
    namesById.set(place.id, names);
    return { place, names, mergesInto };
  });
}

export async function planChange(scope: Scope, change: PlaceChange): Promise<ChangePlan> {
  requireWholeCompany(scope);
  const place = await requirePlace(scope, change.id);
  // The screen showed a place that is now part of another, which nobody has asked to change.
  if (place.id !== change.id) throw apiErrors.notFound();
  const names = await newNames(scope, place, change);
  const path = pathOf(names);
  const key = keyOf(names);
  if (path === place.path) throw errors.placeUnchanged({ path });
  if (key !== place.key && key.startsWith(place.key)) throw errors.placeUnderItself();

  const steps = (await stepsOf(scope, await branchOf(scope, place), names)) as [Step, ...Step[]];
  if (steps[0].mergesInto && change.kind !== "merge") throw errors.placeWouldMerge({ path });
  const content = { steps: steps.map((step) => [contentOf(step.place), step.names, step.mergesInto?.id]) };
  return { steps, content };
}
