// The wording and the choices of each question that reading a register may raise.
import { AssetStatus, DEPRECIATION_METHOD_NAMES, type DepreciationMethod, STATUS_NAMES } from "../assets/model.ts";
import type { Message } from "../language.ts";
import { type Choice, type Doubt, shellQuoted } from "./questions.ts";

export type DateOrder = "dmy" | "mdy" | "ymd";
export type StatusName = keyof typeof AssetStatus;
export type LifeUnit = "years" | "months";

export const ORDER_NAMES: Record<DateOrder, Message> = {
  dmy: { zh: "日/月/年", en: "day/month/year" },
  mdy: { zh: "月/日/年", en: "month/day/year" },
  ymd: { zh: "年/月/日", en: "year/month/day" },
};
export const MARK_EXAMPLES = { ".": "1,234.50", ",": "1.234,50" } as const;

const choice = (value: string, zh: string, en: string): Choice => ({ value, label: { zh, en } });
const KEEP = choice("keep", "没有错，照此导入", "It is right: import it as it is");
const BLANK = choice("blank", "留空", "Leave it blank");
const LIFE_UNITS = [choice("years", "年", "Years"), choice("months", "月", "Months")];
const STATUSES = Object.entries(AssetStatus).map(([value, status]) => ({ value, label: STATUS_NAMES[status] }));

type Wording = Omit<Doubt, "kind" | "subject" | "column">;

function aboutColumn(kind: string, column: string, wording: Wording): Doubt {
  return { kind, subject: column, column, ...wording };
}

function aboutFile(kind: string, wording: Wording): Doubt {
  return { kind, subject: "", column: null, ...wording };
}

const SHEET_DOUBTS = {
  repeats: { zh: "与另一个工作表有相同的编码", en: "has codes that another sheet has too" },
  noCodes: { zh: "没有编码，看不出是否与其他工作表重复", en: "has no codes to tell whether it repeats another sheet" },
  copy: { zh: "从名称看是副本、示例或汇总", en: "is named like a copy, an example or a summary" },
  disposed: {
    zh: "从名称看是已处置的资产，却没有状态列",
    en: "is named for disposed assets, and has no status column",
  },
};
export type SheetDoubt = keyof typeof SHEET_DOUBTS;

const HINTED = {
  scrapped: { zh: "已报废或不在了", en: "Scrapped or gone" },
  idle: { zh: "闲置", en: "Idle" },
  none: { zh: "不计提折旧", en: "Never depreciated" },
};
export type Hinted = keyof typeof HINTED;

export const doubts = {
  sheet: (name: string, why: SheetDoubt): Doubt => ({
    kind: "sheet",
    subject: name,
    column: null,
    text: {
      zh: `工作表“${name}”${SHEET_DOUBTS[why].zh}。要导入它吗？`,
      en: `The sheet “${name}” ${SHEET_DOUBTS[why].en}. Should it be imported?`,
    },
    choices: [
      choice("import", "导入", "Import it"),
      ...(why === "disposed" ? [choice("scrapped", "作为已报废的资产导入", "Import its assets as scrapped")] : []),
      choice("skip", "跳过这个工作表", "Skip the sheet"),
    ],
    likely: { repeats: "skip", noCodes: "import", copy: "skip", disposed: "scrapped" }[why],
  }),

  openingMonth: (likely: string | undefined): Doubt =>
    aboutFile("openingMonth", {
      text: {
        zh: "文件中有累计折旧或净值。它们截至哪个月的月末？以后各月将从这些数字继续计提。",
        en: "The file has accumulated depreciation or net values. As of the end of which month? Later months go on from them.",
      },
      choices: [
        choice("reckon", "不用这些数字，按价格、日期和周期重算", "Leave them out, and work the values out anew"),
      ],
      input: "month",
      likely,
      flag: "--opening-month yyyy-MM, or --answer openingMonth=reckon",
      once: true,
    }),

  netDiffers: (): Doubt =>
    aboutFile("netDiffers", {
      text: {
        zh: "这些行的净值不等于原值减去累计折旧和减值准备。以哪个为准？",
        en: "In these rows the net value is not the cost less the depreciation and the impairment. Which is right?",
      },
      choices: [
        choice("accumulated", "累计折旧", "The accumulated depreciation"),
        choice("net", "净值", "The net value"),
      ],
      likely: "accumulated",
      once: true,
    }),

  blankBalance: (): Doubt =>
    aboutFile("blankBalance", {
      text: {
        zh: "这些资产在截止月份之前已经入账，却没有填写累计折旧。应如何处理？",
        en: "These assets are older than the ledger's month, and have no accumulated depreciation. What does that mean?",
      },
      choices: [
        choice("zero", "尚未计提折旧", "Nothing has been charged yet"),
        choice("reckon", "按价格、日期和周期计算", "Work it out from the price, the date and the cycle"),
      ],
      once: true,
    }),

  usedBeforePurchase: (column: string): Doubt =>
    aboutColumn("usedBeforePurchase", column, {
      text: {
        zh: "这些开始使用日期早于购买日期。应如何处理？",
        en: "These dates of entry into use are before the purchase. What should be done?",
      },
      choices: [choice("blank", "留空，从购买日期起入账", "Leave them blank: the purchase date counts")],
    }),

  column: (field: string, name: Message, headers: readonly string[]): Doubt => ({
    kind: "column",
    subject: field,
    column: null,
    text: {
      zh: `有几列都可能是“${name.zh}”，而且数值不同。是哪一列？`,
      en: `Several columns could be “${name.en}”, and their values differ. Which is it?`,
    },
    choices: headers.map((header) => ({ value: header, label: header })),
    likely: headers[0],
    flag: `--map ${shellQuoted(`${headers.join("|")}=${field}`)}`,
  }),

  headings: (): Doubt =>
    aboutFile("headings", {
      text: {
        zh: "这些行像是分组标题或小计，而不是资产。",
        en: "These rows look like group headings or subtotals, not assets.",
      },
      choices: [choice("skip", "是，跳过", "They are: skip them"), choice("import", "它们是资产", "They are assets")],
      likely: "skip",
    }),

  shiftedCells: (): Doubt =>
    aboutFile("shiftedCells", {
      text: {
        zh: "这些行的单元格可能错位了：没有加引号的逗号会把一个值分成两格。",
        en: "The cells of these rows may have shifted: a comma outside quotes splits one value in two.",
      },
      choices: [KEEP],
      likely: "refuse",
      once: true,
    }),

  dateOrder: (column: string, orders: readonly DateOrder[], likely: DateOrder | undefined): Doubt =>
    aboutColumn("dateOrder", column, {
      text: {
        zh: "日期有歧义：年、月、日是什么顺序？",
        en: "The dates are ambiguous: in which order are the day, the month and the year?",
      },
      choices: orders.map((value) => ({ value, label: ORDER_NAMES[value] })),
      likely,
      flag: `--date-order ${orders.join("|")}`,
    }),

  swappedDates: (column: string): Doubt =>
    aboutColumn("swappedDates", column, {
      text: {
        zh: "本列部分是日期、部分是文本，表格软件可能已把日和月对调。这些日期对吗？",
        en: "This column is part dates and part text, so a spreadsheet may have swapped day and month. Are these dates right?",
      },
      choices: [choice("swap", "把日和月换回来", "Swap day and month back"), KEEP],
      likely: "swap",
      once: true,
    }),

  monthOnly: (column: string): Doubt =>
    aboutColumn("monthOnly", column, {
      text: {
        zh: "这些日期只有年和月。记为哪一天？",
        en: "These dates name only a year and a month. Which day should they have?",
      },
      choices: [choice("first", "当月 1 日", "The first of the month")],
      likely: "first",
    }),

  oldDate: (column: string): Doubt =>
    aboutColumn("oldDate", column, {
      text: {
        zh: "这些日期早于 1920 年，可能是把年份或 0 当成了日期。",
        en: "These dates are before 1920. A year or a zero may have been typed into a date cell.",
      },
      choices: [BLANK, KEEP],
      likely: "blank",
      once: true,
    }),

  futurePurchase: (column: string): Doubt =>
    aboutColumn("futurePurchase", column, {
      text: { zh: "这些购买日期还没有到。", en: "These purchase dates are in the future." },
      choices: [KEEP, choice("earlier", "应早一百年", "They are a century earlier"), BLANK],
      likely: "refuse",
      once: true,
    }),

  decimalMark: (column: string, likely: string): Doubt =>
    aboutColumn("decimalMark", column, {
      text: {
        zh: "数字有歧义：哪个符号是小数点？",
        en: "The numbers are ambiguous: which mark is the decimal point?",
      },
      choices: Object.entries(MARK_EXAMPLES).map(([value, label]) => ({ value, label })),
      likely,
      flag: "--decimal-mark .|,",
    }),

  amountUnit: (column: string, price: string, scale: Message): Doubt =>
    aboutColumn("amountUnit", column, {
      text: {
        zh: `“${price}”的单位是${scale.zh}，而本列没有写单位。本列的单位相同吗？`,
        en: `“${price}” is in ${scale.en}, and this column names no unit. Is its unit the same?`,
      },
      choices: [
        choice("same", "相同", "It is the same"),
        choice("plain", "不同，照写的数字", "No: the figures are as written"),
      ],
      likely: "same",
    }),

  percent: (column: string): Doubt =>
    aboutColumn("percent", column, {
      text: {
        zh: "表头写着 %，数字却很小。0.05 是多少？",
        en: "The header says %, but the numbers are small. What is 0.05?",
      },
      choices: [choice("fraction", "5%", "5%"), choice("percent", "0.05%", "0.05%")],
      likely: "fraction",
    }),

  tinyResidual: (column: string): Doubt =>
    aboutColumn("tinyResidual", column, {
      text: {
        zh: "这些残值都不到 1，更像残值率。它们是什么？",
        en: "These residual values are all below 1, and look like rates. Which are they?",
      },
      choices: [choice("rate", "残值率：0.05 是 5%", "Rates: 0.05 is 5%"), choice("keep", "金额", "Amounts")],
      likely: "rate",
    }),

  mergedAmount: (column: string): Doubt =>
    aboutColumn("mergedAmount", column, {
      text: { zh: "一个金额跨几行合并。它属于哪些行？", en: "One amount is merged over several rows. Whose is it?" },
      choices: [
        choice("share", "由这几行平分", "Share it equally among them"),
        choice("first", "全部记在第一行", "All of it is the first row's"),
        choice("each", "每一行都是这个金额", "Each row has this amount"),
      ],
      likely: "share",
    }),

  zeroFormula: (column: string): Doubt =>
    aboutColumn("zeroFormula", column, {
      text: {
        zh: "本列的公式结果全是 0，可能从未计算过。请用 Excel 或 WPS 打开、重新计算并保存。",
        en: "Every formula in this column gives 0, so they may never have been calculated. Open the file in Excel, calculate it and save it.",
      },
      choices: [KEEP],
      likely: "refuse",
      once: true,
    }),

  zeroPrice: (column: string): Doubt =>
    aboutColumn("zeroPrice", column, {
      text: {
        zh: "价格是 0，单价却不是。以哪个为准？",
        en: "The price is 0, but the unit price is not. Which is right?",
      },
      choices: [
        choice("unitPrice", "单价 × 数量", "Unit price × quantity"),
        choice("keep", "价格是 0", "The price is 0"),
      ],
      likely: "unitPrice",
    }),

  zeroQuantity: (column: string): Doubt =>
    aboutColumn("zeroQuantity", column, {
      text: {
        zh: "数量是 0，也没有价格。这些资产还在吗？",
        en: "The quantity is 0, and there is no price. Are these assets still there?",
      },
      choices: [choice("one", "在，数量记为 1", "They are: count one of each")],
      likely: "refuse",
      once: true,
    }),

  lifeUnit: (column: string, likely: LifeUnit): Doubt =>
    aboutColumn("lifeUnit", column, {
      text:
        likely === "months"
          ? {
              zh: "这些数字更像月数。它们的单位是年还是月？",
              en: "These numbers look like months. Are they years or months?",
            }
          : {
              zh: "这些数字更像年数。它们的单位是年还是月？",
              en: "These numbers look like years. Are they years or months?",
            },
      choices: LIFE_UNITS,
      likely,
    }),

  oddLife: (column: string, likely: LifeUnit): Doubt =>
    aboutColumn("oddLife", column, {
      text: {
        zh: "这几个数字与本列其他的不像同一个单位。它们是年还是月？",
        en: "These numbers seem to have another unit than the rest of the column. Are they years or months?",
      },
      choices: LIFE_UNITS,
      likely,
      once: true,
    }),

  rate: (foreign: string, own: string, offers: { adopt: boolean; fileRate: boolean }): Doubt => ({
    kind: "rate",
    subject: foreign,
    column: null,
    text: {
      zh: `这些金额是 ${foreign}，而公司的本位币是 ${own}。汇率是多少：1 ${foreign} 折合多少 ${own}？`,
      en: `These amounts are in ${foreign}, and the company's currency is ${own}. What is the rate: how many ${own} is one ${foreign}?`,
    },
    input: "number",
    choices: [
      ...(offers.fileRate ? [choice("file", "按文件中各行的汇率", "Use each row's rate in the file")] : []),
      ...(offers.adopt ? [choice("adopt", `把本位币改为 ${foreign}`, `Make ${foreign} the company's currency`)] : []),
      choice("converted", `这些金额已经是 ${own}`, `The amounts are in ${own} already`),
    ],
    likely: offers.adopt ? "adopt" : offers.fileRate ? "file" : undefined,
    once: true,
  }),

  bareAmounts: (column: string, currencies: readonly string[]): Doubt =>
    aboutColumn("bareAmounts", column, {
      text: {
        zh: "本列其他金额带有外币标记，这些没有。它们是什么币种？",
        en: "Other amounts of this column are marked as foreign, and these are not. Which currency are they in?",
      },
      choices: currencies.map((value) => ({ value, label: value })),
      likely: currencies[0],
    }),

  status: (column: string, word: string, likely: StatusName | undefined): Doubt => ({
    kind: "status",
    subject: word,
    column,
    text: { zh: `“${word}”是哪一种状态？`, en: `Which status is “${word}”?` },
    choices: [...STATUSES, choice("byUser", "按有无使用人", "By whether it has a user")],
    likely,
    flag: `--status ${shellQuoted(`${word}=${Object.keys(AssetStatus).join("|")}`)}`,
  }),

  hint: (column: string, text: string, meaning: Hinted): Doubt => ({
    kind: "hint",
    subject: `${column}:${text}`,
    column,
    text: { zh: `“${text}”对这些资产意味着什么？`, en: `What does “${text}” mean for these assets?` },
    choices: [
      { value: meaning, label: HINTED[meaning] },
      choice("keep", "没有影响，照常导入", "Nothing: import them as usual"),
    ],
    likely: meaning,
  }),

  method: (
    column: string,
    word: string,
    methods: readonly DepreciationMethod[],
    { lacksUnits, likely }: { lacksUnits: boolean; likely: DepreciationMethod | undefined },
  ): Doubt => ({
    kind: "method",
    subject: word,
    column,
    text: lacksUnits
      ? {
          zh: `“${word}”需要预计总工作量，而文件中没有这一列。改用哪一种折旧方法？`,
          en: `“${word}” needs the total units of work, and the file has no such column. Which method should be used?`,
        }
      : {
          zh: `没有“${word}”这种折旧方法。改用哪一种？`,
          en: `There is no depreciation method “${word}” here. Which should be used?`,
        },
    choices: methods.map((value) => ({ value, label: DEPRECIATION_METHOD_NAMES[value] })),
    likely,
  }),

  lostDigits: (column: string): Doubt =>
    aboutColumn("lostDigits", column, {
      text: {
        zh: "表格软件把这些号码当成数字，丢失了后面的位数。请把该列设为文本后重新录入。",
        en: "A spreadsheet took these for numbers, and their last digits are lost. Format the column as text and enter them again.",
      },
      choices: [choice("blank", "不导入这些值", "Import the rows without them"), KEEP],
      likely: "blank",
      once: true,
    }),

  damagedText: (): Doubt =>
    aboutFile("damagedText", {
      text: {
        zh: "这些值含有无法识别的字符，文件编码可能不对。",
        en: "These values have unreadable characters. The file's encoding may be wrong.",
      },
      choices: [KEEP],
      likely: "refuse",
      flag: "--encoding NAME, --answer damagedText=keep",
      once: true,
    }),

  keeper: (): Doubt =>
    aboutFile("keeper", {
      text: {
        zh: "这些资产状态是闲置，却填有人员，而闲置的资产没有使用人。它们是哪种情况？",
        en: "These assets are idle and name a person, but an idle asset has no user. Which are they?",
      },
      choices: [
        choice("idle", "闲置，姓名写入备注", "Idle, with the name in the remark"),
        choice("inUse", "由此人使用", "In use by that person"),
      ],
      likely: "idle",
    }),

  borrower: (): Doubt =>
    aboutFile("borrower", {
      text: {
        zh: "这些资产状态是借用，却没有借用人。按什么状态导入？",
        en: "These assets are borrowed, but name no borrower. Which status should they have?",
      },
      choices: STATUSES.filter(({ value }) => value === "inUse" || value === "idle"),
      likely: "inUse",
    }),

  scrapDate: (): Doubt =>
    aboutFile("scrapDate", {
      text: {
        zh: "这些资产已报废而折旧期未满，却没有报废日期。它们是哪天报废的？",
        en: "These assets were scrapped before the end of their depreciation cycle, and have no scrap date. When were they scrapped?",
      },
      input: "date",
      choices: [choice("unknown", "不知道：不计入任何月份", "Unknown: count them in no month")],
      likely: "unknown",
      once: true,
    }),

  updateScrapDate: (): Doubt =>
    aboutFile("updateScrapDate", {
      text: {
        zh: "文件把这些资产改为已报废，却没有报废日期。它们是哪天报废的？",
        en: "The file makes these assets scrapped, and gives no scrap date. When were they scrapped?",
      },
      input: "date",
      choices: [choice("today", "今天", "Today")],
      likely: "today",
      once: true,
    }),
};
