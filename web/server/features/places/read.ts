import { type RawBuilder, sql } from "kysely";
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { allows, Permission } from "../../../common/api/permissions.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { idsOf } from "../../../common/collections.ts";
import { LIMITS } from "../../../common/limits.ts";
import { toYuan } from "../../../common/money.ts";
import type * as api from "../../../common/places/api.ts";
import { keyOf, namesIn } from "../../../common/places/path.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { inOrderOf } from "../../platform/db/by-text.ts";
import { COUNT } from "../../platform/db/count.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { matchingPlaceIds } from "../assets/place-names.ts";
import {
  assetsOfEachPlace,
  assetWithin,
  livePlaces,
  type PlaceRow,
  placeNamed,
  placeWithId,
  visiblePlaces,
} from "../assets/place-tree.ts";
import { placeOnceNamed } from "./former-paths.ts";

const SUGGESTIONS = 30;

/** One that has not been merged, and so has its key. */
export type LivePlace = PlaceRow & { key: string };

async function ifVisible(scope: Scope, place: PlaceRow | undefined): Promise<LivePlace | undefined> {
  if (!place) return undefined;
  const row = await visiblePlaces(scope).selectAll().where("places.id", "=", place.id).executeTakeFirst();
  return row as LivePlace | undefined;
}

/** Follows a merge. */
export async function requirePlace(scope: Scope, id: number): Promise<LivePlace> {
  const place = await ifVisible(scope, await placeWithId(scope, id));
  if (!place) throw apiErrors.notFound();
  return place;
}

/** A change reaches the assets of every department. */
export function mayChangePlaces({ actor }: Scope): boolean {
  return allows(actor, [Permission.organization]) && actor.departments === null;
}

/** What a place's revision is made of. */
export function contentOf({ id, path, mergedInto }: PlaceRow): object {
  return { id, path, mergedInto };
}

async function childCounts(scope: Scope, ids: readonly number[]): Promise<Map<number | null, number>> {
  const children = visiblePlaces(scope).where(scope.among("parentId", ids));
  const rows = await children.select(["parentId", COUNT]).groupBy("parentId").execute();
  return new Map(rows.map(({ parentId, count }) => [parentId, count]));
}

async function withCounts(scope: Scope, query: Query<"places">): Promise<api.Place[]> {
  const held = assetsOfEachPlace(scope).where(sql<boolean>`assets.status + 0 <> ${AssetStatus.scrapped}`);
  const assetCount: RawBuilder<number> = sql`${held.select(COUNT)}`;
  const rows = await query.select(["id", "name", "path", "parentId", assetCount.as("assetCount")]).execute();
  const children = await childCounts(scope, idsOf(rows));
  return rows.map((row) => ({ ...row, placeCount: children.get(row.id) ?? 0 }));
}

async function childIds(scope: Scope, parentId: number | undefined): Promise<number[]> {
  const children = visiblePlaces(scope).where("parentId", parentId ? "=" : "is", parentId || null);
  const rows = await children.select(["id", "name"]).orderBy("id").execute();
  return sortedByText(rows, ({ name }) => name).map(({ id }) => id);
}

export async function pageOfPlaces(
  scope: Scope,
  { parentId, keyword, location, length }: z.output<typeof api.listPlaces.input>,
): Promise<OutputOf<typeof api.listPlaces>> {
  const all = keyword ? await matchingPlaceIds(scope, keyword) : await childIds(scope, parentId);
  const ids = all.slice(location, location + length);
  const places = await withCounts(scope, livePlaces(scope).where(scope.among("places.id", ids)));
  return { placeCount: all.length, places: inOrderOf(ids, places), mayChange: mayChangePlaces(scope) };
}

export async function labelsAfter(scope: Scope, after: number): Promise<OutputOf<typeof api.placeLabels>> {
  const current = visiblePlaces(scope).select(["id", "path"]).as("current");
  const places = await scope.db
    .selectFrom("places as label")
    .innerJoin(current, (join) => join.on("current.id", "=", sql`coalesce(label."mergedInto", label.id)`))
    .select(["label.id", "current.path"])
    .where("label.companyId", "=", scope.companyId)
    .where("label.id", ">", after)
    .orderBy("label.id")
    .limit(LIMITS.listLength)
    .execute();
  return { places };
}

export async function suggest(scope: Scope, text = ""): Promise<OutputOf<typeof api.suggestPlaces>> {
  const ids = (await matchingPlaceIds(scope, text)).slice(0, SUGGESTIONS);
  const places = await livePlaces(scope).select(["id", "name", "path"]).where(scope.among("id", ids)).execute();
  const named = await ifVisible(scope, await placeNamed(scope, text));
  const renamed = named ? undefined : await ifVisible(scope, await placeOnceNamed(scope, text));
  return {
    places: inOrderOf(ids, places),
    named: named ? { id: named.id, name: named.name, path: named.path } : null,
    renamed: renamed && { id: renamed.id, name: renamed.name, path: renamed.path },
    isNew: !named && !scope.actor.departments && namesIn(text).length > 0,
  };
}

async function placesAbove(scope: Scope, { path }: PlaceRow): Promise<api.PlaceName[]> {
  const names = namesIn(path);
  const keys = names.slice(1).map((_, level) => keyOf(names.slice(0, level + 1)));
  return livePlaces(scope).select(["id", "name", "path"]).where(scope.among("key", keys)).orderBy("key").execute();
}

export async function detailsOf(scope: Scope, id: number): Promise<api.PlaceDetails> {
  const place = await requirePlace(scope, id);
  const held = scope.assets().where(assetWithin(scope, place.key)).where("status", "<>", AssetStatus.scrapped);
  const sums = await held
    .select([
      COUNT,
      sql<number>`coalesce(sum("priceFen"), 0)`.as("priceFen"),
      sql<number>`count(case when "placeId" = ${place.id} then 1 end)`.as("own"),
    ])
    .executeTakeFirstOrThrow();
  return {
    id: place.id,
    name: place.name,
    path: place.path,
    parentId: place.parentId,
    above: await placesAbove(scope, place),
    assetCount: sums.count,
    ownAssetCount: sums.own,
    placeCount: (await childCounts(scope, [place.id])).get(place.id) ?? 0,
    buyPrice: toYuan(sums.priceFen),
    revision: revisionOf(contentOf(place)),
    mayChange: mayChangePlaces(scope),
  };
}
