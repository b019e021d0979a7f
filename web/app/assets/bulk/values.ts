// A bulk edit as its form holds it: a row for each field or parameter that is to change.
import { z } from "zod";
import { TREATMENTS } from "../../../common/assets/book-fields.ts";
import type { bulkChange, bulkValues } from "../../../common/assets/bulk.ts";
import type { AssetFields } from "../../../common/assets/model.ts";
import { companyCurrency } from "../../core/currency.ts";
import { readAmount, readRate } from "../../ui/amount.ts";
import { formDraftKind } from "../../ui/draft-form.tsx";

export type Control =
  | "text"
  | "date"
  | "amount"
  | "whole"
  | "rate"
  | "currency"
  | "category"
  | "department"
  | "person"
  | "place"
  | "status"
  | "method"
  | "picture"
  | "firstCode"
  | "prefix"
  | "asset"
  /** No two assets have the same, so it can only be cleared. */
  | "none";

export interface BulkField {
  readonly field: keyof AssetFields;
  readonly control: Control;
  /** Every asset has one, so it cannot be cleared. */
  readonly isRequired?: true;
}

export type FieldKey = Exclude<keyof z.input<typeof bulkValues>, "currency">;

/** In the order in which they are offered. */
export const BULK_FIELDS: Record<FieldKey, BulkField> = {
  assetClassify: { field: "classificationId", control: "category" },
  affiliatedDept: { field: "departmentId", control: "department" },
  affiliatedStaff: { field: "staffId", control: "person" },
  depositSite: { field: "location", control: "place" },
  status: { field: "status", control: "status", isRequired: true },
  parentId: { field: "parentId", control: "asset" },
  firstCode: { field: "code", control: "firstCode", isRequired: true },
  codePrefix: { field: "code", control: "prefix" },
  assetName: { field: "name", control: "text", isRequired: true },
  specifications: { field: "specifications", control: "text" },
  manufacturer: { field: "manufacturer", control: "text" },
  quantity: { field: "quantity", control: "whole", isRequired: true },
  unit: { field: "unit", control: "text" },
  remark: { field: "remark", control: "text" },
  picture: { field: "pictureId", control: "picture" },
  supplier: { field: "supplier", control: "text" },
  orderNumber: { field: "orderNumber", control: "text" },
  buyDate: { field: "boughtOn", control: "date" },
  warrantyEnd: { field: "warrantyEnd", control: "date" },
  buyPrice: { field: "priceFen", control: "amount" },
  originalCurrency: { field: "originalCurrency", control: "currency" },
  originalPrice: { field: "originalFen", control: "amount" },
  exchangeRate: { field: "exchangeRate", control: "rate" },
  surplusValue: { field: "residualFen", control: "amount" },
  lossCycle: { field: "lifeMonths", control: "whole" },
  depreciationMethod: { field: "depreciationMethod", control: "method" },
  totalUnits: { field: "totalUnits", control: "whole" },
  inUseDate: { field: "inUseOn", control: "date" },
  expireDate: { field: "expiresOn", control: "date" },
  storageDate: { field: "storedOn", control: "date", isRequired: true },
  scrapDate: { field: "scrappedOn", control: "date", isRequired: true },
  serial: { field: "serial", control: "none" },
  EPC: { field: "epc", control: "none" },
  TID: { field: "tid", control: "none" },
};
export const FIELD_KEYS = Object.keys(BULK_FIELDS) as FieldKey[];

const valueRow = z.object({
  id: z.number(),
  /** Null for a parameter. */
  key: z.enum(FIELD_KEYS).nullable(),
  parameter: z.string(),
  /** The parameter was not among those offered, so its name is typed. */
  isNamedHere: z.boolean(),
  /** As typed; an id for what is picked. */
  value: z.string(),
  /** For a new prefix of the codes, the one that it replaces. */
  replaces: z.string().default(""),
  /** Clearing must be said: a blank value is only one that has not been given yet. */
  clears: z.boolean(),
});
export type ValueRow = z.output<typeof valueRow>;

const bulkFormValues = z.object({
  rows: z.array(valueRow),
  picturePreview: z.string(),
  treatment: z.literal([...TREATMENTS, ""]),
});
export type BulkFormValues = z.output<typeof bulkFormValues>;

export const BULK_DRAFTS = formDraftKind("bulkEdit", 1, bulkFormValues);
export const NO_VALUES: BulkFormValues = { rows: [], picturePreview: "", treatment: "" };

export function withValueRow(rows: readonly ValueRow[], row: Partial<ValueRow>): ValueRow[] {
  const id = Math.max(0, ...rows.map((each) => each.id)) + 1;
  const control = row.key && BULK_FIELDS[row.key].control;
  const clears = control === "none";
  // The list of currencies has no blank.
  const value = control === "currency" ? "USD" : "";
  return [...rows, { id, key: null, parameter: "", isNamedHere: false, value, replaces: "", clears, ...row }];
}

export const isFilled = ({ key, parameter, value, clears }: ValueRow): boolean =>
  (key !== null || parameter.trim() !== "") && (clears || value.trim() !== "");

function wireValue({ key, value, replaces, clears }: ValueRow): string | number | { from: string; to: string } | null {
  const control = key && BULK_FIELDS[key].control;
  if (control === "prefix") return { from: replaces, to: clears ? "" : value };
  if (clears) return null;
  if (control === "amount" || control === "whole") return readAmount(value);
  return control === "rate" ? readRate(value) : value;
}

export function wireChange(rows: readonly ValueRow[]): z.input<typeof bulkChange> {
  const fields = rows.flatMap((row) => (row.key ? [[row.key, wireValue(row)]] : []));
  const parameters = rows.filter(({ key }) => key === null);
  return {
    set: { ...Object.fromEntries(fields), currency: companyCurrency() },
    parameters: parameters.map(({ parameter, value, clears }) => ({ name: parameter, value: clears ? null : value })),
  };
}
