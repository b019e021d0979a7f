// What a label would say of an asset now. Every write to a printed asset asks, so only what the labels show is read.
import { companySettings } from "../../../../common/company/settings.ts";
import { parameterOf } from "../../../../common/printing/bindings.ts";
import type { LabelAsset, LabelFieldKey } from "../../../../common/printing/fields.ts";
import { type CompanyOnLabel, type Shows, showsField } from "../../../../common/printing/shown.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { mapInSlices } from "../../../platform/work/slices.ts";
import type { Renamed } from "../../accounts/renames.ts";
import { readFieldNames } from "../field-parameters/names.ts";
import { codesOf } from "../query/codes-of.ts";
import type { AssetRow } from "../tables.ts";
import { labelAssetOf, openNetValues, readCategories, readPaths, readPeople } from "./label-asset.ts";

/** The fields of a label that show the name of something else. */
export const FIELDS_NAMING = {
  department: ["department", "topDepartment", "departmentPath"],
  staff: ["user", "jobNumber"],
  classification: ["classification"],
} as const satisfies Partial<Record<Renamed, readonly LabelFieldKey[]>>;

/** Not from the actor, who was read before the request changed anything. */
export async function readCompany(scope: Scope): Promise<Required<CompanyOnLabel>> {
  const row = await scope.company().select(["name", "settings"]).executeTakeFirstOrThrow();
  const { publicAddress, currency } = companySettings.parse(JSON.parse(row.settings));
  return { companyName: row.name, publicAddress, currency };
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
  const parentIds = isShown(["parent"]) ? rows.map(({ parentId }) => parentId) : [];
  const showsParameter = forms.some(({ sources }) => sources.some((each) => parameterOf(each) !== undefined));
  const lookups = {
    paths: isShown(FIELDS_NAMING.department) ? await readPaths(scope, rows) : undefined,
    people: isShown(FIELDS_NAMING.staff) ? await readPeople(scope, rows) : undefined,
    categories: isShown(FIELDS_NAMING.classification) ? await readCategories(scope, rows) : undefined,
    netFen: isShown(["netValue"]) ? await openNetValues(scope) : undefined,
    parentCodes: await codesOf(scope, parentIds, scope.companyAssets()),
    fieldNames: showsParameter ? await readFieldNames(scope) : new Map(),
  };
  return mapInSlices(rows, (row) => labelAssetOf(row, lookups));
}
