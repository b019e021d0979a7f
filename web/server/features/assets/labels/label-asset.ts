// From an asset's row to what a label can say of it. A print batch and the check for outdated labels share this.
import { type FieldNames, withFieldParameters } from "../../../../common/assets/field-parameters.ts";
import { Book, methodOf, SOURCE_FIELDS } from "../../../../common/books/book.ts";
import { monthNumber } from "../../../../common/books/months.ts";
import { netFenOf } from "../../../../common/books/value.ts";
import { distinctIds } from "../../../../common/collections.ts";
import { yuanOrNull } from "../../../../common/money.ts";
import type { LabelAsset } from "../../../../common/printing/fields.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { readBookState, readMethods } from "../book-state.ts";
import type { AssetRow } from "../tables.ts";

export const LABEL_COLUMNS = [
  "id",
  "code",
  "name",
  "specifications",
  "unit",
  "supplier",
  "manufacturer",
  "serial",
  "orderNumber",
  "warrantyEnd",
  "parentId",
  "expiresOn",
  "staffId",
  "location",
  "epc",
  "tid",
  "remark",
  "attributes",
  "pictureId",
  "storedOn",
  ...SOURCE_FIELDS,
] as const;
export type LabelRow = Pick<AssetRow, (typeof LABEL_COLUMNS)[number]>;

export type ById<T> = ReadonlyMap<number | null, T>;

export interface Person {
  readonly name: string;
  readonly jobNumber: string;
}

/** What the rows refer to. Where one is left out, its fields are blank. */
export interface Lookups {
  readonly paths?: ById<string[]>;
  readonly people?: ById<Person>;
  readonly categories?: ById<string>;
  readonly netFen?: (row: LabelRow) => number | null;
  readonly parentCodes: ById<string>;
  readonly fieldNames: FieldNames;
}

export async function readPaths(scope: Scope, rows: readonly LabelRow[]): Promise<ById<string[]>> {
  const tree = await scope.departmentTree();
  return new Map(distinctIds(rows.map((row) => row.departmentId)).map((id) => [id, tree.path(id)]));
}

export async function readPeople(scope: Scope, rows: readonly LabelRow[]): Promise<ById<Person>> {
  const staff = scope.select("staff").select(["id", "name", "jobNumber"]);
  const ids = distinctIds(rows.map((row) => row.staffId));
  const people = await staff.where(scope.among("id", ids)).execute();
  return new Map(people.map((person) => [person.id, person]));
}

export async function readCategories(scope: Scope, rows: readonly LabelRow[]): Promise<ById<string>> {
  const all = scope.select("classifications").select(["id", "name"]);
  const ids = distinctIds(rows.map((row) => row.classificationId));
  const used = await all.where(scope.among("id", ids)).execute();
  return new Map(used.map(({ id, name }) => [id, name]));
}

/** Gives the function that values an asset at the end of this month. */
export async function openNetValues(scope: Scope): Promise<(row: LabelRow) => number | null> {
  const { timing } = await readBookState(scope);
  const methods = await readMethods(scope);
  const month = monthNumber(scope.today());
  return (row) => {
    const depreciationMethod = methodOf(row.depreciationMethod, methods.get(row.classificationId));
    return netFenOf(new Book({ ...row, depreciationMethod }, timing), month);
  };
}

export function labelAssetOf(row: LabelRow, lookups: Lookups): LabelAsset {
  const path = lookups.paths?.get(row.departmentId) ?? [];
  const person = lookups.people?.get(row.staffId);
  return {
    id: row.id,
    assetCoding: row.code,
    assetName: row.name,
    ClassifyName: lookups.categories?.get(row.classificationId) ?? "",
    specifications: row.specifications,
    unit: row.unit,
    supplier: row.supplier,
    manufacturer: row.manufacturer,
    serial: row.serial,
    orderNumber: row.orderNumber,
    warrantyEnd: row.warrantyEnd,
    parentCode: lookups.parentCodes.get(row.parentId) ?? "",
    buyDate: row.boughtOn,
    buyPrice: yuanOrNull(row.priceFen),
    surplusValue: yuanOrNull(row.residualFen),
    netValue: yuanOrNull(lookups.netFen?.(row)),
    lossCycle: row.lifeMonths,
    expireDate: row.expiresOn,
    DeptName: path.at(-1) ?? "",
    FirstDeptName: path[0] ?? "",
    deptPath: path.join("/"),
    StaffName: person?.name ?? "",
    jobNumber: person?.jobNumber ?? "",
    depositSite: row.location,
    EPC: row.epc,
    TID: row.tid,
    remark: row.remark,
    quantity: row.quantity,
    status: row.status,
    attributeValues: withFieldParameters(row, lookups.fieldNames).attributeValues,
    picture: row.pictureId,
    storageDate: row.storedOn,
  };
}
