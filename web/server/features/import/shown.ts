// An asset's fields as the file's columns, and their values as a user reads them.

import { DEPRECIATION_METHOD_NAMES, PRICE_FIELDS, parameterMap, STATUS_NAMES } from "../../../common/assets/model.ts";
import type { ShownChange } from "../../../common/import/api.ts";
import { FIELD_HEADERS, type Field, OPENING_HEADERS } from "../../../common/import/fields.ts";
import { parameterKey, parameterName } from "../../../common/import/mapping.ts";
import type { Outline } from "../../../common/import/read-register.ts";
import { asTyped, type Language, type Message } from "../../../common/language.ts";
import { formatMoney, toYuan } from "../../../common/money.ts";
import type { AssetEdit } from "../assets/store/rows.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { Directory } from "./directory/index.ts";

export type EditedField = keyof AssetEdit & keyof AssetRow;

const LONGEST_SHOWN = 80;

/** Any other field has the name of its column's target. */
const TARGETS_OF: Partial<Record<EditedField, string[]>> = {
  classificationId: ["classification"],
  departmentId: ["department"],
  staffId: ["staff", "jobNumber"],
  priceFen: ["price", "unitPrice"],
  originalFen: ["originalPrice"],
  residualFen: ["residual", "residualRate"],
  lifeMonths: ["life", "depreciationRate"],
  parentId: ["parent"],
  openingDepreciationFen: ["accumulated", "netValue"],
  openingMonthsUsed: ["monthsUsed"],
  openingImpairmentFen: ["impairment"],
  openingYearFen: ["yearDepreciation"],
  openingUnitsUsed: ["unitsUsed"],
};

export interface ShownColumn {
  /** The same in every language, so that it can be part of a question's key. */
  header: string;
  /** For a field that has no column in the file: the header that an export would give it. */
  fieldName?: Message;
  target: Field;
}

export function columnOf({ columns, mapping }: Outline, field: EditedField, parameter?: string): ShownColumn {
  const targets = (TARGETS_OF[field] ?? [field]) as Field[];
  const target = targets.find((each) => mapping.includes(each)) ?? targets[0] ?? "code";
  const holdsParameter = (header: string, index: number): boolean =>
    mapping[index] === "custom" && parameterKey(parameterName(header)) === parameterKey(parameter ?? "");
  const header = (parameter !== undefined && columns.find(holdsParameter)) || columns[mapping.indexOf(target)];
  const ownName = header ?? parameter;
  const fieldName = ownName === undefined ? (OPENING_HEADERS[target] ?? FIELD_HEADERS[target]) : undefined;
  return { header: ownName ?? fieldName?.zh ?? field, fieldName, target };
}

function textOf(asset: AssetEdit, field: EditedField, directory: Directory, parameter?: string): string | Message {
  const value = asset[field];
  if (value === null || value === undefined) return "";
  switch (field) {
    case "classificationId":
      return directory.classifications.get(Number(value)) ?? "";
    case "departmentId":
      return directory.departments.path(Number(value));
    case "staffId":
      return directory.staff.byId.get(Number(value))?.name ?? "";
    case "parentId":
      return directory.assetCodes.get(Number(value)) ?? "";
    case "status":
      return asset.status ? STATUS_NAMES[asset.status] : "";
    case "depreciationMethod":
      return asset.depreciationMethod ? DEPRECIATION_METHOD_NAMES[asset.depreciationMethod] : "";
    case "attributes":
      return parameterMap(String(value)).get(parameter ?? "") ?? "";
    default:
      return field.endsWith("Fen") ? formatMoney(toYuan(Number(value))) : String(value);
  }
}

export function shownValue(asset: AssetEdit, field: EditedField, directory: Directory, parameter?: string): Message {
  const value = textOf(asset, field, directory, parameter);
  if (typeof value !== "string") return value;
  const text = value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value;
  return asTyped(text);
}

export interface ValueChange {
  column: string;
  /** Shown in place of `column`, for a field that the file lacks. */
  fieldName?: Message;
  from: Message;
  to: Message;
}

export function showChange({ column, fieldName, from, to }: ValueChange, language: Language): ShownChange {
  return { column: fieldName?.[language] ?? column, from: from[language], to: to[language] };
}

function changedParameters(before: AssetRow, after: AssetRow): string[] {
  const former = parameterMap(before.attributes);
  const present = parameterMap(after.attributes);
  return [...new Set([...former.keys(), ...present.keys()])].filter((name) => former.get(name) !== present.get(name));
}

/** Also those that follow from a change and have no column, such as the status of an asset that gains a user. */
export function valueChanges(
  { outline, directory }: { outline: Outline; directory: Directory },
  before: AssetRow,
  { after, changedFields }: { after: AssetRow; changedFields: readonly EditedField[] },
  seesPrices: boolean,
): ValueChange[] {
  const shown = changedFields.filter((field) => seesPrices || !PRICE_FIELDS.some((hidden) => hidden === field));
  return shown.flatMap((field) =>
    (field === "attributes" ? changedParameters(before, after) : [undefined]).map((parameter) => {
      const { header, fieldName } = columnOf(outline, field, parameter);
      const from = shownValue(before, field, directory, parameter);
      return { column: header, fieldName, from, to: shownValue(after, field, directory, parameter) };
    }),
  );
}
