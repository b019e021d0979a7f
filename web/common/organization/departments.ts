import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { clearable, id, optional, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { LIMITS } from "../limits.ts";

export const MAX_DEPARTMENT_DEPTH = LIMITS.departmentDepth;

export const departmentErrors = defineErrors({
  departmentNameEmpty: { zh: "请输入部门名称", en: "Please enter the department's name" },
  departmentNameTaken: {
    http: 409,
    zh: "同一上级下已有部门“{{name}}”。",
    en: "There is already a department “{{name}}” under this parent.",
  },
  underItself: {
    zh: "不能把部门移到它自己或它的下级部门之下。",
    en: "A department cannot be moved under itself or one of its subordinates.",
  },
  sameParent: { zh: "这已经是它的上级部门，请另选一个。", en: "That is its parent already. Choose another." },
  tooDeep: { zh: "部门层级不能超过 {{limit}} 级。", en: "Departments cannot be more than {{limit}} levels deep." },
  tooManyDepartments: {
    zh: "一家公司最多可有 {{limit}} 个部门。",
    en: "A company can have at most {{limit}} departments.",
  },
  importRunning: {
    http: 409,
    zh: "正在导入资产，请在导入结束后再删除。",
    en: "An import is running. Delete this when it has finished.",
  },
  departmentHoldsAssets: {
    http: 409,
    zh: "“{{name}}”及其下级部门名下还有 {{count}} 项资产，请先转移后再删除。",
    en: "“{{name}}” and the departments below it still hold {{count}} {{count|asset|assets}}. Transfer {{count|it|them}} first.",
  },
  departmentHasStaff: {
    http: 409,
    zh: "“{{name}}”及其下级部门还有 {{count}} 名员工，请先调动或删除他们。",
    en: "“{{name}}” and the departments below it still have {{count}} staff {{count|member|members}}. Move or delete them first.",
  },
});

export const department = z.object({
  id: z.number(),
  deptName: z.string(),
  affiliatedDept: z.number().describe("The parent; the company's Id at the top"),
  path: z.string().describe("The names from the top down, joined by /"),
  label: z.string().describe("Its name, with enough of its path to tell it from its namesakes"),
  inScope: z.boolean().describe("False for one that is listed only because it lies above the user's own"),
  staffCount: z.number().describe("The staff that the user may see, those of lower departments included"),
  revision: z.string(),
});
export type Department = z.output<typeof department>;

const departmentList = z.object({ departments: z.array(department) });
const access = [Permission.organization];

export const listDepartments = endpoint({
  method: "GET",
  path: "/api/Department/List",
  summary: "The user's departments, each before those below it",
  access: "user",
  input: noInput,
  output: departmentList.extend({ staffCount: z.number() }),
});

export const listChildDepartments = endpoint({
  method: "GET",
  path: "/api/Department/ChildList",
  summary: "The departments directly under one, or under the company",
  access: "user",
  input: z.object({ affiliatedDept: optional(id) }),
  output: departmentList,
});

export const saveDepartment = endpoint({
  method: "POST",
  path: "/api/Department",
  summary: "Add a department; with an id, rename or move one",
  access,
  input: z.object({
    id: optional(id),
    deptName: text(200),
    affiliatedDept: clearable(id),
    revision,
  }),
  output: z.object({ id: z.number() }),
});

export const moveDepartment = endpoint({
  method: "POST",
  path: "/api/Department/Parent",
  summary: "Put a department under another parent",
  access,
  input: z.object({ id, affiliatedDept: id, revision }),
  output: noOutput,
});

export const deleteDepartment = endpoint({
  method: "DELETE",
  path: "/api/Department",
  summary: "Delete a department and those below it. Refused while they have assets or staff",
  access,
  input: z.object({ id, revision }),
  output: noOutput,
});
