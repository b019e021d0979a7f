// When a label is on paper, its values are kept with its asset: see assets/labels.
import { PART_ROWS, printBatch } from "../../../common/printing/api.ts";
import { dividersBefore } from "../../../common/printing/dividers.ts";
import type { Portion } from "../../../common/printing/plan.ts";
import { showsField, showsOf, storedLook, valuesReader } from "../../../common/printing/shown.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { valuationOf } from "../assets/labels/checks.ts";
import { checkLabels } from "../assets/labels/outdated.ts";
import { removeFromQueue } from "../assets/labels/queue.ts";
import { AssetSet } from "../assets/search/asset-set.ts";
import { readPart } from "./batches.ts";
import { planOf } from "./job-rows.ts";
import type { PrintJobRow } from "./tables.ts";

const REPLACE_LABEL = orUpdate(["companyId", "assetId"], ["formId", "page", "shown"]);

/** `portions` have just been confirmed. Their assets may have changed since the job was frozen. */
export async function keepLabels(tx: WriteScope, job: PrintJobRow, portions: readonly Portion[]): Promise<void> {
  const { batchId, templateName, templateHash } = job;
  if (batchId === null) return;
  // Not `findBatch`, since a colleague may report the job's count.
  const stored = await tx.select("printBatches").select("summary").where("id", "=", batchId).executeTakeFirstOrThrow();
  const batch = printBatch.parse(JSON.parse(stored.summary ?? ""));
  const { rendering } = planOf(job);
  const shows = showsOf(rendering, batch);
  const valuesOf = valuesReader(shows, batch);

  const printedRows = new Set(portions.map(({ row }) => row));
  const labels = new Map<number, { page: number; shown: string }>();
  for (const part of new Set(portions.map(({ row }) => Math.floor(row / PART_ROWS)))) {
    for (const [at, asset] of (await readPart(tx, batchId, part)).entries()) {
      const row = part * PART_ROWS + at;
      if (!printedRows.has(row)) continue;
      const page = row - dividersBefore(batch, row) + (rendering.serialsSkipped ?? 0);
      labels.set(asset.id, { page, shown: JSON.stringify(valuesOf(asset)) });
    }
  }
  // This leaves out dividers, places, and assets that have gone for good.
  const labelled = tx.companyAssets("both").where(tx.among("assets.id", [...labels.keys()]));
  const assets = await labelled.selectAll().execute();
  if (assets.length === 0) return;

  const form = {
    id: batchId,
    shows: JSON.stringify(shows),
    look: JSON.stringify(storedLook.parse({ ...rendering, version: 1 })),
    templateName,
    templateHash,
    valuation: showsField(shows, ["netValue"]) ? await valuationOf(tx) : null,
  };
  await tx.insert("labelForms", [form], "on conflict do nothing");
  const ids = assets.map(({ id }) => id);
  const rows = ids.flatMap((assetId) => {
    const label = labels.get(assetId);
    return label ? { assetId, formId: batchId, ...label } : [];
  });
  await tx.insert("printedLabels", rows, REPLACE_LABEL);
  const outdated = await checkLabels(tx, assets);
  // A label that is outdated as it leaves the printer is not the one that was asked for.
  await removeFromQueue(tx, AssetSet.of(ids).without(outdated).ids());
}
