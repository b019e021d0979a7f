// The reports of a period. All of them are sums of one thing: how each asset's figures moved. Amounts are yuan.
import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { date, flag, id, numeric, optional, paging } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { GAPS } from "../assets/book-fields.ts";
import { DEPRECIATION_METHODS } from "../assets/model.ts";
import type { Message } from "../language.ts";
import { DISPOSAL_WAYS } from "./events.ts";
import { month } from "./months.ts";

const bookFilter = z.object({
  affiliatedDept: optional(id).describe("With the departments below it. An asset counts for the months it was there"),
  exactDept: optional(flag).describe("Without those below it. With no affiliatedDept: assets of no department"),
  assetClassify: optional(id),
  noClassify: optional(flag).describe("Assets of no category"),
});
export type BookFilter = z.output<typeof bookFilter>;

export const periodFilter = bookFilter.extend({
  from: optional(month).describe("By default the same as `to`"),
  to: optional(month).describe("By default the current month"),
});
export type PeriodFilter = z.output<typeof periodFilter>;

/** opening + added − removed + moved = closing */
const balance = z.object({
  opening: z.number(),
  added: z.number().describe("Purchases and improvements, the charge, or the impairment. A correction may be negative"),
  removed: z.number().describe("By disposal"),
  moved: z.number().describe("In less out, by a change of department or category, or by a split"),
  closing: z.number(),
  corrected: z.number().describe("The part of `added` that corrects closed months"),
  broughtIn: z
    .number()
    .describe("The part of `added` that is opening balances, added, mended or deleted after their close"),
});
export type Balance = z.output<typeof balance>;

export const BLOCKS = ["cost", "depreciation", "impairment"] as const;
export type Block = (typeof BLOCKS)[number];

export const movement = z.object({
  cost: balance,
  depreciation: balance,
  impairment: balance,
  openingNet: z.number(),
  closingNet: z.number(),
  improved: z.number().describe("The part of the added cost that is improvements and changes of price"),
  charge: z.number().describe("The period's depreciation expense: what was added, less what was brought in"),
  proceeds: z.number().describe("Of disposals, without VAT"),
  vat: z.number(),
  clearingCosts: z.number(),
  gain: z.number().describe("Proceeds less clearing costs and the net value that left. A loss is negative"),
});
export type Movement = z.output<typeof movement>;

/** As they were called at the end of the period. */
export const departmentNames = z.object({
  departmentId: z.number().nullable(),
  departmentPath: z.string(),
  departmentLabel: z.string().describe("As much of that path as tells the department from its namesakes"),
});
const classificationNames = z.object({ classificationId: z.number().nullable(), classificationName: z.string() });

const period = z.object({
  from: z.string(),
  to: z.string(),
  isClosed: z.boolean().describe("All its months are closed"),
});

const counted = movement.extend({ openingCount: z.number(), closingCount: z.number() });
export type CountedMovement = z.output<typeof counted>;

export const rollForward = endpoint({
  method: "GET",
  path: "/api/Books/RollForward",
  summary: "Opening, additions, disposals and closing of cost, depreciation and impairment, for any period",
  access: [Permission.seePrices],
  input: periodFilter.extend({ by: z.enum(["classification", "department"]).default("classification") }),
  output: period.extend({
    groups: z.array(counted.extend({ ...departmentNames.shape, ...classificationNames.shape })),
    total: counted,
    unvaluedCount: z.number().describe("Assets held in its last month that lack an input, and so are in no sum"),
    estimatedThrough: z
      .string()
      .nullable()
      .describe("Set where the period reaches back before this month's opening balances, which are spread evenly"),
  }),
});
export type RollForward = z.output<typeof rollForward.output>;

/** The assets behind each figure. `closing` is the register at the end of the period. */
export const BOOK_LISTS = [
  "all",
  "opening",
  "closing",
  "added",
  "disposed",
  "charged",
  "impaired",
  "moved",
  "corrected",
  "changed",
  "unvalued",
  "lackingUnits",
] as const;
export type BookList = (typeof BOOK_LISTS)[number];

export const BOOK_CHANGE_NAMES = {
  transfer: { zh: "调拨或改分类", en: "Moved or recategorized" },
  terms: { zh: "估计或原值变更", en: "New estimate or price" },
  improvement: { zh: "改良", en: "Improved" },
  impairment: { zh: "减值", en: "Impaired" },
  split: { zh: "拆分", en: "Split" },
  correction: { zh: "更正已结账月份", en: "Corrected after a close" },
  deletion: { zh: "结账后删除", en: "Deleted after a close" },
} satisfies Record<string, Message>;
export type BookChange = keyof typeof BOOK_CHANGE_NAMES;
const BOOK_CHANGES = Object.keys(BOOK_CHANGE_NAMES) as [BookChange, ...BookChange[]];

/** As it stood in the last month of the period for which it matches the filter. */
const bookAsset = movement.extend({
  assetId: z.number(),
  code: z.string(),
  name: z.string(),
  isGone: z.boolean().describe("It has been deleted or has left the user's scope, so its page cannot be opened"),
  ...departmentNames.shape,
  ...classificationNames.shape,
  quantity: z.number(),
  enteredOn: z.string().nullable().describe("The day from which it is in the books"),
  method: z.enum(DEPRECIATION_METHODS),
  lifeMonths: z.number().nullable(),
  monthsUsed: z.number(),
  residual: z.number().nullable(),
  totalUnits: z.number().nullable(),
  units: z.number().nullable().describe("The units of work recorded for that month"),
  gaps: z.array(z.enum(GAPS)),
  changes: z.array(z.enum(BOOK_CHANGES)),
  disposal: z
    .object({ way: z.enum(DISPOSAL_WAYS), date: z.string(), isWhole: z.boolean(), slipId: z.number().nullable() })
    .nullable()
    .describe("Its latest, if the period has one"),
});
export type BookAsset = z.output<typeof bookAsset>;

export const bookAssets = endpoint({
  method: "GET",
  path: "/api/Books/Assets",
  summary: "Each asset's figures for a period, in the order of their ids: additions, disposals, the register and more",
  access: [Permission.seePrices],
  input: periodFilter.extend({
    list: z.enum(BOOK_LISTS).default("closing"),
    on: optional(date).describe(
      "The register at the end of this day, in place of `from` and `to`. Within a month, opening and closing are equal",
    ),
    after: optional(id).describe("To read a long list: start after this asset, from 0, and leave count and total out"),
    ...paging,
  }),
  output: period.extend({ count: z.number().nullable(), total: movement.nullable(), assets: z.array(bookAsset) }),
});

export const MAX_FORECAST_MONTHS = 60;

export const chargeToCome = endpoint({
  method: "GET",
  path: "/api/Books/Forecast",
  summary: "The charge of the coming months, if nothing changes. Units of work that are not recorded count as none",
  access: [Permission.seePrices],
  input: bookFilter.extend({
    from: optional(month).describe("By default the next month"),
    months: numeric(z.int().min(1).max(MAX_FORECAST_MONTHS)).default(12),
  }),
  output: z.object({
    months: z.array(z.object({ month: z.string(), charge: z.number(), closingNet: z.number() })),
    departments: z.array(departmentNames.extend({ charges: z.array(z.number()).describe("One for each month") })),
    total: z.number(),
  }),
});
export type Forecast = z.output<typeof chargeToCome.output>;

export const VOUCHER_KINDS = ["additions", "depreciation", "impairment", "disposals", "transfers"] as const;
export type VoucherKind = (typeof VOUCHER_KINDS)[number];
export const MAX_VOUCHER_MONTHS = 24;

const voucherLine = z.object({
  summary: z.string(),
  accountCode: z.string(),
  accountName: z.string(),
  debit: z.number().describe("One of debit and credit is 0, and neither is negative"),
  credit: z.number(),
  departmentId: z.number().nullable().describe("On expense lines"),
  departmentName: z.string(),
  departmentCode: z.string(),
});
export type VoucherLine = z.output<typeof voucherLine>;

const voucher = z.object({
  month: z.string(),
  date: z.string().describe("The month's last day"),
  number: z.number().describe("From 1 in each month"),
  kind: z.enum(VOUCHER_KINDS),
  isClosed: z.boolean(),
  total: z.number().describe("Of the debits, and so of the credits"),
  lines: z.array(voucherLine),
});
export type Voucher = z.output<typeof voucher>;

export const listVouchers = endpoint({
  method: "GET",
  path: "/api/Books/Vouchers",
  summary: "Each month's balanced vouchers. What an opening balance covers is in the old ledger, and is left out",
  access: [Permission.seePrices],
  input: periodFilter,
  output: period.extend({ vouchers: z.array(voucher) }),
});
