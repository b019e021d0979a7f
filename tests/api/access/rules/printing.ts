import { randomUUID } from "node:crypto";
import { Permission } from "../../../../web/common/api/permissions.ts";
import * as printing from "../../../../web/common/printing/api.ts";
import { jobRequest, startJob } from "../../../support/print-jobs.ts";
import { BLIND, rule } from "../rule.ts";

const needs = [Permission.printLabels];
const newBatch = ({ caller, asset }) => caller.call(printing.freezeBatch, { selection: { ids: [asset.id] } });
const newJob = async (world) => (await startJob(world.caller, await newBatch(world))).id;

export const rules = [
  rule(printing.freezeBatch, { needs, ...BLIND, input: ({ asset }) => ({ selection: { ids: [asset.id] } }) }),
  rule(printing.readBatchPart, { needs, input: async (world) => ({ id: (await newBatch(world)).id, part: 0 }) }),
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
