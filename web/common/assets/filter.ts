// Which assets a list shows, and in which order. Every value is one text, number or flag, so that an address can hold it.
import { z } from "zod";
import { date, flag, id, numeric, optional, text } from "../api/fields.ts";
import { priced, pricedChoices } from "../api/prices.ts";
import { LIMITS } from "../limits.ts";
import { MAX_YUAN } from "../money.ts";
import { isAmountName } from "./amount-parameters.ts";
import { AssetStatus } from "./model.ts";
import { PARAMETER_LIMITS } from "./rules.ts";
import { CONTRADICTIONS } from "./standing.ts";

/** The columns that are filtered by a part of their text. Each filter has its column's name. */
export const TEXT_FILTERS = [
  "assetCoding",
  "assetName",
  "specifications",
  "unit",
  "supplier",
  "manufacturer",
  "serial",
  "orderNumber",
  "depositSite",
  "EPC",
  "TID",
  "remark",
] as const;
export type TextFilter = (typeof TEXT_FILTERS)[number];

/** By column: the filters for its first and its last day. */
export const DATE_FILTERS = {
  buyDate: ["beginBuyDate", "endBuyDate"],
  expireDate: ["beginExpireDate", "endExpireDate"],
  storageDate: ["beginStorageDate", "endStorageDate"],
  warrantyEnd: ["beginWarrantyEnd", "endWarrantyEnd"],
} as const;

/** By column: the filters for its least and its greatest value. */
export const NUMBER_FILTERS = {
  buyPrice: ["minBuyPrice", "maxBuyPrice"],
  surplusValue: ["minSurplusValue", "maxSurplusValue"],
  netValue: ["minNetValue", "maxNetValue"],
  lossCycle: ["minLossCycle", "maxLossCycle"],
  quantity: ["minQuantity", "maxQuantity"],
} as const;

/** Only those who may see prices can filter or sort by these. */
export const AMOUNT_FILTERS = ["buyPrice", "surplusValue", "netValue"] as const;

export function isAmountFilter(column: string): boolean {
  return AMOUNT_FILTERS.some((amount) => amount === column);
}

export const BLANKABLE_COLUMNS = [
  ...TEXT_FILTERS,
  "buyDate",
  "expireDate",
  "warrantyEnd",
  "buyPrice",
  "surplusValue",
  "netValue",
  "lossCycle",
  "affiliatedDept",
  "affiliatedStaff",
  "assetClassify",
  "parentId",
  "picture",
] as const;
export type BlankableColumn = (typeof BLANKABLE_COLUMNS)[number];

const columnList = z.array(z.enum(BLANKABLE_COLUMNS)).max(BLANKABLE_COLUMNS.length);

/** The columns that `blank` or `filled` names. */
export function readColumnList(list: string | undefined): BlankableColumn[] {
  return list ? columnList.parse(list.split(",")) : [];
}

const parameterValue = optional(text(100));
const parameterFilters = z
  .array(
    z.strictObject({
      name: text(PARAMETER_LIMITS.name).min(1),
      contains: parameterValue,
      is: parameterValue,
      from: parameterValue,
      to: parameterValue,
      blank: z.boolean().optional(),
    }),
  )
  .max(LIMITS.parameterFilters);
export type ParameterFilter = z.output<typeof parameterFilters>[number];

export function readParameterFilters(json: string | undefined): ParameterFilter[] {
  return json ? parameterFilters.parse(JSON.parse(json)) : [];
}

export function writeParameterFilters(filters: readonly ParameterFilter[]): string | undefined {
  return filters.length > 0 ? JSON.stringify(filters) : undefined;
}

/** A text that stays a text, but is refused unless `read` can read it. */
function readable(read: (given: string) => unknown, maxLength: number, message: string): z.ZodString {
  return text(maxLength).refine((given) => {
    try {
      read(given);
      return true;
    } catch {
      return false;
    }
  }, message);
}

const part = optional(text(200)).describe("Part of this column's text");
const textFilters = Object.fromEntries(TEXT_FILTERS.map((name) => [name, part])) as Record<TextFilter, typeof part>;
const amount = priced(optional(numeric(z.number().min(-MAX_YUAN).max(MAX_YUAN))));
const count = optional(numeric(z.number()));
const columns = optional(readable(readColumnList, 400, `Name some of ${BLANKABLE_COLUMNS.join(",")}`));
const PARAMETERS_FORM = `a JSON list of up to ${LIMITS.parameterFilters} {name, contains?, is?, from?, to?, blank?}`;

/** An asset must pass every filter that is given. A range includes its ends, and no blank. */
export const assetFilter = z.object({
  keyword: optional(text(100)).describe(
    "Words that must all match, each in any text field, parameter, person, department or place. Names match by their pinyin initials too",
  ),
  codes: optional(text(LIMITS.pastedCharacters)).describe(
    "A pasted list of codes, former codes, links, serial numbers or EPCs, on lines or between commas",
  ),
  ...textFilters,
  status: optional(numeric(z.literal([0, ...Object.values(AssetStatus)]))).describe("0 is any"),
  notScrapped: optional(flag),
  affiliatedDept: optional(id).describe("With the departments below it"),
  affiliatedStaff: optional(id),
  assetClassify: optional(id),
  placeId: optional(id).describe("With the places below it"),
  parentId: optional(id).describe("The parts of this asset"),
  beginBuyDate: optional(date),
  endBuyDate: optional(date),
  beginExpireDate: optional(date),
  endExpireDate: optional(date),
  expired: optional(flag).describe("Past its expiration date and not scrapped"),
  beginStorageDate: optional(date),
  endStorageDate: optional(date),
  beginWarrantyEnd: optional(date),
  endWarrantyEnd: optional(date),
  minBuyPrice: amount,
  maxBuyPrice: amount,
  minSurplusValue: amount,
  maxSurplusValue: amount,
  minNetValue: amount,
  maxNetValue: amount,
  minLossCycle: count,
  maxLossCycle: count,
  minQuantity: count,
  maxQuantity: count,
  blank: columns.describe("Columns that have no value, joined by commas"),
  filled: columns.describe("Columns that have a value, joined by commas"),
  parameters: optional(readable(readParameterFilters, 10_000, `Give ${PARAMETERS_FORM}`)).describe(
    `As text, ${PARAMETERS_FORM}. Numbers and dates compare by their value`,
  ),
  neverPrinted: optional(flag).describe("No print is on record, and no unfinished job has its label"),
  printUnknown: optional(flag).describe("No print is on record, but an unfinished job may have printed its label"),
  labelOutdated: optional(flag).describe("Its last printed label would now read differently"),
  labelQueued: optional(flag).describe("Someone has asked for a new label, which is not printed yet"),
  changedBy: optional(text(400).regex(/^\d{1,15}(,\d{1,15})*$/, "Give ids, joined by commas")).describe(
    "Changed by one of these operations, bulk edits or imports: their ids, joined by commas",
  ),
  pendingInventory: optional(flag).describe("Still to be counted in an open inventory order"),
  missing: optional(flag).describe("Missed by a finished inventory order, and not seen or scrapped since"),
  importId: optional(id),
  contradiction: optional(z.enum(CONTRADICTIONS)).describe("Left in this impossible state by an older release"),
});
export type AssetFilter = z.output<typeof assetFilter>;

/** An index serves each of these, or values that the server remembers. */
export const ASSET_SORT_KEYS = [
  "id",
  "createTime",
  "assetCoding",
  "assetName",
  "assetClassify",
  "ClassifyName",
  "specifications",
  "unit",
  "supplier",
  "manufacturer",
  "serial",
  "orderNumber",
  "warrantyEnd",
  "buyDate",
  "buyPrice",
  "surplusValue",
  "netValue",
  "lossCycle",
  "expireDate",
  "affiliatedDept",
  "DeptName",
  "FirstDeptName",
  "affiliatedStaff",
  "StaffName",
  "depositSite",
  "EPC",
  "TID",
  "remark",
  "quantity",
  "status",
  "storageDate",
  "picture",
] as const;
/** For other programs. No page offers them, and an index for each would slow every write: all matches are read. */
export const UNINDEXED_SORT_KEYS = ["BusinessStatus", "attributeValues"] as const;
const SORT_KEYS = [...ASSET_SORT_KEYS, ...UNINDEXED_SORT_KEYS] as const;
export type ColumnSortKey = (typeof SORT_KEYS)[number];

const BY_PARAMETER = "parameter:";
export type AssetSortKey = ColumnSortKey | `${typeof BY_PARAMETER}${string}`;

export function parameterSort(name: string): AssetSortKey {
  return `${BY_PARAMETER}${name}`;
}

/** The name of the parameter that this key sorts by, if it is one. */
export function sortedParameter(key: string): string | undefined {
  return key.startsWith(BY_PARAMETER) ? key.slice(BY_PARAMETER.length) : undefined;
}

const PRICE_SORT_KEYS: readonly AssetSortKey[] = [...AMOUNT_FILTERS, "attributeValues"];

/** Whether this order is only for those who may see prices. */
export function sortsByPrice(key: AssetSortKey | undefined): boolean {
  return key !== undefined && (PRICE_SORT_KEYS.includes(key) || isAmountName(sortedParameter(key) ?? ""));
}

const SECOND_SPELLINGS = new Map<unknown, AssetSortKey>([
  ["AssetId", "id"],
  ["classify", "assetClassify"],
  ["dept", "affiliatedDept"],
  ["epc", "EPC"],
  ["tid", "TID"],
]);
const parameterSortKey = z.templateLiteral([BY_PARAMETER, z.string().min(1).max(PARAMETER_LIMITS.name)]);
const knownSortKey = pricedChoices(z.union([z.enum(SORT_KEYS), parameterSortKey]), PRICE_SORT_KEYS);
const sortKey = z.preprocess((key: unknown) => SECOND_SPELLINGS.get(key) ?? key, knownSortKey) as z.ZodType<
  AssetSortKey,
  AssetSortKey
>;

/** Newest first unless given. */
export const assetOrder = z.object({ sortKey: optional(sortKey), isASC: optional(flag) });
export type AssetOrder = z.output<typeof assetOrder>;
