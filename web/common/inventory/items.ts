import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { flag, id, idList, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { price, pricedChoices } from "../api/prices.ts";
import { amount } from "../assets/api.ts";
import { TEXT_LIMITS } from "../assets/model.ts";
import { LIMITS } from "../limits.ts";
import {
  COUNT_RESULTS,
  DIFFERENCES,
  InventoryStatus,
  MAX_SCAN_LENGTH,
  REMOVALS,
  RESOLUTIONS,
  SCAN_NOTES,
  SCAN_OUTCOMES,
} from "./model.ts";
import { MAY_MANAGE, statusFilter } from "./orders.ts";

/** An asset as it was when the order was made, with what was seen; or a code that no asset has. */
export const item = z.object({
  id: z.number(),
  anlageninventurId: z.number(),
  assetId: z.number().nullable(),
  assetCoding: z.string(),
  assetName: z.string(),
  specifications: z.string(),
  quantity: z.number().nullable(),
  buyPrice: price,
  DeptName: z.string(),
  StaffName: z.string(),
  depositSite: z.string(),
  result: z.enum(COUNT_RESULTS),
  inventoryStatus: z.enum(InventoryStatus),
  seenDeptName: z.string(),
  seenStaffName: z.string(),
  seenDepositSite: z.string(),
  affiliatedDept: z.number().nullable(),
  affiliatedStaff: z.number().nullable(),
  seenDept: z.number().nullable(),
  seenStaff: z.number().nullable(),
  seenBy: z.string(),
  seenTime: moment.nullable(),
  isOwnWord: z.boolean().describe("Nobody but the asset's own user has counted it"),
  resolution: z.enum(RESOLUTIONS).nullable(),
  removedAs: z.enum(REMOVALS).nullable().describe("Set if the asset left the register before the order was finished"),
  sighting: z
    .object({ time: moment, by: z.string(), depositSite: z.string() })
    .nullable()
    .describe("For a missing asset: a scan of it that is not in this order's results"),
  lostAtFinish: z.boolean().describe("It was missing, and no scan of it was known, when the order was finished"),
});
export type Item = z.output<typeof item>;

const ITEM_SORT_KEYS = [
  "assetCoding",
  "assetName",
  "buyPrice",
  "depositSite",
  "result",
  "inventoryStatus",
  "seenTime",
] as const;
export type ItemSortKey = (typeof ITEM_SORT_KEYS)[number];

export const itemFilter = {
  result: optional(z.enum([...COUNT_RESULTS, "differences", "wronglyWrittenOff", "ownWord"])),
  affiliatedDept: optional(id).describe("That department alone; 0 for none"),
  keyword: optional(text(100)),
  sortKey: optional(pricedChoices(z.enum([...ITEM_SORT_KEYS, "id", "createTime"]), ["buyPrice"])),
  isASC: optional(flag),
};

export const listItems = endpoint({
  method: "GET",
  path: "/api/InventoryAsset",
  summary: "The assets of an order with their results",
  access: "user",
  input: z.object({
    anlageninventurId: id,
    filterInventoryStatus: statusFilter,
    ...itemFilter,
    ...paging,
    after: optional(id).describe("Only rows with a greater id: for reading all of an order while it changes"),
  }),
  output: z.object({ inventoryAssetCount: z.number(), inventoryAssetList: z.array(item) }),
});

const feedRow = z.object({
  id: z.number(),
  code: z.string(),
  name: z.string(),
  epc: z.string(),
  aliases: z.array(z.string()).describe("Its EPC, TID and serial numbers, in lower case without spaces and hyphens"),
  location: z.string(),
  placeId: z.number().nullable().describe("Its place in the register when this row was read"),
  holder: z.string().describe("Its user and department then, in words"),
  counted: z.boolean(),
  removed: z.boolean().describe("Scrapped or deleted, and so no longer expected"),
});
export type FeedRow = z.output<typeof feedRow>;

export const FEED_PAGE = 5000;

export const itemFeed = endpoint({
  method: "GET",
  path: "/api/InventoryAsset/Feed",
  summary: "The expected assets that changed after a cursor, for a counter's own copy of the order",
  access: "user",
  input: z.object({ anlageninventurId: id, version: numeric(z.int()).default(0), after: id.default(0) }),
  output: z.object({
    rows: z.array(feedRow),
    version: z.number(),
    after: z.number(),
    name: z.string(),
    status: z.enum(InventoryStatus),
    scopeRevision: z.string().describe("When it changes, the user sees other rows: read the feed from its start"),
  }),
});

export const scan = z.object({
  id: optional(text(64)).describe("Chosen by the sender. A scan that is sent again gets its first answer"),
  text: text(MAX_SCAN_LENGTH).default("").describe("A code, a label's link or barcode, an EPC or a serial number"),
  assetId: optional(id).describe("For a tick by hand"),
  ageMs: numeric(z.number().min(0)).default(0).describe("How long ago it was made"),
  depositSite: optional(text(TEXT_LIMITS.location)),
  placeId: optional(id).describe("From a place's label. It goes before depositSite, unless the place is gone"),
  affiliatedDept: optional(id),
  affiliatedStaff: optional(id),
  takeBack: flag.default(false).describe("Takes back the sender's own scan that has this id"),
});
export type Scan = z.output<typeof scan>;

const scanAnswer = z.object({
  id: z.string(),
  outcome: z.enum(SCAN_OUTCOMES),
  assetId: z.number().nullable(),
  assetCoding: z.string(),
  assetName: z.string(),
  holder: z.string().describe("Its user and department in the register, in words"),
  depositSite: z.string().describe("Its place in the register"),
  note: z.enum(SCAN_NOTES).nullable(),
  takenBack: z.boolean(),
});
export type ScanAnswer = z.output<typeof scanAnswer>;

export const sendScans = endpoint({
  method: "POST",
  path: "/api/InventoryAsset",
  summary: "Count. For a holder of the inventory permission, or one of the order's counters",
  access: "user",
  input: z.object({
    anlageninventurId: id,
    scans: z
      .array(scan.refine(({ text, assetId }) => text || assetId, "Give text or assetId"))
      .min(1)
      .max(LIMITS.scans),
  }),
  output: z.array(scanAnswer),
});

export const resetItems = endpoint({
  method: "POST",
  path: "/api/InventoryAsset/Reset",
  summary: "Take back the counts that rows of an open order show: an asset is pending again, a surplus row goes",
  access: MAY_MANAGE,
  input: z.object({ anlageninventurId: id, ids: idList }),
  output: z.object({
    stillCounted: z.array(z.string()).describe("The codes of the rows that someone else has scanned as well"),
  }),
});

export const lateScans = endpoint({
  method: "GET",
  path: "/api/InventoryAsset/Late",
  summary: "The scans that arrived after the order was closed",
  access: "user",
  input: z.object({ anlageninventurId: id, ...paging }),
  output: z.object({
    total: z.number(),
    scans: z.array(
      z.object({
        id: z.string(),
        assetCoding: z.string(),
        depositSite: z.string(),
        seenBy: z.string(),
        seenTime: moment,
      }),
    ),
  }),
});

export const SETTLEMENTS = ["move", "scrap", "register", "leave", "reinstate"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];

export const SKIP_REASONS = [
  "settled",
  "notApplicable",
  "changed",
  "seenLate",
  "gone",
  "placeGone",
  "badCode",
  "codeTaken",
  "knownAsset",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export const settleItems = endpoint({
  method: "POST",
  path: "/api/InventoryAsset/Settle",
  summary:
    "Accept differences of a finished order. move, scrap and register need those permissions too; reinstate undoes a scrap",
  access: MAY_MANAGE,
  input: z.object({
    anlageninventurId: id,
    ids: idList.refine((ids) => ids.length <= 5000, "At most 5000 at a time"),
    action: z.enum(SETTLEMENTS),
    assetName: optional(text(TEXT_LIMITS.name)).describe("For register; the code unless given"),
    buyPrice: optional(amount).describe("For register"),
  }),
  output: z.object({
    done: z.number(),
    skipped: z.array(z.object({ assetCoding: z.string(), reason: z.enum(SKIP_REASONS) })),
  }),
});

/** Whether a row counts towards the loss. A missing asset that somebody has scanned does not. */
export function isLost({ result, sighting, resolution }: Item): boolean {
  return result === "missing" && sighting === null && resolution !== "foundLater";
}

export const isDifference = ({ result }: Pick<Item, "result">): boolean => DIFFERENCES.some((each) => each === result);
