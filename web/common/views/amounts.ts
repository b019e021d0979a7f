// The parts of a list's filter and columns that are only for those who may see prices.
import { isAmountName } from "../assets/amount-parameters.ts";
import {
  AMOUNT_FILTERS,
  type AssetFilter,
  isAmountFilter,
  NUMBER_FILTERS,
  readColumnList,
  readParameterFilters,
  writeParameterFilters,
} from "../assets/filter.ts";
import { PRICE_FIELDS } from "../assets/model.ts";

const PARAMETER_COLUMN = "parameter:";
const AMOUNT_COLUMNS: readonly string[] = [...PRICE_FIELDS, "netValue"];
const AMOUNT_RANGES = AMOUNT_FILTERS.flatMap((column) => NUMBER_FILTERS[column]);

export function parameterColumnId(name: string): string {
  return PARAMETER_COLUMN + name;
}

/** Undefined for a column that shows no parameter. */
export function parameterOfColumn(id: string): string | undefined {
  return id.startsWith(PARAMETER_COLUMN) ? id.slice(PARAMETER_COLUMN.length) : undefined;
}

export function isAmountColumn(id: string): boolean {
  return AMOUNT_COLUMNS.includes(id) || isAmountName(parameterOfColumn(id) ?? "");
}

/** The change that takes every amount out of this filter. It is empty if the filter has none. */
export function amountsCleared(filter: AssetFilter): AssetFilter {
  const patch: AssetFilter = {};
  for (const key of AMOUNT_RANGES) {
    if (filter[key] !== undefined) patch[key] = undefined;
  }
  for (const key of ["blank", "filled"] as const) {
    const named = readColumnList(filter[key]);
    const kept = named.filter((column) => !isAmountFilter(column));
    if (kept.length < named.length) patch[key] = kept.join(",") || undefined;
  }
  const parameters = readParameterFilters(filter.parameters);
  const kept = parameters.filter(({ name }) => !isAmountName(name));
  if (kept.length < parameters.length) patch.parameters = writeParameterFilters(kept);
  return patch;
}

export function filtersByAmount(filter: AssetFilter): boolean {
  return Object.keys(amountsCleared(filter)).length > 0;
}
