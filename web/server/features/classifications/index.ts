import { sql } from "kysely";
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import { DEPRECIATION_METHOD_NAMES, type DepreciationMethod } from "../../../common/assets/model.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import {
  type Classification,
  classificationDetails,
  deleteClassification,
  classificationErrors as errors,
  listClassifications,
  PARAMETER_TYPE_NAMES,
  type Parameter,
  type ParameterInput,
  ParameterType,
  readStoredParameters,
  saveClassification,
} from "../../../common/classifications/api.ts";
import { fold } from "../../../common/fold.ts";
import type { Language, Message } from "../../../common/language.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { noteRenames } from "../accounts/renames.ts";
import {
  dateMethodChange,
  dropOldStages,
  type MethodChange,
  type Stage,
  withStagedLedgers,
} from "../assets/store/method-change.ts";
import { keepFormerName, keepNames } from "../organization/former-names.ts";
import { renameParameterInViews } from "../views/following.ts";
import { moveValues, requireAllInScope, unclassifySome } from "./members.ts";
import type { ClassificationRow } from "./tables.ts";

async function assetCounts(scope: Scope): Promise<Map<number, number>> {
  const totals = await scope
    .select("assetTotals")
    .where(scope.inScope("departmentId"))
    .select(["classificationId", sql<number>`sum(assets)`.as("count")])
    .groupBy("classificationId")
    .execute();
  return new Map(totals.map(({ classificationId, count }) => [classificationId, count]));
}

const rateOf = (basisPoints: number | null = null): number | null => basisPoints && basisPoints / 100;

async function readAll(scope: Scope): Promise<Classification[]> {
  const rows = await scope.select("classifications").selectAll().orderBy("id").execute();
  const counts = await assetCounts(scope);
  return sortedByText(rows, ({ name }) => name).map((row) => ({
    id: row.id,
    assetClassifyId: row.id,
    name: row.name,
    attributes: readStoredParameters(row.parameters),
    depreciationMethod: row.depreciationMethod,
    lifeMonths: row.lifeMonths ?? null,
    residualRate: rateOf(row.residualBasisPoints),
    assetCount: counts.get(row.id) ?? 0,
    revision: revisionOf(row),
  }));
}

function firstRepeat(words: readonly string[], keyOf = (word: string): string => word): string | undefined {
  const seen = new Set<string>();
  for (const word of words) {
    if (seen.has(keyOf(word))) return word;
    seen.add(keyOf(word));
  }
  return undefined;
}

function checkedParameters(given: readonly ParameterInput[]): Parameter[] {
  if (given.some(({ name }) => name === "")) throw assetErrors.parameterUnnamed();
  const twice = firstRepeat(
    given.map(({ name }) => name),
    fold,
  );
  if (twice) throw assetErrors.parameterTwice({ name: twice });
  return given.map(({ name, type, items: typed }) => {
    const items = type === ParameterType.select ? typed.filter((item) => item !== "") : [];
    if (type === ParameterType.select && items.length === 0) throw errors.noItems({ name });
    const item = firstRepeat(items);
    if (item) throw errors.itemTwice({ name, item });
    return { name, type, items };
  });
}

/** From former name to new. No name may be both: values move in many transactions, and would be mixed up meanwhile. */
function renamesIn(given: readonly ParameterInput[], stored: string): Map<string, string> {
  const known = new Set(readStoredParameters(stored).map(({ name }) => name));
  const renamed = given.filter(({ name, formerName = "" }) => formerName !== name && known.has(formerName));
  const renames = new Map(renamed.map(({ name, formerName = "" }) => [formerName, name]));
  const reused = given.find(({ name }) => renames.has(name));
  if (reused) throw errors.nameJustFreed({ name: reused.name });
  return renames;
}

/** Such as "Memory (Select 8G/16G), Bought (Date)". */
function parametersText(stored: string): Message {
  const described = (language: Language): string[] =>
    readStoredParameters(stored).map(({ name, type, items }) => {
      const kind = `${PARAMETER_TYPE_NAMES[type][language]} ${items.join("/")}`.trim();
      return `${name} (${kind})`;
    });
  return { zh: described("zh").join("，"), en: described("en").join(", ") };
}

const methodName = (method: DepreciationMethod | null): Message | "" =>
  method ? DEPRECIATION_METHOD_NAMES[method] : "";

type Input = z.output<typeof saveClassification.input>;

function methodChangeIn(
  { depreciationMethod: to, treatment }: Input,
  before?: ClassificationRow,
): MethodChange | undefined {
  if (!before || to === undefined || to === before.depreciationMethod) return undefined;
  return { classificationId: before.id, from: before.depreciationMethod, to, treatment };
}

async function save(
  tx: WriteScope,
  input: Input,
  stage?: Stage,
): Promise<{ id: number; renames: Map<string, string> }> {
  const { name, attributes } = input;
  const givenId = input.id || input.assetClassifyId;
  const all = await tx.select("classifications").selectAll().execute();
  const before = all.find(({ id }) => id === givenId);
  if (givenId && !before) throw apiErrors.notFound();
  const subject = before && (await refuseStale(tx, before.id, before, input.revision));
  if (name === "") throw errors.classificationUnnamed();
  if (all.some((row) => row !== before && fold(row.name) === fold(name))) throw errors.classificationTwice({ name });

  const stored = before?.parameters ?? "[]";
  const parameters = attributes ? JSON.stringify(checkedParameters(attributes)) : stored;
  const { depreciationMethod = before?.depreciationMethod ?? null } = input;
  const { lifeMonths = before?.lifeMonths ?? null, residualRate = rateOf(before?.residualBasisPoints) } = input;
  const residualBasisPoints = residualRate && Math.round(residualRate * 100);
  const renames = renamesIn(attributes ?? [], stored);
  // Under another name, its values would be told.
  const hidden = tx.seesPrices ? undefined : [...renames.keys()].find(isAmountName);
  if (hidden !== undefined) throw assetErrors.parameterIsAmount({ name: hidden });
  const id = before?.id ?? (await tx.newId());
  if (renames.size > 0) await requireAllInScope(tx, id);
  for (const [from, to] of renames) await renameParameterInViews(tx, id, from, to);
  const fields = { name, parameters, depreciationMethod, lifeMonths, residualBasisPoints };
  if (before && subject) {
    if (name !== before.name) await keepFormerName(tx, "classification", before);
    const change = methodChangeIn(input, before);
    if (change) await dateMethodChange(tx, change, stage);
    await tx.update("classifications").set(fields).where("id", "=", id).execute();
    if (change || name !== before.name) await noteRenames(tx, "classification", [id]);
    const what = { zh: `修改分类“${name}”`, en: `Changed the category “${name}”` };
    await logChanges(tx, "classification.edit", subject, what, [
      [{ zh: "名称", en: "name" }, before.name, name],
      [{ zh: "参数", en: "parameters" }, parametersText(before.parameters), parametersText(parameters)],
      [
        { zh: "折旧方法", en: "depreciation method" },
        methodName(before.depreciationMethod),
        methodName(depreciationMethod),
      ],
      [{ zh: "默认折旧周期", en: "default cycle" }, before.lifeMonths ?? "", lifeMonths ?? ""],
      [{ zh: "残值率（%）", en: "residual rate (%)" }, rateOf(before.residualBasisPoints) ?? "", residualRate ?? ""],
    ]);
  } else {
    await tx.insert("classifications", [{ id, ...fields }]);
    await logActivity(tx, "classification.add", { zh: `新增分类“${name}”`, en: `Added the category “${name}”` });
  }
  return { id, renames };
}

/** The question named how many assets would lose the classification. */
async function refuseStaleDeletion(tx: WriteScope, seen: z.output<typeof deleteClassification.input>): Promise<void> {
  const row = await tx.select("classifications").selectAll().where("id", "=", seen.id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  await refuseStale(tx, row.id, row, seen.revision);
  const count = (await assetCounts(tx)).get(row.id) ?? 0;
  if (seen.assetCount === undefined || seen.assetCount === count) return;
  const changes = { zh: `该分类现有 ${count} 项资产。`, en: `The number of its assets is now ${count}. ` };
  throw apiErrors.stale({ changes }, { ids: [row.id], changes: [] });
}

/** True once it is gone: that happens in the transaction that frees its last assets. */
async function removeStep(tx: WriteScope, id: number): Promise<boolean> {
  const row = await tx.select("classifications").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  await requireAllInScope(tx, id);
  const plan = await tx.select("duePlans").select("name").where("classificationId", "=", id).executeTakeFirst();
  if (plan) throw errors.hasPlans(plan);
  if (!(await unclassifySome(tx, row))) return false;
  await keepNames(tx, "classification", [row]);
  await tx.delete("classifications").where("id", "=", id).execute();
  await logActivity(tx, "classification.delete", {
    zh: `删除分类“${row.name}”`,
    en: `Deleted the category “${row.name}”`,
  });
  return true;
}

export const classifications: Feature = {
  routes: [
    route(listClassifications, async ({ scope }) => ({ assetClassifys: await readAll(scope) })),
    route(classificationDetails, async ({ input, scope }) => {
      const found = (await readAll(scope)).find(({ id }) => id === input.assetClassifyId);
      if (!found) throw apiErrors.notFound();
      return found;
    }),
    route(saveClassification, async ({ input, scope }) => {
      let renames = new Map<string, string>();
      const commit = (stage?: Stage): Promise<Committed<number>> =>
        scope.commit(async (tx) => {
          const result = await save(tx, input, stage);
          renames = result.renames;
          return result.id;
        });
      const stored = scope
        .select("classifications")
        .selectAll()
        .where("id", "=", input.id || input.assetClassifyId || 0);
      const change = methodChangeIn(input, await stored.executeTakeFirst());
      const saved = await (change ? withStagedLedgers(scope, change, commit) : commit());
      if (renames.size > 0) await moveValues(scope, saved.answer, renames);
      return saved;
    }),
    route(deleteClassification, ({ input, scope }) => {
      let isFirstStep = true;
      return scope.commitInSteps(async (tx) => {
        if (isFirstStep) await refuseStaleDeletion(tx, input);
        isFirstStep = false;
        return (await removeStep(tx, input.id)) ? null : undefined;
      });
    }),
  ],
  upkeep: dropOldStages,
};
