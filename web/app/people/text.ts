import { defineText } from "../core/text.ts";

export const usePeopleText = defineText("people", {
  personalLink: { zh: "个人链接", en: "Personal link" },
  person: { zh: "员工详情", en: "Staff details" },
  department: { zh: "部门详情", en: "Department details" },
  view: { zh: "查看内容", en: "What to show" },
  assets: { zh: "资产", en: "Assets" },
  staff: { zh: "员工", en: "Staff" },
  reports: { zh: "下属", en: "Direct reports" },
  history: { zh: "变更记录", en: "History" },
  above: { zh: "上级部门", en: "Parent department" },
  below: { zh: "下级部门", en: "Sub-departments" },
  cost: { zh: "原值合计", en: "Total cost" },
  away: {
    zh: "另有 {{total}} 项在他人处维修，修好后回到此人名下。",
    en: "Being repaired by someone else, and coming back to this person: {{total}} more.",
  },
  noAssets: { zh: "名下没有资产", en: "Holds no assets" },
  noMoves: { zh: "还没有资产进出的记录。", en: "No assets have moved in or out yet." },
  nobody: { zh: "（无使用人）", en: "(nobody)" },
  noDepartment: { zh: "（无部门）", en: "(no department)" },
  leave: { zh: "办理离职", en: "Mark as left" },
  move: { zh: "调动部门", en: "Change department" },
  rename: { zh: "重命名", en: "Rename" },
  reparent: { zh: "变更上级", en: "Change parent" },
  merge: { zh: "合并", en: "Merge" },
});
