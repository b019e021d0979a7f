import { type SqlBool, sql } from "kysely";
import { apiErrors } from "../../../common/api/errors.ts";
import { allows, Permission } from "../../../common/api/permissions.ts";
import type { Department } from "../../../common/organization/departments.ts";
import type { Staff, StaffQuery } from "../../../common/organization/staff.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { searchForm } from "../../../common/text/words.ts";
import { containsTyped } from "../../platform/db/bulk.ts";
import { inOrderOf } from "../../platform/db/by-text.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { byHolder, totalOf } from "./hand-overs.ts";
import type { Holdings } from "./holdings.ts";
import { isPersonMatching, peopleInOrder } from "./people-names.ts";
import type { StaffRow } from "./tables.ts";
import { idsOf, distinctIds } from "../../../common/collections.ts";

/** On the wire, 0 and the company's own id, the root of the tree, stand for no department. */
export function departmentOf<T extends number | null | undefined>(scope: Scope, id: T): T | null {
  return id === scope.companyId || id === 0 ? null : id;
}

/** The people in the user's departments. A sub-user's own record is left out, unless `withSelf`. */
export function visibleStaff(scope: Scope, withSelf = false): Query<"staff"> {
  const { isAdmin, staffId } = scope.actor;
  const query = scope.select("staff").where(scope.inScope("staff.departmentId"));
  return isAdmin || withSelf || staffId === null ? query : query.where("staff.id", "<>", staffId);
}

/** One whom the user may see, be it herself. */
export async function requirePerson(scope: Scope, id: number): Promise<StaffRow> {
  const person = await visibleStaff(scope, true).selectAll().where("id", "=", id).executeTakeFirst();
  if (!person) throw apiErrors.notFound();
  return person;
}

export async function openableAmong(scope: Scope, ids: readonly number[]): Promise<{ ids: number[] }> {
  const people = visibleStaff(scope, true).select("id").where(scope.among("id", ids));
  const departments = scope.select("departments").select("id").where(scope.inScope("id")).where(scope.among("id", ids));
  const rows = await people.unionAll(departments).execute();
  return { ids: idsOf(rows) };
}

export async function readDepartments(scope: Scope): Promise<{ departments: Department[]; staffCount: number }> {
  const tree = await scope.departmentTree();
  const counts = await visibleStaff(scope)
    .select(({ fn }) => ["departmentId", fn.countAll<number>().as("people")])
    .groupBy("departmentId")
    .execute();
  const staffCounts = new Map(counts.map((row) => [row.departmentId, row.people]));
  const idsInScope = scope.actor.departments && new Set(scope.actor.departments);
  const revisions = new Map(await mapInSlices([...tree.byId.values()], (row) => [row.id, revisionOf(row)] as const));

  /** The departments below this one, each before its own children, and the staff of them all. */
  function branchBelow(parentId: number | null): { departments: Department[]; staffCount: number } {
    let staffCount = staffCounts.get(parentId) ?? 0;
    const oldestFirst = tree.children(parentId).sort((a, b) => a.id - b.id);
    const rows = sortedByText(oldestFirst, ({ name }) => name);
    const departments = rows.flatMap((row) => {
      const below = branchBelow(row.id);
      const inScope = idsInScope?.has(row.id) ?? true;
      if (!inScope && below.departments.length === 0) return [];
      staffCount += below.staffCount;
      const department: Department = {
        id: row.id,
        deptName: row.name,
        affiliatedDept: parentId ?? scope.companyId,
        path: tree.pathText(row.id),
        label: tree.label(row.id),
        inScope,
        staffCount: below.staffCount,
        revision: revisions.get(row.id) ?? "",
      };
      return [department, ...below.departments];
    });
    return { departments, staffCount };
  }
  return branchBelow(null);
}

interface Reporting {
  managerNames: Map<number | null, string>;
  reportCounts: Map<number | null, number>;
}

async function reportingOf(scope: Scope, people: readonly StaffRow[]): Promise<Reporting> {
  const managerIds = distinctIds(people.map(({ managerId }) => managerId));
  const managers = await scope.select("staff").select(["id", "name"]).where(scope.among("id", managerIds)).execute();
  const ids = idsOf(people);
  const reports = await visibleStaff(scope, true)
    .select(({ fn }) => ["managerId", fn.countAll<number>().as("people")])
    .where(scope.among("managerId", ids))
    .groupBy("managerId")
    .execute();
  return {
    managerNames: new Map(managers.map(({ id, name }) => [id, name])),
    reportCounts: new Map(reports.map((row) => [row.managerId, row.people])),
  };
}

export async function readStaff(
  scope: Scope,
  filter: StaffQuery,
  depth: "withSubdepartments" | "direct",
  holdings: Holdings,
): Promise<{ staffs: Staff[]; total: number }> {
  const tree = await scope.departmentTree();
  const department = departmentOf(scope, filter.affiliatedDept ?? null);
  let query = visibleStaff(scope, filter.withSelf);
  const seesContacts = allows(scope.actor, [Permission.organization]);
  if (filter.managerId) query = query.where("managerId", "=", filter.managerId);
  if (filter.id) query = query.where("id", "=", filter.id);
  if (filter.hasLeft !== undefined) query = query.where("hasLeft", "=", Number(filter.hasLeft));
  if (depth === "direct") query = query.where("departmentId", department ? "=" : "is", department);
  else if (department) query = query.where(scope.among("departmentId", tree.withDescendants([department])));
  const everyone = await peopleInOrder(scope);
  for (const word of new Set(filter.keyword?.split(/\s+/).filter(Boolean))) {
    const named = everyone.filter(isPersonMatching(searchForm(word))).map(({ id }) => id);
    const inContacts = seesContacts
      ? containsTyped(scope.dialect, sql<string>`email || ' ' || phone`, word)
      : sql`1 = 0`;
    query = query.where(sql<SqlBool>`(${scope.among("id", named)} or ${inContacts})`);
  }
  const matching = new Set((await query.select("id").execute()).map(({ id }) => id));
  const total = matching.size;
  const inOrder = idsOf(everyone).filter((id) => matching.has(id));
  const ids = inOrder.slice(filter.location, filter.location + (filter.length ?? total));
  const rows = inOrderOf(ids, await scope.select("staff").selectAll().where(scope.among("id", ids)).execute());
  const users = await scope
    .select("users")
    .select(["id", "staffId", "enabled"])
    .where(scope.among("staffId", ids))
    .execute();
  const userOf = new Map(users.map((user) => [user.staffId, user]));
  const leaverIds = rows.filter(({ hasLeft }) => hasLeft).map(({ id }) => id);
  const held = await holdings.heldBy(scope, leaverIds);
  const heldInScope = byHolder(held.filter(({ departmentId }) => scope.coversDepartment(departmentId)));
  const { managerNames, reportCounts } = await reportingOf(scope, rows);
  const staffs = await mapInSlices(
    rows,
    (row): Staff => ({
      id: row.id,
      staffName: row.name,
      position: row.position,
      jobNumber: row.jobNumber,
      affiliatedDept: row.departmentId,
      deptName: tree.pathText(row.departmentId),
      deptLabel: tree.label(row.departmentId),
      email: seesContacts ? row.email : null,
      phone: seesContacts ? row.phone : null,
      managerId: row.managerId,
      managerName: managerNames.get(row.managerId) ?? "",
      reportCount: reportCounts.get(row.id) ?? 0,
      hasLeft: row.hasLeft === 1,
      stillHeld: totalOf(heldInScope.get(row.id) ?? []),
      userId: userOf.get(row.id)?.id ?? null,
      opened: userOf.get(row.id)?.enabled === 1,
      revision: revisionOf(row),
    }),
  );
  return { staffs, total };
}
