// From a filter to the set of its assets. Each filter narrows the set by the index, so the count is exact and no
// asset is read.

import { apiErrors } from "../../../../common/api/errors.ts";
import { isAmountName } from "../../../../common/assets/amount-parameters.ts";
import {
  type AssetFilter,
  type BlankableColumn,
  DATE_FILTERS,
  isAmountFilter,
  NUMBER_FILTERS,
  readColumnList,
  readParameterFilters,
  TEXT_FILTERS,
  type TextFilter,
} from "../../../../common/assets/filter.ts";
import { AssetStatus } from "../../../../common/assets/model.ts";
import { dayNumber, type TextField, type ValueField } from "../../../../common/assets/search/fields.ts";
import { toFen } from "../../../../common/money.ts";
import { searchForm } from "../../../../common/text/words.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { missingIds, pendingIds } from "../count-flags.ts";
import { byLabels } from "../labels/filter.ts";
import { branchIds } from "../place-tree.ts";
import { AssetSet } from "../search/asset-set.ts";
import { withId, withValue } from "../search/columns.ts";
import { assetsWith, liveAssets, type Part, withParts } from "../search/find.ts";
import { setOfQuery } from "../search/in-sql.ts";
import { withKeyword } from "../search/keyword.ts";
import { unknownLabelIds } from "../unknown-labels.ts";
import { assetsOfList } from "./named.ts";
import { withNetValue } from "./net-value.ts";
import { byParameters } from "./parameters.ts";

const TEXT_FIELD_OF: Record<TextFilter, TextField> = {
  assetCoding: "code",
  assetName: "name",
  specifications: "specifications",
  unit: "unit",
  supplier: "supplier",
  manufacturer: "manufacturer",
  serial: "serial",
  orderNumber: "orderNumber",
  depositSite: "location",
  EPC: "epc",
  TID: "tid",
  remark: "remark",
};

const VALUE_FIELD_OF = {
  buyDate: "boughtOn",
  expireDate: "expiresOn",
  storageDate: "storedOn",
  warrantyEnd: "warrantyEnd",
  buyPrice: "priceFen",
  surplusValue: "residualFen",
  lossCycle: "lifeMonths",
  quantity: "quantity",
  affiliatedDept: "departmentId",
  affiliatedStaff: "staffId",
  assetClassify: "classificationId",
  parentId: "parentId",
  picture: "pictureId",
} as const satisfies Record<string, ValueField>;

const keysOf = <T extends object>(object: T): (keyof T)[] => Object.keys(object) as (keyof T)[];

/** Gives those of the assets that pass some of the filter. */
type Step = (scope: Scope, assets: AssetSet, filter: AssetFilter) => Promise<AssetSet>;

/** The schema refuses a range of prices. These name an amount inside a text. */
function refuseHiddenAmounts(scope: Scope, filter: AssetFilter): void {
  if (scope.seesPrices) return;
  const columns = [filter.blank, filter.filled].flatMap(readColumnList);
  const namesAmount =
    columns.some(isAmountFilter) || readParameterFilters(filter.parameters).some(({ name }) => isAmountName(name));
  if (namesAmount) throw apiErrors.pricesHidden();
}

/** The user's own, and below the filter's department. Undefined for no limit. */
async function allowedDepartments(scope: Scope, departmentId = 0): Promise<readonly number[] | undefined> {
  if (departmentId === 0 || departmentId === scope.companyId) return scope.actor.departments ?? undefined;
  const branch = (await scope.departmentTree()).withDescendants([departmentId]);
  return branch.filter((id) => scope.coversDepartment(id));
}

const byIds: Step = async (scope, assets, filter) => {
  let kept = assets;
  if (filter.parentId) kept = await withId(scope, kept, "parentId", [filter.parentId]);
  if (filter.importId) kept = await withId(scope, kept, "importId", [filter.importId]);
  if (filter.affiliatedStaff) kept = await withId(scope, kept, "staffId", [filter.affiliatedStaff]);
  if (filter.assetClassify) kept = await withId(scope, kept, "classificationId", [filter.assetClassify]);
  if (filter.placeId) kept = await withId(scope, kept, "placeId", await branchIds(scope, filter.placeId));
  const departments = await allowedDepartments(scope, filter.affiliatedDept);
  return departments ? withId(scope, kept, "departmentId", departments) : kept;
};

const byStatus: Step = async (scope, assets, { status, notScrapped, expired, missing }) => {
  const leavesOutScrapped = notScrapped || expired || missing;
  if (!status && !leavesOutScrapped) return assets;
  // Scrapped is the greatest status.
  const greatest = leavesOutScrapped ? AssetStatus.scrapped - 1 : AssetStatus.scrapped;
  return withValue(scope, assets, "status", status, Math.min(status || greatest, greatest));
};

/** In the units in which the column is stored. */
function endsOf(filter: AssetFilter, column: keyof typeof NUMBER_FILTERS): (number | undefined)[] {
  const ends = NUMBER_FILTERS[column].map((name) => filter[name]);
  return ends.map((end) => (isAmountFilter(column) && end ? toFen(end) : end));
}

const byRanges: Step = async (scope, assets, filter) => {
  let kept = assets;
  async function narrow(field: ValueField, [from, to]: (number | undefined)[]): Promise<void> {
    if (from !== undefined || to !== undefined) kept = await withValue(scope, kept, field, from, to);
  }
  for (const column of keysOf(DATE_FILTERS)) {
    const ends = DATE_FILTERS[column].map((name) => filter[name]);
    const days = ends.map((end) => (end ? dayNumber(end) : undefined));
    await narrow(VALUE_FIELD_OF[column], days);
  }
  for (const column of keysOf(NUMBER_FILTERS)) {
    if (column !== "netValue") await narrow(VALUE_FIELD_OF[column], endsOf(filter, column));
  }
  if (filter.expired) await narrow("expiresOn", [undefined, dayNumber(scope.today()) - 1]);
  return kept;
};

const isTextColumn = (column: string): column is TextFilter => column in TEXT_FIELD_OF;

const byBlanks: Step = async (scope, assets, filter) => {
  let kept = assets;
  function filledIn(column: BlankableColumn): Promise<AssetSet> {
    if (isTextColumn(column)) return assetsWith(scope, TEXT_FIELD_OF[column]);
    return column === "netValue" ? withNetValue(scope, kept) : withValue(scope, kept, VALUE_FIELD_OF[column]);
  }
  for (const column of readColumnList(filter.filled)) kept = kept.and(await filledIn(column));
  for (const column of readColumnList(filter.blank)) kept = kept.without(await filledIn(column));
  return kept;
};

/** What print jobs and inventory orders say of an asset is in their own tables. */
const byMarks: Step = async (scope, assets, filter) => {
  let kept = assets;
  if (filter.neverPrinted || filter.printUnknown) {
    const unknown = await setOfQuery(scope, unknownLabelIds(scope).select("assetId as id"));
    kept = kept.without(await assetsWith(scope, "printed"));
    if (filter.neverPrinted) kept = kept.without(unknown);
    if (filter.printUnknown) kept = kept.and(unknown);
  }
  if (filter.pendingInventory) kept = kept.and(await setOfQuery(scope, pendingIds(scope)));
  if (filter.missing) kept = kept.and(await setOfQuery(scope, missingIds(scope)));
  if (!filter.contradiction) return kept;
  const contradicting = scope.companyAssets().select("id").where("contradiction", "=", filter.contradiction);
  return kept.and(await setOfQuery(scope, contradicting));
};

const byTexts: Step = async (scope, assets, filter) => {
  const partIn = (field: string, text = ""): Part => ({ text: searchForm(text), fields: [field] });
  const parts = TEXT_FILTERS.map((column) => partIn(TEXT_FIELD_OF[column], filter[column]));
  const given = parts.filter(({ text }) => text !== "");
  const kept = await withParts(scope, assets, given);
  return filter.keyword ? withKeyword(scope, kept, filter.keyword) : kept;
};

const byNetValue: Step = async (scope, assets, filter) => {
  const [from, to] = endsOf(filter, "netValue");
  return from === undefined && to === undefined ? assets : withNetValue(scope, assets, from, to);
};

/**
 * A column costs as much as there are assets left, so those that leave few come first. The last two may have to read
 * the assets that are left: for their long remarks, and to value them.
 */
const STEPS: readonly Step[] = [
  byMarks,
  byLabels,
  byIds,
  byRanges,
  byStatus,
  byBlanks,
  byParameters,
  byTexts,
  byNetValue,
];

export interface Matching {
  readonly assets: AssetSet;
  /** How many assets the whole company has. */
  readonly registerSize: number;
  /** The entries of `codes` that name none of the user's assets. */
  readonly notFound?: string[];
}

/** The user's assets that match the filter. */
export function matchAssets(scope: Scope, filter: AssetFilter): Promise<Matching> {
  refuseHiddenAmounts(scope, filter);
  return scope.snapshot(async (view) => {
    const register = await liveAssets(view);
    const listed = filter.codes ? await assetsOfList(view, filter.codes) : undefined;
    let assets = listed ? register.and(AssetSet.of(listed.ids)) : register;
    for (const step of STEPS) assets = await step(view, assets, filter);
    return { assets, registerSize: register.size, notFound: listed?.notFound };
  });
}
