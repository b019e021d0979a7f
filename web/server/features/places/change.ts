// The writes on the tree. It changes in one transaction, and rewrite.ts then brings the assets' texts up to date.
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import type { SeenRecord } from "../../../common/api/fields.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Message } from "../../../common/language.ts";
import type * as api from "../../../common/places/api.ts";
import { placeErrors as errors } from "../../../common/places/api.ts";
import { keyOf, namesIn, pathOf } from "../../../common/places/path.ts";
import { updateMany } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { assetWithin, livePlaces, type PlaceRow } from "../assets/place-tree.ts";
import { hiddenRange } from "../assets/store/hidden.ts";
import { findOrMakePlaces } from "../assets/store/placing.ts";
import { movePlacesInViews } from "../views/following.ts";
import { keepFormerPaths } from "./former-paths.ts";
import { branchOf, checkPath, planChange, requireWholeCompany, type Step } from "./plan.ts";
import { contentOf, requirePlace } from "./read.ts";
import { placesBeingRewritten } from "./rewrite.ts";

const PREVIEWED = 50;

export async function previewChange(scope: Scope, change: api.PlaceChange): Promise<api.PlaceChangePreview> {
  const { steps, content } = await planChange(scope, change);
  return {
    assetCount: await countOf(scope.companyAssets().where(assetWithin(scope, steps[0].place.key))),
    placeCount: steps.length,
    places: steps
      .slice(0, PREVIEWED)
      .map(({ place, names, mergesInto }) => ({ from: place.path, to: pathOf(names), merges: !!mergesInto })),
    revision: revisionOf(content),
  };
}

/** The hidden rows of an import could not be rewritten, and two rewritings could meet. */
async function refuseIfBusy(tx: WriteScope): Promise<void> {
  const rewriting = await placesBeingRewritten(tx).select("id").limit(1).executeTakeFirst();
  if (rewriting || (await hiddenRange(tx))) throw errors.placesBusy();
}

/** A merged place gives its name up to one that is given it on purpose. */
async function releaseKeys(tx: WriteScope, keys: readonly string[]): Promise<void> {
  await tx
    .update("places")
    .set({ key: null })
    .where("mergedInto", "is not", null)
    .where(tx.among("key", keys))
    .execute();
}

async function placeOf(tx: WriteScope, names: readonly string[]): Promise<PlaceRow | undefined> {
  const path = pathOf(names);
  return (await findOrMakePlaces(tx, [path])).get(path);
}

async function saveSteps(tx: WriteScope, steps: readonly [Step, ...Step[]]): Promise<void> {
  const topParent = await placeOf(tx, steps[0].names.slice(0, -1));
  const newIds = new Map<number | null, number>(
    steps.map(({ place, mergesInto }) => [place.id, (mergesInto ?? place).id]),
  );
  const rows = await mapInSlices(steps, ({ place, names, mergesInto }): PlaceRow => {
    const marked = { ...place, rewrittenUpTo: 0 };
    if (mergesInto) return { ...marked, mergedInto: mergesInto.id };
    const parentId = newIds.get(place.parentId) ?? topParent?.id ?? null;
    return { ...marked, parentId, name: names.at(-1) ?? "", path: pathOf(names), key: keyOf(names) };
  });
  const merged = rows.filter(({ mergedInto }) => mergedInto !== null);
  const moved = rows.filter(({ mergedInto }) => mergedInto === null);

  // Keys are unique, and one place may take the key that another leaves. So all are given up first.
  const movedIds = idsOf(moved);
  await tx.update("places").set({ key: null }).where(tx.among("id", movedIds)).execute();
  await updateMany(tx, "places", merged, ["mergedInto", "rewrittenUpTo"]);
  await releaseKeys(
    tx,
    moved.flatMap(({ key }) => key ?? []),
  );
  await updateMany(tx, "places", moved, ["parentId", "name", "path", "key", "rewrittenUpTo"]);

  const mergedIds = idsOf(merged);
  const earlier = await tx.select("places").selectAll().where(tx.among("mergedInto", mergedIds)).execute();
  const redirected = earlier.map((place) => ({ ...place, mergedInto: newIds.get(place.mergedInto) ?? null }));
  await updateMany(tx, "places", redirected, ["mergedInto"]);
}

function entryFor(kind: api.PlaceChangeKind, from: string, to: string): Message {
  return {
    rename: { zh: `把地点“${from}”更名为“${to}”`, en: `Renamed the place “${from}” to “${to}”` },
    move: { zh: `把地点“${from}”移动为“${to}”`, en: `Moved the place “${from}” to “${to}”` },
    merge: { zh: `把地点“${from}”并入“${to}”`, en: `Merged the place “${from}” into “${to}”` },
  }[kind];
}

export async function changePlace(
  tx: WriteScope,
  input: z.output<typeof api.changePlace.input>,
): Promise<{ id: number }> {
  const { steps, content } = await planChange(tx, input);
  const subject = await refuseStale(tx, input.id, content, input.revision);
  await refuseIfBusy(tx);
  const newPaths = steps.map(({ place, names }) => ({ placeId: place.id, from: place.path, to: pathOf(names) }));
  await movePlacesInViews(tx, newPaths);
  await keepFormerPaths(
    tx,
    steps.map(({ place }) => place),
  );
  await saveSteps(tx, steps);
  const [{ place, names, mergesInto }] = steps;
  await logActivity(tx, `place.${input.kind}`, entryFor(input.kind, place.path, pathOf(names)), { subject });
  return { id: (mergesInto ?? place).id };
}

export async function addPlace(tx: WriteScope, input: z.output<typeof api.addPlace.input>): Promise<{ id: number }> {
  requireWholeCompany(tx);
  const given = namesIn(input.path);
  if (given.length === 0) throw errors.placeNameEmpty();
  const parent = input.parentId ? await requirePlace(tx, input.parentId) : undefined;
  const names = [...namesIn(parent?.path ?? ""), ...given];
  checkPath(names);
  const key = keyOf(names);
  const same = await livePlaces(tx).select("path").where("key", "=", key).executeTakeFirst();
  if (same) throw errors.placeExists(same);
  await releaseKeys(tx, [key]);
  const place = (await placeOf(tx, names)) as PlaceRow;
  const entry = { zh: `新增地点“${place.path}”`, en: `Added the place “${place.path}”` };
  await logActivity(tx, "place.add", entry, { subject: { id: place.id, revision: "" } });
  return { id: place.id };
}

export async function deletePlace(tx: WriteScope, { id, revision }: SeenRecord): Promise<null> {
  requireWholeCompany(tx);
  const place = await requirePlace(tx, id);
  if (place.id !== id) throw apiErrors.notFound();
  await refuseStale(tx, id, contentOf(place), revision);
  await refuseIfBusy(tx);
  const count = await countOf(tx.companyAssets("both").where(assetWithin(tx, place.key)));
  if (count > 0) throw errors.placeHoldsAssets({ path: place.path, count }, { count });
  const ids = (await branchOf(tx, place)).map((each) => each.id);
  await tx.delete("places").where(tx.among("mergedInto", ids)).execute();
  await tx.delete("places").where(tx.among("id", ids)).execute();
  const below = ids.length - 1;
  await logActivity(tx, "place.delete", {
    zh: `删除地点“${place.path}”${below ? `及其 ${below} 个下级地点` : ""}`,
    en: `Deleted the place “${place.path}”${below ? ` and ${below} below it` : ""}`,
  });
  return null;
}
