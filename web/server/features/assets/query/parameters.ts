// Filters on parameters. A name that stands for a field also finds the value there, as the list shows it under that
// name. So a view or a program that was made before the parameter moved goes on working.
import type { DetailField } from "../../../../common/assets/field-parameters.ts";
import { type AssetFilter, type ParameterFilter, readParameterFilters } from "../../../../common/assets/filter.ts";
import { parameterField } from "../../../../common/assets/search/fields.ts";
import { isInRange, type KeyRange, NO_KEYS } from "../../../../common/assets/search/keys.ts";
import { keysBetween, valueKey } from "../../../../common/assets/search/value-key.ts";
import { searchForm } from "../../../../common/text/words.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { readFieldNames } from "../field-parameters/names.ts";
import { AssetSet } from "../search/asset-set.ts";
import { withParameter, withValue } from "../search/columns.ts";
import { assetsWith, withParts } from "../search/find.ts";
import { isInSet, setOfQuery } from "../search/in-sql.ts";

/** The keys that pass the filter's whole value and its range. Undefined if it has neither. */
function wantedKeys({ is, from, to }: ParameterFilter): KeyRange | undefined {
  const range = from || to ? keysBetween(from || undefined, to || undefined) : undefined;
  if (!is) return range;
  const key = valueKey(is);
  return !range || isInRange(key, range) ? { least: key, greatest: key } : NO_KEYS;
}

async function inParameter(scope: Scope, assets: AssetSet, filter: ParameterFilter): Promise<AssetSet> {
  const { name, contains = "", blank } = filter;
  const keys = wantedKeys(filter);
  const text = searchForm(contains);
  let kept = keys ? await withParameter(scope, assets, name, keys) : assets;
  if (text !== "") kept = await withParts(scope, kept, [{ text, fields: [parameterField(name)] }]);
  if (blank === undefined) return kept;
  const filled = await withParameter(scope, kept, name);
  return blank ? kept.without(filled) : filled;
}

/** The index has no keys of a field's values, so each value that is left is read once and tested. */
async function inField(scope: Scope, assets: AssetSet, field: DetailField, filter: ParameterFilter): Promise<AssetSet> {
  const isDate = field === "warrantyEnd";
  const keys = wantedKeys(filter);
  const text = searchForm(filter.contains ?? "");
  let filled = assets.and(await (isDate ? withValue(scope, assets, field) : assetsWith(scope, field)));
  if (filter.blank) return keys || text !== "" ? new AssetSet() : assets.without(filled);
  if (!keys && text === "") return filter.blank === false ? filled : assets;

  if (!isDate && text !== "") filled = await withParts(scope, filled, [{ text, fields: [field] }]);
  const left = scope.companyAssets().where(isInSet(scope, filled));
  const values = (await left.select(field).distinct().execute()).map((row) => row[field] ?? "");
  const passing = values.filter(
    (value) => searchForm(value).includes(text) && (!keys || isInRange(valueKey(value), keys)),
  );
  return setOfQuery(scope, left.select("assets.id").where(scope.among(field, passing)));
}

export async function byParameters(scope: Scope, assets: AssetSet, { parameters }: AssetFilter): Promise<AssetSet> {
  const filters = readParameterFilters(parameters);
  if (filters.length === 0) return assets;
  const fieldNames = await readFieldNames(scope);
  let kept = assets;
  for (const filter of filters) {
    const field = fieldNames.get(filter.name);
    // An asset that still has the parameter goes by that.
    const own = field ? await withParameter(scope, kept, filter.name) : kept;
    const others = field ? await inField(scope, kept.without(own), field, filter) : new AssetSet();
    kept = (await inParameter(scope, own, filter)).or(others);
  }
  return kept;
}
