import { type SqlBool, sql } from "kysely";
import { allows, Permission } from "../../../common/api/permissions.ts";
import { distinctIds, idsOf } from "../../../common/collections.ts";
import type { Staff, StaffQuery } from "../../../common/organization/staff.ts";
import { searchForm } from "../../../common/text/words.ts";
import { containsTyped } from "../../platform/db/bulk.ts";
import { inOrderOf } from "../../platform/db/by-text.ts";
import { COUNT } from "../../platform/db/count.ts";
import type { DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { byHolder, totalOf } from "./hand-overs.ts";
import type { Holdings } from "./holdings.ts";
import { departmentOf, visibleStaff } from "./lists.ts";
import { isPersonMatching, peopleInOrder } from "./people-names.ts";
import type { StaffRow } from "./tables.ts";

interface Reporting {
  managerNames: Map<number | null, string>;
  reportCounts: Map<number | null, number>;
}

async function reportingOf(scope: Scope, people: readonly StaffRow[]): Promise<Reporting> {
  const managerIds = distinctIds(people.map(({ managerId }) => managerId));
  const managers = await scope.select("staff").select(["id", "name"]).where(scope.among("id", managerIds)).execute();
  const ids = idsOf(people);
  const reports = await visibleStaff(scope, true)
    .select(["managerId", COUNT])
    .where(scope.among("managerId", ids))
    .groupBy("managerId")
    .execute();
  return {
    managerNames: new Map(managers.map(({ id, name }) => [id, name])),
    reportCounts: new Map(reports.map((row) => [row.managerId, row.count])),
  };
}

/** Whether a filter's department takes in those below it. */
type Depth = "withSubdepartments" | "direct";

/** Only those who manage staff are told e-mail addresses and phone numbers, or can search by them. */
const maySeeContacts = ({ actor }: Scope): boolean => allows(actor, [Permission.organization]);

/** In the order of their names. */
async function matchingIds(scope: Scope, tree: DepartmentTree, filter: StaffQuery, depth: Depth): Promise<number[]> {
  const department = departmentOf(scope, filter.affiliatedDept ?? null);
  let query = visibleStaff(scope, filter.withSelf);
  if (filter.managerId) query = query.where("managerId", "=", filter.managerId);
  if (filter.id) query = query.where("id", "=", filter.id);
  if (filter.hasLeft !== undefined) query = query.where("hasLeft", "=", Number(filter.hasLeft));
  if (depth === "direct") query = query.where("departmentId", department ? "=" : "is", department);
  else if (department) query = query.where(scope.among("departmentId", tree.withDescendants([department])));
  const everyone = await peopleInOrder(scope);
  for (const word of new Set(filter.keyword?.split(/\s+/).filter(Boolean))) {
    const named = everyone.filter(isPersonMatching(searchForm(word))).map(({ id }) => id);
    const inContacts = maySeeContacts(scope)
      ? containsTyped(scope.dialect, sql<string>`email || ' ' || phone`, word)
      : sql`1 = 0`;
    query = query.where(sql<SqlBool>`(${scope.among("id", named)} or ${inContacts})`);
  }
  const matching = new Set(idsOf(await query.select("id").execute()));
  return idsOf(everyone).filter((id) => matching.has(id));
}

export async function readStaff(
  scope: Scope,
  filter: StaffQuery,
  depth: Depth,
  holdings: Holdings,
): Promise<{ staffs: Staff[]; total: number }> {
  const tree = await scope.departmentTree();
  const seesContacts = maySeeContacts(scope);
  const matching = await matchingIds(scope, tree, filter, depth);
  const total = matching.length;
  const ids = matching.slice(filter.location, filter.location + (filter.length ?? total));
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
