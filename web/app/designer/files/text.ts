// Messages about files, which are raised outside any component.
import { describeError, LabelError } from "../../../common/labels/index.ts";
import { fill, type MessageParams } from "../../../common/language.ts";
import { messageOf } from "../../core/api.ts";
import { language } from "../../core/text.ts";
import { showError } from "../../ui/feedback.tsx";

const MESSAGES = {
  untitled: { zh: "未命名标签", en: "Untitled label" },
  saved: { zh: "已保存为第 {{version}} 版", en: "Saved as version {{version}}" },
  gone: {
    zh: "原模板已被删除。可以把您的设计另存为新模板。",
    en: "The template has been deleted. You can save your design as a new one.",
  },
  printNeedsSaving: {
    zh: "只能打印已保存的模板，而只读时无法保存。请有设计权限的人先保存它。",
    en: "Only a saved template can be printed, and a read-only label cannot be saved. Have a designer save it first.",
  },
  unsaved: { zh: "当前标签有未保存的修改。要放弃这些修改吗？", en: "This label has unsaved changes. Discard them?" },
  discard: { zh: "放弃修改", en: "Discard changes" },
  notAPicture: {
    zh: "无法读取图片“{{name}}”。请选择 PNG、JPEG、GIF、BMP、WebP 或 SVG 文件。",
    en: "“{{name}}” cannot be read as a picture. Choose a PNG, JPEG, GIF, BMP, WebP or SVG file.",
  },
  unconfirmed: {
    zh: "“{{column}}”的来源尚未确认，不能导出资产的标签。请先在打印页确认，或改用示例数据。",
    en: "The source of “{{column}}” is not confirmed, so an asset's label cannot be exported. Confirm it on the print page, or preview the samples.",
  },
  tooLarge: {
    zh: "标签超过了 {{limit}} MB，无法保存。请换用较小的图片，或减少表格数据。",
    en: "The label is over {{limit}} MB, so it cannot be saved. Use smaller pictures or fewer rows.",
  },
  noRows: { zh: "工作表“{{sheet}}”的表头下面没有数据。", en: "The sheet “{{sheet}}” has no rows under its header." },
  tooMuchData: {
    zh: "“{{name}}”太大：模板最多可带 {{limit}} MB、20 万行、约 50 万个单元格的数据。请删去不用的行或列。",
    en: "“{{name}}” is too large: a template holds up to {{limit}} MB of data, in 200,000 rows and about 500,000 cells. Remove rows or columns that it does not need.",
  },
  loadedRows: {
    zh: "已载入 {{count}} 行，表头在第 {{header}} 行",
    en: "Rows loaded: {{count}}. The header is on row {{header}}.",
  },
  loadedBareRows: { zh: "已载入 {{count}} 行，没有表头", en: "Rows loaded: {{count}}, with no header." },
};

export const say = (key: keyof typeof MESSAGES, params?: MessageParams): string =>
  fill(MESSAGES[key], language.get(), params);

export function explain(error: unknown): string {
  return error instanceof LabelError ? describeError(error, language.get()) : messageOf(error);
}

/** Runs the work, and tells the user if it fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  await work().catch((error: unknown) => showError(explain(error)));
}
