// What a change of a classification does to its assets. No step loses a value, so one cut short does no harm.

import { type SqlBool, sql } from "kysely";
import { apiErrors } from "../../../common/api/errors.ts";
import { parametersJson, readAttributes } from "../../../common/assets/model.ts";
import { batchesOf } from "../../../common/batches.ts";
import { classificationErrors } from "../../../common/classifications/api.ts";
import { idsOf } from "../../../common/collections.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readAssets } from "../assets/query/select.ts";
import { updateAssets } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { ClassificationRow } from "./tables.ts";

const BATCH = 1000;

export async function requireClassification(scope: Scope, id: number): Promise<ClassificationRow> {
  const row = await scope.select("classifications").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export async function requireAllInScope(scope: Scope, id: number): Promise<void> {
  const outside = await scope
    .select("assetTotals")
    .select("assets")
    .where("classificationId", "=", id)
    .where(sql<SqlBool>`not (${scope.inScope("departmentId")})`)
    .limit(1)
    .executeTakeFirst();
  if (outside) throw classificationErrors.usedOutsideScope();
}

/** True when none is left. They keep the depreciation method that they had from it, those in the bin too. */
export async function unclassifySome(tx: WriteScope, { id, depreciationMethod }: ClassificationRow): Promise<boolean> {
  const members = (which: "live" | "binned"): Promise<AssetRow[]> =>
    tx.companyAssets(which).selectAll().where("classificationId", "=", id).limit(BATCH).execute();
  const live = await members("live");
  const rows = live.length < BATCH ? [...live, ...(await members("binned"))] : live;
  const updates = rows.map((before) => ({
    before,
    patch: { classificationId: null, depreciationMethod: before.depreciationMethod ?? depreciationMethod },
  }));
  await updateAssets(tx, updates, { kind: "edit" });
  return rows.length < BATCH;
}

/** A value stays under its former name where the asset has one under the new name already. */
function renamed(attributes: string, renames: ReadonlyMap<string, string>): string {
  const values = readAttributes(attributes);
  const entries = Object.entries(values).map(([name, value]): [string, string] => {
    const next = renames.get(name);
    return [next === undefined || Object.hasOwn(values, next) ? name : next, value];
  });
  return parametersJson(entries);
}

export async function moveValues(scope: RootScope, id: number, renames: ReadonlyMap<string, string>): Promise<void> {
  const members = await scope.companyAssets("both").select("id").where("classificationId", "=", id).execute();
  for (const batch of batchesOf(members, BATCH)) {
    await scope.write(async (tx) => {
      const ids = idsOf(batch);
      const rows = await readAssets(tx.wholeCompany(), ids, "both");
      const updates = rows.map((before) => ({ before, patch: { attributes: renamed(before.attributes, renames) } }));
      await updateAssets(tx, updates, { kind: "edit" });
    });
  }
}
