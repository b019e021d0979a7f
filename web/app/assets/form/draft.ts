// An asset as the form holds it, and the ways there and back.
import type { InputOf } from "../../../common/api/endpoint.ts";
import type { saveAsset } from "../../../common/assets/api.ts";
import { type DepreciationMethod, readAttributes } from "../../../common/assets/model.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { readAmount } from "../../ui/amount.ts";

export interface ParameterRow {
  readonly key: number;
  readonly name: string;
  readonly value: string;
  /** Typed in as a custom one, so it stays among those even while its name is a classification's. */
  readonly isCustom?: boolean;
}

const TEXT_FIELDS = [
  "assetName",
  "specifications",
  "unit",
  "supplier",
  "buyDate",
  "buyPrice",
  "surplusValue",
  "lossCycle",
  "expireDate",
  "depositSite",
  "EPC",
  "TID",
  "remark",
  "quantity",
] as const satisfies (keyof Asset)[];
export type TextField = (typeof TEXT_FIELDS)[number];

export interface Draft
  extends Record<TextField, string>,
    Pick<Asset, "assetClassify" | "affiliatedDept" | "affiliatedStaff" | "picture"> {
  /** Null takes the code that the server offers. */
  assetCoding: string | null;
  depreciationMethod: DepreciationMethod | "";
  parameters: readonly ParameterRow[];
}

let lastKey = 0;
export const parameterRow = (name: string, value: string): ParameterRow => ({ key: ++lastKey, name, value });

export function draftOf(asset?: Asset): Draft {
  const texts = TEXT_FIELDS.map((field) => [field, String(asset?.[field] ?? (field === "quantity" ? 1 : ""))]);
  const values = Object.entries(readAttributes(asset?.attributeValues ?? "{}"));
  return {
    ...(Object.fromEntries(texts) as Record<TextField, string>),
    assetCoding: asset?.assetCoding ?? null,
    assetClassify: asset?.assetClassify ?? null,
    affiliatedDept: asset?.affiliatedDept ?? null,
    affiliatedStaff: asset?.affiliatedStaff ?? null,
    picture: asset?.picture ?? null,
    depreciationMethod: asset?.depreciationMethod ?? "",
    parameters: values.map(([name, value]) => parameterRow(name, value)),
  };
}

export const filledRows = (rows: readonly ParameterRow[]): ParameterRow[] =>
  rows.filter(({ name, value }) => name.trim() !== "" || value.trim() !== "");

/** Only what differs from `initial`: a value that an import let in must not block the edit of another. */
export function changesOf(draft: Draft, initial: Draft): InputOf<typeof saveAsset> {
  const { parameters, ...fields } = draft;
  const amounts: Record<string, boolean> = { buyPrice: true, surplusValue: true, lossCycle: true, quantity: true };
  const changed = Object.entries(fields)
    .filter(([field, value]) => value !== initial[field as keyof Draft])
    .map(([field, value]) => [field, amounts[field] ? readAmount(String(value)) : value]);
  const values = filledRows(parameters).map(({ name, value }) => [name.trim(), value]);
  const attributeValues = parameters === initial.parameters ? undefined : JSON.stringify(Object.fromEntries(values));
  return { ...Object.fromEntries(changed), attributeValues };
}
