import { defineText } from "../../core/text.ts";
import { words } from "../text.ts";

export const useDialogText = defineText("designer-dialogs", {
  start: words("新建标签", "New label"),
  blank: words("空白标签", "A blank label"),
  create: words("创建空白标签", "Start blank"),
  fromFile: words("或打开 .wdfx 文件…", "Or open a .wdfx file…"),
  fromTemplate: words("从通用模板开始", "Start from a general template"),
  drafts: words("未保存的草稿", "Unsaved drafts"),
  discardNamed: words("删除草稿 {{name}}", "Delete the draft {{name}}"),
  discardQuestion: words("删除草稿“{{name}}”？此操作无法撤销。", "Delete the draft “{{name}}”? This cannot be undone."),

  saveAs: words("保存为用户模板", "Save as a template"),
  name: words("模板名称", "Template name"),
  nameNeeded: words("请输入模板名称", "Enter a name"),
  whoSees: words("公司里有打印权限的同事都能使用它。", "Everyone in the company who prints can use it."),

  conflict: words("模板已被修改", "The template has changed"),
  conflictCause: words(
    "{{name}} 于 {{time}} 保存了第 {{version}} 版，所以您的修改还没有保存。",
    "{{name}} saved version {{version}} at {{time}}, so your changes are not saved yet.",
  ),
  conflictHelp: words(
    "覆盖后，对方的版本仍可在“历史版本”中找回。",
    "If you save over it, theirs stays among the versions.",
  ),
  takeTheirs: words("改用对方的版本", "Open theirs"),
  overwrite: words("用我的覆盖", "Save over it"),
  saveCopy: words("另存为新模板", "Save mine as a new template"),

  versions: words("历史版本", "Versions"),
  version: words("第 {{version}} 版", "Version {{version}}"),
  restore: words("恢复", "Bring back"),
  restoreNamed: words("恢复第 {{version}} 版", "Bring back version {{version}}"),
  versionsHelp: words(
    "恢复的内容会替换画布上的设计，可以撤销；保存后成为最新版本。保留最近 {{count}} 个版本。",
    "A version that you bring back replaces what is on the canvas, and can be undone. Saving makes it the newest. The last {{count}} are kept.",
  ),

  print: words("打印", "Print"),
  pages: words("打印内容", "What to print"),
  thisPage: words("当前页（第 {{page}} 页）", "This page ({{page}})"),
  allPages: words("全部 {{count}} 页", "All {{count}} pages"),
  range: words("指定页码", "A range of pages"),
  from: words("起始页", "First page"),
  to: words("结束页", "Last page"),
  badRange: words(
    "页码须在 1 到 {{count}} 之间，且结束页不小于起始页。",
    "Pages run from 1 to {{count}}, and the last cannot come before the first.",
  ),
  thisAsset: words("当前资产（{{code}}）", "This asset ({{code}})"),
  allAssets: words("全部 {{count}} 项资产", "All {{count}} assets"),
  assetsHelp: words("要打印部分资产，请在资产列表中勾选。", "To print some of them, select them in the asset list."),
  printHelp: words(
    "下一步选择打印机和份数，并逐张检查标签。",
    "Next you choose the printer and the copies, and every label is checked.",
  ),
  next: words("下一步", "Next"),
  saveAndNext: words("保存并继续", "Save and continue"),

  shortcuts: words("快捷键", "Shortcuts"),
  keyboard: words("键盘", "Keyboard"),
  canvas: words("画布", "On the canvas"),
});
