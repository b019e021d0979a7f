// Where a counter says she is, and how that differs from the register.
import { fold } from "../../../common/fold.ts";
import type { Scan } from "../../../common/inventory/items.ts";
import type { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { Count } from "./tables.ts";

/** Null is what the counter left blank. */
export type SeenPlace = Pick<Count, "seenLocation" | "seenDepartmentId" | "seenStaffId">;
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

/** What must change for the register to agree, if anything. A department includes those below it. */
export function moveTo(seen: SeenPlace, from: RegisteredPlace, tree: DepartmentTree): Move | undefined {
  const { seenLocation, seenDepartmentId, seenStaffId } = seen;
  const move: Move = {};
  if (seenLocation !== null && fold(seenLocation) !== fold(from.location)) move.location = seenLocation;
  if (seenDepartmentId !== null && !isWithin(tree, from.departmentId, seenDepartmentId)) {
    move.departmentId = seenDepartmentId;
  }
  if (seenStaffId !== null && seenStaffId !== from.staffId) move.staffId = seenStaffId;
  return Object.keys(move).length > 0 ? move : undefined;
}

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
  const knownStaff = new Set(people.map(({ id }) => id));
  return ({ depositSite, affiliatedDept = 0, affiliatedStaff = 0 }) => ({
    seenLocation: depositSite || null,
    seenDepartmentId: tree.byId.has(affiliatedDept) && scope.coversDepartment(affiliatedDept) ? affiliatedDept : null,
    seenStaffId: knownStaff.has(affiliatedStaff) ? affiliatedStaff : null,
  });
}
