// What a station reads to draw a queued job. `scope` is the host's, and the sender's rights hold as well.
import { apiErrors } from "../../../../common/api/errors.ts";
import type { LabelAsset } from "../../../../common/printing/fields.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { findBatch } from "../batches.ts";
import { readKeptPart } from "../job-batch.ts";
import { refuseHiddenPrice, withinScope } from "../rights.ts";
import { queuedJobs } from "./queue.ts";
import { asPrintingUser } from "./rights.ts";

async function findSent(
  scope: Scope,
  hostId: number | null,
  jobId: number,
): Promise<{ sender: Scope; batchId: number | null }> {
  const job = await queuedJobs(scope)
    .innerJoin("printJobs", "printJobs.id", "sharedJobs.jobId")
    .select(["hostId", "userId", "printJobs.batchId"])
    .where("jobId", "=", jobId)
    .executeTakeFirst();
  const sender = job?.hostId === hostId && (await asPrintingUser(scope, job.userId));
  if (!job || !sender) throw apiErrors.notFound();
  return { sender, batchId: job.batchId };
}

/** `hostId` is null for the server's own station. */
export async function partForStation(
  scope: Scope,
  hostId: number | null,
  jobId: number,
  part: number,
): Promise<LabelAsset[]> {
  const { sender, batchId } = await findSent(scope, hostId, jobId);
  if (batchId === null) return [];
  const { priceColumn } = await findBatch(scope, batchId);
  refuseHiddenPrice(scope, priceColumn);
  refuseHiddenPrice(sender, priceColumn);
  return withinScope(scope, await withinScope(sender, await readKeptPart(scope, batchId, part)));
}

/** A template can name any asset's picture, so the sender must not get by the host's scope what she cannot by her own. */
export async function pictureForStation(
  scope: Scope,
  hostId: number | null,
  jobId: number,
  assetId: number,
): Promise<Uint8Array | undefined> {
  const { sender } = await findSent(scope, hostId, jobId);
  const picture = await scope
    .assets()
    .where(sender.inScope("assets.departmentId"))
    .innerJoin("pictures", "pictures.id", "assets.pictureId")
    .select("pictures.content")
    .where("assets.id", "=", assetId)
    .executeTakeFirst();
  return picture?.content;
}
