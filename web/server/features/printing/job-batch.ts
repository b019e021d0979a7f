// A job has its own copy of its batch, which holds only what was on the labels. Rewriting a long batch would delay the
// first label, so it is copied whole and trimmed by the next upkeep. Until then it is trimmed as it is read.
import { sql } from "kysely";
import { batchesOf } from "../../../common/batches.ts";
import { PART_ROWS, type PrintBatch, printErrors } from "../../../common/printing/api.ts";
import type { Bindings } from "../../../common/printing/bindings.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import { keptSummary, partKeeper } from "../../../common/printing/kept.ts";
import type { Services } from "../../platform/http/route.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { codeKeyOf } from "../assets/store/index.ts";
import { findBatch, PARTS_A_WRITE, readPart } from "./batches.ts";
import { planOf } from "./job-rows.ts";
import { pack } from "./stored-part.ts";

type Trim = ReturnType<typeof partKeeper>;

const partsOf = ({ count }: PrintBatch): number[] =>
  Array.from({ length: Math.ceil(count / PART_ROWS) }, (_, part) => part);

/** Answers with the copy's id. The same transaction must add its job. */
export async function copyForJob(tx: WriteScope, source: PrintBatch, bindings: Bindings): Promise<number> {
  const id = await tx.newId();
  const summary = JSON.stringify({ ...source, id, ...keptSummary(source.parameterNames, bindings) });
  await tx.insert("printBatches", [
    { id, userId: tx.actor.userId, createdAt: tx.now, expiresAt: null, summary, untrimmed: 1 },
  ]);
  const { rows } = await sql`
    insert into "printParts" ("companyId", "batchId", part, content, "assetIds")
    select "companyId", ${sql.lit(id)}, part, content, "assetIds" from "printParts" where "batchId" = ${source.id}
    returning part
  `.execute(tx.db);
  if (rows.length !== partsOf(source).length) throw printErrors.batchGone();
  return id;
}

export async function isUntrimmed(scope: Scope, batchId: number): Promise<boolean> {
  const untrimmed = scope.select("printBatches").select("id").where("id", "=", batchId).where("untrimmed", "=", 1);
  return (await untrimmed.executeTakeFirst()) !== undefined;
}

/** Undefined for a batch that holds nothing to take out. A job and its reprints have the same fields and runs. */
async function pendingTrim(scope: Scope, batchId: number): Promise<Trim | undefined> {
  if (!(await isUntrimmed(scope, batchId))) return undefined;
  const jobs = scope.select("printJobs").selectAll().where("id", ">", batchId).where("batchId", "=", batchId);
  const { rendering, runs } = planOf(await jobs.orderBy("id").limit(1).executeTakeFirstOrThrow());
  return partKeeper(rendering.bindings, runs);
}

export async function readKeptPart(scope: Scope, batchId: number, part: number): Promise<LabelAsset[]> {
  const trim = await pendingTrim(scope, batchId);
  const assets = await readPart(scope, batchId, part);
  return trim ? trim(assets, part) : assets;
}

/** Safe to repeat. The codes on the labels are taken from now on. */
async function trimParts(tx: WriteScope, batchId: number, parts: readonly number[], trim: Trim): Promise<void> {
  for (const part of parts) {
    const assets = trim(await readPart(tx, batchId, part), part);
    const packed = await pack(assets);
    await tx.update("printParts").set(packed).where("batchId", "=", batchId).where("part", "=", part).execute();
    const labelled = assets.filter(({ assetCoding }) => assetCoding !== "");
    const codes = labelled.map(({ assetCoding }) => ({ codeKey: codeKeyOf(assetCoding) }));
    await tx.insert("printedCodes", codes, "on conflict do nothing");
  }
}

async function markTrimmed(tx: WriteScope, batchId: number): Promise<void> {
  await tx.update("printBatches").set({ untrimmed: 0 }).where("id", "=", batchId).execute();
}

/** A batch of one part takes no time, and need not wait for the upkeep. */
export async function trimIfShort(tx: WriteScope, batchId: number): Promise<void> {
  const parts = partsOf(await findBatch(tx, batchId));
  const trim = parts.length === 1 && (await pendingTrim(tx, batchId));
  if (!trim) return;
  await trimParts(tx, batchId, parts, trim);
  await markTrimmed(tx, batchId);
}

export async function trimJobBatches({ database, stopping }: Services): Promise<void> {
  const waiting = database.reader.selectFrom("printBatches").select(["id", "companyId"]);
  for (const { id, companyId } of await waiting.where("untrimmed", "=", sql.lit(1)).execute()) {
    const scope = await scopeOfCompany(database, companyId);
    const trim = await pendingTrim(scope, id);
    if (!trim) continue;
    for (const some of batchesOf(partsOf(await findBatch(scope, id)), PARTS_A_WRITE)) {
      if (stopping.aborted) return;
      await scope.write((tx) => trimParts(tx, id, some, trim));
    }
    await scope.write((tx) => markTrimmed(tx, id));
  }
}
