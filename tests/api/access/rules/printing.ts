import { randomUUID } from "node:crypto";
import { Permission } from "../../../../web/common/api/permissions.ts";
import * as printing from "../../../../web/common/printing/api.ts";
import * as outdated from "../../../../web/common/printing/outdated.ts";
import { updateAssets } from "../../../../web/server/features/assets/store/index.ts";
import { jobRequest, startJob } from "../../../support/print-jobs.ts";
import { BLIND, rule } from "../rule.ts";

const needs = [Permission.printLabels];
const newBatch = ({ caller, asset }) => caller.call(printing.freezeBatch, { selection: { ids: [asset.id] } });
const newJob = async (world) => (await startJob(world.caller, await newBatch(world))).id;

/** The asset's label is printed, and then its price changes. */
async function outdatedLabel(world) {
  const { admin, asset, price } = world;
  const bindings = { 名称: "field:name", 价格: "field:price" };
  const { id } = await startJob(admin, await newBatch({ asset, caller: admin }), { bindings });
  await admin.call(printing.reportProgress, { id, confirmed: 1 });
  await admin.scope.write(async (tx) => {
    const before = await tx.assets().selectAll().where("id", "=", asset.id).executeTakeFirstOrThrow();
    await updateAssets(tx, [{ before, patch: { priceFen: Math.round(price * 200) } }], { kind: "edit" });
  });
  return { assetId: asset.id };
}

async function queued({ admin, asset }) {
  await admin.call(outdated.queueLabels, { ids: [asset.id] });
  return { ids: [asset.id] };
}

export const rules = [
  rule(outdated.readLastLabel, { needs: "user", input: outdatedLabel }),
  rule(outdated.readOutdated, { needs: "user", ...BLIND, input: (world) => outdatedLabel(world).then(() => ({})) }),
  rule(outdated.queueLabels, { needs, input: ({ asset }) => ({ ids: [asset.id] }) }),
  rule(outdated.unqueueLabels, { needs, ...BLIND, input: queued }),
  rule(outdated.listQueuedLabels, { needs, ...BLIND, input: (world) => queued(world).then(() => ({})) }),
  rule(printing.freezeBatch, { needs, ...BLIND, input: ({ asset }) => ({ selection: { ids: [asset.id] } }) }),
  rule(printing.readBatchPart, { needs, input: async (world) => ({ id: (await newBatch(world)).id, part: 0 }) }),
  rule(printing.readBatchColumns, { needs, input: async (world) => ({ id: (await newBatch(world)).id, part: 0 }) }),
  rule(printing.createJob, { needs, input: async (world) => jobRequest(await newBatch(world)) }),
  rule(printing.reprintJob, {
    needs,
    input: async (world) => ({ id: await newJob(world), key: randomUUID(), from: 1, to: 1, again: true }),
  }),
  rule(printing.readJob, { needs, input: async (world) => ({ id: await newJob(world) }) }),
  rule(printing.readRest, { needs, input: async (world) => ({ id: await newJob(world) }) }),
  rule(printing.closeJob, { needs, input: async (world) => ({ id: await newJob(world) }) }),
  rule(printing.readMarks, {
    needs,
    ...BLIND,
    async input(world) {
      await world.caller.call(printing.reportProgress, { id: await newJob(world), confirmed: 1 });
      return { ids: [world.asset.id] };
    },
    compare: ({ printed }) => printed.map(([id]) => id),
  }),
  rule(printing.listJobs, { needs, ...BLIND, input: (world) => newJob(world).then(() => ({})) }),
  rule(printing.reportProgress, { needs, input: async (world) => ({ id: await newJob(world), confirmed: 1 }) }),
];
