import { sql } from "kysely";
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import {
  type Classification,
  classificationDetails,
  deleteClassification,
  classificationErrors as errors,
  listClassifications,
  readStoredParameters,
  saveClassification,
} from "../../../common/classifications/api.ts";
import { sortedByText } from "../../../common/text/order.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { dropOldStages } from "../assets/store/method-change.ts";
import { keepNames } from "../organization/former-names.ts";
import { requireAllInScope, requireClassification, unclassifySome } from "./members.ts";
import { commitClassification, rateOf } from "./save.ts";

async function assetCounts(scope: Scope): Promise<Map<number, number>> {
  const totals = await scope
    .select("assetTotals")
    .where(scope.inScope("departmentId"))
    .select(["classificationId", sql<number>`sum(assets)`.as("count")])
    .groupBy("classificationId")
    .execute();
  return new Map(totals.map(({ classificationId, count }) => [classificationId, count]));
}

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

/** The question named how many assets would lose the classification. */
async function refuseStaleDeletion(tx: WriteScope, seen: z.output<typeof deleteClassification.input>): Promise<void> {
  const row = await requireClassification(tx, seen.id);
  await refuseStale(tx, row.id, row, seen.revision);
  const count = (await assetCounts(tx)).get(row.id) ?? 0;
  if (seen.assetCount === undefined || seen.assetCount === count) return;
  const changes = { zh: `该分类现有 ${count} 项资产。`, en: `The number of its assets is now ${count}. ` };
  throw apiErrors.stale({ changes }, { ids: [row.id], changes: [] });
}

/** True once it is gone: that happens in the transaction that frees its last assets. */
async function removeStep(tx: WriteScope, id: number): Promise<boolean> {
  const row = await requireClassification(tx, id);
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
    route(saveClassification, ({ input, scope }) => commitClassification(scope, input)),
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
