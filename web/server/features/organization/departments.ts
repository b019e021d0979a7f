import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import type { SeenRecord } from "../../../common/api/fields.ts";
import { fold } from "../../../common/fold.ts";
import { LIMITS } from "../../../common/limits.ts";
import type * as api from "../../../common/organization/departments.ts";
import { departmentErrors as errors, MAX_DEPARTMENT_DEPTH } from "../../../common/organization/departments.ts";
import { countOf } from "../../platform/db/count.ts";
import type { DepartmentRow, DepartmentTree } from "../../platform/scope/department-tree.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readScopeDepartments } from "../../platform/scope/stored-rights.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { noteRenames } from "../accounts/renames.ts";
import { keepFormerName, keepNames } from "./former-names.ts";
import type { Holdings } from "./holdings.ts";
import { departmentOf } from "./lists.ts";

export function visibleDepartment(scope: Scope, tree: DepartmentTree, id: number): DepartmentRow {
  const row = tree.byId.get(id);
  if (!row || !scope.coversDepartment(id)) throw apiErrors.notFound();
  return row;
}

/** Checks where a department or a person is put. Only a user who sees everything may use the top level, null. */
export function requireDepartmentInScope(scope: Scope, tree: DepartmentTree, id: number | null): void {
  if (id !== null) visibleDepartment(scope, tree, id);
  else if (!scope.coversDepartment(null)) throw apiErrors.forbidden();
}

function checkNewParent(scope: Scope, tree: DepartmentTree, parentId: number | null, moved?: DepartmentRow): void {
  requireDepartmentInScope(scope, tree, parentId);
  const branch = moved ? tree.withDescendants([moved.id]) : [];
  if (parentId !== null && branch.includes(parentId)) throw errors.underItself();
  const depthOf = (id: number | null): number => tree.path(id).length;
  const formerParentDepth = depthOf(moved?.parentId ?? null);
  const branchLevels = branch.reduce((most, id) => Math.max(most, depthOf(id) - formerParentDepth), 1);
  if (depthOf(parentId) + branchLevels > MAX_DEPARTMENT_DEPTH) throw errors.tooDeep({ limit: MAX_DEPARTMENT_DEPTH });
}

export async function saveDepartment(
  tx: WriteScope,
  input: z.output<typeof api.saveDepartment.input>,
): Promise<{ id: number }> {
  const tree = await tx.departmentTree();
  const before = input.id ? visibleDepartment(tx, tree, input.id) : undefined;
  const subject = before && (await refuseStale(tx, before.id, before, input.revision));
  const name = input.deptName;
  if (name === "") throw errors.departmentNameEmpty();
  const { affiliatedDept = before?.parentId ?? null } = input;
  const parentId = departmentOf(tx, affiliatedDept);
  if (parentId !== before?.parentId) checkNewParent(tx, tree, parentId, before);
  if (tree.children(parentId).some((other) => other !== before && fold(other.name) === fold(name))) {
    throw errors.departmentNameTaken({ name });
  }
  const path = [...tree.path(parentId), name].join("/");
  if (!before) {
    if (tree.byId.size >= LIMITS.departments) throw errors.tooManyDepartments({ limit: LIMITS.departments });
    const id = await tx.newId();
    await tx.insert("departments", [{ id, parentId, name }]);
    await logActivity(tx, "department.add", { zh: `新增部门“${path}”`, en: `Added the department “${path}”` });
    return { id };
  }
  if (name === before.name && parentId === before.parentId) return { id: before.id };
  await keepFormerName(tx, "department", before);
  await tx.update("departments").set({ name, parentId }).where("id", "=", before.id).execute();
  await noteRenames(tx, "department", [before.id]);
  const formerPath = tree.pathText(before.id);
  const text = {
    zh: `部门“${formerPath}”改为“${path}”`,
    en: `Changed the department “${formerPath}” to “${path}”`,
  };
  await logActivity(tx, "department.edit", text, { subject });
  return { id: before.id };
}

export async function moveDepartment(tx: WriteScope, input: SeenRecord & { affiliatedDept: number }): Promise<null> {
  const row = visibleDepartment(tx, await tx.departmentTree(), input.id);
  await refuseStale(tx, row.id, row, input.revision);
  if (row.parentId === departmentOf(tx, input.affiliatedDept)) throw errors.sameParent();
  await saveDepartment(tx, { ...input, deptName: row.name });
  return null;
}

async function removeFromCustomScopes(tx: WriteScope, gone: ReadonlySet<number>): Promise<void> {
  const users = await tx
    .select("users")
    .select(["id", "scopeDepartments"])
    .where("scopeDepartments", "<>", "[]")
    .execute();
  for (const user of users) {
    const left = JSON.stringify(readScopeDepartments(user.scopeDepartments).filter((id) => !gone.has(id)));
    if (left === user.scopeDepartments) continue;
    await tx.update("users").set({ scopeDepartments: left }).where("id", "=", user.id).execute();
  }
}

/** A step of `commitInSteps`. */
export async function deleteDepartment(
  tx: WriteScope,
  { id, revision }: SeenRecord,
  holdings: Holdings,
): Promise<null | undefined> {
  const tree = await tx.departmentTree();
  const row = visibleDepartment(tx, tree, id);
  await refuseStale(tx, id, row, revision);
  const { name } = row;
  const branch = tree.withDescendants([id]);
  const assets = await holdings.count(tx, "departmentId", branch);
  if (assets > 0) throw errors.departmentHoldsAssets({ name, count: assets }, { count: assets });
  const count = await countOf(tx.select("staff").where(tx.among("departmentId", branch)));
  if (count > 0) throw errors.departmentHasStaff({ name, count }, { count });
  if (!(await holdings.releaseBinned(tx, "departmentId", branch))) return undefined;
  await removeFromCustomScopes(tx, new Set(branch));
  await keepNames(
    tx,
    "department",
    await tx.delete("departments").where(tx.among("id", branch)).returningAll().execute(),
  );
  const path = tree.pathText(id);
  const below = branch.length - 1;
  await logActivity(tx, "department.delete", {
    zh: `删除部门“${path}”${below ? `及其 ${below} 个下级部门` : ""}`,
    en: `Deleted the department “${path}”${below ? ` and ${below} below it` : ""}`,
  });
  return null;
}
