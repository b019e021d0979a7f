import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, idList, optional, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";

export const roleErrors = defineErrors({
  roleNameEmpty: { zh: "请输入角色名称", en: "Please enter the role's name" },
  roleNameTaken: { http: 409, zh: "角色“{{name}}”已存在。", en: "There is already a role “{{name}}”." },
  unknownPermission: { zh: "没有编号为 {{flag}} 的权限。", en: "There is no permission {{flag}}." },
  roleInUse: {
    http: 409,
    zh: "还有 {{count}} 个子用户使用角色“{{name}}”，请先为他们更换角色。",
    en: "{{count}} {{count|sub-user still has|sub-users still have}} the role “{{name}}”. Give them another first.",
  },
});

export const role = z.object({
  id: z.number(),
  roleId: z.number(),
  roleName: z.string(),
  RoleName: z.string(),
  permissions: z.array(z.number()),
  userCount: z.number().describe("The sub-users who have it, of those whom the caller may manage"),
  revision: z.string(),
});
export type Role = z.output<typeof role>;

export const permission = z.object({
  id: z.number(),
  Id: z.number(),
  Flag: z.number(),
  PermissionName: z.string(),
  GroupName: z.string(),
});
export type PermissionInfo = z.output<typeof permission>;

export const listRoles = endpoint({
  method: "GET",
  path: "/api/Role/List",
  summary: "The roles that the caller may give",
  access: [Permission.organization],
  input: noInput,
  output: z.object({ roles: z.array(role) }),
});

export const readRole = endpoint({
  method: "GET",
  path: "/api/Role/Details",
  summary: "One role",
  access: [Permission.organization],
  input: z.object({ roleId: id }),
  output: role,
});

export const saveRole = endpoint({
  method: "POST",
  path: "/api/Role",
  summary: "Add a role; with an id, change one. Its users have the new rights at once",
  access: "admin",
  input: z.object({ id: optional(id), roleId: optional(id), roleName: text(100), permissionIds: idList, revision }),
  output: z.object({ id: z.number() }),
});

export const deleteRole = endpoint({
  method: "DELETE",
  path: "/api/Role",
  summary: "Delete a role that nobody has",
  access: "admin",
  input: z.object({ id, revision }),
  output: noOutput,
});

export const listPermissions = endpoint({
  method: "GET",
  path: "/api/Permission/List",
  summary: "Every permission. Its group is its flag's hundreds",
  access: "user",
  input: noInput,
  output: z.object({ permissions: z.array(permission) }),
});

export const readPermission = endpoint({
  method: "GET",
  path: "/api/Permission/Details",
  summary: "One permission",
  access: "user",
  input: z.object({ permissionId: id }),
  output: permission,
});
