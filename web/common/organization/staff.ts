import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { clearable, flag, id, numeric, optional, paging, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { MAX_EMAIL_LENGTH, MAX_PHONE_LENGTH } from "./contacts.ts";

export const staffErrors = defineErrors({
  staffNameEmpty: { zh: "请输入员工姓名", en: "Please enter the person's name" },
  jobNumberTaken: {
    http: 409,
    zh: "工号“{{jobNumber}}”已被其他员工使用。",
    en: "The job number “{{jobNumber}}” belongs to someone else.",
  },
  staffHoldsAssets: {
    http: 409,
    zh: "“{{name}}”名下还有 {{count}} 项资产，请先归还或转移，或将其标记为离职。",
    en: "“{{name}}” still holds {{count}} {{count|asset|assets}}. Return or transfer {{count|it|them}} first, or mark the person as left.",
  },
  approverEmailNeedsAdmin: {
    http: 403,
    statusCode: 4,
    zh: "“{{name}}”是审批人，其邮箱只有管理员能修改。",
    en: "“{{name}}” approves requests, so only the admin can change their e-mail address.",
  },
  noEmailsByApprover: {
    http: 403,
    statusCode: 4,
    zh: "您是审批人，因此不能填写或修改“{{name}}”的邮箱。请联系管理员。",
    en: "You approve requests, so you cannot enter or change the e-mail address of “{{name}}”. Ask the admin.",
  },
  newManagerNeedsAdmin: {
    http: 403,
    statusCode: 4,
    zh: "为“{{name}}”选的直属上级还不是审批人。只有管理员能让新的人成为上级。",
    en: "The manager chosen for “{{name}}” is not an approver yet. Only the admin can make someone a manager.",
  },
  loginBeyondOwnRights: {
    http: 403,
    statusCode: 4,
    zh: "标记离职会停用“{{name}}”的子用户，而其权限超出了您的权限。请联系管理员。",
    en: "Marking “{{name}}” as left closes their sub-user, which has rights that you lack. Ask the admin.",
  },
  badEmail: { zh: "“{{value}}”不是邮箱地址。", en: "“{{value}}” is not an e-mail address." },
  badPhone: { zh: "“{{value}}”不是电话号码。", en: "“{{value}}” is not a phone number." },
  unknownManager: {
    zh: "所选的上级不存在，或不在您的授权范围内。",
    en: "That manager does not exist, or is not within your authorized scope.",
  },
  managerHasLeft: { zh: "“{{name}}”已离职，不能作为上级。", en: "“{{name}}” has left, and cannot be a manager." },
  managerCycle: {
    zh: "“{{name}}”是此人自己或其下属，不能作为上级。",
    en: "“{{name}}” cannot be the manager: that is this person, or someone who reports to them.",
  },
  staffHasLogin: {
    http: 409,
    zh: "“{{name}}”已开通子用户，请先删除该子用户。",
    en: "“{{name}}” has a sub-user. Remove that first.",
  },
});

export const staff = z.object({
  id: z.number(),
  staffName: z.string(),
  position: z.string(),
  jobNumber: z.string(),
  affiliatedDept: z.number().nullable(),
  deptName: z.string().describe("The department's path"),
  deptLabel: z.string().describe("As much of that path as tells the department from its namesakes"),
  email: z.string().nullable().describe("Null for a user who may not manage staff"),
  phone: z.string().nullable().describe("Likewise"),
  managerId: z.number().nullable(),
  managerName: z.string(),
  reportCount: z.number().describe("How many have this person as their manager"),
  hasLeft: z.boolean(),
  stillHeld: z.number().describe("Of someone who has left: the assets in the user's scope that they still hold"),
  userId: z.number().nullable().describe("Their sub-user"),
  opened: z.boolean().describe("They have a sub-user, and it is open"),
  revision: z.string(),
});
export type Staff = z.output<typeof staff>;

/** Someone who has just left or moved, and whose assets have not. */
export const handOver = z.object({
  staffId: z.number(),
  staffName: z.string(),
  reason: z.enum(["left", "moved"]),
  formerDept: z.number().nullable(),
  assetCount: z.number().describe("What they hold; after a move, only what is not in the new department"),
});
export type HandOver = z.output<typeof handOver>;

const staffQuery = z.object({
  id: optional(id),
  keyword: optional(text(200)).describe("Part of a name or job number, or of contact details that the user may see"),
  managerId: optional(id).describe("Those who report to this person"),
  affiliatedDept: optional(id),
  hasLeft: optional(flag),
  withSelf: optional(flag).describe("Also the caller's own record, which only an admin gets otherwise"),
  location: paging.location,
  length: optional(numeric(z.int().min(0))).describe("All of them unless given"),
});
export type StaffQuery = z.output<typeof staffQuery>;
const staffList = z.object({ staffs: z.array(staff), total: z.number() });
const access = [Permission.organization];

export const listStaff = endpoint({
  method: "GET",
  path: "/api/Staff/List",
  summary: "The staff in the user's scope. A department includes those below it",
  access: "user",
  input: staffQuery,
  output: staffList,
});

export const listDepartmentStaff = endpoint({
  method: "GET",
  path: "/api/Staff/ChildList",
  summary: "The staff directly in a department; with none, those who have no department",
  access: "user",
  input: staffQuery,
  output: staffList,
});

export const saveStaff = endpoint({
  method: "POST",
  path: "/api/Staff",
  summary: "Add a person; with an id, edit one. A field left out keeps its value. Leaving closes their sub-user",
  access,
  input: z.object({
    id: optional(id),
    staffName: text(200),
    position: text(200).optional(),
    jobNumber: text(200).optional(),
    affiliatedDept: clearable(id),
    email: text(MAX_EMAIL_LENGTH).nullish().describe("Blank clears it; null leaves it"),
    phone: text(MAX_PHONE_LENGTH).nullish().describe("Likewise"),
    managerId: clearable(id),
    hasLeft: optional(flag).describe("Those who reported to them then report to their manager"),
    revision,
  }),
  output: z.object({ id: z.number(), handOver: handOver.nullable().describe("No asset is changed by this call") }),
});

export const deleteStaff = endpoint({
  method: "DELETE",
  path: "/api/Staff",
  summary: "Delete a person. Refused while they hold assets or have a sub-user. Their reports pass to their manager",
  access,
  input: z.object({ id, revision }),
  output: noOutput,
});
