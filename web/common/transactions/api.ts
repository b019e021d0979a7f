import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { clearable, date, flag, id, idList, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { price, priced } from "../api/prices.ts";
import { amount, changeRecord, changeRecords } from "../assets/api.ts";
import { TEXT_LIMITS } from "../assets/model.ts";
import { asset, exactSelection, seenAssets, seenSelection } from "../assets/query.ts";
import { attachmentIds } from "../attachments/api.ts";
import { LIMITS } from "../limits.ts";
import { ANY_TRANSACTION, TransactionKind } from "./kinds.ts";
import { receipt } from "./receipts.ts";

export const transactionErrors = defineErrors({
  tooEarly: { zh: "操作时间不能早于当前时间", en: "The operation time cannot be earlier than the current time" },
  tooLate: { zh: "操作时间不能晚于今天", en: "The operation time cannot be on a later day than today" },
  dueTooEarly: { zh: "预计归还时间不能早于借用时间", en: "The planned return time cannot be before the borrow time" },
  costNotNumeric: { zh: "维修费用必须是不小于 0 的数字", en: "The repair cost must be a number, 0 or more" },
  nothingRepaired: {
    zh: "这些资产都不在维修中，不能填写最终维修费用",
    en: "None of these assets is under maintenance, so there is no final repair cost to give",
  },
  kindRequired: { zh: "请指定单据类型（businessStatus）", en: "Give the operation's type, as businessStatus" },
  departmentRequired: { zh: "请选择部门", en: "Please select a department" },
  personRequired: { zh: "请选择人员", en: "Please select a person" },
  noChanges: { zh: "未做任何变更", en: "No changes made" },
  tooMuchText: {
    zh: "所选资产的参数和备注合计超过了 {{limit}} 个字符的上限，请分成几张单据。",
    en: "The parameters and remarks of these assets have more than the limit of {{limit}} characters. Make several operations.",
  },
  tooManyAssets: {
    zh: "一张单据最多包含 {{limit}} 项资产，请缩小选择范围",
    en: "An operation holds at most {{limit}} assets. Narrow the selection",
  },
  wrongStatus: {
    http: 409,
    zh: "有 {{count}} 项资产的当前状态不能办理{{kind}}，本次未做任何更改：{{assets}}",
    en: "{{kind}} does not apply to {{count}} of the assets in their present status, so nothing was changed: {{assets}}",
  },
  notLatest: {
    http: 409,
    zh: "这些资产之后又有其他单据，请先删除那些单据：{{assets}}",
    en: "These assets have later operations, which must be deleted first: {{assets}}",
  },
});

export const transactionKind = numeric(z.enum(TransactionKind));

export const transaction = z.object({
  id: z.number(),
  number: z.string().describe("For people, such as LY20250318-0042"),
  businessStatus: z.enum(TransactionKind),
  status: z.enum(TransactionKind),
  assetCount: z.number(),
  AssetIds: z.array(z.number()),
  assetNumbers: z.string().describe("The same ids, joined by *****"),
  firstAsset: z.string().describe("The code and name of its first asset"),
  givenBy: z.string().describe("Who gave its assets: the first few. The clerk gives what comes from the store"),
  takenBy: z.string().describe("Who took them, likewise"),
  givers: z
    .array(z.object({ id: z.number().nullable(), name: z.string() }))
    .describe("Those of givenBy, with their ids"),
  takers: z.array(z.object({ id: z.number().nullable(), name: z.string() })),
  companyName: z.string().describe("As it was then, like every name here"),
  timeZone: z.string().describe("The company's then, in which its slip gives times"),
  currency: z.string().describe("The company's then, in which its slip gives amounts"),
  deptLabel: z.string().describe("DeptName, with enough of its path to tell it from its namesakes"),
  createTime: moment,
  operationTime: moment,
  affiliatedDept: z.number().nullable(),
  DeptName: z.string(),
  affiliatedStaff: z.number().nullable(),
  StaffName: z.string(),
  depositSite: z.string(),
  reason: z.string(),
  repairCost: price.describe("As entered: a repair's estimate, or a return's final cost"),
  finalRepairCost: price.describe("Of a repair: the final costs that its assets' returns have given"),
  countedRepairCost: price.describe("The one to sum: repairCost, less the estimates that a final cost has replaced"),
  planReturnTime: moment.nullable(),
  overdueCount: z.number().describe("Its assets that are still borrowed after the planned return time"),
  administrator: z.string(),
  operator: z.string(),
  assetState: z.string(),
  remark: z.string(),
  userName: z.string().describe("Who entered it"),
});
export type Transaction = z.output<typeof transaction>;

const brief = optional(flag).describe("Leaves AssetIds and assetNumbers empty");

export const TRANSACTION_SORT_KEYS = [
  "id",
  "createTime",
  "operationTime",
  "businessStatus",
  "status",
  "DeptName",
  "StaffName",
] as const;

export const transactionQuery = z.object({
  filterBusinessStatus: optional(numeric(z.int())).describe("A businessStatus; 0 or less is any"),
  assetId: optional(id),
  keyword: optional(text(100)).describe(
    "Its number, part of the name of someone who gave or took, or an asset's whole code",
  ),
  overdue: optional(flag),
  beginDate: optional(date).describe("Of `operationTime`, in the company's time zone"),
  endDate: optional(date),
  sortKey: optional(z.enum(TRANSACTION_SORT_KEYS)),
  isASC: optional(flag),
});

export const listTransactions = endpoint({
  method: "GET",
  path: "/api/Business/List",
  summary: "A page of operations, newest first. A user sees each only as far as its assets are in their scope",
  access: "user",
  input: transactionQuery.extend({ brief, ...paging }),
  output: z.object({ filterBusinessCount: z.number(), businesses: z.array(transaction) }),
});

export const allTransactions = endpoint({
  ...listTransactions,
  path: "/api/Business",
  summary: "As /api/Business/List",
});

export const transactionDetails = endpoint({
  method: "GET",
  path: "/api/Business/Details",
  summary: "One operation",
  access: "user",
  input: z.object({ businessId: id, brief }),
  output: transaction.extend({
    openAssetIds: z.array(z.number()).describe("Of a loan or a repair: those that are not back"),
    openRevisions: z.array(z.number()).describe("The revision of each of those"),
    receipt: receipt.nullable().describe("Null unless the person who got the assets was asked to sign"),
  }),
});

export const transactionAssets = endpoint({
  method: "GET",
  path: "/api/BusinessAssetList",
  summary: "A page of an operation's assets as they are now, each with what the operation changed",
  access: "user",
  input: z.object({
    businessId: optional(id).describe("With none, those of every operation, newest first"),
    ...paging,
  }),
  output: z.object({
    businessAssetCount: z.number(),
    businessAssetList: z.array(
      asset.extend({
        businessId: z.number(),
        changes: changeRecord.shape.changes,
        isDeleted: z.boolean(),
        isOverdue: z.boolean(),
      }),
    ),
  }),
});

const slipLine = z.object({
  assetId: z.number(),
  code: z.string(),
  name: z.string(),
  specifications: z.string(),
  serial: z.string(),
  unit: z.string(),
  quantity: z.number(),
  price,
  fromDepartment: z.string(),
  toDepartment: z.string(),
  giver: z.string(),
  taker: z.string(),
  giverId: z.number().nullable().describe("Null for the clerk"),
  takerId: z.number().nullable(),
  fromDepartmentId: z.number().nullable(),
  toDepartmentId: z.number().nullable(),
  changes: changeRecord.shape.changes,
  now: asset
    .pick({ status: true, missingDate: true })
    .extend({ isDeleted: z.boolean(), isOverdue: z.boolean() })
    .nullable()
    .describe("The asset today; null once it has been purged"),
});
export type SlipLine = z.output<typeof slipLine>;

export const slipLines = endpoint({
  method: "GET",
  path: "/api/Business/Slip",
  summary: "A page of an operation's slip: its assets as they were when it was made, with who gave and who took each",
  access: "user",
  input: z.object({ businessId: id, ...paging }),
  output: z.object({
    lineCount: z.number(),
    hiddenCount: z.number().describe("Further lines, whose assets are outside the user's scope"),
    lines: z.array(slipLine),
  }),
});

export const transactionChanges = endpoint({
  method: "GET",
  path: "/api/BusinessChangeRecord",
  summary: "The change records of an operation, of an asset, or of one asset in one operation",
  access: "user",
  input: z
    .object({ businessId: optional(id), assetId: optional(id), ...paging })
    .refine(({ businessId, assetId }) => businessId || assetId, "Give businessId or assetId"),
  output: changeRecords,
});

export const transactionVersion = endpoint({
  method: "GET",
  path: "/api/BusinessVersion",
  summary: "A number that changes whenever an operation is made or deleted",
  access: "user",
  input: noInput,
  output: z.object({ version: z.number() }),
});

export const previewTransaction = endpoint({
  method: "POST",
  path: "/api/Business/Preview",
  summary: "A page of the assets that an operation would take, those in the wrong status first. Changes nothing",
  access: ANY_TRANSACTION,
  readOnly: true,
  input: z.object({ businessStatus: transactionKind, selection: exactSelection, ...paging }),
  output: seenAssets.extend({
    unfitIds: z.array(z.number()),
    partCount: z.number().describe("Their own parts that are not among them. Those that are with them go along"),
    links: z.array(z.object({ id: z.number(), parentId: z.number() })).describe("Those among them that are parts"),
    repairedCount: z.number().describe("Those under maintenance"),
    assets: z.array(asset),
  }),
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const createTransaction = endpoint({
  method: "POST",
  path: "/api/Business",
  summary: "Make an operation, for all its assets or for none, and answer with its id",
  access: ANY_TRANSACTION,
  input: z.object({
    businessStatus: optional(transactionKind),
    status: optional(transactionKind).describe("Another name for businessStatus"),
    assetNumbers: idList.optional().describe("The assets' ids; or AssetIds, or selection"),
    AssetIds: idList.optional(),
    selection: seenSelection.optional(),
    stayingIds: idList.optional().describe("Parts that do not go along with the assets that they belong to"),
    operationTime: optional(moment).describe("Now, unless given"),
    createTime: optional(moment).describe("Another name for operationTime"),
    affiliatedDept: clearable(id).describe("In a Modify, absent leaves it and null clears it; the next two likewise"),
    affiliatedStaff: clearable(id),
    depositSite: text(TEXT_LIMITS.location).nullish(),
    reason: optional(text(1000)),
    repairCost: optional(priced(z.union([z.number(), z.string()]))).describe("In a return, the final cost"),
    planReturnTime: optional(moment),
    administrator: optional(text(200)),
    operator: optional(text(200)),
    assetState: optional(text(200)).describe("The assets' condition"),
    remark: optional(text(TEXT_LIMITS.remark)),
    attachmentIds: attachmentIds.optional(),
  }),
  output: z.number(),
  bodyLimit: LIMITS.selectionBodyBytes,
});

/** In the company's currency. It has a refusal of its own, so the schema lets any text through. */
export function readCost(cost: number | string | undefined): number | undefined {
  if (cost === undefined) return undefined;
  const read = amount.safeParse(cost);
  if (!read.success) throw transactionErrors.costNotNumeric();
  return read.data;
}

export const deleteTransaction = endpoint({
  method: "DELETE",
  path: "/api/Business",
  summary: "Delete an operation that is the latest of all its assets, and put them back",
  access: ANY_TRANSACTION,
  input: z.object({ id }),
  output: noOutput,
});
