import type { z } from "zod";
import { apiErrors, type ErrorMaker } from "../../../common/api/errors.ts";
import type { SeenRecord } from "../../../common/api/fields.ts";
import { emailOf, phoneOf } from "../../../common/organization/contacts.ts";
import type * as api from "../../../common/organization/staff.ts";
import { staffErrors as errors } from "../../../common/organization/staff.ts";
import { matchKey } from "../../../common/spreadsheet/text.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { ApproverGuard } from "./approver-guard.ts";
import { requireDepartmentInScope } from "./departments.ts";
import { handOversAfter } from "./hand-overs.ts";
import type { Holdings } from "./holdings.ts";
import { departmentOf, visibleStaff } from "./lists.ts";
import { checkManager, passReportsUp } from "./managers.ts";
import { OpenLogins } from "./open-logins.ts";
import { checkApprovers, saveStaffChanges } from "./staff-changes.ts";
import type { StaffRow } from "./tables.ts";

/** A sub-user cannot edit their own record, because moving it would change their scope. */
async function editablePerson(scope: Scope, id: number): Promise<StaffRow> {
  const row = await visibleStaff(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

/** An import finds people by their job number in any letter case, so it must name only one. */
async function refuseTakenNumber(scope: Scope, jobNumber: string, ownId = 0): Promise<void> {
  const others = await scope.select("staff").select("jobNumber").where("id", "<>", ownId).execute();
  const key = matchKey(jobNumber);
  if (others.some((other) => matchKey(other.jobNumber) === key)) throw errors.jobNumberTaken({ jobNumber });
}

async function closeLogin(tx: WriteScope, { id, name }: StaffRow): Promise<void> {
  const logins = await OpenLogins.read(tx);
  if (!logins.mayClose(id)) throw errors.loginBeyondOwnRights({ name });
  await logins.close(tx, id);
}

function contact(typed: string | undefined, read: (typed: string) => string | undefined, refusal: ErrorMaker): string {
  const value = read(typed ?? "");
  if (value === undefined) throw refusal({ value: typed ?? "" });
  return value;
}

export async function saveStaff(
  tx: WriteScope,
  input: z.output<typeof api.saveStaff.input>,
  holdings: Holdings,
): Promise<z.output<typeof api.saveStaff.output>> {
  const before = input.id ? await editablePerson(tx, input.id) : undefined;
  if (before) await refuseStale(tx, before.id, before, input.revision);
  const { staffName: name, affiliatedDept = before?.departmentId ?? null } = input;
  if (name === "") throw errors.staffNameEmpty();
  const after = {
    name,
    departmentId: departmentOf(tx, affiliatedDept),
    position: input.position ?? before?.position ?? "",
    jobNumber: input.jobNumber ?? before?.jobNumber ?? "",
    email: contact(input.email ?? before?.email, emailOf, errors.badEmail),
    phone: contact(input.phone ?? before?.phone, phoneOf, errors.badPhone),
    managerId: input.managerId === undefined ? (before?.managerId ?? null) : input.managerId || null,
    hasLeft: Number(input.hasLeft ?? before?.hasLeft ?? 0),
  };
  const tree = await tx.departmentTree();
  requireDepartmentInScope(tx, tree, after.departmentId);
  if (after.jobNumber !== "" && after.jobNumber !== before?.jobNumber) {
    await refuseTakenNumber(tx, after.jobNumber, before?.id);
  }
  if (after.managerId !== null && after.managerId !== before?.managerId) {
    await checkManager(tx, before?.id, after.managerId);
  }
  if (!before) {
    const id = await tx.newId();
    checkApprovers(await ApproverGuard.read(tx), undefined, { id, companyId: tx.companyId, ...after });
    await tx.insert("staff", [{ id, ...after }]);
    await logActivity(tx, "staff.add", { zh: `新增员工“${name}”`, en: `Added the staff member “${name}”` });
    return { id, handOver: null };
  }
  if (after.hasLeft && !before.hasLeft) await closeLogin(tx, before);
  await saveStaffChanges(tx, [{ before, after: { ...before, ...after } }]);
  if (after.hasLeft) await passReportsUp(tx, { ...before, ...after });
  const [handOver = null] = await handOversAfter(tx, [{ before, after: { ...before, ...after } }], holdings);
  return { id: before.id, handOver };
}

/** A step of `commitInSteps`. */
export async function deleteStaff(
  tx: WriteScope,
  { id, revision }: SeenRecord,
  holdings: Holdings,
): Promise<null | undefined> {
  const row = await editablePerson(tx, id);
  await refuseStale(tx, id, row, revision);
  const { name } = row;
  const count = await holdings.count(tx, "staffId", [id]);
  if (count > 0) throw errors.staffHoldsAssets({ name, count }, { count });
  if (await tx.select("users").select("id").where("staffId", "=", id).executeTakeFirst()) {
    throw errors.staffHasLogin({ name });
  }
  if (!(await holdings.releaseBinned(tx, "staffId", [id]))) return undefined;
  await tx.update("duePlans").set({ staffId: null }).where("staffId", "=", id).execute();
  await passReportsUp(tx, row);
  await tx.delete("staff").where("id", "=", id).execute();
  await logActivity(tx, "staff.delete", { zh: `删除员工“${name}”`, en: `Deleted the staff member “${name}”` });
  return null;
}
