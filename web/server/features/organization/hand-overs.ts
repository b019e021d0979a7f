// Whose assets need attention after a change of staff. The assets themselves move only by ordinary transactions.

import { addTo } from "../../../common/collections.ts";
import type { HandOver } from "../../../common/organization/staff.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { HeldCount, Holdings } from "./holdings.ts";
import type { StaffRow } from "./tables.ts";

type Person = Pick<StaffRow, "id" | "name" | "departmentId" | "hasLeft">;

export interface StaffChange {
  readonly before: Person;
  readonly after: Person;
}

function reasonOf({ before, after }: StaffChange): HandOver["reason"] | undefined {
  if (after.hasLeft) return before.hasLeft ? undefined : "left";
  return after.departmentId !== null && after.departmentId !== before.departmentId ? "moved" : undefined;
}

export const totalOf = (counts: readonly HeldCount[]): number => counts.reduce((sum, { count }) => sum + count, 0);

export function byHolder(counts: readonly HeldCount[]): Map<number, HeldCount[]> {
  const groups = new Map<number, HeldCount[]>();
  for (const count of counts) addTo(groups, count.staffId, count);
  return groups;
}

export async function handOversAfter(
  scope: Scope,
  changes: readonly StaffChange[],
  holdings: Holdings,
): Promise<HandOver[]> {
  const ids = changes.filter(reasonOf).map(({ after }) => after.id);
  const held = byHolder(await holdings.heldBy(scope, ids));
  return changes.flatMap((change) => {
    const { before, after } = change;
    const reason = reasonOf(change);
    const all = held.get(after.id) ?? [];
    const movable = all.filter(
      ({ departmentId }) => departmentId !== after.departmentId && scope.coversDepartment(departmentId),
    );
    // Of a leaver's assets the user is told even when somebody else must hand them over.
    const assetCount = totalOf(reason === "left" ? all : movable);
    if (!reason || assetCount === 0) return [];
    return { staffId: after.id, staffName: after.name, reason, formerDept: before.departmentId, assetCount };
  });
}
