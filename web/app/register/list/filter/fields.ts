// How each column of the asset list is filtered, and the changes to a filter that its controls ask for.
import {
  type AssetFilter,
  type BlankableColumn,
  DATE_FILTERS,
  NUMBER_FILTERS,
  type ParameterFilter,
  readColumnList,
  readParameterFilters,
  type TextFilter,
  writeParameterFilters,
} from "../../../../common/assets/filter.ts";
import { parameterOfColumn } from "../../../../common/views/amounts.ts";
import type { AssetColumnId } from "../../../assets/columns.tsx";

const LABEL_FILTERS = ["neverPrinted", "printUnknown", "labelOutdated", "labelQueued"] as const;

type IdFilter = "affiliatedDept" | "affiliatedStaff" | "assetClassify" | "parentId";

/** `blank` is the column's name in the filters `blank` and `filled`. */
export type FilterField = { readonly blank?: BlankableColumn } & (
  | { readonly kind: "text"; readonly keys: readonly [TextFilter] }
  | { readonly kind: "dates"; readonly keys: (typeof DATE_FILTERS)[keyof typeof DATE_FILTERS] }
  | { readonly kind: "numbers"; readonly keys: (typeof NUMBER_FILTERS)[keyof typeof NUMBER_FILTERS] }
  | { readonly kind: "record"; readonly keys: readonly [IdFilter] }
  | { readonly kind: "status"; readonly keys: readonly ["status"] }
  | { readonly kind: "label"; readonly keys: typeof LABEL_FILTERS }
  | { readonly kind: "picture"; readonly keys: readonly [] }
  | { readonly kind: "parameter"; readonly keys: readonly []; readonly name: string }
);

const byText = (key: TextFilter): FilterField => ({ kind: "text", keys: [key], blank: key });
const byRecord = (key: IdFilter): FilterField => ({ kind: "record", keys: [key], blank: key });

const FIELDS: Record<AssetColumnId | "netValue" | "label", FilterField> = {
  code: { kind: "text", keys: ["assetCoding"] },
  name: { kind: "text", keys: ["assetName"] },
  pictureId: { kind: "picture", keys: [], blank: "picture" },
  status: { kind: "status", keys: ["status"] },
  classificationId: byRecord("assetClassify"),
  departmentId: byRecord("affiliatedDept"),
  staffId: byRecord("affiliatedStaff"),
  parentId: byRecord("parentId"),
  location: byText("depositSite"),
  specifications: byText("specifications"),
  serial: byText("serial"),
  manufacturer: byText("manufacturer"),
  supplier: byText("supplier"),
  orderNumber: byText("orderNumber"),
  unit: byText("unit"),
  epc: byText("EPC"),
  tid: byText("TID"),
  remark: byText("remark"),
  boughtOn: { kind: "dates", keys: DATE_FILTERS.buyDate, blank: "buyDate" },
  expiresOn: { kind: "dates", keys: DATE_FILTERS.expireDate, blank: "expireDate" },
  warrantyEnd: { kind: "dates", keys: DATE_FILTERS.warrantyEnd, blank: "warrantyEnd" },
  storedOn: { kind: "dates", keys: DATE_FILTERS.storageDate },
  priceFen: { kind: "numbers", keys: NUMBER_FILTERS.buyPrice, blank: "buyPrice" },
  residualFen: { kind: "numbers", keys: NUMBER_FILTERS.surplusValue, blank: "surplusValue" },
  netValue: { kind: "numbers", keys: NUMBER_FILTERS.netValue, blank: "netValue" },
  lifeMonths: { kind: "numbers", keys: NUMBER_FILTERS.lossCycle, blank: "lossCycle" },
  quantity: { kind: "numbers", keys: NUMBER_FILTERS.quantity },
  label: { kind: "label", keys: LABEL_FILTERS },
};
const FIELDS_BY_COLUMN = new Map(Object.entries(FIELDS));

/** Undefined for an id that names no column. */
export function fieldOf(columnId: string): FilterField | undefined {
  const name = parameterOfColumn(columnId);
  return name === undefined ? FIELDS_BY_COLUMN.get(columnId) : { kind: "parameter", keys: [], name };
}

export function filteredParameters(filter: AssetFilter): string[] {
  return readParameterFilters(filter.parameters).map(({ name }) => name);
}

export function parameterFilterOf(filter: AssetFilter, name: string): ParameterFilter | undefined {
  return readParameterFilters(filter.parameters).find((each) => each.name === name);
}

/** Changes one parameter's conditions, and drops the parameter once it has none. */
export function parameterChange(filter: AssetFilter, name: string, change: Partial<ParameterFilter>): AssetFilter {
  const others = readParameterFilters(filter.parameters).filter((each) => each.name !== name);
  const conditions = Object.entries({ ...parameterFilterOf(filter, name), ...change }).filter(
    ([key, value]) => key !== "name" && value !== undefined && value !== "",
  );
  const own = conditions.length > 0 ? [{ name, ...Object.fromEntries(conditions) }] : [];
  return { parameters: writeParameterFilters([...others, ...own]) };
}

export type Presence = "blank" | "filled";

export function presenceOf(field: FilterField, filter: AssetFilter): Presence | undefined {
  if (field.kind === "parameter") {
    const blank = parameterFilterOf(filter, field.name)?.blank;
    if (blank === undefined) return undefined;
    return blank ? "blank" : "filled";
  }
  const names = (key: Presence): boolean => readColumnList(filter[key]).some((column) => column === field.blank);
  return (["blank", "filled"] as const).find(names);
}

/** Takes away the field's conditions. With `presence`, it then asks only whether the field has a value. */
export function clearing(field: FilterField, filter: AssetFilter, presence?: Presence): AssetFilter {
  if (field.kind === "parameter") {
    const blank = presence && presence === "blank";
    return parameterChange(filter, field.name, { contains: "", is: "", from: "", to: "", blank });
  }
  const patch: AssetFilter = {};
  for (const key of field.keys) patch[key] = undefined;
  if (!field.blank) return patch;
  for (const key of ["blank", "filled"] as const) {
    const others = readColumnList(filter[key]).filter((column) => column !== field.blank);
    patch[key] = (key === presence ? [...others, field.blank] : others).join(",") || undefined;
  }
  return patch;
}

export function isOn(field: FilterField, filter: AssetFilter): boolean {
  if (field.kind === "parameter") return parameterFilterOf(filter, field.name) !== undefined;
  return field.keys.some((key) => filter[key] !== undefined) || presenceOf(field, filter) !== undefined;
}

/** A column that can be filtered. */
export interface FilterColumn {
  readonly id: string;
  readonly title: string;
  readonly field: FilterField;
}

export function filterColumns(columns: readonly { id: string; title: string }[]): FilterColumn[] {
  return columns.flatMap(({ id, title }) => {
    const field = fieldOf(id);
    return field ? [{ id, title, field }] : [];
  });
}

export interface FilterProps {
  filter: AssetFilter;
  onChange: (patch: AssetFilter) => void;
}

/** The filters that are one tick and belong to no column. */
export const TICKS = ["expired", "notScrapped", "pendingInventory", "missing"] as const;
