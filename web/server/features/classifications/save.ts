// Adding a classification, and changing one.
import type { z } from "zod";
import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import { DEPRECIATION_METHOD_NAMES, type DepreciationMethod } from "../../../common/assets/model.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import { classificationErrors as errors, type saveClassification } from "../../../common/classifications/api.ts";
import { fold } from "../../../common/fold.ts";
import type { Message } from "../../../common/language.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { type Change, logActivity, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, type Subject } from "../../platform/writes/revision.ts";
import { noteRenames } from "../accounts/renames.ts";
import { dateMethodChange, type MethodChange, type Stage, withStagedLedgers } from "../assets/store/method-change.ts";
import { keepFormerName } from "../organization/former-names.ts";
import { renameParameterInViews } from "../views/following.ts";
import { moveValues, requireAllInScope, requireClassification } from "./members.ts";
import { checkedParameters, parametersText, renamesIn } from "./parameters.ts";
import type { ClassificationRow } from "./tables.ts";

type Input = z.output<typeof saveClassification.input>;
type Fields = Omit<ClassificationRow, "id" | "companyId">;

/** In percent. */
export const rateOf = (basisPoints: number | null = null): number | null => basisPoints && basisPoints / 100;

const methodName = (method: DepreciationMethod | null): Message | "" =>
  method ? DEPRECIATION_METHOD_NAMES[method] : "";

function methodChangeIn(
  { depreciationMethod: to, treatment }: Input,
  before: ClassificationRow,
): MethodChange | undefined {
  if (to === undefined || to === before.depreciationMethod) return undefined;
  return { classificationId: before.id, from: before.depreciationMethod, to, treatment };
}

/** What the input leaves out stays as it is. */
function fieldsOf(input: Input, before?: ClassificationRow): Fields {
  const { name, attributes } = input;
  const { depreciationMethod = before?.depreciationMethod ?? null } = input;
  const { lifeMonths = before?.lifeMonths ?? null, residualRate = rateOf(before?.residualBasisPoints) } = input;
  return {
    name,
    parameters: attributes ? JSON.stringify(checkedParameters(attributes)) : (before?.parameters ?? "[]"),
    depreciationMethod,
    lifeMonths,
    residualBasisPoints: residualRate && Math.round(residualRate * 100),
  };
}

async function checkName(scope: Scope, name: string, ownId = 0): Promise<void> {
  if (name === "") throw errors.classificationUnnamed();
  const others = await scope.select("classifications").select("name").where("id", "<>", ownId).execute();
  if (others.some((other) => fold(other.name) === fold(name))) throw errors.classificationTwice({ name });
}

async function add(tx: WriteScope, input: Input): Promise<number> {
  const { name } = input;
  await checkName(tx, name);
  const fields = fieldsOf(input);
  const id = await tx.newId();
  await tx.insert("classifications", [{ id, ...fields }]);
  await logActivity(tx, "classification.add", { zh: `新增分类“${name}”`, en: `Added the category “${name}”` });
  return id;
}

function logEdit(tx: WriteScope, subject: Subject, before: Fields, after: Fields): Promise<void> {
  const what = { zh: `修改分类“${after.name}”`, en: `Changed the category “${after.name}”` };
  const change = (field: Message, show: (fields: Fields) => Change[1]): Change => [field, show(before), show(after)];
  return logChanges(tx, "classification.edit", subject, what, [
    change({ zh: "名称", en: "name" }, ({ name }) => name),
    change({ zh: "参数", en: "parameters" }, ({ parameters }) => parametersText(parameters)),
    change({ zh: "折旧方法", en: "depreciation method" }, ({ depreciationMethod }) => methodName(depreciationMethod)),
    change({ zh: "默认折旧周期", en: "default cycle" }, ({ lifeMonths }) => lifeMonths ?? ""),
    change(
      { zh: "残值率（%）", en: "residual rate (%)" },
      ({ residualBasisPoints }) => rateOf(residualBasisPoints) ?? "",
    ),
  ]);
}

/** Answers with the parameters that have a new name. Their values are still to be moved. */
async function edit(tx: WriteScope, id: number, input: Input, stage?: Stage): Promise<Map<string, string>> {
  const before = await requireClassification(tx, id);
  const subject = await refuseStale(tx, id, before, input.revision);
  await checkName(tx, input.name, id);
  const fields = fieldsOf(input, before);

  const renames = renamesIn(input.attributes ?? [], before.parameters);
  // Under another name, its values would be told.
  const hidden = tx.seesPrices ? undefined : [...renames.keys()].find(isAmountName);
  if (hidden !== undefined) throw assetErrors.parameterIsAmount({ name: hidden });
  if (renames.size > 0) await requireAllInScope(tx, id);
  for (const [from, to] of renames) await renameParameterInViews(tx, id, from, to);

  const isRenamed = fields.name !== before.name;
  const methodChange = methodChangeIn(input, before);
  if (isRenamed) await keepFormerName(tx, "classification", before);
  if (methodChange) await dateMethodChange(tx, methodChange, stage);
  await tx.update("classifications").set(fields).where("id", "=", id).execute();
  if (methodChange || isRenamed) await noteRenames(tx, "classification", [id]);
  await logEdit(tx, subject, before, fields);
  return renames;
}

/** Answers with the classification's id. */
export async function commitClassification(scope: RootScope, input: Input): Promise<Committed<number>> {
  const id = input.id || input.assetClassifyId;
  if (!id) return scope.commit((tx) => add(tx, input));
  let renames = new Map<string, string>();
  const commit = (stage?: Stage): Promise<Committed<number>> =>
    scope.commit(async (tx) => {
      renames = await edit(tx, id, input, stage);
      return id;
    });
  const methodChange = methodChangeIn(input, await requireClassification(scope, id));
  const saved = await (methodChange ? withStagedLedgers(scope, methodChange, commit) : commit());
  if (renames.size > 0) await moveValues(scope, id, renames);
  return saved;
}
