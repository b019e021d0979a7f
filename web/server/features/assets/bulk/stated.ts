// From the values that a request states to the edit of each asset, by the rules of the asset's form.
import { isAmountName, withoutAmountParameters } from "../../../../common/assets/amount-parameters.ts";
import { type BulkChange, bulkErrors } from "../../../../common/assets/bulk.ts";
import { parameterMap } from "../../../../common/assets/model.ts";
import { assetErrors, checkCode } from "../../../../common/assets/rules.ts";
import { type Parameter, readStoredParameters } from "../../../../common/classifications/api.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { departmentOf } from "../../organization/lists.ts";
import { checkHolder, requireAsset } from "../checks.ts";
import { readFieldNames, withValuesInFields } from "../field-parameters/names.ts";
import { checkedAttributes } from "../parameters.ts";
import { checkPicture } from "../pictures.ts";
import { changesIn, checkResidual } from "../save.ts";
import { recoderOf } from "./recoding.ts";
import type { Editor } from "./review.ts";

type Values = BulkChange["parameters"];

function checkParameterNames(scope: Scope, parameters: Values): void {
  const names = new Set<string>();
  for (const { name } of parameters) {
    if (names.has(name)) throw assetErrors.parameterTwice({ name });
    if (!scope.seesPrices && isAmountName(name)) throw assetErrors.parameterIsAmount({ name });
    names.add(name);
  }
}

function patchedAttributes(scope: Scope, stored: string, given: Values, defined: readonly Parameter[]): string {
  const told = scope.seesPrices ? stored : withoutAmountParameters(stored);
  const values = parameterMap(told);
  for (const { name, value } of given) {
    if (value) values.set(name, value);
    else values.delete(name);
  }
  return checkedAttributes(Object.fromEntries(values), stored, defined, scope.seesPrices);
}

/** What is wrong for every asset, such as a deleted department, refuses the whole request. */
export async function editorOf(
  scope: Scope,
  { set, parameters, codes }: BulkChange & { codes?: readonly string[] },
  ids: readonly number[],
): Promise<Editor> {
  const { status, storageDate, scrapDate, firstCode, codePrefix, parentId, ...fields } = set;
  const stated = Object.entries({ ...set, codes }).filter(
    ([name, value]) => name !== "currency" && value !== undefined,
  );
  if (stated.length + parameters.length === 0) throw bulkErrors.nothingToSet();
  if (parentId) {
    if (stated.length + parameters.length > 1) throw bulkErrors.joinsAlone();
    const whole = await requireAsset(scope, parentId);
    return () => ({ joins: whole });
  }
  const recode = recoderOf({ firstCode, codePrefix }, ids, codes);
  if (storageDate && storageDate > scope.today()) throw bulkErrors.storedInFuture();
  checkParameterNames(scope, parameters);
  await checkHolder(scope, { departmentId: departmentOf(scope, set.affiliatedDept), staffId: set.affiliatedStaff });
  if (set.picture) await checkPicture(scope, set.picture);
  const classifications = await scope.select("classifications").select(["id", "parameters"]).execute();
  const defined = new Map(classifications.map((row) => [row.id, readStoredParameters(row.parameters)]));
  if (set.assetClassify && !defined.has(set.assetClassify)) throw assetErrors.unknownClassification();
  const fieldNames = await readFieldNames(scope);

  return (before) => {
    const edit = changesIn(scope, fields, before);
    checkResidual(edit, before);
    if (parentId === null) edit.parentId = null;
    edit.code = recode(before);
    if (edit.code !== undefined) checkCode(edit.code);
    if (parameters.length > 0) {
      const { classificationId = before.classificationId } = edit;
      edit.attributes = patchedAttributes(
        scope,
        before.attributes,
        parameters,
        defined.get(classificationId ?? 0) ?? [],
      );
    }
    return { ...withValuesInFields(edit, fieldNames, before), status, storedOn: storageDate, scrappedOn: scrapDate };
  };
}
