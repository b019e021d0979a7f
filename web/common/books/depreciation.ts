import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { numeric, optional, paging } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { asset, assetFilter } from "../assets/query.ts";
import { month } from "./months.ts";

export const reportFilter = z.object({
  month: optional(month).describe("Values are those at its end. By default the current month"),
  ...assetFilter.pick({ affiliatedDept: true, assetClassify: true }).shape,
});
export type ReportFilter = z.output<typeof reportFilter>;

/** Amounts are in the company's currency. */
const sums = z.object({
  assetCount: z.number(),
  buyPrice: z.number(),
  monthlyDepreciation: z.number(),
  accumulatedDepreciation: z.number(),
  impairment: z.number(),
  netValue: z.number(),
});
export type Sums = z.output<typeof sums>;

const group = sums.extend({
  affiliatedDept: z.number().nullable(),
  deptPath: z.string(),
  deptLabel: z.string().describe("As much of that path as tells the department from its namesakes"),
  assetClassify: z.number().nullable(),
  ClassifyName: z.string(),
});
export type Group = z.output<typeof group>;

export const depreciationReport = endpoint({
  method: "GET",
  path: "/api/Depreciation/Report",
  summary: "The value of the assets held in a month, by department and category",
  access: [Permission.seePrices],
  input: reportFilter,
  output: z.object({
    month: z.string(),
    isClosed: z.boolean(),
    groups: z.array(group),
    total: sums,
    unvaluedCount: z.number().describe("Assets held that lack an input, and so are in no sum"),
  }),
});

export const ASSET_LISTS = ["valued", "unvalued", "expiring"] as const;
export type AssetList = (typeof ASSET_LISTS)[number];
export const EXPIRY_DAYS = 90;

export const depreciationAssets = endpoint({
  method: "GET",
  path: "/api/Depreciation/Assets",
  summary: "The assets behind the report, those that lack an input, or those that expire soon",
  access: [Permission.seePrices],
  input: reportFilter.extend({
    list: z.enum(ASSET_LISTS).default("valued"),
    days: numeric(z.int().min(0).max(3660)).default(EXPIRY_DAYS).describe("For expiring: how far from today"),
    ...paging,
  }),
  output: z.object({ count: z.number(), assets: z.array(asset) }),
});
