import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import type { SeenRecord } from "../../../common/api/fields.ts";
import { ALL_PERMISSIONS, type Permission } from "../../../common/api/permissions.ts";
import { fold } from "../../../common/fold.ts";
import type { Language, Message } from "../../../common/language.ts";
import * as api from "../../../common/roles/api.ts";
import { GROUP_NAMES, groupOf, PERMISSION_NAMES } from "../../../common/roles/permissions.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readPermissions } from "../../platform/scope/stored-rights.ts";
import { logActivity, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { Authority } from "../accounts/rights.ts";

function namesOf(flags: readonly Permission[]): Message {
  const names = flags.map((flag) => PERMISSION_NAMES[flag]);
  return { zh: `[${names.map(({ zh }) => zh).join("，")}]`, en: `[${names.map(({ en }) => en).join(", ")}]` };
}

function presentPermission(flag: Permission, language: Language): api.PermissionInfo {
  return {
    id: flag,
    Id: flag,
    Flag: flag,
    PermissionName: PERMISSION_NAMES[flag][language],
    GroupName: GROUP_NAMES[groupOf(flag)][language],
  };
}

async function readRoles(scope: Scope): Promise<api.Role[]> {
  const authority = await Authority.of(scope);
  const users = await authority.users();
  return [...authority.roles.values()]
    .filter(({ id }) => authority.coversRole(id))
    .map((role) => ({
      id: role.id,
      roleId: role.id,
      roleName: role.name,
      RoleName: role.name,
      permissions: readPermissions(role.permissions),
      userCount: users.filter(({ roleId }) => roleId === role.id).length,
      revision: revisionOf(role),
    }));
}

async function saveRole(tx: WriteScope, input: z.output<typeof api.saveRole.input>): Promise<{ id: number }> {
  const { roleName: name, permissionIds } = input;
  const roles = await tx.select("roles").selectAll().execute();
  const givenId = input.id || input.roleId;
  const before = roles.find(({ id }) => id === givenId);
  if (givenId && !before) throw apiErrors.notFound();
  if (name === "") throw api.roleErrors.roleNameEmpty();
  const isTaken = roles.some((role) => role !== before && fold(role.name) === fold(name));
  if (isTaken) throw api.roleErrors.roleNameTaken({ name });
  const unknown = permissionIds.find((flag) => !(flag in PERMISSION_NAMES));
  if (unknown !== undefined) throw api.roleErrors.unknownPermission({ flag: unknown });
  const flags = ALL_PERMISSIONS.filter((flag) => permissionIds.includes(flag));
  const fields = { name, permissions: JSON.stringify(flags) };
  const names = namesOf(flags);
  if (!before) {
    const id = await tx.newId();
    await tx.insert("roles", [{ id, ...fields }]);
    await logActivity(tx, "role.add", {
      zh: `新增角色“${name}”：${names.zh}`,
      en: `Added the role “${name}”: ${names.en}`,
    });
    return { id };
  }
  const subject = await refuseStale(tx, before.id, before, input.revision);
  await tx.update("roles").set(fields).where("id", "=", before.id).execute();
  await logChanges(tx, "role.edit", subject, { zh: `修改角色“${name}”`, en: `Changed the role “${name}”` }, [
    [{ zh: "名称", en: "name" }, before.name, name],
    [{ zh: "权限", en: "permissions" }, namesOf(readPermissions(before.permissions)), names],
  ]);
  return { id: before.id };
}

async function readRole(scope: Scope, id: number): Promise<api.Role> {
  const role = (await readRoles(scope)).find((each) => each.id === id);
  if (!role) throw apiErrors.notFound();
  return role;
}

async function deleteRole(tx: WriteScope, { id, revision }: SeenRecord): Promise<null> {
  const { roleName: name, userCount } = await readRole(tx, id);
  const row = await tx.select("roles").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  await refuseStale(tx, id, row, revision);
  if (userCount > 0) throw api.roleErrors.roleInUse({ name, count: userCount }, { count: userCount });
  await tx.delete("roles").where("id", "=", id).execute();
  await logActivity(tx, "role.delete", { zh: `删除角色“${name}”`, en: `Deleted the role “${name}”` });
  return null;
}

export const roles: Feature = {
  routes: [
    route(api.listRoles, async ({ scope }) => ({ roles: await readRoles(scope) })),
    route(api.readRole, ({ scope, input }) => readRole(scope, input.roleId)),
    route(api.saveRole, ({ scope, input }) => scope.commit((tx) => saveRole(tx, input))),
    route(api.deleteRole, ({ scope, input }) => scope.commit((tx) => deleteRole(tx, input))),
    route(api.listPermissions, async ({ language }) => ({
      permissions: ALL_PERMISSIONS.map((flag) => presentPermission(flag, language)),
    })),
    route(api.readPermission, async ({ input, language }) => {
      const flag = ALL_PERMISSIONS.find((each) => each === input.permissionId);
      if (!flag) throw apiErrors.notFound();
      return presentPermission(flag, language);
    }),
  ],
};
