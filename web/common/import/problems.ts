import { fill, type Language, type Message, type MessageParams } from "../language.ts";
import type { ShownProblem } from "./api.ts";
import type { Field } from "./fields.ts";
import { placeOf } from "./row-ids.ts";

const messages = {
  // The whole file
  noNameColumn: {
    zh: "没有找到资产名称列（表头：{{headers}}），请检查是否使用了指定的模板上传。其他表格需要指定哪一列是资产名称。",
    en: "No name column was found (the headers are: {{headers}}), please check if the specified template is used for uploading. In any other sheet, choose the column that holds the asset name.",
  },
  noCodeColumn: {
    zh: "没有找到资产编码列。请指定哪一列是资产编码，或选择自动生成编码（--generate-codes）。",
    en: "No code column was found. Choose the column that holds the asset code, or have codes generated (--generate-codes).",
  },
  noPeopleColumn: {
    zh: "没有找到部门列或姓名列（表头：{{headers}}），请检查是否使用了指定的模板上传。",
    en: "No department or name column was found (the headers are: {{headers}}), please check if the specified template is used for uploading.",
  },
  noRows: {
    zh: "表头下面没有数据行，没有可导入的内容。",
    en: "The sheet has no rows below its header, so there is nothing to import.",
  },
  mappedTwice: {
    zh: "有多列都对应“{{field}}”，请只保留一列。",
    en: "More than one column is mapped to “{{field}}”. Keep one.",
  },

  // A row
  unanswered: { zh: "{{question}}（{{flag}}）", en: "{{question}} ({{flag}})" },
  leftOut: { zh: "已选择不导入：{{question}}", en: "Left out by choice: {{question}}" },
  required: { zh: "{{field}}不能为空。", en: "{{field}} is required." },
  tooLong: {
    zh: "内容有 {{length}} 个字符，最多 {{limit}} 个。",
    en: "It has {{length}} characters; the limit is {{limit}}.",
  },
  repeatedJobNumber: {
    zh: "工号“{{value}}”已在第 {{row}} 行出现。",
    en: "The job number “{{value}}” is already on row {{row}}.",
  },
  jobNumberOfOther: { zh: "工号“{{value}}”属于{{name}}。", en: "The job number “{{value}}” belongs to {{name}}." },
  loginBeyondOwnRights: {
    zh: "标记离职会停用“{{value}}”的子用户，而您无权停用它。请联系管理员。",
    en: "Marking “{{value}}” as left closes their sub-user, which you may not close. Ask the admin.",
  },
  approverEmailNeedsAdmin: {
    zh: "“{{value}}”是审批人，其邮箱只有管理员能修改。",
    en: "“{{value}}” approves requests, so only the admin can change their e-mail address.",
  },
  noEmailsByApprover: {
    zh: "您是审批人，因此不能填写或修改“{{value}}”的邮箱。请不导入这一列，或请管理员导入。",
    en: "You approve requests, so you cannot enter or change the e-mail address of “{{value}}”. Leave this column out, or ask the admin.",
  },
  newManagerNeedsAdmin: {
    zh: "上级“{{value}}”还不是审批人。只有管理员能让新的人成为上级。",
    en: "The manager “{{value}}” is not an approver yet. Only the admin can make someone a manager.",
  },
  badEmail: { zh: "“{{value}}”不是邮箱地址。", en: "“{{value}}” is not an e-mail address." },
  badPhone: { zh: "“{{value}}”不是电话号码。", en: "“{{value}}” is not a phone number." },
  lostJobNumber: {
    zh: "工号“{{value}}”的数字已被表格软件丢掉。请把此列设为文本后重新填写。",
    en: "A spreadsheet has destroyed the digits of the job number “{{value}}”. Make the column text, and enter it again.",
  },
  repeatedPerson: { zh: "第 {{row}} 行已经是“{{value}}”本人。", en: "Row {{row}} is this “{{value}}” already." },
  departmentCycle: {
    zh: "部门“{{value}}”成了它自己的上级。",
    en: "The department “{{value}}” would lie within itself.",
  },
  managerCycle: {
    zh: "“{{value}}”会成为自己的间接上级。",
    en: "“{{value}}” would be their own manager, through others.",
  },
  managerRefused: {
    zh: "其上级“{{value}}”所在的第 {{row}} 行未能导入。",
    en: "The row of their manager “{{value}}”, row {{row}}, is refused.",
  },
  managerLeft: {
    zh: "有 {{count}} 人的上级（如“{{value}}”）已离职，其上级改为再上一级。",
    en: "The managers of {{count}} people, such as “{{value}}”, have left. They report to the next one up.",
  },
  ownRecord: { zh: "不能调动您自己的部门。", en: "You cannot change your own department." },
  personKept: {
    zh: "{{value}}：导入后被修改过，或仍被资产、子用户或下属用到。",
    en: "{{value}}: changed since the import, or needed by an asset, a sub-user or someone who reports to them.",
  },
  badCode: {
    zh: "资产编码“{{value}}”只能包含数字、字母和符号。",
    en: "The asset code “{{value}}” may contain only digits, letters and symbols.",
  },
  repeatedCode: {
    zh: "资产编码重复：“{{value}}”已在第 {{row}} 行出现。",
    en: "Asset code duplication: “{{value}}” is already on row {{row}}.",
  },
  longRow: {
    zh: "这一行有 {{cells}} 个单元格，比表头的 {{headers}} 个多。含逗号的值（如 12,500.00）须加引号。",
    en: "The row has more cells than the header: {{cells}}, not {{headers}}. A value with a comma, such as 12,500.00, must be in quotes.",
  },
  otherHeader: {
    zh: "第 {{row}} 行另起了表头，列的顺序或单位与上面不同。请把这部分移到另一个工作表或文件。",
    en: "Row {{row}} is another header, with other columns or units than the first. Move that table to a sheet or a file of its own.",
  },
  codeIsDate: {
    zh: "表格软件把编码变成了日期“{{value}}”。请把该列设为文本后重新录入。",
    en: "A spreadsheet turned this code into the date “{{value}}”. Format the column as text and enter it again.",
  },
  lostCode: {
    zh: "表格软件把编码变成了 {{value}}，后面的位数已经丢失。请把该列设为文本后重新录入。",
    en: "A spreadsheet has turned the code into {{value}}, and its digits are lost. Format the column as text and enter it again.",
  },
  nothingAbove: {
    zh: "“{{value}}”表示同上，但上面没有数据行。",
    en: "“{{value}}” means the same as above, but there is no row above it.",
  },
  badCurrency: {
    zh: "无法识别币种“{{value}}”，请写成 USD 这样的代码。",
    en: "The currency “{{value}}” is not known. Write a code such as USD.",
  },
  noCurrency: { zh: "这是外币金额，但没有写币种。", en: "This is a foreign amount, and the row names no currency." },
  noRate: { zh: "这一行没有 {{value}} 的汇率。", en: "The row gives no rate for {{value}}." },
  cellError: {
    zh: "单元格是表格错误 {{value}}，请先修正公式。",
    en: "The cell holds the spreadsheet error {{value}}. Fix its formula.",
  },
  uncalculated: {
    zh: "单元格的公式没有保存计算结果。请用 Excel 或 WPS 打开并重新保存。",
    en: "The cell's formula has no stored result. Open the file in Excel and save it again.",
  },
  badNumber: { zh: "无法把“{{value}}”读作数字。", en: "“{{value}}” cannot be read as a number." },
  otherMark: {
    zh: "“{{value}}”的小数点与本列其他数字（用“{{mark}}”）不同。",
    en: "“{{value}}” does not use the decimal mark of this column, which is “{{mark}}”.",
  },
  outOfRange: {
    zh: "“{{value}}”超出范围，应在 {{min}} 到 {{max}} 之间。",
    en: "“{{value}}” is out of range: it must be from {{min}} to {{max}}.",
  },
  notWhole: { zh: "“{{value}}”应为整数。", en: "“{{value}}” must be a whole number." },
  badDate: {
    zh: "无法把“{{value}}”读作日期。请写成 2024-01-31 的形式。",
    en: "“{{value}}” cannot be read as a date. Write it as 2024-01-31.",
  },
  noDay: {
    zh: "“{{value}}”不是完整的日期。请补全年月日，或把此列设为自定义参数。",
    en: "“{{value}}” is not a whole date. Add the day, or make this column a custom parameter.",
  },
  otherOrder: {
    zh: "按本列的日期顺序（{{order}}），“{{value}}”不是有效日期。",
    en: "“{{value}}” is not a valid date in this column's order, which is {{order}}.",
  },
  badAttributes: {
    zh: '自定义参数应写成 {"名称":"值"} 的形式。',
    en: 'Custom parameters must be written as {"name":"value"}.',
  },
  attributesTooLong: {
    zh: "此行的全部参数合计超过了 {{limit}}。请不要导入用不到的列。",
    en: "The row's parameters hold more than {{limit}} together. Leave out the columns that you do not need.",
  },
  tooManyAttributes: {
    zh: "自定义参数最多 {{limit}} 个。",
    en: "An asset can have {{limit}} custom parameters at most.",
  },
  notAnOption: {
    zh: "“{{value}}”不是该分类的参数“{{name}}”允许的值（{{allowed}}）。",
    en: "“{{value}}” is not a value of this category's parameter “{{name}}” ({{allowed}}).",
  },
  tooManyPieces: { zh: "数量超过 {{limit}}，不能拆分。", en: "A quantity over {{limit}} cannot be split." },
  codeTaken: {
    zh: "资产编码重复：“{{value}}”已在资产列表中。如需修改它，请选择按编码更新（--update）。",
    en: "Asset code duplication: “{{value}}” is already in the register. To change it, choose to update by code (--update).",
  },
  outOfScope: { zh: "该资产不在授权范围内。", en: "This asset is not within the authorized scope." },
  departmentOutOfScope: {
    zh: "部门“{{value}}”不在您的授权范围内。",
    en: "The department “{{value}}” is not within your authorized scope.",
  },
  staffOutOfScope: {
    zh: "员工“{{value}}”不在您的授权范围内。",
    en: "“{{value}}” is not within your authorized scope.",
  },
  departmentNeeded: { zh: "请填写您授权范围内的部门。", en: "Name a department within your authorized scope." },
  mayNotCreate: {
    zh: "“{{value}}”还不存在，而您没有创建它的权限。请联系管理员添加。",
    en: "“{{value}}” does not exist, and you do not have permission to create it. Ask the admin to add it.",
  },
  tooDeep: { zh: "部门层级超过 {{limit}} 级：“{{value}}”。", en: "Over {{limit}} levels of departments: “{{value}}”." },
  oneKeeper: {
    zh: "有 {{count}} 行的使用人（如“{{value}}”）也出现在其他部门，按同一人处理。如果是同名的不同人，请加上工号列。",
    en: "The users of {{count}} {{count|row|rows}}, such as “{{value}}”, appear in other departments too, and are taken for the same people. If they are different people with the same name, add a column of job numbers.",
  },
  otherJobNumber: {
    zh: "“{{name}}”的工号是“{{owned}}”，而工号“{{value}}”不属于任何人。",
    en: "“{{name}}” has the job number “{{owned}}”, and nobody has “{{value}}”.",
  },
  unknownJobNumber: {
    zh: "没有工号为“{{value}}”的员工，且未填写姓名。",
    en: "Nobody has the job number “{{value}}”, and the row gives no name.",
  },
  otherPerson: {
    zh: "工号“{{jobNumber}}”属于 {{owner}}，不是“{{value}}”。",
    en: "The job number “{{jobNumber}}” belongs to {{owner}}, not to “{{value}}”.",
  },
  changedSince: {
    zh: "{{value}}：导入后已被修改，或撤销它须经审批，保持不变。",
    en: "{{value}} has changed since the import or needs approval for this, and is left alone.",
  },
  lifeCycle: { zh: "{{reason}}。", en: "{{reason}}." },
  changedMeanwhile: {
    zh: "导入期间有人修改了该资产，或它已被预约借用，因此未更新。",
    en: "Someone changed this asset during the import, or has booked it for a loan, so it was not updated.",
  },

  // Warnings, one for each column
  lostDigits: {
    zh: "有 {{count}} 个值形如 {{value}}：表格软件已丢失其中的数字，无法恢复。请把该列设为文本后重新录入。",
    en: "{{count}} {{count|value|values}} like {{value}} {{count|has|have}} lost digits: a spreadsheet turned {{count|it|them}} into scientific notation. Format the column as text and enter {{count|it|them}} again.",
  },
  placeholder: {
    zh: "有 {{count}} 个“{{value}}”之类的值，按空白处理。",
    en: "{{count}} {{count|value|values}} like “{{value}}” {{count|is|are}} taken as blank.",
  },
  keptAsParameter: {
    zh: "有 {{count}} 个单元格不能填入此字段（如“{{value}}”），已原样保存为同名的自定义参数。",
    en: "{{count}} {{count|cell|cells}}, such as “{{value}}”, {{count|does|do}} not fit this field. {{count|It is kept as it is|They are kept as they are}}, in a custom parameter of the column's name.",
  },
  sameSerial: {
    zh: "有 {{count}} 项资产的序列号与其他资产相同，如“{{value}}”（{{other}}）。它们照常导入，但扫描这样的序列号无法确定是哪一项。",
    en: "{{count}} {{count|asset has|assets have}} the serial number of another, such as “{{value}}” ({{other}}). {{count|It is|They are}} imported, but a scan of such a number cannot tell which is meant.",
  },
  unknownWhole: {
    zh: "有 {{count}} 行的所属资产找不到（如“{{value}}”），未建立所属关系。新资产把这段文字保存为自定义参数。",
    en: "{{count}} {{count|row is|rows are}} part of an asset that was not found, such as “{{value}}”, and {{count|is|are}} not linked. A new asset keeps the text as a custom parameter.",
  },
  partsFollow: {
    zh: "文件移动的资产共有 {{count}} 个部件（如 {{value}}）。与所属资产在一起的部件会随之移动。",
    en: "Assets that the file moves have {{count}} {{count|part|parts}}, such as {{value}}. Those that are with their parent asset move with it.",
  },
  partApart: {
    zh: "有 {{count}} 个部件（如 {{value}}）的状态、部门或使用人与所属资产不同。在它们一致之前，部件不会随之移动。",
    en: "{{count}} {{count|part|parts}}, such as {{value}}, {{count|has|have}} another status, department or user than {{count|its|their}} parent asset, and will not move with it until these are the same.",
  },
  errorLeftBlank: {
    zh: "有 {{count}} 个单元格是错误或未计算的公式，按空白处理。",
    en: "{{count}} {{count|cell holds|cells hold}} an error or an uncalculated formula, and {{count|is|are}} taken as blank.",
  },
  rounded: {
    zh: "有 {{count}} 个金额（如 {{value}}）已四舍五入到分。",
    en: "{{count}} {{count|amount|amounts}} like {{value}} {{count|is|are}} rounded to two decimals.",
  },
  scaled: { zh: "金额的单位是{{value}}，已换算。", en: "Amounts are in {{value}}, and are multiplied out." },
  zeroQuantity: {
    zh: "有 {{count}} 行的数量是 0 而价格明确，数量记为 1。",
    en: "{{count}} {{count|row has|rows have}} a price and a quantity of 0. {{count|It|Each}} is counted as one.",
  },
  balanceLeftOut: {
    zh: "这一列不保存：折旧和净值按价格、日期和折旧周期计算。",
    en: "This column is not stored: depreciation and net value are calculated from the price, the date and the depreciation cycle.",
  },
  badMonth: { zh: "“{{value}}”不是月份，请写成 2025-12。", en: "“{{value}}” is not a month. Write it as 2025-12." },
  accumulatedNeeded: {
    zh: "无法从这一行得出期初余额，请填写累计折旧。",
    en: "This row does not tell its opening balance. Give its accumulated depreciation.",
  },
  netAboveCost: { zh: "净值不能高于原值。", en: "The net value cannot be above the cost." },
  amountsUnmapped: {
    zh: "没有哪一列对应购买价格，而这一列像是金额。如果它是价格，请指定（--map 表头=price）。",
    en: "No column is the price, and this one holds amounts. If it is the price, map it (--map HEADER=price).",
  },
  datesUnmapped: {
    zh: "没有哪一列对应购买日期，而这一列是日期。如果它是购买日期，请指定（--map 表头=boughtOn）。",
    en: "No column is the purchase date, and this one holds dates. If it is the purchase date, map it (--map HEADER=boughtOn).",
  },
  totalDiffers: {
    zh: "文件中的合计是 {{stated}}，而各行相加是 {{sum}}，相差 {{difference}}。",
    en: "The file's total is {{stated}}, but its rows add up to {{sum}}: a difference of {{difference}}.",
  },
  totalMixesCurrencies: {
    zh: "文件中的合计 {{stated}} 把不同币种的金额直接相加了。折算成本位币后，各行相加是 {{sum}}。",
    en: "The file's total of {{stated}} adds different currencies as they stand. In the company's currency, its rows add up to {{sum}}.",
  },
  totalLacksRate: {
    zh: "有 {{count}} 个合计包含不同币种的金额，没有汇率就无法核对。",
    en: "{{count}} {{count|total covers|totals cover}} several currencies, and cannot be checked without their rates.",
  },
  hiddenRows: {
    zh: "第 {{rows}} 行是隐藏的（共 {{count}} 行），照常导入。也可以选择跳过隐藏的行（--skip-hidden-rows）。",
    en: "Hidden rows are imported too: row {{rows}} ({{count}} in all). You can choose to leave them out (--skip-hidden-rows).",
  },
  scrapDateUnknown: {
    zh: "有 {{count}} 项已报废的资产没有报废日期，也没有折旧可再计提。它们的报废日期记为不详，不计入任何月份。",
    en: "{{count}} scrapped {{count|asset has|assets have}} no scrap date, and no depreciation left to charge. The date stays unknown, and {{count|it counts|they count}} in no month.",
  },
  keeperNoted: {
    zh: "{{count}} 项资产状态为闲置却填有人员（如“{{value}}”）。它们按闲置导入，姓名写入备注；若实为在用，请更改该状态词的对应关系。",
    en: "{{count}} idle {{count|asset names|assets name}} a person, such as “{{value}}”. {{count|It stays|They stay}} idle, with the name in the remark. If {{count|it is|they are}} in use, map the status word to that.",
  },
  guessedEncoding: {
    zh: "文件按 {{encoding}} 编码读取。如有乱码，请另选编码（--encoding）。",
    en: "The file is read as {{encoding}} text. If letters look wrong, choose another encoding (--encoding).",
  },
  skippedRows: {
    zh: "已跳过 {{count}} 行合计、标题、说明等不是明细的行：第 {{rows}} 行。",
    en: "Skipped as totals, headings, notes and the like: {{count|row|rows}} {{rows}} ({{count}} in all).",
  },
  otherSheets: {
    zh: "这些工作表有内容，但没有导入：{{names}}。需要时可以选上它们（--sheet）。",
    en: "These sheets have rows, and are left out: {{names}}. You can choose them too (--sheet).",
  },

  // Rows that come from an export, or from a file that was imported before
  remembered: {
    zh: "已沿用 {{day}} 导入同样表头时的对应关系、选项和回答（--ignore-remembered{{answers}}）。",
    en: "The mapping, options and answers of the import with the same headers on {{day}} are used (--ignore-remembered{{answers}}).",
  },
  badStamp: {
    zh: "导出标记已被改动。请恢复它；或清空此单元格，按普通行导入。",
    en: "The export stamp has been altered. Restore it, or clear the cell to import this row like any other.",
  },
  otherStamp: {
    zh: "导出标记属于另一项资产（{{value}}），可能是复制了行，或只对部分列排了序。核对此行后，请清空此单元格。",
    en: "The export stamp is that of another asset ({{value}}). The row may be a copy, or only some columns were sorted. Check the row, then clear this cell.",
  },
  repeatedAsset: {
    zh: "另一行已经更新了同一项资产（{{value}}）。",
    en: "Another row already updates the same asset ({{value}}).",
  },
  conflict: {
    zh: "{{code}} 有冲突：导出后 {{user}} 把“{{exported}}”改成了“{{register}}”，而文件要改为“{{file}}”（--answer conflict=register|file）。",
    en: "Conflict in {{code}}: since the export, {{user}} has changed “{{exported}}” to “{{register}}”, and the file says “{{file}}” (--answer conflict=register|file).",
  },
  conflictKept: {
    zh: "{{code}} 有冲突：保留了 {{user}} 所改的“{{register}}”，未采用文件中的“{{file}}”。",
    en: "Conflict in {{code}}: {{user}}'s “{{register}}” is kept, and not the file's “{{file}}”.",
  },
  conflictOverwritten: {
    zh: "{{code}} 有冲突：采用了文件中的“{{file}}”，而不是 {{user}} 所改的“{{register}}”。",
    en: "Conflict in {{code}}: the file's “{{file}}” is taken, over {{user}}'s “{{register}}”.",
  },
  changedSinceExport: {
    zh: "有 {{count}} 项资产（如 {{value}}）在导出后被修改过。文件中没有改动的单元格不会覆盖这些修改。",
    en: "{{count}} {{count|asset|assets}}, such as {{value}}, {{count|has|have}} changed since the export. Cells that were not edited in the file leave those changes alone.",
  },
  alreadyImported: {
    zh: "有 {{count}} 项没有编码的资产（如“{{value}}”）与以前导入的资产相同。",
    en: "{{count}} {{count|asset|assets}} without a code, such as “{{value}}”, {{count|is like one that was|are like ones that were}} imported before.",
  },
} satisfies Record<string, Message>;

export type ProblemKind = keyof typeof messages;

export interface Problem {
  kind: string;
  /** The row's id, which in the first sheet is its number; null for the whole file. */
  row: number | null;
  /** The column's header; null for the whole row. */
  column: string | null;
  message: Message;
}

/** `sheets` are those of the import, where it has several. */
export function showProblem(problem: Problem, language: Language, sheets: readonly string[] = []): ShownProblem {
  const { kind, row, column, message } = problem;
  return { kind, ...(row === null ? { row } : placeOf(row, sheets)), column, message: message[language] };
}

/** A message without the command's flag at its end, which means nothing on a page. */
export function withoutFlag(message: string): string {
  const start = Math.max(message.lastIndexOf(" (--"), message.lastIndexOf("（--"));
  if (start < 0) return message;
  return message.slice(0, start) + (/[.。]$/.test(message) ? message.slice(-1) : "");
}

export const byRow = (a: Problem, b: Problem): number => (a.row ?? 0) - (b.row ?? 0);

/** Why one value cannot be used. It is returned, not thrown: a bad column has thousands. */
export class Fault {
  /** Worded once, since one fault may refuse every row. */
  #message: Message | undefined;

  constructor(
    readonly kind: ProblemKind,
    readonly params: MessageParams = {},
  ) {}

  at(row: number | null, column: string | null): Problem {
    this.#message ??= problem(this.kind, row, column, this.params).message;
    return { kind: this.kind, row, column, message: this.#message };
  }
}

/** Why a row cannot be used, and which of its fields is at fault. */
export class RowFault {
  constructor(
    readonly field: Field,
    readonly fault: Fault,
    /** The custom parameter at fault. */
    readonly parameter?: string,
  ) {}
}

export function problem(
  kind: ProblemKind,
  row: number | null,
  column: string | null,
  params: MessageParams = {},
): Problem {
  const shown =
    typeof params.value === "string" && params.value.length > 80 ? `${params.value.slice(0, 80)}…` : undefined;
  const values = shown ? { ...params, value: shown } : params;
  return {
    kind,
    row,
    column,
    message: { zh: fill(messages[kind], "zh", values), en: fill(messages[kind], "en", values) },
  };
}

/** Gathers warnings, one for each kind and column, with the first example and a count. */
export class Warnings {
  readonly #found = new Map<string, { fault: Fault; row: number | null; column: string | null; count: number }>();

  add(kind: ProblemKind, row: number | null, column: string | null, params: MessageParams = {}, variant = ""): void {
    const key = `${kind} ${column} ${variant}`;
    const known = this.#found.get(key);
    if (known) known.count++;
    else if (this.#found.size < 200) this.#found.set(key, { fault: new Fault(kind, params), row, column, count: 1 });
  }

  list(): Problem[] {
    return [...this.#found.values()].map(({ fault, row, column, count }) =>
      problem(fault.kind, row, column, { count, ...fault.params }),
    );
  }
}
