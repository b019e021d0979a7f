import { defineText } from "../core/text.ts";

export const useSubUserText = defineText("subUsers", {
  title: { zh: "子用户", en: "Sub-users" },
  search: { zh: "搜索姓名或账号", en: "Search name or account" },
  add: { zh: "新增子用户", en: "Add sub-user" },
  editTitle: { zh: "编辑子用户 {{account}}", en: "Edit {{account}}" },
  none: { zh: "还没有子用户", en: "No sub-users yet" },
  noneHelp: {
    zh: "为同事开通自己的账号：角色决定能做什么，资产范围决定能看到什么。",
    en: "Give colleagues their own login. The role says what they may do, and the scope what they see.",
  },
  noMatch: { zh: "没有匹配的子用户", en: "No sub-user matches" },
  name: { zh: "姓名", en: "Name" },
  account: { zh: "账号", en: "Account" },
  role: { zh: "角色", en: "Role" },
  noRole: { zh: "无（仅可查看）", en: "None (can only look)" },
  staff: { zh: "关联员工", en: "Staff member" },
  scope: { zh: "资产范围", en: "Asset scope" },
  scopeHelp: { zh: "部门均包含其下级部门。", en: "A department includes those below it." },
  chosenCount: { zh: "共 {{total}} 个", en: "{{total}} total" },
  status: { zh: "状态", en: "Status" },
  opened: { zh: "已启用", en: "Opened" },
  closed: { zh: "已停用", en: "Closed" },
  open: { zh: "启用", en: "Open" },
  close: { zh: "停用", en: "Close" },
  closeQuestion: {
    zh: "停用后，{{account}} 会立即退出登录，其 API 令牌也将被撤销。是否继续？",
    en: "This logs {{account}} out at once and revokes their API tokens. Continue?",
  },
  more: { zh: "更多", en: "More" },
  setEmail: { zh: "设置邮箱", en: "Set e-mail" },
  setPhone: { zh: "设置手机号", en: "Set phone number" },
  setPassword: { zh: "设置密码", en: "Set password" },
  passwordHelp: {
    zh: "{{account}} 会立即退出登录，其 API 令牌也将被撤销。",
    en: "This logs {{account}} out at once and revokes their API tokens.",
  },
  remove: { zh: "删除", en: "Remove" },
  removeQuestion: {
    zh: "将永久删除子用户 {{account}}，历史记录中仍保留其姓名。是否继续？",
    en: "This will permanently remove {{account}}. History keeps their name. Continue?",
  },
});
