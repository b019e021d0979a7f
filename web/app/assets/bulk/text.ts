import { defineText } from "../../core/text.ts";
import { useFieldText } from "../text.ts";
import { BULK_FIELDS, type FieldKey } from "./values.ts";

export const useBulkText = defineText("bulkEdit", {
  edit: { zh: "批量修改", en: "Bulk edit" },
  title: { zh: "批量修改 {{total}} 项资产", en: "Edit {{total}} assets" },
  title_one: { zh: "批量修改 {{total}} 项资产", en: "Edit {{total}} asset" },
  records: { zh: "批量修改记录", en: "Bulk edits" },
  noSelection: { zh: "请先在资产列表中勾选要修改的资产", en: "First select the assets to edit in the asset list" },
  newValues: { zh: "新的值", en: "New values" },
  addField: { zh: "添加要修改的字段", en: "Add a field to change" },
  fields: { zh: "字段", en: "Fields" },
  otherParameter: { zh: "其他参数…", en: "Another parameter…" },
  clear: { zh: "清空", en: "Clear it" },
  clearOf: { zh: "清空{{name}}", en: "Clear {{name}}" },
  cleared: { zh: "将被清空", en: "Will be cleared" },
  leaveAlone: { zh: "不修改{{name}}", en: "Do not change {{name}}" },
  valueOrClear: { zh: "请填写新的值，或勾选“清空”", en: "Enter a value, or tick “Clear it”" },
  statusHint: {
    zh: "需要相应单据的权限，但不生成单据",
    en: "Needs permission for the matching operation, but does not create one",
  },
  firstCode: { zh: "资产编码：重新编号", en: "Asset code: renumber" },
  firstCodeHint: {
    zh: "填第一个编码，如 IT-0001，其余按列表的顺序递增。旧标签仍可扫描。",
    en: "Enter the first code, such as IT-0001. The rest follow in the list's order. Old labels still scan.",
  },
  codePrefix: { zh: "资产编码：更换前缀", en: "Asset code: new prefix" },
  codePrefixHint: {
    zh: "编码的其余部分不变。旧标签仍可扫描。",
    en: "The rest of each code stays. Old labels still scan.",
  },
  replaces: { zh: "原来的前缀", en: "Prefix to replace" },
  replacesHint: { zh: "留空则加在每个编码之前", en: "Leave it blank to add the new one before each code" },
  parentIdHint: {
    zh: "这些资产会改为它的部门、使用人和存放地点",
    en: "The assets take its department, user and location",
  },
  preview: { zh: "预览", en: "Preview" },
  previewHint: {
    zh: "选择字段并填写新的值后，这里会列出每项资产的变化。其他字段保持不变。",
    en: "Choose fields and their new values, and each asset's change shows here. All other fields stay as they are.",
  },
  willChange: { zh: "{{total}} 项将被修改", en: "Will change: {{total}}" },
  partsFollow: { zh: "另有 {{total}} 个部件随之移动", en: "Parts that move with them: {{total}}" },
  unchanged: { zh: "{{total}} 项已是这些值", en: "Already up to date: {{total}}" },
  refused: { zh: "{{total}} 项不能修改", en: "Cannot change: {{total}}" },
  refusedWhy: {
    zh: "这些资产不能这样修改，将保持不变：",
    en: "These assets cannot be changed this way, and will be skipped:",
  },
  reason: { zh: "{{reason}}（{{total}} 项）", en: "{{reason}} ({{total}})" },
  apply: { zh: "修改 {{total}} 项资产", en: "Change {{total}} assets" },
  apply_one: { zh: "修改 {{total}} 项资产", en: "Change {{total}} asset" },
  applyNone: { zh: "修改", en: "Change" },
  applied: { zh: "已修改 {{total}} 项资产", en: "Assets changed: {{total}}" },
  what: { zh: "修改内容", en: "What changed" },
  who: { zh: "修改人", en: "By" },
  when: { zh: "时间", en: "When" },
  changedCount: { zh: "资产数", en: "Assets" },
  undoneCount: { zh: "已撤销", en: "Undone" },
  none: { zh: "还没有批量修改", en: "No bulk edits yet" },
  undo: { zh: "撤销", en: "Undo" },
  confirmUndo: {
    zh: "将把 {{total}} 项资产改回原来的值，此后又有变动的资产除外。是否继续？",
    en: "This restores the previous values (assets: {{total}}). Assets that have changed since are skipped. Continue?",
  },
  undone: { zh: "已恢复 {{total}} 项资产", en: "Assets put back: {{total}}" },
  leftAlone: {
    zh: "撤销时有 {{total}} 项资产未动。它们排在最前面，并注明了原因。",
    en: "Left alone by the undo: {{total}}. They are listed first, each with its reason.",
  },
  notListed: {
    zh: "另有 {{total}} 项资产已永久删除或不在您的授权范围内。",
    en: "Not listed because they are permanently deleted or outside your scope: {{total}}.",
  },
});

/** The codes can be changed in two ways, so each has a name of its own. */
export function useKeyName(): (key: FieldKey) => string {
  const t = useBulkText();
  const fieldName = useFieldText();
  return (key) => (key === "firstCode" || key === "codePrefix" ? t(key) : fieldName(BULK_FIELDS[key].field));
}
