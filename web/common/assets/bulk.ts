// One edit of many assets: its preview, its record and its undo.

import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { date, id, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { LIMITS } from "../limits.ts";
import { assetInput, changeRecord } from "./api.ts";
import { AssetStatus, TEXT_LIMITS } from "./model.ts";
import { exactSelection, seenAssets, seenSelection } from "./query.ts";
import { PARAMETER_LIMITS } from "./rules.ts";
import { treatment } from "./schemas.ts";
import { TREATMENT_NEEDS } from "./treatment-need.ts";

/** A picture that a bulk edit has replaced is kept so long, for its undo. */
export const REPLACED_PICTURE_DAYS = 30;

export const bulkErrors = defineErrors({
  nothingToSet: { zh: "请至少选择一个要修改的字段", en: "Choose at least one field to change" },
  nothingChanges: {
    zh: "所选资产已经是这些值，未做任何修改",
    en: "The selected assets have these values already, so nothing was changed",
  },
  tooManyToEdit: {
    zh: "一次最多批量修改 {{limit}} 项资产，请缩小选择范围",
    en: "One bulk edit takes at most {{limit}} assets. Narrow the selection",
  },
  tooMuchToEdit: {
    zh: "这些资产修改前后的参数和备注合计超过了 {{limit}} 个字符的上限，请分几次修改",
    en: "Before and after the edit, the parameters and remarks of these assets have more than the limit of {{limit}} characters. Edit fewer at a time",
  },
  storedInFuture: { zh: "入库日期不能晚于今天", en: "The storage date cannot be after today" },
  recodedTwice: {
    zh: "重新编号和更换编码前缀只能选其一",
    en: "Either renumber the assets or replace their codes' prefix, not both",
  },
  codeForEach: {
    zh: "codes 须与 selection.ids 一一对应",
    en: "codes needs one code for each of the selection's ids",
  },
  codeInUse: { http: 409, zh: "新编码是另一项资产现在的编码", en: "The new code belongs to another asset" },
  codeOnceUsed: {
    http: 409,
    zh: "新编码是另一项资产用过的编码，旧标签可能还在",
    en: "Another asset used to have the new code, and may still carry it on its label",
  },
  joinsAlone: {
    zh: "部件会随所属资产的使用人和地点，所以请单独设置“所属资产”",
    en: "A part takes its parent asset's user and location, so set “Part of” in an edit of its own",
  },
  formerCodeTaken: {
    http: 409,
    zh: "它原来的编码已被另一项资产使用",
    en: "Another asset now has its former code",
  },
  changedAfterEdit: {
    http: 409,
    zh: "此后又有变动：{{what}}，{{userName}}，{{time}}",
    en: "Changed since: {{what}}, by {{userName}}, {{time}}",
  },
  formerValueGone: {
    http: 409,
    zh: "它原来的部门、使用人、分类、地点或图片已被删除",
    en: "Its former department, user, category, location or picture has been deleted",
  },
});

/** No two assets have the same, so it can only be cleared. */
const onlyCleared = z.literal("").nullish().describe("Can only be cleared");

export const bulkValues = assetInput
  .pick({
    assetClassify: true,
    specifications: true,
    unit: true,
    supplier: true,
    manufacturer: true,
    orderNumber: true,
    warrantyEnd: true,
    buyDate: true,
    currency: true,
    buyPrice: true,
    originalPrice: true,
    originalCurrency: true,
    exchangeRate: true,
    surplusValue: true,
    lossCycle: true,
    depreciationMethod: true,
    inUseDate: true,
    totalUnits: true,
    expireDate: true,
    affiliatedDept: true,
    affiliatedStaff: true,
    depositSite: true,
    remark: true,
    quantity: true,
    picture: true,
  })
  .extend({
    assetName: text(TEXT_LIMITS.name).min(1).optional(),
    firstCode: text(TEXT_LIMITS.code)
      .min(1)
      .optional()
      .describe("Renumbers them from this code, in the selection's order"),
    codePrefix: z
      .object({ from: text(TEXT_LIMITS.code), to: text(TEXT_LIMITS.code) })
      .optional()
      .describe("Replaces the beginning of each code that begins so"),
    parentId: id.nullish().describe("Makes them parts of this asset, whose holder and place they take. Give it alone"),
    status: optional(numeric(z.enum(AssetStatus))).describe("Needs the permission of the operation that it stands for"),
    storageDate: optional(date),
    scrapDate: optional(date),
    serial: onlyCleared,
    EPC: onlyCleared,
    TID: onlyCleared,
  })
  .strict();

const parameterValue = z.object({
  name: text(PARAMETER_LIMITS.name).min(1),
  value: text(PARAMETER_LIMITS.value).nullable().describe('Null or "" removes the parameter'),
});

export const bulkChange = z.object({
  set: bulkValues.default({}).describe("As in POST /api/asset: an absent field stays, and null clears one"),
  parameters: z.array(parameterValue).max(PARAMETER_LIMITS.count).default([]).describe("The others stay"),
  treatment: optional(treatment),
});
export type BulkChange = z.output<typeof bulkChange>;

const bulkLine = z.object({
  assetId: z.number(),
  code: z.string(),
  name: z.string(),
  changes: changeRecord.shape.changes,
  refusal: z.string().nullable().describe("Why the asset is left as it is"),
});
export type BulkLine = z.output<typeof bulkLine>;

const bulkPreview = z.object({
  changing: seenAssets.describe("The assets that would change. Send them as the edit's `selection`"),
  codes: z.array(z.string()).optional().describe("With `firstCode`: their new codes. Send them as the edit's `codes`"),
  unchangedCount: z.number().describe("Those that have the values already"),
  partCount: z.number().describe("Parts that are not among them, and would move with them"),
  refusedCount: z.number(),
  refusals: z.array(z.object({ error: z.string(), message: z.string(), count: z.number() })).describe("The commonest"),
  treatmentNeed: z.enum(TREATMENT_NEEDS).nullable().describe("Whether the pages ask for a `treatment`"),
  lines: z.array(bulkLine).describe("A page of the refused assets, and then of those that change"),
});
export type BulkPreview = z.output<typeof bulkPreview>;

const access = [Permission.editAsset];

export const previewBulkEdit = endpoint({
  method: "POST",
  path: "/api/Asset/BulkEdit/Preview",
  summary: "What one edit would do to each of a selection of assets, and which would refuse it. Changes nothing",
  access,
  readOnly: true,
  input: bulkChange.extend({ selection: exactSelection, ...paging }),
  output: bulkPreview,
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const applyBulkEdit = endpoint({
  method: "POST",
  path: "/api/Asset/BulkEdit",
  summary: "Set or clear fields of a selection of assets. If one of them refuses, nothing changes",
  access,
  input: bulkChange.extend({
    selection: seenSelection,
    codes: z
      .array(text(TEXT_LIMITS.code))
      .max(LIMITS.bulkAssets)
      .optional()
      .describe("A new code for each of the selection's `ids`. It overrules `firstCode` and `codePrefix`"),
  }),
  output: z.object({ id: z.number(), changedCount: z.number() }),
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const bulkEdit = z.object({
  id: z.number(),
  title: z.string().describe("What it changed"),
  userName: z.string(),
  createTime: moment,
  changedCount: z.number(),
  undoneCount: z.number(),
  undoTime: moment.nullable().describe("When its undo was last asked for"),
});
export type BulkEdit = z.output<typeof bulkEdit>;

export const listBulkEdits = endpoint({
  method: "GET",
  path: "/api/Asset/BulkEdit/List",
  summary: "Bulk edits, newest first. A user whose scope is some departments sees only their own",
  access,
  input: z.object(paging),
  output: z.object({ editCount: z.number(), edits: z.array(bulkEdit) }),
});

export const bulkEditDetails = endpoint({
  method: "GET",
  path: "/api/Asset/BulkEdit",
  summary: "A bulk edit with a page of its assets, undone ones last. `refusal` says why an undo leaves one alone",
  access,
  input: z.object({ id, ...paging }),
  output: bulkEdit.extend({
    lineCount: z.number().describe("Without the assets that are purged or outside the user's scope"),
    lines: z.array(bulkLine.extend({ isUndone: z.boolean() })),
  }),
});

export const undoBulkEdit = endpoint({
  method: "POST",
  path: "/api/Asset/BulkEdit/Undo",
  summary: "Put back what a bulk edit changed. An asset that has changed since is left alone",
  access,
  input: z.object({ id }),
  output: z.object({
    undoneCount: z.number(),
    leftAloneCount: z.number(),
    leftAloneCodes: z.array(z.string()).describe("The first few. The edit's details have them all"),
  }),
});
