import { apiErrors } from "../../../common/api/errors.ts";
import { allows } from "../../../common/api/permissions.ts";
import { addTo } from "../../../common/collections.ts";
import { dueErrors } from "../../../common/due/model.ts";
import { completeTasks, readDueRecord, undoDueRecord } from "../../../common/due/records.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logEntries } from "../../platform/writes/activity.ts";
import { type DueRecordRow, outcomeOf } from "../assets/due-rows.ts";
import { readAssets } from "../assets/query/select.ts";
import { recordChanges } from "../assets/store/history.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { Owner } from "../attachments/owners.ts";
import { complete } from "./complete.ts";
import { setNextDates } from "./dates.ts";
import { readPlans } from "./read-plans.ts";
import { keyOf, lastRecords } from "./tasks.ts";

interface Opened {
  readonly record: DueRecordRow;
  readonly asset: AssetRow;
}

/** A record is seen by whoever sees its asset. */
async function requireRecords(scope: Scope, ids: readonly number[]): Promise<Opened[]> {
  const records = await scope.select("dueRecords").selectAll().where(scope.among("id", ids)).execute();
  const assetIds = [...new Set(records.map(({ assetId }) => assetId))];
  const assets = new Map((await readAssets(scope, assetIds)).map((asset) => [asset.id, asset]));
  if (records.length < new Set(ids).size || assets.size < assetIds.length) throw apiErrors.notFound();
  return records.map((record) => ({ record, asset: assets.get(record.assetId) as AssetRow }));
}

async function requireRecord(scope: Scope, id: number): Promise<Opened> {
  return (await requireRecords(scope, [id]))[0] as Opened;
}

async function undo(tx: WriteScope, id: number): Promise<null> {
  const { record } = await requireRecord(tx, id);
  const { planId, assetId, actId, name } = record;
  if (record.isUndone) throw dueErrors.recordUndone();
  await tx.update("dueRecords").set({ isUndone: 1 }).where("id", "=", id).execute();
  await recordChanges(tx, [{ assetId, changes: "[]" }], { kind: "dueUndo", sourceId: actId, note: name });
  const plan = (await readPlans(tx, [planId])).get(planId);
  const last = (await lastRecords(tx, [record])).get(keyOf(record));
  if (plan) await setNextDates(tx, [{ plan, assetId, date: last?.nextDueOn ?? null }]);
  return null;
}

const FILE_ACTS = {
  attach: { zh: "添加附件", en: "Attached" },
  detach: { zh: "移除附件", en: "Removed the attachment" },
};

export const dueAttachments: Owner = {
  async rights(scope, ids) {
    await requireRecords(scope, ids);
    return allows(scope.actor, completeTasks.access) ? "change" : "see";
  },

  async record(tx, act, links) {
    const fileNames = new Map<number, string[]>();
    for (const { ownerId, file } of links) addTo(fileNames, ownerId, file.name);
    const entries = (await requireRecords(tx, [...fileNames.keys()])).map(({ record, asset }) => {
      const what = `${asset.code} ${record.name} ${record.doneOn}`;
      const names = fileNames.get(record.id) ?? [];
      const zh = `${what}：${FILE_ACTS[act].zh} ${names.join("、")}`;
      return { text: { zh, en: `${what}: ${FILE_ACTS[act].en} ${names.join(", ")}` } };
    });
    await logEntries(tx, `dueRecord.${act}`, entries);
  },
};

export const recordRoutes = [
  route(completeTasks, ({ scope, input }) => scope.commit(async (tx) => ({ ids: await complete(tx, input) }))),
  route(undoDueRecord, ({ scope, input }) => scope.commit((tx) => undo(tx, input.id))),
  route(readDueRecord, async ({ scope, input }) => {
    const { record, asset } = await requireRecord(scope, input.id);
    return {
      ...outcomeOf(record),
      kind: record.kind,
      name: record.name,
      assetId: asset.id,
      assetCoding: asset.code,
      assetName: asset.name,
      dueOn: record.dueOn,
      doneBy: record.doneBy,
      remark: record.remark,
      userName: record.userName,
      createTime: new Date(record.createdAt).toISOString(),
    };
  }),
];
