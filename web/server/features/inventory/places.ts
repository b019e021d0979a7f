// Where a counter says she is, and how that differs from the register.

import { idsOf } from "../../../common/collections.ts";
import type { Scan } from "../../../common/inventory/items.ts";
import { keyOf, liesWithin, namesIn } from "../../../common/places/path.ts";
import type { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { placesBy } from "../assets/place-tree.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { Count } from "./tables.ts";

/** Null is what the counter left blank. */
export type SeenPlace = Pick<Count, "seenLocation" | "seenPlaceId" | "seenDepartmentId" | "seenStaffId">;
type RegisteredPlace = Pick<AssetRow, "location" | "departmentId" | "staffId">;

/** Only the parts that differ. */
export interface Move {
  location?: string;
  departmentId?: number;
  staffId?: number;
}

export function namesPlace({ seenLocation, seenDepartmentId, seenStaffId }: SeenPlace): boolean {
  return seenLocation !== null || seenDepartmentId !== null || seenStaffId !== null;
}

function isWithin(tree: DepartmentTree, id: number | null, ancestorId: number): boolean {
  if (id === null) return false;
  return id === ancestorId || isWithin(tree, tree.byId.get(id)?.parentId ?? null, ancestorId);
}

/** What must change for the register to agree, if anything. A place or a department includes those below it. */
export function moveTo(seen: SeenPlace, from: RegisteredPlace, tree: DepartmentTree): Move | undefined {
  const { seenLocation, seenDepartmentId, seenStaffId } = seen;
  const move: Move = {};
  if (seenLocation !== null && !liesWithin(from.location, seenLocation)) move.location = seenLocation;
  if (seenDepartmentId !== null && !isWithin(tree, from.departmentId, seenDepartmentId)) {
    move.departmentId = seenDepartmentId;
  }
  if (seenStaffId !== null && seenStaffId !== from.staffId) move.staffId = seenStaffId;
  return Object.keys(move).length > 0 ? move : undefined;
}

type SeenLocation = Pick<SeenPlace, "seenLocation" | "seenPlaceId">;

/**
 * Answers with a function that gives a seen location as it reads today. A text stays as it was written, unless its
 * place has been renamed, moved or merged: the old text would then name another place.
 */
export async function readLocations(
  scope: Scope,
  locations: readonly SeenLocation[],
): Promise<(seen: SeenLocation) => SeenLocation> {
  const texts = new Set(locations.flatMap(({ seenLocation }) => seenLocation ?? []));
  const keys = new Map<string | null, string>([...texts].map((text) => [text, keyOf(namesIn(text))]));
  const byKey = await placesBy(scope, "key", [...keys.values()]);
  const byId = await placesBy(
    scope,
    "id",
    locations.flatMap(({ seenPlaceId }) => seenPlaceId ?? []),
  );
  return ({ seenLocation, seenPlaceId }) => {
    const key = keys.get(seenLocation) ?? null;
    const place = byId.get(seenPlaceId ?? 0) ?? byKey.get(key);
    if (!place) return { seenLocation, seenPlaceId: null };
    return { seenLocation: place.key === key ? seenLocation : place.path, seenPlaceId: place.id };
  };
}

const locationOf = ({ depositSite, placeId }: Scan): SeenLocation => ({
  seenLocation: depositSite || null,
  seenPlaceId: placeId ?? null,
});

/**
 * Answers with a function that gives the place of each of these scans. A department or person that is gone, or not
 * the user's, is left blank: a scan that waited on a phone must never be refused for it.
 */
export async function readPlaces(
  scope: Scope,
  scans: readonly Scan[],
  tree: DepartmentTree,
): Promise<(scan: Scan) => SeenPlace> {
  const staffIds = scans.flatMap((scan) => scan.affiliatedStaff ?? []);
  const ownStaff = scope.select("staff").select("id").where(scope.inScope("departmentId"));
  const people = staffIds.length > 0 ? await ownStaff.where(scope.among("id", staffIds)).execute() : [];
  const knownStaff = new Set(idsOf(people));
  const today = await readLocations(scope, scans.map(locationOf));
  return (scan) => {
    const { affiliatedDept = 0, affiliatedStaff = 0 } = scan;
    return {
      ...today(locationOf(scan)),
      seenDepartmentId: tree.byId.has(affiliatedDept) && scope.coversDepartment(affiliatedDept) ? affiliatedDept : null,
      seenStaffId: knownStaff.has(affiliatedStaff) ? affiliatedStaff : null,
    };
  };
}
