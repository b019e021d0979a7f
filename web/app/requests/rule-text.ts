import { defineText } from "../core/text.ts";

export const useRuleText = defineText("approvalRules", {
  title: { zh: "审批规则", en: "Approval rules" },
  intro: {
    zh: "设有审批步骤的操作，任何人（包括管理员）都只能先申请再办理，导入、批量修改和接口也不例外。任何人都不能审批自己的申请。",
    en: "An operation with approval steps can be made only by an approved request. That holds for the admin, imports, bulk edits and the API too. Nobody approves their own request.",
  },
  linksAreOff: {
    zh: "“我的资产”尚未开启，因此只有子用户能申请和审批。可在公司设置中开启。",
    en: "“My assets” is off, so only sub-users can ask and approve. Turn it on in the company settings.",
  },
  isOpen: { zh: "员工可以自己申请", en: "Staff can ask for this themselves" },
  categories: { zh: "可申请的分类", en: "Categories on offer" },
  addCategory: { zh: "全部分类；可选择以限定", en: "All categories; choose to limit" },
  anotherCategory: { zh: "再加一个分类", en: "Add another category" },
  offerHelp: {
    zh: "员工能看到其中可申请资产的编码、名称和规格，不限部门。",
    en: "Staff see the code, name and specifications of what is on offer, in every department.",
  },
  noSteps: { zh: "无需审批。", en: "Needs no approval." },
  noStepsButOpen: {
    zh: "无需审批。员工的申请由任何一位有权办理的同事确认。",
    en: "Needs no approval. A request from staff is confirmed by anyone who may enter the operation.",
  },
  step: { zh: "第 {{number}} 步", en: "Step {{number}}" },
  role: { zh: "角色", en: "Role" },
  person: { zh: "员工", en: "Person" },
  choose: { zh: "请选择", en: "Please choose one" },
  isGone: { zh: "已离职或已删除，由管理员代批", en: "Left or deleted: the admin decides instead" },
  above: { zh: "仅当价格高于（{{currency}}）", en: "Only above the price ({{currency}})" },
  anyPrice: { zh: "不限", en: "Any price" },
  badAmount: { zh: "请输入金额", en: "Enter an amount" },
  aboveHelp: {
    zh: "按单项资产的购买价格判断，价格为空视为超过。看不到价格的用户一律须申请。",
    en: "Each asset's purchase price counts, and a blank one is above. Users who may not see prices must always ask.",
  },
  addStep: { zh: "添加审批步骤", en: "Add an approval step" },
  removeStep: { zh: "删除第 {{number}} 步", en: "Remove step {{number}}" },
});
