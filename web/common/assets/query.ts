// How assets are asked for and how they come back: shared by the list, export, printing and stock-taking.

import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { id, idList, moment, optional, paging } from "../api/fields.ts";
import { partlyPriced, price, priced } from "../api/prices.ts";
import { withoutAmountParameters } from "./amount-parameters.ts";
import { GAPS } from "./book-fields.ts";
import { assetFilter, assetOrder } from "./filter.ts";
import { AssetStatus, DEPRECIATION_METHODS } from "./model.ts";

export * from "./filter.ts";

export const asset = z.object({
  id: z.number(),
  AssetId: z.number(),
  assetCoding: z.string(),
  assetName: z.string(),
  assetClassify: z.number().nullable(),
  classify: z.number().nullable(),
  ClassifyName: z.string(),
  specifications: z.string(),
  unit: z.string(),
  supplier: z.string(),
  manufacturer: z.string(),
  serial: z.string(),
  orderNumber: z.string().describe("Of the order or the invoice"),
  warrantyEnd: z.string().nullable(),
  parentId: z.number().nullable().describe("The asset that it is a part of"),
  parentCode: z.string().describe("Blank too where that asset is in the recycle bin, or outside the user's scope"),
  buyDate: z.string().nullable(),
  currency: z.string().describe("The company's, which its price and values are in"),
  buyPrice: price,
  originalPrice: price.describe("What was paid, if that was in another currency"),
  originalCurrency: priced(z.string().nullable()),
  exchangeRate: price.describe("How much of `currency` one of `originalCurrency` was worth"),
  surplusValue: price,
  lossCycle: z.number().nullable(),
  depreciationMethod: z.enum(DEPRECIATION_METHODS).nullable(),
  appliedMethod: z.enum(DEPRECIATION_METHODS).describe("Its own method, else its category's, else straight line"),
  monthlyDepreciation: price,
  accumulatedDepreciation: price,
  netValue: price.describe("At the end of the current month; null if it cannot be valued"),
  impairment: price,
  gaps: priced(z.array(z.enum(GAPS)).nullable()).describe("What keeps it from being valued"),
  inUseDate: z.string().nullable(),
  totalUnits: z.number().nullable(),
  opening: priced(
    z
      .object({
        month: z.string(),
        accumulatedDepreciation: z.number(),
        monthsUsed: z.number().nullable(),
        impairment: z.number().nullable(),
        yearDepreciation: z.number().nullable(),
        unitsUsed: z.number().nullable(),
      })
      .nullable(),
  ).describe("Its opening balance"),
  expireDate: z.string().nullable(),
  affiliatedDept: z.number().nullable(),
  dept: z.number().nullable(),
  DeptName: z.string(),
  FirstDeptName: z.string(),
  deptPath: z.string().describe("From the top, joined by /"),
  deptLabel: z.string().describe("DeptName, with enough of its path to tell it from its namesakes"),
  affiliatedStaff: z.number().nullable(),
  StaffName: z.string(),
  jobNumber: z.string(),
  depositSite: z.string(),
  placeId: z.number().nullable().describe("The place that depositSite names"),
  EPC: z.string(),
  epc: z.string(),
  TID: z.string(),
  tid: z.string(),
  remark: z.string(),
  quantity: z.number(),
  status: z.enum(AssetStatus),
  BusinessStatus: z.number().describe("The kind of its latest operation; 0 for none"),
  attributeValues: partlyPriced(z.string(), withoutAmountParameters).describe(
    "A JSON object of parameter name to value",
  ),
  fieldParameters: z.array(z.string()).describe("The names in `attributeValues` that only repeat a field"),
  picture: z.number().nullable(),
  storageDate: z.string(),
  scrapDate: z.string().nullable(),
  missingDate: z.string().nullable().describe("Set while stock-taking has it as missing"),
  createTime: moment,
  printTime: moment.nullable(),
  printUnknown: z.boolean().describe("No print is on record, but an unfinished job may have printed its label"),
  labelOutdated: z.boolean().describe("Its last printed label would now read differently"),
  revision: z.number().describe("Send it back with a write, to have one over a newer change refused"),
});
export type Asset = z.output<typeof asset>;

/** `ids`, in that order unless `sortKey` is given; or all that match `filter`, but for `except`. */
export const assetSelection = z
  .object({ ids: idList.optional(), filter: assetFilter.optional(), except: idList.optional(), ...assetOrder.shape })
  .refine(({ ids, filter }) => (ids === undefined) !== (filter === undefined), "Give either ids or filter");
export type AssetSelection = z.output<typeof assetSelection>;

/** For calls that change what is selected: a misspelt filter, if it were ignored, would select everything. */
export const exactSelection = assetSelection.safeExtend({ filter: assetFilter.strict().optional() }).strict();

export const revisions = idList
  .optional()
  .describe("The revision of each of `ids`, as last read: the call is refused as `stale` if one has changed since");

export const ONE_REVISION_EACH = { path: ["revisions"], message: "Give one revision for each of ids" };

export function hasOneRevisionEach({
  ids,
  revisions,
}: {
  ids?: readonly number[] | "all";
  revisions?: readonly number[];
}): boolean {
  return revisions === undefined || (Array.isArray(ids) && ids.length === revisions.length);
}

/** A selection that can also say what was seen of its assets. */
export const seenSelection = exactSelection.safeExtend({ revisions }).refine(hasOneRevisionEach, ONE_REVISION_EACH);
export type SeenSelection = z.output<typeof seenSelection>;

/** Particular assets as they were at one moment. The two lists run in step. */
export const seenAssets = z.object({ ids: z.array(z.number()), revisions: z.array(z.number()) });
export type SeenAssets = z.output<typeof seenAssets>;

export function seenOf(assets: readonly Pick<Asset, "id" | "revision">[]): SeenAssets {
  return { ids: assets.map(({ id }) => id), revisions: assets.map(({ revision }) => revision) };
}

export const listAssets = endpoint({
  method: "GET",
  path: "/api/asset",
  summary: "List assets: a page of them, or all of them when there is no length",
  access: "user",
  input: z.object({
    ...assetFilter.shape,
    dept: optional(id).describe("As affiliatedDept"),
    classify: optional(id).describe("As assetClassify"),
    ...assetOrder.shape,
    location: paging.location,
    length: optional(paging.length.unwrap()),
  }),
  output: z.object({
    filterAssetCount: z.number(),
    notFound: z.array(z.string()).optional().describe("With `codes`: its entries that name none of the user's assets"),
    assets: z.array(asset),
  }),
});

export const searchAssets = endpoint({
  ...listAssets,
  method: "POST",
  path: "/api/asset/Search",
  summary: "List assets by a filter that is too long for an address, such as pasted codes",
  readOnly: true,
});
