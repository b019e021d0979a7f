import { inflateRawSync } from "node:zlib";
import { sql } from "kysely";
import { z } from "zod";
import { portionsOf } from "../../common/printing/plan.ts";
import { insertMany } from "../platform/db/bulk.ts";
import type { Migration, SchemaBuilder } from "../platform/db/schema-builder.ts";

// The stored forms as they are at this migration.
const PART_ROWS = 200;
const storedPlan = z.object({ runs: z.array(z.tuple([z.number(), z.number()])), firstLabel: z.number() });
const storedPart = z.object({ assets: z.array(z.object({ id: z.number() })) });

interface Job {
  id: number;
  companyId: number;
  batchId: number;
  confirmed: number;
  total: number;
  plan: string;
}

async function listAssetsOfParts(schema: SchemaBuilder): Promise<void> {
  await schema.column("printParts", "assetIds", "text", "'[]'");
  const keys = await sql<{ batchId: number; part: number }>`select "batchId", part from "printParts"`.execute(
    schema.db,
  );
  for (const { batchId, part } of keys.rows) {
    const isThis = sql`"batchId" = ${batchId} and part = ${part}`;
    const found = await sql<{ content: Uint8Array }>`select content from "printParts" where ${isThis}`.execute(
      schema.db,
    );
    const assets = found.rows.flatMap(
      ({ content }) => storedPart.parse(JSON.parse(inflateRawSync(content).toString())).assets,
    );
    const assetIds = JSON.stringify(assets.map(({ id }) => id));
    await sql`update "printParts" set "assetIds" = ${assetIds} where ${isThis}`.execute(schema.db);
  }
}

async function unconfirmedAssets({ db }: SchemaBuilder, job: Job): Promise<number[]> {
  const parts = await sql<{ assetIds: string }>`
    select "assetIds" from "printParts" where "batchId" = ${job.batchId} order by part`.execute(db);
  const idsOfParts = parts.rows.map(({ assetIds }) => z.array(z.number()).parse(JSON.parse(assetIds)));
  const { runs, firstLabel } = storedPlan.parse(JSON.parse(job.plan));
  const portions = [...portionsOf(runs, firstLabel + job.confirmed, firstLabel + job.total)];
  return portions.flatMap(({ row }) => idsOfParts[Math.floor(row / PART_ROWS)]?.[row % PART_ROWS] ?? []);
}

/** The assets of a job that is unfinished at the upgrade become unknown too. */
export const unknownLabels: Migration = async (schema) => {
  await schema.table("unknownLabels", { companyId: "int", assetId: "int", jobId: "int" }, [
    "companyId",
    "assetId",
    "jobId",
  ]);
  await listAssetsOfParts(schema);
  await schema.index("printJobs", ["reprintOf"], { where: '"reprintOf" is not null' });
  await schema.run(`update "printJobs" set status = 'saved' where status = 'unfinished' and via = 'download'`);
  const jobs = await sql<Job>`
    select id, "companyId", "batchId", confirmed, total, plan from "printJobs"
    where status = 'unfinished' and "batchId" is not null and not (via = 'plugin' and "printerId" = 'file')`.execute(
    schema.db,
  );
  for (const job of jobs.rows) {
    const assetIds = await unconfirmedAssets(schema, job);
    const rows = assetIds.map((assetId) => ({ companyId: job.companyId, assetId, jobId: job.id }));
    await insertMany(schema, "unknownLabels", rows);
  }
};
