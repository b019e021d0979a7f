// A total order for each column, the same on both databases: blanks are the least, and ids break ties.
import { apiErrors } from "../../../../common/api/errors.ts";
import {
  type AssetOrder,
  type AssetSortKey,
  type ColumnSortKey,
  sortedParameter,
  sortsByPrice,
} from "../../../../common/assets/filter.ts";
import { type IdField, parameterField, type ValueField } from "../../../../common/assets/search/fields.ts";
import { sortedByText } from "../../../../common/text/order.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { peopleInOrder } from "../../organization/people-names.ts";
import { readFieldNames } from "../field-parameters/names.ts";
import { withParameter } from "../search/columns.ts";
import type { AssetRow } from "../tables.ts";
import type { Matching } from "./filter.ts";
import { sortByNetValue } from "./net-value.ts";
import { sortByName, sortByNumber, sortByText } from "./sort-by-column.ts";
import { sortByRow } from "./sort-by-row.ts";
import { mirrored, type Window } from "./window.ts";

/** Gives the ids in a window of the ascending order. */
type Sort = (scope: Scope, matching: Matching, window: Window) => Promise<number[]>;

/** Ids go up with time, so they are also the order of creation. */
const byId: Sort = async (_, { assets }, { offset, size }) => assets.ids(offset, size);

function byRow(column: keyof AssetRow): Sort {
  return (scope, matching, window) => sortByRow(scope, matching, column, window);
}

function byNumber(field: ValueField): Sort {
  return (scope, { assets }, window) => sortByNumber(scope, assets, field, window);
}

/** For the whole register, the database's own index gives a page without reading the column. */
function byIndexedNumber(field: ValueField): Sort {
  return (scope, matching, window) => {
    const sort = matching.assets.size === matching.registerSize ? byRow(field) : byNumber(field);
    return sort(scope, matching, window);
  };
}

function byText(field: string): Sort {
  return (scope, { assets }, window) => sortByText(scope, assets, field, window);
}

function byName(field: IdField, inOrder: (scope: Scope) => Promise<readonly { id: number }[]>): Sort {
  return async (scope, { assets }, window) => {
    const ids = (await inOrder(scope)).map(({ id }) => id);
    return sortByName(scope, assets, field, ids, window);
  };
}

/** By the name at this end of their paths. */
function byDepartment(end: 0 | -1): Sort {
  return byName("departmentId", async (scope) => {
    const tree = await scope.departmentTree();
    const departments = [...tree.byId.values()].sort((a, b) => a.id - b.id);
    return sortedByText(departments, ({ id }) => tree.path(id).at(end) ?? "");
  });
}

const byClassification = byName("classificationId", async (scope) => {
  const rows = await scope.select("classifications").select(["id", "name"]).orderBy("id").execute();
  return sortedByText(rows, ({ name }) => name);
});

const SORTS: Record<ColumnSortKey, Sort> = {
  id: byId,
  createTime: byId,
  assetCoding: byRow("codeOrder"),
  assetName: byRow("nameOrder"),
  assetClassify: byClassification,
  ClassifyName: byClassification,
  specifications: byRow("specificationsOrder"),
  unit: byText("unit"),
  supplier: byText("supplier"),
  manufacturer: byText("manufacturer"),
  serial: byRow("serialOrder"),
  orderNumber: byText("orderNumber"),
  warrantyEnd: byNumber("warrantyEnd"),
  buyDate: byIndexedNumber("boughtOn"),
  buyPrice: byIndexedNumber("priceFen"),
  surplusValue: byIndexedNumber("residualFen"),
  netValue: (scope, { assets }, window) => sortByNetValue(scope, assets, window),
  lossCycle: byIndexedNumber("lifeMonths"),
  expireDate: byIndexedNumber("expiresOn"),
  affiliatedDept: byDepartment(-1),
  DeptName: byDepartment(-1),
  FirstDeptName: byDepartment(0),
  affiliatedStaff: byName("staffId", peopleInOrder),
  StaffName: byName("staffId", peopleInOrder),
  depositSite: byRow("locationOrder"),
  // These are hexadecimal, so their digits are no numbers.
  EPC: byRow("epc"),
  TID: byRow("tid"),
  remark: byRow("remarkOrder"),
  quantity: byIndexedNumber("quantity"),
  status: byIndexedNumber("status"),
  storageDate: byIndexedNumber("storedOn"),
  picture: byNumber("pictureId"),
  BusinessStatus: byRow("lastTransactionKind"),
  attributeValues: byRow("attributes"),
};

/** By the field that the name stands for, once none of the assets has the parameter itself. */
function byParameter(name: string): Sort {
  return async (scope, matching, window) => {
    const field = (await readFieldNames(scope)).get(name);
    const hasMoved = field && (await withParameter(scope, matching.assets, name)).size === 0;
    const sort = hasMoved ? SORTS[field] : byText(parameterField(name));
    return sort(scope, matching, window);
  };
}

function sortOf(key: AssetSortKey): Sort {
  const parameter = sortedParameter(key);
  return parameter === undefined ? SORTS[key as ColumnSortKey] : byParameter(parameter);
}

/** So many of the matching assets after so many, or all of them. Call it in the snapshot that matched them. */
export async function idsInOrder(
  scope: Scope,
  matching: Matching,
  { sortKey = "id", isASC = false }: AssetOrder,
  offset = 0,
  length = matching.assets.size,
): Promise<number[]> {
  if (sortsByPrice(sortKey) && !scope.seesPrices) throw apiErrors.pricesHidden();
  const count = matching.assets.size;
  const window = { offset, size: Math.min(length, count - offset) };
  if (window.size <= 0) return [];
  const ids = await sortOf(sortKey)(scope, matching, isASC ? window : mirrored(window, count));
  return isASC ? ids : ids.reverse();
}
