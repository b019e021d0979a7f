import { randomUUID } from "node:crypto";
import { Permission } from "../../../../web/common/api/permissions.ts";
import { saveAsset, uploadPicture } from "../../../../web/common/assets/api.ts";
import { freezeBatch } from "../../../../web/common/printing/api.ts";
import * as sharing from "../../../../web/common/printing/sharing/api.ts";
import * as station from "../../../../web/common/printing/sharing/station-api.ts";
import { pictureData } from "../../../support/everything.ts";
import { startJob } from "../../../support/print-jobs.ts";
import { beatsOf, share, sharingOf, stateOf } from "../../../support/stations.ts";
import { rule } from "../rule.ts";

const needs = [Permission.printLabels];
const newPrinter = ({ caller, shared }) => share(caller, shared("printer"));

/** The caller is its host. */
async function newJob(world) {
  const destination = await newPrinter(world);
  const batch = await world.admin.call(freezeBatch, { selection: { ids: [world.asset.id] } });
  return { destination, id: (await startJob(world.admin, batch, { destination })).id };
}

export const rules = [
  rule(sharing.listSharedPrinters, {
    needs,
    stranger: "blind",
    outsider: "allowed",
    input: (world) => newJob(world).then(() => ({})),
  }),
  rule(sharing.sharePrinter, {
    needs,
    stranger: "blind",
    outsider: "allowed",
    input: ({ unique }) => sharingOf(unique()),
  }),
  rule(sharing.unsharePrinter, { needs, input: async (world) => ({ id: (await newPrinter(world)).printerId }) }),
  rule(sharing.readSharedJob, { needs, input: async (world) => ({ id: (await newJob(world)).id }) }),
  rule(sharing.steerSharedJob, {
    needs,
    async input(world) {
      const { id, destination } = await newJob(world);
      await beatsOf(world.caller, destination)({ job: { id, state: stateOf(1) } });
      return { id, command: { name: "pause" } };
    },
  }),
  rule(station.attendPrinter, {
    needs,
    input: async (world) => ({ id: (await newJob(world)).destination.printerId, runner: randomUUID() }),
  }),
  rule(station.readStationPart, { needs, input: async (world) => ({ jobId: (await newJob(world)).id, part: 0 }) }),
  rule(station.readStationPicture, {
    needs,
    async input(world) {
      const { admin, department, secret } = world;
      const { id: picture } = await admin.call(uploadPicture, { fileData: pictureData() });
      const asset = { assetCoding: secret("code"), assetName: secret("asset"), affiliatedDept: department, picture };
      return { jobId: (await newJob(world)).id, assetId: await admin.call(saveAsset, asset) };
    },
  }),
];
