// The five events of an asset's books, their slips, and the units of work. Amounts are yuan.

import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { date, id, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { amount } from "../assets/api.ts";
import { GAPS, MAX_UNITS } from "../assets/book-fields.ts";
import { BOOK_EVENT_NAMES, type BookEventKind } from "../assets/events.ts";
import { DEPRECIATION_METHODS, TEXT_LIMITS } from "../assets/model.ts";
import { MAX_LIFE_MONTHS, MAX_QUANTITY } from "../assets/rules.ts";
import type { Message } from "../language.ts";
import { month } from "./months.ts";

export { BOOK_EVENT_NAMES, type BookEventKind };

/** Each is also the kind of its change record, whose `sourceId` is the slip. */
export const BOOK_EVENTS = ["improve", "estimate", "impair", "split", "dispose"] as const satisfies BookEventKind[];

/** All of these are needed, to enter it or to take it back. */
export const BOOK_EVENT_NEEDS: Record<BookEventKind, readonly Permission[]> = {
  improve: [Permission.seePrices, Permission.keepBooks],
  estimate: [Permission.seePrices, Permission.keepBooks],
  impair: [Permission.seePrices, Permission.keepBooks],
  split: [Permission.seePrices, Permission.keepBooks, Permission.addAsset],
  dispose: [Permission.seePrices, Permission.scrap],
};

export const DISPOSAL_WAYS = ["sale", "scrap", "donation", "loss"] as const;
export type DisposalWay = (typeof DISPOSAL_WAYS)[number];

export const DISPOSAL_WAY_NAMES: Record<DisposalWay, Message> = {
  sale: { zh: "出售", en: "Sale" },
  scrap: { zh: "报废", en: "Scrap" },
  donation: { zh: "捐赠", en: "Donation" },
  loss: { zh: "盘亏或丢失", en: "Loss" },
};

const someAmount = numeric(z.number().min(0.01)).pipe(amount as z.ZodType<number, number>);
const wholeLife = optional(numeric(z.int().min(1).max(MAX_LIFE_MONTHS))).describe("With the months already used");
const totalUnits = optional(numeric(z.int().min(1).max(MAX_UNITS)));

/** One object for all kinds, as a form has it. A field that the kind does not have is ignored. */
export const bookEventInput = z.object({
  kind: z.enum(BOOK_EVENTS),
  assetId: id,
  revision: optional(id).describe("The asset's, as last read"),
  date: optional(date).describe("By default today. The event takes place after that month's charge"),
  reason: text(1000).default(""),
  amount: optional(someAmount).describe("improve: what is added to the cost"),
  replacedCost: optional(amount).describe("improve: the cost of a part that it replaces, which is scrapped"),
  month: optional(month).describe("estimate: the first month that it applies to. By default that of the date"),
  lifeMonths: wholeLife.describe("improve, estimate: the whole life, with the months already used"),
  residual: optional(amount).describe("improve, estimate"),
  totalUnits: totalUnits.describe("improve, estimate"),
  method: optional(z.enum(DEPRECIATION_METHODS)).describe("estimate"),
  recoverable: optional(amount).describe("impair: the net value is written down to this"),
  quantity: optional(numeric(z.int().min(1).max(MAX_QUANTITY))).describe("split, dispose: of the part that leaves"),
  cost: optional(someAmount).describe("split, dispose: of that part. With neither, a disposal is of the whole"),
  code: optional(text(TEXT_LIMITS.code)).describe("split: of the new asset. By default this one's with -1, -2 …"),
  name: optional(text(TEXT_LIMITS.name)).describe("split: of the new asset"),
  way: z.enum(DISPOSAL_WAYS).default("scrap").describe("dispose"),
  proceeds: optional(amount).describe("dispose: with VAT"),
  vat: optional(amount).describe("dispose: the VAT in the proceeds"),
  vatRate: optional(numeric(z.number().min(0).max(100))).describe("dispose: in percent, where `vat` is not given"),
  clearingCosts: optional(amount).describe("dispose"),
});
export type BookEventInput = z.output<typeof bookEventInput>;

const share = z.object({
  quantity: z.number(),
  cost: z.number(),
  depreciation: z.number(),
  impairment: z.number(),
  net: z.number(),
  residual: z.number(),
});

const standing = share.extend({
  method: z.enum(DEPRECIATION_METHODS),
  lifeMonths: z.number().nullable(),
  monthsUsed: z.number(),
  totalUnits: z.number().nullable(),
  nextCharge: z.number().describe("Of the month `chargesFrom`"),
});
export type SlipFigures = z.output<typeof standing>;

const eventEffect = z.object({
  kind: z.enum(BOOK_EVENTS),
  date: z.string(),
  month: z.string().describe("In which it is booked"),
  chargesFrom: z.string().describe("The first month whose charge it changes"),
  before: standing,
  after: standing.describe("All zero when the whole asset has left"),
  amount: z.number().nullable().describe("Of an improvement or an impairment"),
  part: share.nullable().describe("What is split off, disposed of or replaced"),
  disposal: z
    .object({
      way: z.enum(DISPOSAL_WAYS),
      isWhole: z.boolean(),
      proceeds: z.number().describe("Without VAT"),
      vat: z.number(),
      clearingCosts: z.number(),
      gain: z.number().describe("A loss is negative"),
    })
    .nullable(),
});
export type EventEffect = z.output<typeof eventEffect>;

/** What was signed. Nothing changes it afterwards. */
export const slipContent = eventEffect.extend({
  number: z.string(),
  companyName: z.string(),
  currency: z.string(),
  userName: z.string(),
  createTime: moment,
  reason: z.string(),
  assetId: z.number(),
  code: z.string(),
  name: z.string(),
  specifications: z.string(),
  serial: z.string().default(""),
  unit: z.string(),
  departmentLabel: z.string(),
  classificationName: z.string(),
  newAsset: z.object({ id: z.number(), code: z.string(), name: z.string() }).nullable().describe("Of a split"),
});
export type SlipContent = z.output<typeof slipContent>;

const bookSlip = slipContent.extend({
  id: z.number(),
  takenBack: z.object({ userName: z.string(), time: moment, reason: z.string() }).nullable(),
  isClosed: z.boolean().describe("Its month is closed, so it cannot be taken back"),
});
export type BookSlip = z.output<typeof bookSlip>;

const EVENT_ACCESS = [Permission.keepBooks, Permission.scrap];

export const previewBookEvent = endpoint({
  method: "POST",
  path: "/api/Books/Event/Preview",
  summary: "What an event would do, or the refusal that it would get",
  access: EVENT_ACCESS,
  alsoNeeds: [Permission.seePrices],
  readOnly: true,
  input: bookEventInput,
  output: eventEffect,
});

export const enterBookEvent = endpoint({
  method: "POST",
  path: "/api/Books/Event",
  summary: "Improve, re-estimate, impair, split or dispose of an asset, and answer with the slip's id",
  access: EVENT_ACCESS,
  alsoNeeds: [Permission.seePrices],
  input: bookEventInput,
  output: z.object({ id: z.number(), number: z.string(), newAssetId: z.number().nullable() }),
});

export const takeBackBookEvent = endpoint({
  method: "POST",
  path: "/api/Books/Event/TakeBack",
  summary: "Take back an asset's latest event, in an open month. Its slip stays, marked as taken back",
  access: EVENT_ACCESS,
  alsoNeeds: [Permission.seePrices],
  input: z.object({ id, reason: text(500).default("") }),
  output: noOutput,
});

export const bookSlipDetails = endpoint({
  method: "GET",
  path: "/api/Books/Event",
  summary: "An event's slip",
  access: [Permission.seePrices],
  input: z.object({ id }),
  output: bookSlip,
});

export const listBookSlips = endpoint({
  method: "GET",
  path: "/api/Books/Events",
  summary: "Events' slips, newest first",
  access: [Permission.seePrices],
  input: z.object({
    assetId: optional(id),
    kind: optional(z.enum(BOOK_EVENTS)),
    from: optional(month),
    to: optional(month),
    ...paging,
  }),
  output: z.object({ count: z.number(), slips: z.array(bookSlip) }),
});

export const recordUnits = endpoint({
  method: "POST",
  path: "/api/Books/Units",
  summary: "Set the units of work that assets did in an open month",
  access: [Permission.keepBooks],
  input: z.object({
    month,
    assets: z
      .array(z.object({ assetId: id, units: numeric(z.int().min(0).max(MAX_UNITS)).nullable() }))
      .min(1)
      .max(200),
  }),
  output: noOutput,
});

const scheduleRow = z.object({
  month: z.string(),
  isClosed: z.boolean(),
  charge: z.number(),
  corrected: z.number().describe("The part of the charge that corrects closed months"),
  units: z.number().nullable(),
  cost: z.number(),
  depreciation: z.number(),
  impairment: z.number(),
  net: z.number(),
});
export type ScheduleRow = z.output<typeof scheduleRow>;

export const assetBook = endpoint({
  method: "GET",
  path: "/api/Books/Asset",
  summary: "One asset's figures for each month, past and to come",
  access: [Permission.seePrices],
  input: z.object({ assetId: id }),
  output: z.object({
    gaps: z.array(z.enum(GAPS)),
    monthsUsed: z.number().describe("By the end of the current month"),
    unitsUsed: z.number(),
    schedule: z
      .array(scheduleRow)
      .describe("From its entry or opening balance to its last charge. A month of disposal shows what left"),
  }),
});
export type AssetBook = z.output<typeof assetBook.output>;
