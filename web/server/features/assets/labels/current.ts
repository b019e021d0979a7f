// What a label would say of an asset now. Every write to a printed asset asks, so only what the labels show is read.
import { withFieldParameters } from "../../../../common/assets/field-parameters.ts";
import { companySettings } from "../../../../common/company/settings.ts";
import { yuanOrNull } from "../../../../common/money.ts";
import { parameterOf } from "../../../../common/printing/bindings.ts";
import type { LabelAsset, LabelFieldKey } from "../../../../common/printing/fields.ts";
import { type CompanyOnLabel, type Shows, showsField } from "../../../../common/printing/shown.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { Renamed } from "../../accounts/renames.ts";
import { readFieldNames } from "../field-parameters/names.ts";
import { codesOf } from "../query/codes-of.ts";
import { presentAssets } from "../query/present.ts";
import type { AssetRow } from "../tables.ts";

/** The fields of a label that show the name of something else. */
export const FIELDS_NAMING = {
  department: ["department", "topDepartment", "departmentPath"],
  staff: ["user", "jobNumber"],
  classification: ["classification"],
} as const satisfies Partial<Record<Renamed, readonly LabelFieldKey[]>>;

/** Not from the actor, who was read before the request changed anything. */
export async function readCompany(scope: Scope): Promise<Required<CompanyOnLabel>> {
  const companies = scope.db.selectFrom("companies").select(["name", "settings"]);
  const row = await companies.where("id", "=", scope.companyId).executeTakeFirstOrThrow();
  const { publicAddress, currency } = companySettings.parse(JSON.parse(row.settings));
  return { companyName: row.name, publicAddress, currency };
}

function distinctIds(rows: readonly AssetRow[], key: "staffId" | "classificationId" | "departmentId"): number[] {
  return [...new Set(rows.map((row) => row[key]))].filter((id) => id !== null);
}

type ById<T> = ReadonlyMap<number | null, T>;

async function readPaths(scope: Scope, rows: readonly AssetRow[]): Promise<ById<string[]>> {
  const tree = await scope.departmentTree();
  return new Map(distinctIds(rows, "departmentId").map((id) => [id, tree.path(id)]));
}

async function readPeople(scope: Scope, rows: readonly AssetRow[]): Promise<ById<{ name: string; jobNumber: string }>> {
  const staff = scope.select("staff").select(["id", "name", "jobNumber"]);
  const people = await staff.where(scope.among("id", distinctIds(rows, "staffId"))).execute();
  return new Map(people.map((person) => [person.id, person]));
}

async function readCategories(scope: Scope, rows: readonly AssetRow[]): Promise<ById<string>> {
  const all = scope.select("classifications").select(["id", "name"]);
  const used = await all.where(scope.among("id", distinctIds(rows, "classificationId"))).execute();
  return new Map(used.map(({ id, name }) => [id, name]));
}

/**
 * The assets as a user who sees all of them would freeze them now, in the same order. A name that none of `forms`
 * shows is left blank.
 */
export async function currentAssets(
  scope: Scope,
  rows: readonly AssetRow[],
  forms: readonly Shows[],
): Promise<LabelAsset[]> {
  const isShown = (fields: readonly LabelFieldKey[]): boolean => forms.some((form) => showsField(form, fields));
  if (isShown(["netValue"])) return presentAssets(scope.wholeCompany(), rows);

  const paths = isShown(FIELDS_NAMING.department) ? await readPaths(scope, rows) : undefined;
  const people = isShown(FIELDS_NAMING.staff) ? await readPeople(scope, rows) : undefined;
  const categories = isShown(FIELDS_NAMING.classification) ? await readCategories(scope, rows) : undefined;
  const parentIds = isShown(["parent"]) ? rows.map(({ parentId }) => parentId) : [];
  const parentCodes = await codesOf(scope, parentIds, scope.companyAssets());
  const showsParameter = forms.some(({ sources }) => sources.some((each) => parameterOf(each) !== undefined));
  const fieldNames = showsParameter ? await readFieldNames(scope) : new Map();

  return rows.map((row): LabelAsset => {
    const path = paths?.get(row.departmentId) ?? [];
    const person = people?.get(row.staffId);
    return {
      id: row.id,
      assetCoding: row.code,
      assetName: row.name,
      ClassifyName: categories?.get(row.classificationId) ?? "",
      specifications: row.specifications,
      unit: row.unit,
      supplier: row.supplier,
      manufacturer: row.manufacturer,
      serial: row.serial,
      orderNumber: row.orderNumber,
      warrantyEnd: row.warrantyEnd,
      parentCode: parentCodes.get(row.parentId) ?? "",
      buyDate: row.boughtOn,
      buyPrice: yuanOrNull(row.priceFen),
      surplusValue: yuanOrNull(row.residualFen),
      netValue: null,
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
      attributeValues: withFieldParameters(row, fieldNames).attributeValues,
      picture: row.pictureId,
      storageDate: row.storedOn,
    };
  });
}
