// Which fields of an asset the index knows, and in which form.
// All of this is stored, so a change here needs a migration that builds the index again.
import { dateText } from "../../calendar.ts";
import { textKey } from "../../text/order.ts";
import { storableForm } from "../../text/words.ts";
import { type AssetFields, readAttributes } from "../model.ts";

export interface IndexedAsset extends AssetFields {
  id: number;
  companyId: number;
  placeId: number | null;
  importId: number | null;
  printedAt: number | null;
  deletedAt: number | null;
}

export interface Reindexed {
  /** Absent for a new asset. */
  readonly before?: IndexedAsset;
  /** Absent for one that is gone for good. */
  readonly after?: IndexedAsset;
}

/** Any part of these is found. */
export const TEXT_FIELDS = [
  "code",
  "name",
  "specifications",
  "unit",
  "supplier",
  "manufacturer",
  "serial",
  "orderNumber",
  "location",
  "epc",
  "tid",
  "remark",
] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/** These are found by their pinyin initials too. */
export const NAME_FIELDS: readonly TextField[] = ["name", "location"];

/** Each is kept as a column of numbers, which filters and sorts read in place of the assets. */
export const NUMBER_FIELDS = ["status", "priceFen", "residualFen", "lifeMonths", "quantity"] as const;
export const DATE_FIELDS = ["boughtOn", "expiresOn", "storedOn", "warrantyEnd"] as const;
export const ID_FIELDS = [
  "departmentId",
  "staffId",
  "classificationId",
  "placeId",
  "parentId",
  "importId",
  "pictureId",
] as const;
export type IdField = (typeof ID_FIELDS)[number];
export type ValueField = (typeof NUMBER_FIELDS)[number] | (typeof DATE_FIELDS)[number] | IdField;

/** Texts that many assets share. Like parameters, they sort by a column that lists each text once. */
export const SHARED_TEXT_FIELDS = ["unit", "supplier", "manufacturer", "orderNumber"] as const;

/** Texts that most assets have of their own. Each sorts by its key in the asset's row, which has an index. */
const ORDER_COLUMNS = {
  code: "codeOrder",
  name: "nameOrder",
  specifications: "specificationsOrder",
  serial: "serialOrder",
  location: "locationOrder",
  remark: "remarkOrder",
} as const;
export type OrderKeys = Record<(typeof ORDER_COLUMNS)[keyof typeof ORDER_COLUMNS], string>;

const ORDERED_FIELDS = Object.keys(ORDER_COLUMNS) as (keyof typeof ORDER_COLUMNS)[];

/** Gives the row the keys of those of its texts that differ from `before`. */
export function setOrderKeys(row: AssetFields & OrderKeys, before?: AssetFields): void {
  for (const field of ORDERED_FIELDS)
    if (row[field] !== before?.[field]) row[ORDER_COLUMNS[field]] = textKey(row[field]);
}

const PARAMETER = "parameter:";

export const parameterField = (name: string): string => PARAMETER + storableForm(name);
export const initialsField = (field: string): string => `initials:${field}`;

export function parameterIn(field: string): string | undefined {
  return field.startsWith(PARAMETER) ? field.slice(PARAMETER.length) : undefined;
}

/** The values that are not blank, by field. */
export function parametersOf(attributes: string | undefined): Map<string, string> {
  const parameters = new Map<string, string>();
  if (attributes === undefined || attributes === "{}") return parameters;
  for (const [name, value] of Object.entries(readAttributes(attributes))) {
    if (value !== "") parameters.set(parameterField(name), value);
  }
  return parameters;
}

const twoDigits = (text: string, at: number): number =>
  (text.charCodeAt(at) & 15) * 10 + (text.charCodeAt(at + 1) & 15);

/** A number that goes up with the date, and is small enough for the days of a century to fit two bytes. */
export function dayNumber(date: string): number {
  const year = twoDigits(date, 0) * 100 + twoDigits(date, 2);
  return (year * 12 + twoDigits(date, 5)) * 31 + twoDigits(date, 8);
}

export function dateOfDayNumber(day: number): string {
  const months = Math.floor((day - 1) / 31) - 1;
  return dateText(Math.floor(months / 12), (months % 12) + 1, ((day - 1) % 31) + 1);
}
