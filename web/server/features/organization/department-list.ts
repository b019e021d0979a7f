import type { Department } from "../../../common/organization/departments.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { COUNT } from "../../platform/db/count.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { visibleStaff } from "./lists.ts";

export async function readDepartments(scope: Scope): Promise<{ departments: Department[]; staffCount: number }> {
  const tree = await scope.departmentTree();
  const counts = await visibleStaff(scope).select(["departmentId", COUNT]).groupBy("departmentId").execute();
  const staffCounts = new Map(counts.map((row) => [row.departmentId, row.count]));
  const revisions = new Map(await mapInSlices([...tree.byId.values()], (row) => [row.id, revisionOf(row)] as const));

  /** The departments below this one, each before its own children, and the staff of them all. */
  function branchBelow(parentId: number | null): { departments: Department[]; staffCount: number } {
    let staffCount = staffCounts.get(parentId) ?? 0;
    const oldestFirst = tree.children(parentId).sort((a, b) => a.id - b.id);
    const rows = sortedByText(oldestFirst, ({ name }) => name);
    const departments = rows.flatMap((row) => {
      const below = branchBelow(row.id);
      const inScope = scope.coversDepartment(row.id);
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
