// A job that writes RFID tags takes its EPCs as it is made, and stores each on its asset once the label is confirmed.
import { type Destination, makesFile, PART_ROWS, printErrors, type ReadTag } from "../../../common/printing/api.ts";
import { readEpc } from "../../../common/printing/epc.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import type { Portion } from "../../../common/printing/plan.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { updateAssets } from "../assets/store/index.ts";
import { findBatch, readPart } from "./batches.ts";
import { findClashes, type Tag } from "./epcs.ts";
import type { PrintJobRow } from "./tables.ts";

/** A job's tags, each with the index of its label and the code of its asset. */
export type JobTags = readonly (Tag & { readonly label: number; readonly code: string })[];

/** None unless the batch writes tags. */
export async function tagsOf(
  scope: Scope,
  batchId: number | null,
  portions: Iterable<Portion>,
  destination: Destination,
): Promise<JobTags> {
  if (batchId === null || !(await findBatch(scope, batchId)).writesTags) return [];
  if (makesFile(destination) || destination.via === "vendor" || destination.via === "browser") {
    throw printErrors.writesNoTags();
  }
  const parts = new Map<number, LabelAsset[]>();
  const tags = [];
  for (const [label, { row, count }] of [...portions].entries()) {
    if (count !== 1) throw printErrors.oneTagEach();
    const part = Math.floor(row / PART_ROWS);
    if (!parts.has(part)) parts.set(part, await readPart(scope, batchId, part));
    const asset = parts.get(part)?.[row % PART_ROWS];
    // Such a row is a divider, and no asset.
    if (asset?.id === 0) continue;
    if (!asset?.tagEpc) throw printErrors.epcRefused({ code: asset?.assetCoding ?? "" });
    tags.push({ label, assetId: asset.id, code: asset.assetCoding, epc: asset.tagEpc });
  }
  return tags;
}

/** A company's transactions run one at a time, so of two jobs that want an EPC for different assets one is refused. */
export async function takeEpcs(tx: WriteScope, jobId: number, tags: JobTags): Promise<void> {
  if (tags.length === 0) return;
  const assetIds = tags.map(({ assetId }) => assetId);
  const assets = await tx
    .companyAssets("both")
    .select(["assets.id", "assets.epc"])
    .where(tx.among("assets.id", assetIds))
    .execute();
  const presentEpcs = new Map(assets.map(({ id, epc }) => [id, epc]));
  const clashes = await findClashes(tx, tags);
  for (const { assetId, code, epc } of tags) {
    const present = presentEpcs.get(assetId);
    if (present && readEpc(present) !== epc) throw printErrors.epcChanged({ code });
    if (clashes.has(assetId)) throw printErrors.epcRefused({ code });
  }
  const writes = tags.map(({ assetId, epc, label }) => ({ epc, jobId, label, assetId }));
  await tx.insert("tagWrites", writes);
}

/**
 * For the job's labels from its count up to `to - 1`. A label that the user has confirmed from the paper has no tag in
 * `read`: its asset gets the EPC, and loses the TID of its former tag.
 */
export async function storeTags(tx: WriteScope, job: PrintJobRow, to: number, read: readonly ReadTag[]): Promise<void> {
  const writes = await tx
    .select("tagWrites")
    .select(["label", "assetId", "epc"])
    .where("jobId", "=", job.id)
    .where("label", ">=", job.confirmed)
    .where("label", "<", to)
    .execute();
  if (writes.length === 0) return;
  const readAt = new Map(read.map((tag) => [tag.index, tag]));
  const patches = new Map<number, { epc: string; tid: string }>();
  for (const { label, assetId, epc } of writes) {
    const tag = readAt.get(label);
    if (tag && readEpc(tag.epc) !== epc) throw printErrors.wrongTag({ label: label + 1 });
    patches.set(assetId, { epc, tid: tag?.tid.toUpperCase() ?? "" });
  }
  const assets = await tx
    .companyAssets("both")
    .selectAll()
    .where(tx.among("assets.id", [...patches.keys()]))
    .execute();
  const updates = assets.map((before) => ({ before, patch: patches.get(before.id) ?? {} }));
  await updateAssets(tx, updates, { kind: "tag", sourceId: job.id, by: job });
}
