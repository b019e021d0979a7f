import { type RawBuilder, sql } from "kysely";
import type { AssetOrder, AssetSortKey } from "../../../common/assets/query.ts";
import type { Query } from "../../scope/scope.ts";
import type { AssetRow } from "../tables.ts";

const column = (name: keyof AssetRow): RawBuilder<unknown> => sql.ref(`assets.${name}`);
const nullable = (value: RawBuilder<unknown>): SortValue => ({ value, nullable: true });
const plain = (name: keyof AssetRow): SortValue => ({ value: column(name), nullable: false });
const nameIn = (table: string, id: keyof AssetRow): SortValue =>
  nullable(sql`(select name from ${sql.table(table)} as named where named.id = ${column(id)})`);

interface SortValue {
  readonly value: RawBuilder<unknown>;
  readonly nullable: boolean;
}

/** Ids go up with time, so they are also the order of creation. */
const SORT_VALUES: Record<Exclude<AssetSortKey, "id" | "createTime">, SortValue> = {
  assetCoding: plain("codeKey"),
  assetName: plain("name"),
  assetClassify: nameIn("classifications", "classificationId"),
  ClassifyName: nameIn("classifications", "classificationId"),
  specifications: plain("specifications"),
  unit: plain("unit"),
  supplier: plain("supplier"),
  buyDate: nullable(column("boughtOn")),
  buyPrice: nullable(column("priceFen")),
  surplusValue: nullable(column("residualFen")),
  lossCycle: nullable(column("lifeMonths")),
  expireDate: nullable(column("expiresOn")),
  affiliatedDept: nameIn("departments", "departmentId"),
  DeptName: nameIn("departments", "departmentId"),
  affiliatedStaff: nameIn("staff", "staffId"),
  StaffName: nameIn("staff", "staffId"),
  depositSite: plain("locationKey"),
  EPC: plain("epc"),
  TID: plain("tid"),
  remark: plain("remark"),
  quantity: plain("quantity"),
  status: plain("status"),
  storageDate: plain("storedOn"),
};

/** A total order, the same on both databases: blanks are the least, and ids break ties. */
export function ordered(query: Query<"assets">, { sortKey = "id", isASC = false }: AssetOrder): Query<"assets"> {
  const direction = isASC ? "asc" : "desc";
  if (sortKey === "id" || sortKey === "createTime") return query.orderBy("assets.id", direction);
  const { value, nullable } = SORT_VALUES[sortKey];
  const sorted = query.orderBy(value, (by) => {
    if (!nullable) return by[direction]();
    return isASC ? by.asc().nullsFirst() : by.desc().nullsLast();
  });
  return sortKey === "assetCoding" ? sorted : sorted.orderBy("assets.id", direction);
}
