// Reads the tree of places. It lives here because the register needs it: features/places changes the tree.
import { type RawBuilder, type SqlBool, sql } from "kysely";
import { idsOf } from "../../../common/collections.ts";
import { keyOf, namesIn } from "../../../common/places/path.ts";
import { unplanned } from "../../platform/db/bulk.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";

export interface PlaceRow {
  id: number;
  companyId: number;
  parentId: number | null;
  name: string;
  path: string;
  /** See `keyOf`. Null for a merged place whose name another has taken. */
  key: string | null;
  /** A merged place stays, so that its label and its text lead to the place that it is now. */
  mergedInto: number | null;
  /** Set while its assets are being given its new path: the id of the last that has it. */
  rewrittenUpTo: number | null;
  /** The import that made it, and takes it away again if it is undone. */
  importId: number | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    places: PlaceRow;
  }
}

const LAST_CHARACTER = "\u{10ffff}";

/** Whether the key in this column is `key` or one below it. */
export function keyWithin(column: string, key: string | RawBuilder<unknown>): RawBuilder<SqlBool> {
  const end = typeof key === "string" ? key + LAST_CHARACTER : sql`(${key} || ${LAST_CHARACTER})`;
  return sql`(${sql.ref(column)} >= ${key} and ${sql.ref(column)} < ${end})`;
}

/** Whether an asset is at the place with this key, or below it. */
export function assetWithin(scope: Scope, key: string | RawBuilder<unknown>): RawBuilder<SqlBool> {
  return sql`assets."placeId" in (
    select below.id from places as below where below."companyId" = ${scope.companyId} and ${keyWithin("below.key", key)}
  )`;
}

/** The company's places, without those that were merged. */
export function livePlaces(scope: Scope): Query<"places"> {
  return scope.select("places").where("places.mergedInto", "is", null);
}

/** The user's assets at or below the place of the outer query's row. */
export function assetsOfEachPlace(scope: Scope): Query<"assets"> {
  // So that no planner prefers the index of departments.
  const inScope = unplanned(scope.inScope("assets.departmentId"));
  return scope
    .companyAssets()
    .where(assetWithin(scope, sql.ref("places.key")))
    .where(inScope);
}

/** A user with a scope knows only the places that hold something of it. */
export function visiblePlaces(scope: Scope): Query<"places"> {
  const places = livePlaces(scope);
  if (!scope.actor.departments) return places;
  return places.where(sql<SqlBool>`exists ${assetsOfEachPlace(scope).select("assets.id")}`);
}

/** The places that these rows are now, in the same order. */
async function followMerges(scope: Scope, rows: readonly PlaceRow[]): Promise<PlaceRow[]> {
  const targetIds = rows.flatMap(({ mergedInto }) => mergedInto ?? []);
  if (targetIds.length === 0) return [...rows];
  const targets = await scope.select("places").selectAll().where(scope.among("id", targetIds)).execute();
  const byId = new Map(targets.map((row) => [row.id, row]));
  return rows.map((row) => byId.get(row.mergedInto ?? 0) ?? row);
}

/** From each id or key that is known to the place that it now stands for, whoever may see it. */
export async function placesBy<Column extends "id" | "key">(
  scope: Scope,
  column: Column,
  values: readonly NonNullable<PlaceRow[Column]>[],
): Promise<Map<PlaceRow[Column], PlaceRow>> {
  if (values.length === 0) return new Map();
  const rows = await scope
    .select("places")
    .selectAll()
    .where(scope.among(column, [...new Set(values)]))
    .execute();
  const current = await followMerges(scope, rows);
  return new Map(rows.map((row, index) => [row[column], current[index] ?? row]));
}

export async function placeWithId(scope: Scope, id: number): Promise<PlaceRow | undefined> {
  return (await placesBy(scope, "id", [id])).get(id);
}

export async function placeNamed(scope: Scope, text: string): Promise<PlaceRow | undefined> {
  const key = keyOf(namesIn(text));
  return (await placesBy(scope, "key", [key])).get(key);
}

/** This place and all below it, also those that were merged into them. None for an id that is no place. */
export async function branchIds(scope: Scope, id: number): Promise<number[]> {
  const key = (await placeWithId(scope, id))?.key;
  if (!key) return [];
  const branch = await livePlaces(scope).select("id").where(keyWithin("key", key)).execute();
  const ids = idsOf(branch);
  const merged = await scope.select("places").select("id").where(scope.among("mergedInto", ids)).execute();
  return [...ids, ...merged.map((row) => row.id)];
}
