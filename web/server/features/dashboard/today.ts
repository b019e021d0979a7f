import { allows, Permission } from "../../../common/api/permissions.ts";
import { monthAfter, monthOf } from "../../../common/books/months.ts";
import { idsOf } from "../../../common/collections.ts";
import { type NeedsToday, needsToday, TASK_NAMES, TASKS } from "../../../common/dashboard/today.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { readBookState } from "../assets/book-state.ts";
import { countHeldBy } from "../assets/held.ts";
import { countAssets } from "../assets/query/count.ts";
import { countStaffReports } from "../my/reminders.ts";
import { visibleStaff } from "../organization/lists.ts";

const MOST_LEAVERS = 5;

async function tasksOf(scope: Scope): Promise<NeedsToday["tasks"]> {
  const tasks: NeedsToday["tasks"] = [];
  for (const name of TASK_NAMES) {
    const { access, filter } = TASKS[name];
    const count = allows(scope.actor, access) ? await countAssets(scope, filter(scope.today())) : 0;
    if (count > 0) tasks.push({ name, count });
  }
  return tasks;
}

async function leaversOf(scope: Scope): Promise<NeedsToday["leavers"]> {
  if (!allows(scope.actor, [Permission.organization])) return [];
  const people = await visibleStaff(scope).select(["id", "name"]).where("hasLeft", "=", 1).orderBy("id").execute();
  const ids = idsOf(people);
  const counts = new Map<number, number>();
  for (const { staffId, departmentId, count } of await countHeldBy(scope, ids)) {
    if (scope.coversDepartment(departmentId)) counts.set(staffId, (counts.get(staffId) ?? 0) + count);
  }
  const holders = people.filter(({ id }) => counts.has(id)).slice(0, MOST_LEAVERS);
  return holders.map(({ id, name }) => ({ id, name, count: counts.get(id) ?? 0 }));
}

async function monthToClose(scope: Scope): Promise<string | null> {
  const { actor } = scope;
  if (!allows(actor, [Permission.keepBooks]) || actor.departments) return null;
  const { closedThrough } = await readBookState(scope);
  const next = closedThrough && monthAfter(closedThrough, 1);
  return next && next < monthOf(scope.today()) ? next : null;
}

export const todayRoute = route(needsToday, ({ scope }) =>
  scope.snapshot(async (view) => ({
    today: view.today(),
    tasks: await tasksOf(view),
    leavers: await leaversOf(view),
    ...(await countStaffReports(view)),
    monthToClose: await monthToClose(view),
  })),
);
