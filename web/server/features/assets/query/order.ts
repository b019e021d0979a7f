import { type RawBuilder, sql } from "kysely";
import type { AssetOrder, AssetSortKey } from "../../../../common/assets/query.ts";
import type { Query } from "../../../platform/scope/scope.ts";
import type { AssetRow } from "../tables.ts";

/** A sort by the name that an id stands for. */
export interface NamedSort {
  readonly table: "departments" | "staff" | "classifications";
  readonly column: "departmentId" | "staffId" | "classificationId";
  /** Where it is not the row's own name. */
  readonly nameOf?: (id: RawBuilder<unknown>) => RawBuilder<unknown>;
}

const BY_CLASSIFICATION: NamedSort = { table: "classifications", column: "classificationId" };
const BY_DEPARTMENT: NamedSort = { table: "departments", column: "departmentId" };
const BY_TOP_DEPARTMENT: NamedSort = {
  ...BY_DEPARTMENT,
  nameOf: (id) => sql`(with recursive line as (
    select own."parentId", own.name from departments as own where own.id = ${id}
    union all select above."parentId", above.name from line join departments as above on above.id = line."parentId"
  ) select name from line where "parentId" is null)`,
};
const BY_STAFF: NamedSort = { table: "staff", column: "staffId" };

/** Ids go up with time, so they are also the order of creation. */
const SORTS: Record<AssetSortKey, keyof AssetRow | NamedSort> = {
  id: "id",
  createTime: "id",
  assetCoding: "codeKey",
  assetName: "name",
  assetClassify: BY_CLASSIFICATION,
  ClassifyName: BY_CLASSIFICATION,
  specifications: "specifications",
  unit: "unit",
  supplier: "supplier",
  buyDate: "boughtOn",
  buyPrice: "priceFen",
  surplusValue: "residualFen",
  lossCycle: "lifeMonths",
  expireDate: "expiresOn",
  affiliatedDept: BY_DEPARTMENT,
  DeptName: BY_DEPARTMENT,
  FirstDeptName: BY_TOP_DEPARTMENT,
  affiliatedStaff: BY_STAFF,
  StaffName: BY_STAFF,
  depositSite: "locationKey",
  EPC: "epc",
  TID: "tid",
  remark: "remark",
  quantity: "quantity",
  status: "status",
  storageDate: "storedOn",
  BusinessStatus: "lastTransactionKind",
  attributeValues: "attributes",
  picture: "pictureId",
};

const NULLABLE: readonly string[] = ["boughtOn", "priceFen", "residualFen", "lifeMonths", "expiresOn", "pictureId"];
const UNIQUE: readonly string[] = ["id", "codeKey"];

export function namedSort(key: AssetSortKey): NamedSort | undefined {
  const sort = SORTS[key];
  return typeof sort === "string" ? undefined : sort;
}

/** A whole remark would not fit in an index. */
const column = (name: keyof AssetRow): RawBuilder<unknown> =>
  name === "remark" ? sql`substr(assets.remark, 1, 100)` : sql.ref(`assets.${name}`);

/**
 * A total order, the same on both databases: blanks are the least, and ids break ties. With `sortAfter` the matches
 * are found first and then sorted, not met by going through an index in order.
 */
export function ordered(
  query: Query<"assets">,
  { sortKey = "id", isASC = false }: AssetOrder,
  { sortAfter = false } = {},
): Query<"assets"> {
  const sort = SORTS[sortKey];
  const direction = isASC ? "asc" : "desc";
  const blanksLeast = (sorted: Query<"assets">, value: RawBuilder<unknown>): Query<"assets"> =>
    sorted.orderBy(value, (by) => (isASC ? by.asc().nullsFirst() : by.desc().nullsLast()));
  if (typeof sort !== "string") {
    const id = column(sort.column);
    const name = sort.nameOf?.(id) ?? sql`(select name from ${sql.table(sort.table)} as named where named.id = ${id})`;
    return blanksLeast(query, name).orderBy(id, direction).orderBy("assets.id", direction);
  }
  const value = sortAfter ? sql`coalesce(${column(sort)}, ${column(sort)})` : column(sort);
  const sorted = NULLABLE.includes(sort) ? blanksLeast(query, value) : query.orderBy(value, direction);
  return UNIQUE.includes(sort) ? sorted : sorted.orderBy("assets.id", direction);
}
