import { defineText } from "../core/text.ts";

export const useOrganizationText = defineText("organization", {
  title: { zh: "组织与员工", en: "Organization & staff" },
  sync: { zh: "目录同步", en: "Directory sync" },
  import: { zh: "从表格导入", en: "Import from a sheet" },
  departments: { zh: "部门", en: "Departments" },
  searchDepartments: { zh: "搜索部门", en: "Search departments" },
  noDepartments: {
    zh: "还没有部门。导入资产时也会自动创建。",
    en: "No departments yet. Importing assets can create them too.",
  },
  noMatch: { zh: "没有匹配项", en: "Nothing matches" },
  expand: { zh: "{{name}} 的下级部门", en: "Departments under {{name}}" },
  addDepartment: { zh: "新增部门", en: "Add department" },
  renameDepartment: { zh: "修改部门名称", en: "Rename department" },
  moveDepartment: { zh: "变更上级部门", en: "Change parent" },
  deleteDepartment: { zh: "删除部门", en: "Delete department" },
  deleteDepartmentQuestion: {
    zh: "将永久删除部门“{{name}}”及其下级部门，是否继续？",
    en: "This will permanently delete “{{name}}” and the departments below it. Continue?",
  },
  departmentName: { zh: "部门名称", en: "Department name" },
  parent: { zh: "上级部门", en: "Parent" },
  newParent: { zh: "新的上级部门", en: "New parent" },
  currentPlace: { zh: "“{{name}}”目前位于“{{parent}}”之下。", en: "“{{name}}” is now under “{{parent}}”." },
  chooseParent: { zh: "请至少选择一个部门", en: "Select at least one organization" },
  staff: { zh: "员工", en: "Staff" },
  searchStaff: { zh: "搜索姓名或工号", en: "Search name or job number" },
  addStaff: { zh: "新增员工", en: "Add staff member" },
  editStaff: { zh: "编辑员工", en: "Edit staff member" },
  deleteStaffQuestion: {
    zh: "将永久删除员工“{{name}}”，是否继续？",
    en: "This will permanently delete the staff member “{{name}}”. Continue?",
  },
  noStaff: { zh: "这里还没有员工", en: "No staff here yet" },
  staffName: { zh: "姓名", en: "Name" },
  jobNumber: { zh: "工号", en: "Job number" },
  department: { zh: "所属部门", en: "Department" },
  position: { zh: "职位", en: "Position" },
  email: { zh: "邮箱", en: "E-mail" },
  phone: { zh: "电话", en: "Phone" },
  manager: { zh: "直属上级", en: "Manager" },
  reportsPassTo: {
    zh: "其 {{count}} 名下属的上级将改为 {{manager}}。",
    en: "The {{count}} people who report to them will report to {{manager}}.",
  },
  reportsPassTo_one: {
    zh: "其 {{count}} 名下属的上级将改为 {{manager}}。",
    en: "The person who reports to them will report to {{manager}}.",
  },
  reportsLeft: {
    zh: "其 {{count}} 名下属将没有上级。",
    en: "The {{count}} people who report to them will have no manager.",
  },
  reportsLeft_one: {
    zh: "其 {{count}} 名下属将没有上级。",
    en: "The person who reports to them will have no manager.",
  },
  jobStatus: { zh: "在职状态", en: "Job status" },
  anyStatus: { zh: "在职与离职", en: "On duty or left" },
  onDuty: { zh: "在职", en: "On duty" },
  left: { zh: "离职", en: "Left" },
  stillHeld: { zh: "待交接 {{total}} 项", en: "Still holds {{total}}" },
  closed: { zh: "已停用", en: "Closed" },
  leavingClosesLogin: {
    zh: "保存后，该员工的子用户将被停用，登录和 API 令牌立即失效。",
    en: "Saving closes their sub-user, and ends its logins and API tokens at once.",
  },
  leftWithLogin: {
    zh: "该员工的子用户仍可登录，如不再需要请到“子用户”中停用。",
    en: "Their sub-user can still log in. Close it under Sub-users if it should not.",
  },
  openStatus: { zh: "子用户", en: "Sub-user" },
  opened: { zh: "已开通", en: "Opened" },
  notOpened: { zh: "未开通", en: "Not opened" },
  openSubUser: { zh: "为 {{name}} 开通子用户", en: "open a sub-user for {{name}}" },
  assets: { zh: "资产", en: "Assets" },
});

/** What becomes of those who report to someone who leaves or is deleted. Blank if nobody does. */
export function useReportsNote(): (count: number, manager: string) => string {
  const t = useOrganizationText();
  return (count, manager) => (count === 0 ? "" : t(manager ? "reportsPassTo" : "reportsLeft", { count, manager }));
}
