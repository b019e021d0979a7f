// An asset as the form holds it, and the ways there and back.

import { z } from "zod";
import type { InputOf } from "../../../common/api/endpoint.ts";
import type { saveAsset } from "../../../common/assets/api.ts";
import { TREATMENTS } from "../../../common/assets/book-fields.ts";
import { ownParameters } from "../../../common/assets/field-parameters.ts";
import { DEPRECIATION_METHODS } from "../../../common/assets/model.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { attachment } from "../../../common/attachments/api.ts";
import { companyCurrency } from "../../core/currency.ts";
import { readAmount, readRate } from "../../ui/amount.ts";
import { formDraftKind, isSameValue } from "../../ui/draft-form.tsx";

const parameterRow = z.object({
  key: z.number(),
  name: z.string(),
  value: z.string(),
  /** Typed in as a custom one, so it stays among those even while its name is a classification's. */
  isCustom: z.boolean().optional(),
});
export type ParameterRow = z.output<typeof parameterRow>;

const AMOUNT_FIELDS = ["buyPrice", "surplusValue", "lossCycle", "totalUnits", "quantity"] as const;
const TEXT_FIELDS = [
  "assetName",
  "specifications",
  "unit",
  "supplier",
  "manufacturer",
  "serial",
  "orderNumber",
  "warrantyEnd",
  "buyDate",
  "inUseDate",
  "expireDate",
  "depositSite",
  "EPC",
  "TID",
  "remark",
  ...AMOUNT_FIELDS,
] as const satisfies (keyof Asset)[];
type TextField = (typeof TEXT_FIELDS)[number];

const CHOSEN_FIELDS = ["assetClassify", "affiliatedDept", "affiliatedStaff", "picture", "depreciationMethod"] as const;

function eachTextField<T>(make: (field: TextField) => T): Record<TextField, T> {
  return Object.fromEntries(TEXT_FIELDS.map((field) => [field, make(field)])) as Record<TextField, T>;
}

export const assetValues = z.object({
  ...eachTextField(() => z.string().default("")),
  /** All blank for a price in the company's currency, and in a draft of an older release. */
  originalCurrency: z.string().default(""),
  originalPrice: z.string().default(""),
  exchangeRate: z.string().default(""),
  /** Of the asset when the edit began; null for a new one. */
  revision: z.number().nullable(),
  /** Null takes the code that the server offers. */
  assetCoding: z.string().nullable(),
  assetClassify: z.number().nullable(),
  affiliatedDept: z.number().nullable(),
  isDepartmentPicked: z.boolean(),
  affiliatedStaff: z.number().nullable(),
  picture: z.number().nullable(),
  /** A small copy of a new picture, as a data address: the server shows a picture only once an asset has it. */
  picturePreview: z.string(),
  depreciationMethod: z.literal([...DEPRECIATION_METHODS, ""]),
  /** The answer to "correct or change?", where that is asked. */
  treatment: z.literal([...TREATMENTS, ""]).default(""),
  parameters: z.array(parameterRow),
  /** To be attached when it is saved. */
  attachments: z.array(attachment).default([]),
});
export type AssetValues = z.output<typeof assetValues>;

export const ASSET_DRAFTS = formDraftKind("asset", 1, assetValues);

export function valuesOf(asset?: Asset): AssetValues {
  const parameters = asset ? ownParameters(asset) : [];
  return {
    ...eachTextField((field) => String(asset?.[field] ?? "")),
    quantity: String(asset?.quantity ?? 1),
    originalCurrency: asset?.originalCurrency ?? "",
    originalPrice: String(asset?.originalPrice ?? ""),
    exchangeRate: String(asset?.exchangeRate ?? ""),
    revision: asset?.revision ?? null,
    assetCoding: asset?.assetCoding ?? null,
    assetClassify: asset?.assetClassify ?? null,
    affiliatedDept: asset?.affiliatedDept ?? null,
    isDepartmentPicked: false,
    affiliatedStaff: asset?.affiliatedStaff ?? null,
    picture: asset?.picture ?? null,
    picturePreview: "",
    treatment: "",
    depreciationMethod: asset?.depreciationMethod ?? "",
    parameters: parameters.map(([name, value], key) => ({ key, name, value })),
    attachments: [],
  };
}

export function withRow(rows: readonly ParameterRow[], row: Omit<ParameterRow, "key">): ParameterRow[] {
  const key = Math.max(0, ...rows.map((each) => each.key)) + 1;
  return [...rows, { key, ...row }];
}

export const filledRows = (rows: readonly ParameterRow[]): ParameterRow[] =>
  rows.filter(({ name, value }) => name.trim() !== "" || value.trim() !== "");

function attributesOf({ parameters }: AssetValues): Record<string, string> {
  return Object.fromEntries(filledRows(parameters).map(({ name, value }) => [name.trim(), value]));
}

/** The three parts of an original are sent together. */
function originalOf(values: AssetValues, start: AssetValues): InputOf<typeof saveAsset> {
  const fields = ["originalCurrency", "originalPrice", "exchangeRate"] as const;
  if (fields.every((field) => values[field] === start[field])) return {};
  return {
    originalCurrency: values.originalCurrency,
    originalPrice: readAmount(values.originalPrice),
    exchangeRate: readRate(values.exchangeRate),
  };
}

/** Only what differs from `start`: a value that an import let in must not block the edit of another. */
export function changesOf(values: AssetValues, start: AssetValues): InputOf<typeof saveAsset> {
  const isAmount = (field: string): boolean => AMOUNT_FIELDS.some((each) => each === field);
  const changed = [...TEXT_FIELDS, ...CHOSEN_FIELDS]
    .filter((field) => values[field] !== start[field])
    .map((field) => [field, isAmount(field) ? readAmount(String(values[field])) : values[field]]);
  const attributes = attributesOf(values);
  const attributeValues = isSameValue(attributes, attributesOf(start)) ? undefined : JSON.stringify(attributes);
  return {
    ...Object.fromEntries(changed),
    ...originalOf(values, start),
    currency: companyCurrency(),
    attributeValues,
    attachmentIds: values.attachments.map(({ id }) => id),
  };
}

/** The fields that were changed. A price is one thing with its original amount and its rate. */
function changedFields(values: AssetValues, start: AssetValues): string[] {
  const fields: string[] = [...TEXT_FIELDS, ...CHOSEN_FIELDS].filter((field) => values[field] !== start[field]);
  if (values.assetCoding !== start.assetCoding) fields.push("assetCoding");
  if ("originalPrice" in originalOf(values, start)) fields.push("buyPrice");
  if (!isSameValue(attributesOf(values), attributesOf(start))) fields.push("parameters");
  return fields;
}

/** Whether two edits that began at `start` changed different fields, so that both can stand. */
export function areApart(mine: AssetValues, theirs: AssetValues, start: AssetValues): boolean {
  const taken = changedFields(theirs, start);
  return !changedFields(mine, start).some((field) => taken.includes(field));
}
