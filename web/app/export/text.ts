import { defineText } from "../core/text.ts";

export const useExportText = defineText("export", {
  export: { zh: "导出 Excel", en: "Export to Excel" },
  fetching: { zh: "正在读取：{{done}} / {{total}}", en: "Reading: {{done}} of {{total}}" },
  writing: { zh: "正在生成文件", en: "Writing the file" },
  parameters: { zh: "自定义参数", en: "Custom parameters" },
  expansion: { zh: "展开：每个参数一列", en: "Expanded: a column for each" },
  merge: { zh: "合并：所有参数一列", en: "Merged: all in one column" },
  assetList: { zh: "资产列表", en: "Asset list" },
  transactionList: { zh: "操作记录", en: "Operation list" },
});
