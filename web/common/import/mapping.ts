import type { Language } from "../language.ts";
import { cellText, isBlank, type Row } from "../spreadsheet/sheet.ts";
import { cleanText, matchKey } from "../spreadsheet/text.ts";
import { dialectOf } from "./dialects.ts";
import {
  BALANCE_FIELDS,
  FIELD_ALIASES,
  FIELD_HEADERS,
  FIELD_PARTS,
  FIELDS,
  type Field,
  isAmountField,
  NET_VALUE_HEADER,
  PARAMETER_PREFIX,
  REASON_HEADER,
  SOURCE_ROW_HEADER,
  type Target,
} from "./fields.ts";
import type { Heading } from "./header-rows.ts";
import { type HeaderMatch, headerKey, headerNote, Vocabulary, wordsOf } from "./headers.ts";
import { type Layout, sampleCells } from "./layout.ts";
import { bareUnit, unitInHeader } from "./units.ts";
import { findCurrency } from "./values/currencies.ts";
import { looksLikeDate } from "./values/dates.ts";
import { areStatuses } from "./values/meanings.ts";
import { roughNumber } from "./values/numbers.ts";

export const assetVocabulary = new Vocabulary(
  FIELDS.map((field) => [field, [...Object.values(FIELD_HEADERS[field]), ...wordsOf(FIELD_ALIASES[field])]] as const),
);

const ROW_COUNTERS = ["序号", "序", "行号", "#", "no", "slno", "srno", "row"];
const ignoredKeys = new Set(
  [...ROW_COUNTERS, ...Object.values(REASON_HEADER), ...Object.values(SOURCE_ROW_HEADER)].map(headerKey),
);

const netValueKeys = Object.values(NET_VALUE_HEADER).map(matchKey);
const isIgnored = (header: string): boolean =>
  ignoredKeys.has(headerKey(header)) || netValueKeys.includes(matchKey(header));

/** Ours, or that of Homebox's custom fields. */
const PREFIXED = /^(?:(?:参数|Parameter) ?[:：] ?|HB\.field\.)(?=.)/i;

/** The name of the custom parameter that a column holds. */
export function parameterName(header: string): string {
  return header.replace(PREFIXED.test(header) ? PREFIXED : /^HB\.(?=.)/, "");
}

/** Equal for parameter names that a header cannot tell apart. */
export function parameterKey(name: string): string {
  const parts = cleanText(name).split(/[\n,]/);
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join(" ");
}

/** Which part of a spread field a header is; -1 for none. */
export function partIndex(field: Target, header: string): number {
  return FIELD_PARTS[field]?.findIndex((names) => wordsOf(names).map(headerKey).includes(headerKey(header))) ?? -1;
}

/** The header under which a custom parameter comes back as itself. */
export function parameterHeader(name: string, language: Language): string {
  const isPart = FIELDS.some((field) => partIndex(field, name) >= 0);
  const isField = matchHeading({ group: "", title: name }) !== undefined || isPart;
  const isTaken = isField || isIgnored(name) || parameterName(name) !== name;
  return isTaken ? PARAMETER_PREFIX[language] + name : name;
}

const CLOSING = /[期年月]末|\b(closing|ending|c\/f)\b/gi;
const OPENING = /[期年月]初|\b(opening|beginning|b\/f)\b/gi;
const MOVEMENT = /本[期年月]|增加|减少|新增|\b(additions?|disposals?|increase|decrease)\b/gi;
/** These are stated for the start and the end of a period, and for what changed in it. */
const PERIOD_FIELDS: readonly Field[] = ["price", "quantity", "originalPrice", ...BALANCE_FIELDS];
/** A title that takes its meaning from its group. */
const BARE_TITLE = /^(|金额|余额|数|价值|名称|合计|amount|balance|value|name|total)$/;
/** A group under which 金额 is still the price. */
const PLAIN_GROUP =
  /^(|数|账面|账面数|账存|实存|实盘|实有|盘点|结存|余额|(固定)?资产|(购置|采购|财务|价值)(信息|情况)?|books?|balance)$/;
const FOREIGN = /外币|原币|foreign|originalcurrency/;
export const LOCAL = /本币|本位币|折合|local|functional|bookcurrency/;

const TAX = /^(不含|含|未|除)税|\b(incl?|excl?|including|excluding)\.? (tax|vat|gst)$/i;

/** A scale, a currency and a tax. */
const MOST_NOTES = 3;

/** A note in brackets that makes a header another field's. */
const TURNING_NOTES: { of: Field; note: RegExp; is: Field }[] = [
  { of: "price", note: /单价|[/每][台个件套辆张把]|each|per(unit|item|piece)|[(/]unit\)/, is: "unitPrice" },
  { of: "price", note: /净值|净额|nbv/, is: "netValue" },
  { of: "residual", note: /%|率/, is: "residualRate" },
  { of: "scrappedOn", note: /预计|计划|planned|expected|estimated/, is: "expiresOn" },
];

/** An amount's header may also name its unit or its tax, as 原值万元, "Cost USD" and 不含税金额 do. */
function matchTitle(title: string, notesLeft = MOST_NOTES): HeaderMatch<Field> | undefined {
  const match = assetVocabulary.match(title);
  if (match) {
    const turning = TURNING_NOTES.find(({ of, note }) => of === match.field && note.test(headerNote(title)));
    return turning ? { field: turning.is, rank: match.rank + 50 } : match;
  }
  const bare = title.replace(bareUnit(title), "").replace(TAX, "");
  const amount =
    bare === title || notesLeft === 0 ? undefined : matchTitle(bare.replace(/^价(?![\p{L}])/u, "价格"), notesLeft - 1);
  return amount && isAmountField(amount.field) ? amount : undefined;
}

function matchStacked(group: string, title: string): HeaderMatch<Field> | undefined {
  const whole = matchTitle(group + title);
  if (whole || group === "") return whole;
  const ofTitle = matchTitle(title);
  if (!BARE_TITLE.test(headerKey(title))) return ofTitle;
  return (
    assetVocabulary.match(group) ??
    (ofTitle?.field !== "price" || PLAIN_GROUP.test(headerKey(group)) ? ofTitle : undefined)
  );
}

/** A closing balance is surer than any plain header, an opening one less sure, and a movement is no balance at all. */
function matchHeading({ group, title }: Heading): HeaderMatch<Field> | undefined {
  const plain = matchStacked(group, title);
  // The workbook of refused rows has the group and the title in one cell.
  const [, joinedGroup, joinedTitle] = (!plain && !group && /^(.{0,40}\p{Script=Han}) (\S+)$/u.exec(title)) || [];
  if (joinedGroup && joinedTitle) return matchHeading({ group: joinedGroup, title: joinedTitle });
  if (plain && !PERIOD_FIELDS.includes(plain.field)) return plain;
  const bare = (text: string): string => text.replace(CLOSING, "").replace(OPENING, "").replace(MOVEMENT, "").trim();
  const match = matchStacked(bare(group), bare(title));
  if (!match || !PERIOD_FIELDS.includes(match.field)) return plain;

  const text = `${group} ${title}`;
  const field = match.field === "price" && FOREIGN.test(matchKey(text)) ? "originalPrice" : match.field;
  const rank = match.rank - (LOCAL.test(matchKey(text)) ? 50 : 0);
  if (text.search(CLOSING) >= 0) return { field, rank: rank - 100 };
  if (text.search(OPENING) >= 0) return { field, rank: rank + 100 };
  return text.search(MOVEMENT) >= 0 ? undefined : { field, rank };
}

/** Some headers mean two things, which their values tell apart. */
function targetByValues(field: Field, title: string, samples: readonly string[]): Target {
  const mostly = (test: (text: string) => boolean): boolean => samples.filter(test).length > samples.length / 2;
  // 保修期 and "Warranty" more often hold a length, such as 3年 or 36.
  const mayBeLength = /^(保修期限?|质保期|warranty)$/.test(headerKey(title));
  if (field === "warrantyEnd" && mayBeLength) return mostly(looksLikeDate) ? field : "custom";
  switch (headerKey(title)) {
    case "使用期限":
      return mostly((text) => /\d{4}|\d[/-]\d/.test(text)) ? "expiresOn" : field;
    case "单位":
      return mostly((text) => /.(部|处|科|室|局|院|厂|公司|中心|车间)$/.test(text)) ? "department" : field;
    case "type":
      return mostly((text) => /^(user|location|asset)$/i.test(text)) ? "holderType" : field;
    case "eol":
      return mostly(looksLikeDate) ? field : "custom";
    case "checkedout":
      return mostly((text) => looksLikeDate(text) || /^(yes|no|y|n|true|false|\d)$/i.test(text)) ? "custom" : field;
    default:
      return field;
  }
}

interface Claim {
  column: number;
  target: Target;
  rank: number;
}

/** Added to the rank of a column with no values. */
const EMPTY = 1000;
const SAMPLE_ROWS = 200;

function claimsOf(layout: Layout): Claim[] {
  const dialect = dialectOf(layout.columns);
  // Beside what was added or removed since, an opening balance is not what the asset has now.
  const hasMovements = layout.columns.some(
    (header) => /增加|减少|\b(additions|disposals)\b/i.test(header) && !/方式|日期|原因/.test(header),
  );
  const isOpening = (header: string): boolean =>
    header.search(OPENING) >= 0 && !/折旧|净|减值|deprec|net|book/i.test(header);
  const claims = layout.headings.flatMap((heading, column): Claim[] => {
    const own = dialect?.targets.get(headerKey(heading.title));
    const match = PREFIXED.test(heading.title) ? undefined : matchHeading(heading);
    if (own) return [{ column, target: own, rank: 0 }];
    if (!match || (hasMovements && isOpening(layout.columns[column] ?? ""))) return [];
    const samples = sampleCells(layout, column, 20);
    const rank = match.rank + (samples.length === 0 ? EMPTY : 0);
    return [{ column, target: targetByValues(match.field, heading.title, samples), rank }];
  });

  // Beside 原值(人民币), 原值(美元) is the original amount.
  const prices = claims.filter(({ target }) => target === "price");
  const isForeign = ({ column }: Claim): boolean =>
    /^(?!CNY)[A-Z]{3}$/.test(findCurrency(unitInHeader(layout.columns[column] ?? "", "price")).mark ?? "");
  const isYuan = ({ column }: Claim): boolean =>
    /人民币|cny|rmb|\(万?元|本币/.test(matchKey(layout.columns[column] ?? ""));
  if (prices.some(isYuan)) for (const claim of prices.filter(isForeign)) claim.target = "originalPrice";
  // Beside 币种 and 折合人民币, so is a plain 金额.
  const isLocal = ({ column }: Claim): boolean => LOCAL.test(matchKey(layout.columns[column] ?? ""));
  const [plain, another] = prices.filter((claim) => !isLocal(claim));
  const namesCurrency = claims.some(({ target }) => target === "originalCurrency");
  const lacksOriginal = !claims.some(({ target }) => target === "originalPrice");
  if (plain && !another && prices.length === 2 && namesCurrency && lacksOriginal) plain.target = "originalPrice";
  return claims.filter(({ target }) => target !== "custom").sort((a, b) => a.rank - b.rank);
}

const firstRows = ({ sheet, firstIndex }: Layout): Row[] =>
  sheet.rows.slice(firstIndex, firstIndex + SAMPLE_ROWS).filter((row) => row !== undefined);

/** Where another column is the price times the quantity, that one is the price, and the "price" is of one piece. */
function findRowTotal(layout: Layout, mapping: Target[]): void {
  const price = mapping.indexOf("price");
  const quantity = mapping.indexOf("quantity");
  if (price < 0 || quantity < 0 || mapping.includes("unitPrice")) return;
  const products = firstRows(layout).flatMap((row) => {
    const count = roughNumber(row[quantity]) ?? 0;
    const product = count * (roughNumber(row[price]) ?? 0);
    return count > 1 && product > 0 ? [{ row, product }] : [];
  });
  const isTotal = (target: Target, column: number): boolean => {
    if (target !== "custom" || PREFIXED.test(layout.columns[column] ?? "")) return false;
    const fitting = products.filter(({ row, product }) => Math.abs((roughNumber(row[column]) ?? 0) - product) < 0.5);
    return fitting.length > products.length / 2;
  };
  const total = mapping.findIndex(isTotal);
  if (total < 0) return;
  mapping[price] = "unitPrice";
  mapping[total] = "price";
}

/** A rate of depreciation serves only to find a life. Beside the lives themselves it is a parameter like any other. */
function keepSpareRate(layout: Layout, mapping: Target[]): void {
  const rate = mapping.indexOf("depreciationRate");
  const life = mapping.indexOf("life");
  if (rate < 0 || life < 0) return;
  const isNeeded = (row: Row | undefined, index: number): boolean =>
    index >= layout.firstIndex && isBlank(row?.[life]) && (roughNumber(row?.[rate]) ?? 0) > 0;
  if (mapping.includes("stamp") || !layout.sheet.rows.some(isNeeded)) mapping[rate] = "custom";
}

function areCurrencies(values: readonly string[]): boolean {
  const found = values.map(findCurrency);
  // 元 and 块 alone may be what a quantity counts.
  return found.every(({ mark, rest }) => mark && rest === "") && found.some(({ mark }) => mark !== "元");
}

/** Whatever its header, a column that holds only statuses or currencies is that field. */
function findByValues(layout: Layout, mapping: Target[]): void {
  const claim = (field: Field, among: readonly Target[], fits: (values: string[]) => boolean): void => {
    if (mapping.includes(field) || mapping.includes("stamp")) return;
    const found = mapping.findIndex(
      (target, column) =>
        among.includes(target) && !PREFIXED.test(layout.columns[column] ?? "") && fits(sampleCells(layout, column, 50)),
    );
    if (found >= 0) mapping[found] = field;
  };
  claim("status", ["custom"], areStatuses);
  if (mapping.some(isAmountField)) claim("originalCurrency", ["custom", "unit"], areCurrencies);
}

/** A target for each column. Where several columns claim a field, the surest one with values gets it. */
export function suggestMapping(layout: Layout): Target[] {
  const { columns } = layout;
  const mapping = columns.map((header): Target => (!header || isIgnored(header) ? "ignore" : "custom"));
  for (const { column, target } of claimsOf(layout)) {
    if (!mapping.includes(target)) mapping[column] = target;
    // As a parameter, a second net value would stand on the asset's page beside the one that we reckon.
    else if (BALANCE_FIELDS.some((field) => field === target)) mapping[column] = "ignore";
  }
  for (const field of FIELDS.filter((field) => FIELD_PARTS[field] && !mapping.includes(field))) {
    for (const [column, header] of columns.entries()) if (partIndex(field, header) >= 0) mapping[column] = field;
  }
  // A ledger's only date is also the nearest thing to a purchase date that its assets have.
  const inUse = mapping.indexOf("inUseOn");
  if (inUse >= 0 && !mapping.includes("boughtOn")) mapping[inUse] = "boughtOn";
  const model = mapping.indexOf("specifications");
  if (!mapping.includes("name") && model >= 0 && dialectOf(columns)?.namesByModel) mapping[model] = "name";
  keepSpareRate(layout, mapping);
  findRowTotal(layout, mapping);
  findByValues(layout, mapping);
  return mapping;
}

/** A wrong choice among columns for these would store a wrong amount, date, life, status or person. */
const WEIGHTY_FIELDS: readonly Field[] = [
  "price",
  "unitPrice",
  "residual",
  "quantity",
  "boughtOn",
  "life",
  "status",
  "staff",
];

/** For each field, the columns that claim it as surely as the mapped one does, with other values. The mapped one is first. */
export function rivalColumns(layout: Layout, mapping: readonly Target[]): Map<Field, number[]> {
  const claims = claimsOf(layout);
  const rows = firstRows(layout);
  const rivals = new Map<Field, number[]>();
  for (const field of WEIGHTY_FIELDS) {
    const [first, ...others] = claims.filter(({ target }) => target === field);
    if (!first || mapping[first.column] !== field) continue;
    const isRival = ({ column, rank }: Claim): boolean =>
      rank === first.rank &&
      mapping[column] === "custom" &&
      rows.some((row) => cellText(row[column]) !== cellText(row[first.column]));
    const columns = others.filter(isRival).map(({ column }) => column);
    if (columns.length > 0) rivals.set(field, [first.column, ...columns]);
  }
  return rivals;
}
