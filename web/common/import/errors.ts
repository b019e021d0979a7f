import { defineErrors } from "../api/errors.ts";
import { LIMITS, MEGABYTE } from "../limits.ts";

const MAX_IMPORT_MB = LIMITS.importBytes / MEGABYTE;
export const IMPORT_SUFFIXES = ["xlsx", "xls", "csv"];

/** Takes a file's name, or its suffix alone. */
export const isImportable = (name: string): boolean =>
  IMPORT_SUFFIXES.includes(name.split(".").at(-1)?.toLowerCase() ?? "");

export const importErrors = defineErrors({
  importTooLarge: {
    http: 413,
    zh: `文件超过了 {{limit}} MB 的上限。公司管理员可以把上限提高到 ${MAX_IMPORT_MB} MB；更大的文件请用 tagstock import 命令导入。`,
    en: `The file is over the limit of {{limit}} MB. The company's admin can raise the limit to ${MAX_IMPORT_MB} MB; the command tagstock import takes larger files.`,
  },
  tooManySplit: {
    zh: "按数量拆分后，资产比行数多出了 {{limit}} 项以上。请不要拆分，或分成几个文件导入。",
    en: "Splitting the quantities would add more than {{limit}} assets. Do not split them, or import several files.",
  },
  importWrongType: {
    zh: "只能导入一个 .xlsx、.xls 或 .csv 文件。",
    en: "Only one .xlsx, .xls or .csv file can be imported.",
  },
  importBadTable: {
    zh: "文件解析异常：{{field}} 不是所需格式的 JSON。",
    en: "File parsing exception occurred: {{field}} is not JSON of the expected shape.",
  },
  importBlocked: { zh: "{{reason}}", en: "{{reason}}" },
  importHasAmounts: {
    http: 403,
    statusCode: 4,
    zh: "“{{column}}”列含有金额，而您没有“查看价格与价值”的权限。请将它设为“不导入”，或请有权限的同事导入。",
    en: "The column “{{column}}” holds amounts, and you may not see prices. Set it to “Leave out”, or ask a colleague who may.",
  },
  importCellsHidden: {
    http: 403,
    statusCode: 4,
    zh: "这个文件可能含有金额，查看其中的行需要“查看价格与价值”的权限。",
    en: "This file may hold amounts, so reading its rows needs the permission “See prices and values”.",
  },
  importNotTemplate: {
    statusCode: 10009,
    zh: "{{reason}}请下载最新模板后重试。",
    en: "{{reason}} Please download the latest template and try again.",
  },
  noImportYet: { http: 404, statusCode: 10003, zh: "尚未导入过 Excel 文件。", en: "No Excel file imported yet." },
  importBusy: {
    http: 409,
    zh: "本公司正有一个导入或撤销在进行（{{name}}），请等它结束后再试。",
    en: "Another import or undo is under way in this company ({{name}}). Try again when it has ended.",
  },
  importAllRefused: {
    zh: "导入失败！所有行都被拒绝，没有保存任何内容。",
    en: "Import failed! Every row was refused, and nothing was saved.",
  },
  importInterrupted: {
    zh: "导入失败！服务器在导入过程中停止，没有保存任何内容。请重新导入。",
    en: "Import failed! The server stopped during the import, and nothing was saved. Import the file again.",
  },
  importCancelled: { zh: "导入已取消，没有保存任何内容。", en: "The import was cancelled, and nothing was saved." },
  tooManyStaffRows: {
    zh: "一份员工表最多可有 {{limit}} 人。请分成几个文件导入。",
    en: "A staff sheet can list at most {{limit}} people. Split it into several files.",
  },
  tooManyStaffChanges: {
    zh: "一次导入最多可修改 {{limit}} 名员工，而这份文件会修改 {{count}} 名。请分成几个文件导入。",
    en: "One import can change at most {{limit}} people, and this file changes {{count}}. Split it into several files.",
  },
  tooManyNewNames: {
    zh: "一次导入最多可新增 {{limit}} 个员工、部门和分类。请检查各列的对应关系，或分成几个文件导入。",
    en: "One import can add at most {{limit}} people, departments and categories. Check the columns, or split the file.",
  },
  importOvertaken: {
    http: 409,
    zh: "导入失败！导入期间有人修改了部门、员工或分类，没有保存任何内容。请重新导入。",
    en: "Import failed! Someone changed the departments, staff or categories meanwhile, and nothing was saved. Import the file again.",
  },
  importCurrencyChanged: {
    http: 409,
    zh: "导入失败！导入期间公司的本位币或金额有了变化，没有保存任何内容。请重新导入。",
    en: "Import failed! The company's currency or amounts changed meanwhile, and nothing was saved. Import the file again.",
  },
  importFaulted: {
    zh: "导入失败！发生了意外错误（详见服务器日志），没有保存任何内容。",
    en: "Import failed! Something unexpected went wrong (see the server's log), and nothing was saved.",
  },
  importNotRunning: {
    http: 409,
    zh: "导入已经保存或结束，不能再取消。",
    en: "The import has been saved or has ended, so it can no longer be cancelled.",
  },
  importNotUndoable: {
    http: 409,
    zh: "只能撤销已成功且尚未撤销的导入。",
    en: "Only an import that succeeded, and has not been undone, can be undone.",
  },
});
