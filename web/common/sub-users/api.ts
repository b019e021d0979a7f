import { z } from "zod";
import { accountFields, passwordField } from "../accounts/account.ts";
import { codeField } from "../accounts/codes.ts";
import { user, userId } from "../accounts/user.ts";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { clearable, id, idList, numeric, optional, revision, text } from "../api/fields.ts";
import { AssetScope, Permission } from "../api/permissions.ts";
import type { Message } from "../language.ts";

export const SCOPE_NAMES: Record<AssetScope, Message> = {
  [AssetScope.all]: { zh: "全部资产", en: "All" },
  [AssetScope.ownDepartment]: { zh: "所属部门", en: "Assigned Organizations" },
  [AssetScope.custom]: { zh: "自定义", en: "Custom" },
};

export const subUserErrors = defineErrors({
  approverLoginNeedsAdmin: {
    http: 403,
    statusCode: 4,
    zh: "这个子用户将能审批申请，因此只有管理员能新增、修改或启用它。",
    en: "This sub-user would approve requests, so only the admin can add, change or open it.",
  },
  noLoginsByApprover: {
    http: 403,
    statusCode: 4,
    zh: "您是审批人，因此不能新增子用户或设置其账号、密码。请联系管理员。",
    en: "You approve requests, so you cannot add a sub-user or set one's account or password. Ask the admin.",
  },
  beyondOwnRights: {
    http: 403,
    statusCode: 4,
    zh: "不能授予您自己没有的权限或授权范围。",
    en: "You cannot grant a permission or a scope that you do not have yourself.",
  },
  roleRequired: { zh: "请选择角色", en: "Please choose a role" },
  scopeRequired: { zh: "请选择授权范围", en: "Please choose the asset scope" },
  noDepartments: { zh: "请至少选择一个部门", en: "Select at least one organization" },
  noOwnDepartment: {
    zh: "范围为“所属部门”时，须关联一名有部门的员工。",
    en: "This scope needs a linked staff member who has a department.",
  },
  leaverHasNoLogin: {
    http: 409,
    zh: "“{{name}}”已离职，不能开通或启用其子用户。如已返岗，请先将其改为在职。",
    en: "“{{name}}” has left, and so cannot have an open sub-user. If they are back, first mark them as on duty.",
  },
  staffLinked: { http: 409, zh: "“{{name}}”已经有子用户了。", en: "“{{name}}” has a sub-user already." },
});

export const subUser = user.extend({
  roleId: z.number().nullable(),
  staffId: z.number().nullable(),
  staffName: z.string(),
  staffHasLeft: z.boolean(),
  AssetAuthorizationType: z.enum(AssetScope),
  CustomAssetAuthorizationDepts: z.array(z.number()),
  enable: z.literal([0, 1]).describe("0 open, 1 closed"),
});
export type SubUser = z.output<typeof subUser>;

const rights = z.object({
  name: optional(text(200)).describe("For a new user: the linked person's name, or else the account"),
  roleId: clearable(id).describe("A new user needs one. With none, a user can only look"),
  staffId: clearable(id),
  AssetAuthorizationType: optional(numeric(z.enum(AssetScope))).describe(
    "0 all, 1 own department, 2 custom. A new user needs one",
  ),
  CustomAssetAuthorizationDepts: idList.optional(),
});
export type RightsInput = z.output<typeof rights>;

const subUserList = z.object({ childUserInfos: z.array(subUser) });
const access = [Permission.organization];

export const listSubUsers = endpoint({
  method: "GET",
  path: "/api/ChildUser/List",
  summary: "The sub-users whom the caller may manage: the others whose rights lie within their own",
  access,
  input: noInput,
  output: subUserList,
});

export const readSubUser = endpoint({
  method: "GET",
  path: "/api/ChildUser/ChildList",
  summary: "A list of one sub-user",
  access,
  input: z.object({ childUserId: id }),
  output: subUserList,
});

export const registerSubUser = endpoint({
  method: "POST",
  path: "/api/User/RegisterChild",
  summary: "Add a sub-user, with a code sent to their account. An admin needs none where the server has no sender",
  access,
  input: rights.extend({
    userName: text(200).describe("A phone number or an e-mail address"),
    password: passwordField,
    checkCode: codeField,
  }),
  output: userId,
});

export const updateSubUser = endpoint({
  method: "POST",
  path: "/api/ChildUser",
  summary: "Change a sub-user's name, role, staff member or scope. What is left out keeps its value",
  access,
  input: rights.extend({ id, revision }),
  output: userId,
});

export const setSubUserAccount = endpoint({
  method: "POST",
  path: "/api/ChildUser/Account",
  summary: "Set a sub-user's phone number or e-mail address, with a code sent to the new one",
  access,
  input: z.object({ id, revision, ...accountFields, checkCode: codeField }),
  output: userId,
});

export const setSubUserPassword = endpoint({
  method: "POST",
  path: "/api/ChildUser/Password",
  summary: "Set a sub-user's password, with a code sent to them. It ends their logins and API tokens",
  access,
  input: z.object({ id, revision, password: passwordField, checkCode: codeField }),
  output: userId,
});

export const enableSubUser = endpoint({
  method: "POST",
  path: "/api/User/Enable",
  summary: "Open (0) or close (1) a sub-user. Closing ends their logins and API tokens",
  access,
  input: z.object({ id, revision, enable: numeric(z.literal([0, 1])) }),
  output: noOutput,
});

export const deleteSubUser = endpoint({
  method: "DELETE",
  path: "/api/ChildUser",
  summary: "Remove a sub-user. History keeps their name",
  access,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const deleteUser = endpoint({ ...deleteSubUser, path: "/api/User" });
