// The calls on single assets, their pictures and the recycle bin. The list is in query.ts.

import { z } from "zod";
import { endpoint, fileOutput, noInput, noOutput } from "../api/endpoint.ts";
import { clearable, date, flag, id, idList, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { partlyPriced, price, priced } from "../api/prices.ts";
import { attachmentIds } from "../attachments/api.ts";
import { LIMITS } from "../limits.ts";
import { MAX_YUAN } from "../money.ts";
import { withoutPriceChanges } from "./amount-parameters.ts";
import { MAX_UNITS } from "./book-fields.ts";
import { type ChangeKind, DEPRECIATION_METHODS, type FieldChange, TEXT_LIMITS } from "./model.ts";
import { MAX_RATE, MIN_RATE } from "./original.ts";
import {
  asset,
  exactSelection,
  hasOneRevisionEach,
  ONE_REVISION_EACH,
  revisions,
  seenAssets,
  seenSelection,
} from "./query.ts";
import { MAX_LIFE_MONTHS, MAX_QUANTITY } from "./rules.ts";
import { dueOutcome, month, treatment } from "./schemas.ts";
import { CONTRADICTIONS } from "./standing.ts";

export const amount = priced(numeric(z.number().min(0).max(MAX_YUAN)));
const words = (field: keyof typeof TEXT_LIMITS): z.ZodOptional<z.ZodNullable<z.ZodString>> =>
  text(TEXT_LIMITS[field]).nullish();
/** "All" must be said: an empty list is never all. */
const idsOrAll = z.union([z.literal("all"), idList]).describe('Ids, or "all" for all in the scope');

const revision = optional(id).describe("As last read: the call is refused as `stale` if the asset has changed since");

const openingBalance = z.object({
  month,
  accumulatedDepreciation: amount,
  monthsUsed: optional(numeric(z.int().min(0).max(MAX_LIFE_MONTHS))).describe("By default counted from its dates"),
  impairment: optional(amount),
  yearDepreciation: optional(amount).describe("The part that was charged in that month's year"),
  unitsUsed: optional(numeric(z.int().min(0).max(MAX_UNITS))),
});

export const assetInput = z.object({
  id: optional(id).describe("Absent for a new asset. In an edit, absent fields stay as they are"),
  AssetId: optional(id),
  revision,
  assetCoding: words("code"),
  assetName: words("name"),
  assetClassify: clearable(id),
  classify: clearable(id),
  specifications: words("specifications"),
  unit: words("unit"),
  supplier: words("supplier"),
  manufacturer: words("manufacturer"),
  serial: words("serial"),
  orderNumber: words("orderNumber").describe("Of the order or the invoice"),
  warrantyEnd: clearable(date),
  parentId: clearable(id).describe("The asset that it is a part of. It then takes that asset's holder and place"),
  buyDate: clearable(date),
  currency: optional(text(8).toUpperCase()).describe("Of `buyPrice`: the call is refused unless it is the company's"),
  buyPrice: clearable(amount),
  originalPrice: clearable(amount).describe("Paid in another currency. It needs `exchangeRate` or `buyPrice`"),
  originalCurrency: clearable(priced(text(8).toUpperCase())).describe("An ISO code, such as USD"),
  exchangeRate: clearable(priced(numeric(z.number().min(MIN_RATE).max(MAX_RATE)))).describe("Gives `buyPrice`"),
  surplusValue: clearable(amount),
  lossCycle: clearable(numeric(z.int().min(0).max(MAX_LIFE_MONTHS))),
  depreciationMethod: clearable(z.enum(DEPRECIATION_METHODS)),
  inUseDate: clearable(date).describe("From which it is in the books, if later than its purchase"),
  totalUnits: clearable(numeric(z.int().min(0).max(MAX_UNITS))),
  opening: priced(clearable(openingBalance)).describe("What an earlier ledger had booked by the end of a month"),
  treatment: optional(treatment),
  expireDate: clearable(date),
  affiliatedDept: clearable(id),
  dept: clearable(id),
  affiliatedStaff: clearable(id),
  depositSite: words("location"),
  EPC: words("epc"),
  epc: words("epc"),
  TID: words("tid"),
  tid: words("tid"),
  remark: words("remark"),
  quantity: optional(numeric(z.int().min(1).max(MAX_QUANTITY))),
  attributeValues: z.union([z.string(), z.record(z.string(), z.unknown())]).nullish(),
  picture: clearable(id).describe("From /api/File/Upload"),
  attachmentIds: attachmentIds.optional().describe("Uploads to attach, beside the attachments that it has"),
});
export type AssetInput = z.output<typeof assetInput>;

export const saveAsset = endpoint({
  method: "POST",
  path: "/api/asset",
  summary: "Add or edit an asset, and answer with its id. With `ids`, delete those assets and answer with their count",
  access: [Permission.addAsset, Permission.editAsset, Permission.deleteAsset],
  input: assetInput.extend({ ids: idsOrAll.optional() }),
  output: z.number(),
});

export const deleteAsset = endpoint({
  method: "DELETE",
  path: "/api/asset",
  summary: "Move an asset to the recycle bin, unless it is borrowed or under maintenance",
  access: [Permission.deleteAsset],
  input: z.object({ id, revision }),
  output: noOutput,
});

const limit = optional(numeric(z.int().min(1))).describe("Stop after so many; call again for the rest");
const progress = z.object({ done: z.number(), remaining: z.number() });

export const resolveSelection = endpoint({
  method: "POST",
  path: "/api/Asset/Resolve",
  summary: "The ids and revisions of the assets that a selection now holds, so that a write can name exactly those",
  access: "user",
  readOnly: true,
  input: z.object({ selection: exactSelection }),
  output: seenAssets,
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const deleteAssets = endpoint({
  method: "POST",
  path: "/api/Asset/Delete",
  summary: "Move a selection of assets to the recycle bin",
  access: [Permission.deleteAsset],
  input: z.object({ selection: seenSelection, limit }),
  output: progress,
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const assetCount = endpoint({
  method: "GET",
  path: "/api/asset/count",
  summary: "How many assets the user may see",
  access: "user",
  input: noInput,
  output: z.number(),
});

export const listContradictions = endpoint({
  method: "GET",
  path: "/api/Asset/Contradictions",
  summary: "How many assets an older release left in each impossible state. The list filters by `contradiction`",
  access: "admin",
  input: noInput,
  output: z.array(z.object({ contradiction: z.enum(CONTRADICTIONS), count: z.number() })),
});

export const assetDetails = endpoint({
  method: "GET",
  path: "/api/Asset/Details",
  summary: "One asset",
  access: "user",
  input: z.object({ assetId: id }),
  output: asset.extend({ planReturnTime: moment.nullable().describe("Of its open loan") }),
});

export const findAsset = endpoint({
  method: "GET",
  path: "/api/Asset/ByCode",
  summary: "The asset that has this code, or last had it",
  access: "user",
  input: z.object({ code: text(200).min(1) }),
  output: z.object({ id: z.number(), revision: z.number(), isFormerCode: z.boolean() }),
});

export const assetExtension = endpoint({
  method: "GET",
  path: "/api/AssetExt",
  summary: "The parameter names, units, suppliers, manufacturers and locations of the newest assets, commonest first",
  access: "user",
  input: noInput,
  output: z.object({
    attributeNames: z.array(z.string()),
    units: z.array(z.string()),
    suppliers: z.array(z.string()),
    manufacturers: z.array(z.string()),
    fieldParameters: z.array(z.string()).describe("The parameter names that now stand for fields"),
    depositSites: z.array(z.string()),
  }),
});

export const nextCode = endpoint({
  method: "GET",
  path: "/api/Asset/NextCode",
  summary: "The next unused code of the company's pattern, or of the series that `like` belongs to",
  access: [Permission.addAsset],
  input: z.object({ like: optional(text(TEXT_LIMITS.code)) }),
  output: z.string(),
});

export const copyAsset = endpoint({
  method: "POST",
  path: "/api/Asset/Copy",
  summary: "Add copies of an asset with consecutive codes, idle and with no user, serial number, EPC or TID",
  access: [Permission.addAsset],
  input: z.object({
    id,
    count: numeric(z.int().min(1).max(LIMITS.copies)),
    firstCode: optional(text(TEXT_LIMITS.code)),
  }),
  output: z.object({ ids: z.array(z.number()) }),
});

export const changeRecord = z.object({
  id: z.number(),
  assetId: z.number(),
  kind: z.string() as z.ZodType<ChangeKind>,
  sourceId: z.number().nullable().describe("The operation, import, bulk edit, print job or inventory order"),
  userName: z.string(),
  createTime: moment,
  note: z.string(),
  repairCost: price.describe("Of a return from repair: this asset's share of the final cost"),
  outcome: dueOutcome.optional().describe("Of a recurring task that was done, or whose record was undone"),
  changes: partlyPriced(z.array(z.custom<FieldChange>()), withoutPriceChanges).describe(
    "Each is {field, from, to, fromName?, toName?}; money is in fen",
  ),
});
export type ChangeRecord = z.output<typeof changeRecord>;
export const changeRecords = z.object({ recordCount: z.number(), records: z.array(changeRecord) });

export const assetHistory = endpoint({
  method: "GET",
  path: "/api/Asset/History",
  summary: "An asset's change records, newest first",
  access: "user",
  input: z.object({ assetId: id, ...paging }),
  output: changeRecords,
});

export const uploadPicture = endpoint({
  method: "POST",
  path: "/api/File/Upload",
  summary: "Upload a picture of up to 5 MB, in base64. Its content decides its type; unused, it is dropped in a day",
  access: [Permission.addAsset, Permission.editAsset],
  input: z.object({ fileData: z.string() }),
  output: z.object({ id: z.number() }),
  file: "base64",
});

export const assetPicture = endpoint({
  method: "GET",
  path: "/api/Asset/Picture",
  summary: "An asset's picture, as WebP",
  access: "user",
  input: z.object({
    assetId: id,
    thumbnail: optional(flag),
    picture: optional(id).describe("Its current picture's id: lets the browser keep the answer"),
  }),
  output: fileOutput,
});

export const listBin = endpoint({
  method: "GET",
  path: "/api/Asset/Bin",
  summary: "The recycle bin, last deleted first",
  access: [Permission.deleteAsset],
  input: z.object({ keyword: optional(text(100)), ...paging }),
  output: z.object({ filterAssetCount: z.number(), assets: z.array(asset.extend({ deleteTime: moment })) }),
});

export const resolveBin = endpoint({
  method: "GET",
  path: "/api/Asset/Bin/Resolve",
  summary: "The ids and revisions of all that is now in the recycle bin, last deleted first",
  access: [Permission.deleteAsset],
  input: noInput,
  output: seenAssets,
});

const binnedAssets = z.object({ ids: idsOrAll, revisions, limit }).refine(hasOneRevisionEach, ONE_REVISION_EACH);

export const restoreAssets = endpoint({
  method: "POST",
  path: "/api/Asset/Restore",
  summary: "Take assets out of the recycle bin. Those whose code has been taken stay, and are counted",
  access: [Permission.deleteAsset],
  input: binnedAssets,
  output: progress.extend({ blocked: z.number(), blockedCodes: z.array(z.string()).describe("The first few") }),
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const purgeBin = endpoint({
  method: "POST",
  path: "/api/Asset/Purge",
  summary: "Remove assets in the recycle bin for good, with their history. The activity log keeps each code and price",
  access: "admin",
  input: binnedAssets,
  output: progress,
  bodyLimit: LIMITS.selectionBodyBytes,
});
