import { defineText } from "../core/text.ts";

export const useReorganizeText = defineText("reorganize", {
  preview: { zh: "预览", en: "Preview" },
  chooseDepartment: { zh: "请选择一个部门", en: "Choose a department" },
  awaitPreview: { zh: "请先查看预览。", en: "Look at the preview first." },
  movePeople: { zh: "调动部门", en: "Change department" },
  moveTitle: { zh: "调动 {{total}} 名员工", en: "Move {{total}} people" },
  moveTitle_one: { zh: "调动 {{total}} 名员工", en: "Move one person" },
  newDepartment: { zh: "调入部门", en: "New department" },
  withAssets: { zh: "名下属于原部门的资产一同调动", en: "Also move what they hold in their present department" },
  name: { zh: "姓名", en: "Name" },
  formerDepartment: { zh: "原部门", en: "Now in" },
  moving: { zh: "随调资产", en: "Assets that move" },
  staying: { zh: "不动的资产", en: "Assets that stay" },
  alreadyThere: { zh: "另有 {{total}} 人已在该部门。", en: "In that department already: {{total}}." },
  scopeFollows: {
    zh: "这些员工的子用户将改为查看新部门的资产：{{names}}",
    en: "The sub-users of these people will see the new department instead: {{names}}",
  },
  moveTotals: {
    zh: "共调动 {{people}} 人、{{assets}} 项资产。",
    en: "People to move: {{people}}. Assets to move: {{assets}}.",
  },
  move: { zh: "调动", en: "Move" },
  moved: { zh: "已调动 {{people}} 人、{{assets}} 项资产", en: "Moved. People: {{people}}; assets: {{assets}}" },
  mergeDepartment: { zh: "合并部门", en: "Merge department" },
  mergeTitle: { zh: "把“{{name}}”并入其他部门", en: "Merge {{name}} into another department" },
  into: { zh: "并入", en: "Merge into" },
  merge: { zh: "合并", en: "Merge" },
  merged: { zh: "部门已合并", en: "Merged" },
  merges: { zh: "并入“{{to}}”，不再保留", en: "is merged into {{to}} and removed" },
  becomes: { zh: "改为“{{to}}”", en: "becomes {{to}}" },
  staffCount: { zh: "转入的员工：{{total}}", en: "People who move: {{total}}" },
  assetCount: { zh: "转入的资产（含已报废）：{{total}}", en: "Assets that move, scrapped ones included: {{total}}" },
  binnedCount: { zh: "回收站中的资产：{{total}}", en: "Assets in the recycle bin: {{total}}" },
  orderCount: { zh: "随之更新的未结束盘点单：{{total}}", en: "Open inventory orders that will be updated: {{total}}" },
  changesExpense: {
    zh: "这些资产的折旧今后计入新部门的费用科目。",
    en: "After the merge, these assets' depreciation goes to the new department's expense account.",
  },
  gaining: {
    zh: "这些子用户也将看到转入的资产：{{names}}",
    en: "These sub-users will also see what comes in: {{names}}",
  },
  narrowed: {
    zh: "这些子用户将看不到被并入的资产。勾选的人改为查看整个“{{name}}”：",
    en: "These sub-users will no longer see the merged assets. Tick those who should see all of {{name}}:",
  },
  lasting: {
    zh: "合并不能撤销。已有的单据、已结束的盘点和已结账的月份保持原样。",
    en: "A merge cannot be undone. Slips, finished inventories and closed months stay as they are.",
  },
});
