import type { Message } from "../../common/language.ts";
import { defineText } from "../core/text.ts";

export const words = (zh: string, en: string): Message => ({ zh, en });

export const useText = defineText("designer", {
  title: words("标签设计", "Label designer"),
  backToTemplates: words("返回模板列表", "Back to the templates"),
  file: words("文件", "File"),
  labelName: words("标签名称", "Label name"),
  unsaved: words("未保存", "Unsaved"),
  version: words("第 {{version}} 版", "Version {{version}}"),
  readOnly: words("只读", "Read-only"),
  canvas: words(
    "标签画布。选中文本后可直接输入，按 Esc 取消选择。",
    "Label canvas. Type to add to the selected text; Escape deselects.",
  ),
  pictureOfLabel: words("标签的彩色预览", "The label in colour"),
  dotsOfLabel: words("标签的打印点阵", "The label as the printer's dots"),
  keepDraft: words("继续编辑", "Carry on"),
  otherDrafts: words("此模板还有另一份未保存的草稿。", "You have another unsaved draft of this template."),
  showDrafts: words("查看草稿", "Show the drafts"),
  leaveQuestion: words(
    "修改尚未保存为模板，只在此浏览器中留有草稿。仍要离开吗？",
    "Your changes are not saved as a template; only this browser keeps a draft. Leave anyway?",
  ),
  leave: words("离开", "Leave"),
  centred: words(
    "这里显示的是自动居中后的效果。单击标签可回到彩色视图编辑。",
    "These dots are centred as they print. Click the label to edit it in colour.",
  ),

  tools: words("元素和图层", "Elements and layers"),
  addKind: words("添加{{kind}}", "Add: {{kind}}"),
  serial: words("流水号", "Serial"),
  layers: words("图层", "Layers"),
  fields: words("数据字段", "Data fields"),
  noLayers: words(
    "标签还是空的。请在上方添加元素，或从“数据字段”中添加资产信息。",
    "The label is empty. Add an element above, or an asset's field from Data fields.",
  ),
  fieldsHelp: words(
    "单击字段即可放到标签上，或填入选中的单元格。",
    "Click a field to put it on the label, or in the selected cell.",
  ),
  lockNamed: words("锁定 {{name}}", "Lock {{name}}"),
  printNamed: words("打印 {{name}}", "Print {{name}}"),

  data: words("数据", "Data"),
  previewWith: words("预览数据", "Preview with"),
  sourceNone: words("示例内容", "Samples"),
  sourceAssets: words("公司资产", "Our assets"),
  sourceSheet: words("电子表格", "Spreadsheet"),
  loadSheet: words("载入电子表格…", "Load a sheet…"),
  removeSheet: words("移除表格", "Remove it"),
  sheet: words("工作表", "Sheet"),
  reading: words("读取方式", "Read as"),
  encoding: words("文件编码", "Encoding"),
  header: words("表头", "Header"),
  headerOnRow: words("第 {{row}} 行", "Row {{row}}"),
  noHeader: words("没有表头", "None"),
  copiesFrom: words("打印份数", "Copies"),
  oneCopy: words("每行 1 份", "One of each row"),
  copiesColumn: words("按“{{name}}”列", "From “{{name}}”"),
  newestAssets: words("最新 {{shown}} 项", "Newest {{shown}}"),
  noData: words(
    "绑定数据的元素现在显示各自的示例内容。载入电子表格或选择“公司资产”，即可逐行预览。",
    "Bound elements show their samples. Load a spreadsheet or choose your assets to see each row's label.",
  ),
  page: words("页码", "Page"),
  showPage: words("查看第 {{page}} 页", "Show page {{page}}"),

  noProblems: words("检查通过", "No problems"),
  problems: words("{{count}} 个问题", "{{count}} problems"),
  problems_one: words("1 个问题", "1 problem"),
  checking: words("正在检查每一行…", "Checking every row…"),
  checkedPages: words(
    "已按 {{dpi}} dpi 检查全部 {{count}} 页，未发现问题。",
    "All {{count}} pages were checked at {{dpi}} dpi, and nothing is wrong.",
  ),
  checkedPage: words(
    "已按 {{dpi}} dpi 检查本页，未发现问题。",
    "This page was checked at {{dpi}} dpi, and nothing is wrong.",
  ),
  onPages: words("涉及 {{count}} 页", "on {{count}} pages"),
  onPages_one: words("涉及 1 页", "on 1 page"),
  wholeLabel: words("标签", "Label"),
  error: words("错误", "Error"),
  warning: words("警告", "Warning"),

  view: words("视图", "View"),
  colourView: words("彩色", "Colour"),
  dotsView: words("打印点阵", "Printer dots"),
  resolution: words("打印机分辨率", "Printer resolution"),
  snapping: words("吸附", "Snap"),
  trueSize: words("按实际大小显示", "Show at true size"),
});
