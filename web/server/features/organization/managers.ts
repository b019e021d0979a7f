// Who reports to whom. Nobody is their own manager, however far up, and nobody reports to someone who has left.
import { staffErrors as errors } from "../../../common/organization/staff.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { visibleStaff } from "./lists.ts";
import { saveStaffChanges } from "./staff-changes.ts";
import type { StaffRow } from "./tables.ts";

/** From each person to their manager. */
export type Managers = ReadonlyMap<number, number | null>;

async function readManagers(scope: Scope): Promise<Map<number, number | null>> {
  const rows = await scope.select("staff").select(["id", "managerId"]).where("managerId", "is not", null).execute();
  return new Map(rows.map(({ id, managerId }) => [id, managerId]));
}

/** Those who are, through others or directly, their own manager. */
export function peopleInCycles(managers: Managers): Set<number> {
  const inCycles = new Set<number>();
  const reachedFrom = new Map<number, number>();
  const above = (id: number): number | null => managers.get(id) ?? null;
  for (const start of managers.keys()) {
    let id: number | null = start;
    for (; id !== null && !reachedFrom.has(id); id = above(id)) reachedFrom.set(id, start);
    // A walk that meets its own trail has gone round.
    if (id === null || reachedFrom.get(id) !== start) continue;
    for (; id !== null && !inCycles.has(id); id = above(id)) inCycles.add(id);
  }
  return inCycles;
}

/** `personId` is undefined for someone new. */
export async function checkManager(scope: Scope, personId: number | undefined, managerId: number): Promise<void> {
  const manager = await visibleStaff(scope, true).selectAll().where("id", "=", managerId).executeTakeFirst();
  if (!manager) throw errors.unknownManager();
  if (manager.hasLeft) throw errors.managerHasLeft({ name: manager.name });
  if (personId === undefined) return;
  const managers = (await readManagers(scope)).set(personId, managerId);
  if (peopleInCycles(managers).has(personId)) throw errors.managerCycle({ name: manager.name });
}

/** Those who reported to someone who leaves, or is deleted, now report to that person's own manager. */
export async function passReportsUp(tx: WriteScope, gone: Pick<StaffRow, "id" | "managerId">): Promise<void> {
  const reports = await tx.select("staff").selectAll().where("managerId", "=", gone.id).execute();
  await saveStaffChanges(
    tx,
    reports.map((before) => ({ before, after: { ...before, managerId: gone.managerId } })),
  );
}
