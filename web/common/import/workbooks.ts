// The workbooks that an import hands out: the templates, and the refused rows.

import type { Language, Message } from "../language.ts";
import { type Cell, cellText, type Workbook } from "../spreadsheet/sheet.ts";
import { type OutputColumn, type OutputValue, writeXlsx } from "../spreadsheet/write-xlsx.ts";
import { ASSET_COLUMNS } from "./asset-columns.ts";
import { FIELD_HEADERS, REASON_HEADER, SOURCE_ROW_HEADER } from "./fields.ts";
import { TEMPLATE_NAMES, type TemplateKind } from "./file-names.ts";
import { headerKey } from "./headers.ts";
import type { ImportOptions } from "./options.ts";
import { PEOPLE_HEADERS } from "./people.ts";
import type { Problem } from "./problems.ts";
import { readRegister, registerLayout } from "./read-register.ts";

const NOTES: Record<TemplateKind, Message[]> = {
  assets: [
    {
      zh: "每行一项资产。带 * 的列必填，不需要的列可以删除。",
      en: "One asset a row. Columns with * are required; delete those that you do not need.",
    },
    { zh: "新增的列会成为自定义参数。", en: "A column that you add becomes a custom parameter." },
    {
      zh: "日期写成 2024-01-31。价格是整行的总价，单位为元。",
      en: "Write dates as 2024-01-31. The price is that of the whole row, in yuan.",
    },
    {
      zh: "下级部门写成路径：总部/财务部。没有的部门、员工和分类会自动创建。",
      en: "Write a lower department as a path: Head office/Finance. Missing departments, people and categories are created.",
    },
    {
      zh: "使用状态：闲置、在用、借用、维修中、已报废。",
      en: "Statuses: Idle, In use, Borrowed, Under maintenance, Scrapped.",
    },
  ],
  organization: [
    {
      zh: "每行一名员工；只填部门的行只创建部门。",
      en: "One person a row. A row with only a department creates that department.",
    },
    { zh: "下级部门写成路径：总部/财务部。", en: "Write a lower department as a path: Head office/Finance." },
    {
      zh: "工号已存在的员工会被更新。在职状态：在职、离职。",
      en: "A person whose job number exists is updated. Job statuses: Active, Left.",
    },
  ],
};

export function templateWorkbook(kind: TemplateKind, language: Language): Uint8Array {
  const columns: OutputColumn[] =
    kind === "assets"
      ? ASSET_COLUMNS.map(([field, type]) => ({
          header: (field === "code" || field === "name" ? "*" : "") + FIELD_HEADERS[field][language],
          type,
        }))
      : (["department", "name", "jobNumber", "position", "jobStatus"] as const).map((field) => ({
          header: PEOPLE_HEADERS[field][language],
          width: 20,
        }));
  const help = { zh: "填写说明", en: "How to fill it in" }[language];
  return writeXlsx([
    { name: TEMPLATE_NAMES[kind][language], columns, rows: [] },
    { name: help, columns: [{ header: help, width: 120 }], rows: NOTES[kind].map((note) => [note[language]]) },
  ]);
}

const DATE_TARGETS = ["boughtOn", "expiresOn", "storedOn", "scrappedOn"];
const NUMBER_TARGETS = ["price", "unitPrice", "residual", "quantity", "life"];

/**
 * The refused rows under their own headers. What the rest of the file settled (a unit above or below the header, a
 * date order, a decimal mark) is written into them, so that they read the same on their own.
 */
export function refusedWorkbook(
  workbook: Workbook,
  options: ImportOptions,
  problems: readonly Problem[],
  language: Language,
): Uint8Array {
  const { sheet } = registerLayout(workbook, options);
  const { outline, standalone } = readRegister(workbook, options);
  const added = [REASON_HEADER, SOURCE_ROW_HEADER].flatMap(Object.values).map(headerKey);
  const kept = outline.columns.flatMap((header, index) =>
    header && !added.includes(headerKey(header)) ? [index] : [],
  );
  const columns = kept.map((index): OutputColumn => {
    const target = outline.mapping[index] ?? "";
    const type = DATE_TARGETS.includes(target) ? "date" : NUMBER_TARGETS.includes(target) ? "number" : "text";
    return { header: standalone.header(index), type };
  });
  const outputOf = (cell: Cell | undefined, { type }: OutputColumn): OutputValue => {
    if (typeof cell !== "object") return cell;
    if (cell.date && !cell.text.includes(":")) return cell.date;
    return type === "number" ? (cell.number ?? cell.text) : (type === "date" && cell.date) || cellText(cell);
  };

  const reasons = new Map<number, string[]>();
  for (const { row, column, message } of problems) {
    const reason = (column ? `${column}: ` : "") + message[language];
    if (row !== null) reasons.set(row, [...(reasons.get(row) ?? []), reason]);
  }
  const rows = [...reasons].map(([row, texts]) => [
    texts.join(" "),
    row,
    ...columns.map((column, at) => {
      const index = kept[at] ?? 0;
      return standalone.value(index, row) ?? outputOf(sheet.rows[row - 1]?.[index], column);
    }),
  ]);
  const reasonColumns: OutputColumn[] = [
    { header: REASON_HEADER[language], width: 60 },
    { header: SOURCE_ROW_HEADER[language], type: "number" },
  ];
  return writeXlsx([{ name: sheet.name, columns: [...reasonColumns, ...columns], rows }]);
}
