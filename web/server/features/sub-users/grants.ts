// Creating a sub-user, and changing what one may do.

import type { Account } from "../../../common/accounts/account.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import type { SeenRecord } from "../../../common/api/fields.ts";
import { AssetScope } from "../../../common/api/permissions.ts";
import { asTyped, type Message } from "../../../common/language.ts";
import { type RightsInput, SCOPE_NAMES, subUserErrors } from "../../../common/sub-users/api.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readScopeDepartments } from "../../platform/scope/stored-rights.ts";
import { logActivity, logChanges } from "../../platform/writes/activity.ts";
import { Authority, type Grant, managedUser } from "../accounts/rights.ts";
import { accountOf, refuseStaleUser, refuseTakenAccount } from "../accounts/users.ts";
import { visibleStaff } from "../organization/lists.ts";
import type { StaffRow } from "../organization/tables.ts";
import { refuseApproversLogin, refuseWayIn } from "./approvers.ts";

type StoredGrant = Omit<Grant, "departmentId">;

async function personToLink(scope: Scope, staffId: number, userId: number): Promise<StaffRow> {
  const person = await visibleStaff(scope).selectAll().where("id", "=", staffId).executeTakeFirst();
  if (!person) throw apiErrors.notFound();
  const other = scope.select("users").select("id").where("staffId", "=", staffId).where("id", "<>", userId);
  if (await other.executeTakeFirst()) throw subUserErrors.staffLinked({ name: person.name });
  return person;
}

async function chosenDepartments(scope: Scope, ids: readonly number[]): Promise<number[]> {
  const { byId } = await scope.departmentTree();
  if (ids.length === 0) throw subUserErrors.noDepartments();
  if (!ids.every((id) => byId.has(id))) throw apiErrors.notFound();
  return [...new Set(ids)].sort((a, b) => a - b);
}

/** The rights that the input asks for. They are refused if they make no sense, or exceed the acting user's own. */
async function grantFrom(
  scope: Scope,
  input: RightsInput,
  before: StoredGrant,
  userId: number,
): Promise<{ grant: StoredGrant; staffName?: string }> {
  const authority = await Authority.of(scope);
  const roleId = input.roleId === undefined ? before.roleId : input.roleId;
  const staffId = input.staffId === undefined ? before.staffId : input.staffId;
  const assetScope = input.AssetAuthorizationType ?? before.assetScope;
  if (roleId !== null && !authority.roles.has(roleId)) throw apiErrors.notFound();
  const person = staffId === null ? undefined : await personToLink(scope, staffId, userId);
  if (person?.hasLeft && staffId !== before.staffId) throw subUserErrors.leaverHasNoLogin({ name: person.name });
  if (assetScope === AssetScope.ownDepartment && !person?.departmentId) throw subUserErrors.noOwnDepartment();
  const wanted = input.CustomAssetAuthorizationDepts ?? readScopeDepartments(before.scopeDepartments);
  const departments = assetScope === AssetScope.custom ? await chosenDepartments(scope, wanted) : [];
  const grant = { roleId, staffId, assetScope, scopeDepartments: JSON.stringify(departments) };
  if (!authority.covers({ ...grant, departmentId: person?.departmentId ?? null }))
    throw subUserErrors.beyondOwnRights();
  return { grant, staffName: person?.name };
}

async function describeGrant(scope: Scope, grant: StoredGrant): Promise<{ role: string; scopeName: Message }> {
  const role = await scope
    .select("roles")
    .select("name")
    .where("id", "=", grant.roleId ?? 0)
    .executeTakeFirst();
  const tree = await scope.departmentTree();
  const paths = readScopeDepartments(grant.scopeDepartments)
    .map((id) => tree.pathText(id))
    .join(", ");
  return { role: role?.name ?? "—", scopeName: paths ? asTyped(paths) : SCOPE_NAMES[grant.assetScope] };
}

export async function addSubUser(
  tx: WriteScope,
  account: Account,
  passwordHash: string,
  input: RightsInput,
): Promise<number> {
  const { roleId, AssetAuthorizationType: assetScope } = input;
  if (!roleId) throw subUserErrors.roleRequired({}, { field: "roleId" });
  if (assetScope === undefined) throw subUserErrors.scopeRequired({}, { field: "AssetAuthorizationType" });
  const id = await tx.newId();
  const chosen = { roleId, assetScope, staffId: null, scopeDepartments: "[]" };
  const { grant, staffName } = await grantFrom(tx, input, chosen, id);
  await refuseWayIn(tx, grant);
  const { channel, address } = account;
  const name = input.name || staffName || address;
  await tx
    .insert("users", [
      {
        id,
        name,
        createdAt: tx.now,
        email: channel === "email" ? address : null,
        phone: channel === "phone" ? address : null,
        passwordHash,
        isAdmin: 0,
        enabled: 1,
        ...grant,
      },
    ])
    .catch(refuseTakenAccount);
  const { role, scopeName } = await describeGrant(tx, grant);
  await logActivity(tx, "subUser.add", {
    zh: `新增子用户 ${address}：角色 ${role}；资产范围 ${scopeName.zh}`,
    en: `Added the sub-user ${address}: role ${role}; scope ${scopeName.en}`,
  });
  return id;
}

export async function changeSubUser(tx: WriteScope, input: RightsInput & SeenRecord): Promise<void> {
  const user = await managedUser(tx, input.id);
  const subject = await refuseStaleUser(tx, user, input.revision);
  const { grant, staffName = "" } = await grantFrom(tx, input, user, user.id);
  await refuseApproversLogin(tx, user, grant);
  const name = input.name || user.name;
  await tx
    .update("users")
    .set({ name, ...grant })
    .where("id", "=", user.id)
    .execute();
  const before = await describeGrant(tx, user);
  const after = await describeGrant(tx, grant);
  const what = { zh: `修改子用户 ${accountOf(user)}`, en: `Changed the sub-user ${accountOf(user)}` };
  await logChanges(tx, "subUser.edit", subject, what, [
    [{ zh: "姓名", en: "name" }, user.name, name],
    [{ zh: "角色", en: "role" }, before.role, after.role],
    [{ zh: "关联员工", en: "staff member" }, user.staffName ?? "", staffName],
    [{ zh: "资产范围", en: "scope" }, before.scopeName, after.scopeName],
  ]);
}
