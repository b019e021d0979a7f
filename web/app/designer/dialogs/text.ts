import { defineText } from "../../core/text.ts";

export const useDialogText = defineText("designer-dialogs", {
  start: { zh: "新建标签", en: "New label" },
  blank: { zh: "空白标签", en: "A blank label" },
  create: { zh: "创建空白标签", en: "Start blank" },
  fromFile: { zh: "或打开 .wdfx 文件…", en: "Or open a .wdfx file…" },
  fromTemplate: { zh: "从通用模板开始", en: "Start from a general template" },
  drafts: { zh: "未保存的草稿", en: "Unsaved drafts" },
  discardNamed: { zh: "删除草稿 {{name}}", en: "Delete the draft {{name}}" },
  discardQuestion: {
    zh: "删除草稿“{{name}}”？此操作无法撤销。",
    en: "Delete the draft “{{name}}”? This cannot be undone.",
  },

  saveAs: { zh: "保存为用户模板", en: "Save as a template" },
  name: { zh: "模板名称", en: "Template name" },
  nameNeeded: { zh: "请输入模板名称", en: "Enter a name" },
  whoSees: { zh: "公司里有打印权限的同事都能使用它。", en: "Everyone in the company who prints can use it." },

  conflict: { zh: "模板已被修改", en: "The template has changed" },
  conflictCause: {
    zh: "{{name}} 于 {{time}} 保存了第 {{version}} 版，所以您的修改还没有保存。",
    en: "{{name}} saved version {{version}} at {{time}}, so your changes are not saved yet.",
  },
  conflictHelp: {
    zh: "覆盖后，对方的版本仍可在“历史版本”中找回。",
    en: "If you save over it, theirs stays among the versions.",
  },
  takeTheirs: { zh: "改用对方的版本", en: "Open theirs" },
  overwrite: { zh: "用我的覆盖", en: "Save over it" },
  saveCopy: { zh: "另存为新模板", en: "Save mine as a new template" },

  versions: { zh: "历史版本", en: "Versions" },
  version: { zh: "第 {{version}} 版", en: "Version {{version}}" },
  restore: { zh: "恢复", en: "Bring back" },
  restoreNamed: { zh: "恢复第 {{version}} 版", en: "Bring back version {{version}}" },
  versionsHelp: {
    zh: "恢复的内容会替换画布上的设计，可以撤销；保存后成为最新版本。保留最近 {{count}} 个版本。",
    en: "A version that you bring back replaces what is on the canvas, and can be undone. Saving makes it the newest. The last {{count}} are kept.",
  },

  print: { zh: "打印", en: "Print" },
  pages: { zh: "打印内容", en: "What to print" },
  thisPage: { zh: "当前页（第 {{page}} 页）", en: "This page ({{page}})" },
  allPages: { zh: "全部 {{count}} 页", en: "All {{count}} pages" },
  range: { zh: "指定页码", en: "A range of pages" },
  from: { zh: "起始页", en: "First page" },
  to: { zh: "结束页", en: "Last page" },
  badRange: {
    zh: "页码须在 1 到 {{count}} 之间，且结束页不小于起始页。",
    en: "Pages run from 1 to {{count}}, and the last cannot come before the first.",
  },
  thisAsset: { zh: "当前资产（{{code}}）", en: "This asset ({{code}})" },
  allAssets: { zh: "全部 {{count}} 项资产", en: "All {{count}} assets" },
  assetsHelp: {
    zh: "要打印部分资产，请在资产列表中勾选。",
    en: "To print some of them, select them in the asset list.",
  },
  printHelp: {
    zh: "下一步选择打印机和份数，并逐张检查标签。",
    en: "Next you choose the printer and the copies, and every label is checked.",
  },
  next: { zh: "下一步", en: "Next" },
  saveAndNext: { zh: "保存并继续", en: "Save and continue" },

  shortcuts: { zh: "快捷键", en: "Shortcuts" },
  keyboard: { zh: "键盘", en: "Keyboard" },
  canvas: { zh: "画布", en: "On the canvas" },
});
