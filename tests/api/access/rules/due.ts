import { Permission } from "../../../../web/common/api/permissions.ts";
import { listAttachments } from "../../../../web/common/attachments/api.ts";
import { dueCalendar, listDue } from "../../../../web/common/due/list.ts";
import { deletePlan, listPlans, savePlan, tasksOfAsset } from "../../../../web/common/due/plans.ts";
import { completeTasks, readDueRecord, undoDueRecord } from "../../../../web/common/due/records.ts";
import { BLIND, rule } from "../rule.ts";

const needs = [Permission.maintain];
const YEARLY = { kind: "calibration", every: 1, unit: "year", firstDueOn: "2021-01-15" };

async function planned({ admin, asset, staff, secret }) {
  const plan = { ...YEARLY, name: secret("plan"), assetId: asset.id, staffId: staff };
  return { ...plan, ...(await admin.call(savePlan, plan)) };
}

async function completion(world) {
  return { tasks: [{ planId: (await planned(world)).id, assetId: world.asset.id }], result: "failed" };
}

async function recorded(world) {
  const { ids } = await world.admin.call(completeTasks, { ...(await completion(world)), cost: world.price });
  return { id: ids[0] };
}

const ofRecord = async (world) => ({ owner: "due", ownerId: (await recorded(world)).id });

export const rules = [
  rule(listDue, { needs: "user", ...BLIND, input: (world) => recorded(world).then(() => ({})) }),
  rule(dueCalendar, { needs: "user", ...BLIND, input: (world) => planned(world).then(() => ({ month: "2021-01" })) }),
  rule(listPlans, { needs: "user", ...BLIND, input: (world) => planned(world).then(() => ({})) }),
  rule(tasksOfAsset, { needs: "user", input: (world) => recorded(world).then(() => ({ assetId: world.asset.id })) }),
  rule(savePlan, { needs, input: ({ asset, unique }) => ({ ...YEARLY, name: unique(), assetId: asset.id }) }),
  rule(savePlan, { needs, input: async (world) => ({ ...(await planned(world)), every: 2 }) }),
  rule(savePlan, {
    needs,
    by: "admin",
    input: async ({ admin, shared, unique }) => ({
      ...YEARLY,
      name: unique(),
      classificationId: await admin.addClassification(shared("classification")),
    }),
  }),
  rule(deletePlan, { needs, input: async (world) => ({ id: (await planned(world)).id }) }),
  rule(completeTasks, { needs, input: completion }),
  rule(readDueRecord, { needs: "user", input: recorded }),
  rule(undoDueRecord, { needs, input: recorded }),
  rule(listAttachments, { needs: "user", input: ofRecord }),
];
