// Each printed asset gets the values of its last label, from the job that printed it. The first upkeep compares them.
import { inflateRawSync } from "node:zlib";
import { sql } from "kysely";
import { z } from "zod";
import { rendering } from "../../common/printing/api.ts";
import { labelAsset } from "../../common/printing/fields.ts";
import { showsField, showsOf, storedLook, valuesReader } from "../../common/printing/shown.ts";
import { insertMany } from "../platform/db/bulk.ts";
import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

// The stored forms as they are at this migration.
const PART_ROWS = 200;
const storedPlan = z.object({
  rendering: rendering.pick({
    dpi: true,
    now: true,
    language: true,
    bindings: true,
    fonts: true,
    serialsSkipped: true,
  }),
});
const storedPart = z.object({ assets: z.array(labelAsset) });
const storedSummary = z.object({
  count: z.number(),
  companyName: z.string(),
  publicAddress: z.string(),
  currency: z.string().optional(),
});

interface Job {
  id: number;
  companyId: number;
  batchId: number;
  templateName: string;
  templateHash: string;
  plan: string;
  summary: string;
}

async function addTables(schema: SchemaBuilder): Promise<void> {
  const ofAsset = ["companyId", "assetId"];
  await schema.table("labelForms", {
    id: "int",
    companyId: "int",
    shows: "text",
    look: "text",
    templateName: "text",
    templateHash: "text",
    valuation: "text?",
  });
  await schema.index("labelForms", ["companyId"]);
  await schema.index("labelForms", ["valuation"], { where: "valuation is not null" });
  await schema.table(
    "printedLabels",
    { companyId: "int", assetId: "int", formId: "int", page: "int", shown: "text" },
    ofAsset,
  );
  await schema.table(
    "queuedLabels",
    { companyId: "int", assetId: "int", reason: "text", userName: "text", at: "int" },
    ofAsset,
  );
  const block = ["name", "companyId", "block"];
  await schema.table("labelSets", { companyId: "int", name: "text", block: "int", bits: "blob" }, block);
  await schema.table("renames", { companyId: "int", kind: "text", id: "int" }, ["companyId", "kind", "id"]);
}

/** The assets whose history names this job as their last print. */
async function lastPrintedBy({ db }: SchemaBuilder, job: Job): Promise<Set<number>> {
  const { rows } = await sql<{ assetId: number }>`
    select "assetId" from "assetChanges" as own
    where "sourceId" = ${job.id} and kind = 'print' and not exists (
      select 1 from "assetChanges" as later
      where later."assetId" = own."assetId" and later.id > own.id and later.kind = 'print'
    )`.execute(db);
  return new Set(rows.map(({ assetId }) => assetId));
}

async function keepLabelsOf(schema: SchemaBuilder, job: Job): Promise<void> {
  const { companyId, batchId, templateName, templateHash } = job;
  const assetIds = await lastPrintedBy(schema, job);
  if (assetIds.size === 0) return;
  const { rendering } = storedPlan.parse(JSON.parse(job.plan));
  const batch = storedSummary.parse(JSON.parse(job.summary));
  const shows = showsOf(rendering, batch);
  const form = {
    id: batchId,
    companyId,
    shows: JSON.stringify(shows),
    look: JSON.stringify(storedLook.parse({ ...rendering, version: 1 })),
    templateName,
    templateHash,
    valuation: showsField(shows, ["netValue"]) ? "" : null,
  };
  await insertMany(schema, "labelForms", [form], "on conflict do nothing");
  await insertMany(schema, "renames", [{ companyId, kind: "company", id: companyId }], "on conflict do nothing");

  const valuesOf = valuesReader(shows, batch);
  for (let part = 0; part * PART_ROWS < batch.count; part++) {
    const found = await sql<{ content: Uint8Array; assetIds: string }>`
      select content, "assetIds" from "printParts" where "batchId" = ${batchId} and part = ${part}
    `.execute(schema.db);
    const [stored] = found.rows;
    // A reprint of one label would else unpack the whole batch.
    const idsInPart = z.array(z.number()).parse(JSON.parse(stored?.assetIds ?? "[]"));
    if (!stored || !idsInPart.some((id) => assetIds.has(id))) continue;
    const { assets } = storedPart.parse(JSON.parse(inflateRawSync(stored.content).toString()));
    const labels = assets.map((asset, at) => ({
      companyId,
      assetId: asset.id,
      formId: batchId,
      page: part * PART_ROWS + at + (rendering.serialsSkipped ?? 0),
      shown: JSON.stringify(valuesOf(asset)),
    }));
    const last = labels.filter(({ assetId }) => assetIds.has(assetId));
    await insertMany(schema, "printedLabels", last);
  }
}

export const printedLabels: Migration = async (schema) => {
  await addTables(schema);
  const jobs = await sql<{ id: number }>`select id from "printJobs" where confirmed > 0 order by id`.execute(schema.db);
  for (const { id } of jobs.rows) {
    const found = await sql<Job>`
      select job.id, job."companyId", "batchId", "templateName", "templateHash", plan, summary
      from "printJobs" as job join "printBatches" as batch on batch.id = job."batchId" where job.id = ${id}
    `.execute(schema.db);
    for (const job of found.rows) await keepLabelsOf(schema, job);
  }
};
