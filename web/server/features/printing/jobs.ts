import { createHash } from "node:crypto";
import { sql } from "kysely";
import { LIMITS } from "../../../common/limits.ts";
import {
  createJob,
  type FrozenJob,
  type JobPlan,
  type JobSummary,
  listJobs,
  makesFile,
  OPEN_JOB_STATUSES,
  printErrors,
  readJob,
  reprintJob,
} from "../../../common/printing/api.ts";
import { priceColumn } from "../../../common/printing/kept.ts";
import { countLabels, countRows, portionsOf } from "../../../common/printing/plan.ts";
import { numberTable } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { findTemplate } from "../templates/store.ts";
import { findBatch, findWholeBatch } from "./batches.ts";
import { assetsOf, printedSince } from "./job-assets.ts";
import { copyForJob, trimIfShort } from "./job-batch.ts";
import { findJob, ownJobs, planOf, portionsOfJob, presentJob, reportableJobs, SUMMARY_COLUMNS } from "./job-rows.ts";
import { tagsOf, takeEpcs } from "./job-tags.ts";
import { reprintedSince } from "./reprints.ts";
import { refuseSecondPrint, wholeAssetsOf } from "./rest.ts";
import { refuseHiddenPrice, refuseOutsideScope } from "./rights.ts";
import { enqueue } from "./sharing/queue.ts";
import { refuseBeyondHost } from "./sharing/rights.ts";
import type { PrintJobRow } from "./tables.ts";

type NewJob = Omit<PrintJobRow, "id" | "companyId" | "userId" | "userName" | "createdAt" | "confirmed" | "status">;

async function jobWithKey(scope: Scope, key: string): Promise<JobSummary | undefined> {
  const row = await scope
    .select("printJobs")
    .select(SUMMARY_COLUMNS)
    .where("userId", "=", scope.actor.userId)
    .where("key", "=", key)
    .executeTakeFirst();
  return row && presentJob(row);
}

/** From now on the labels of `assetIds` may be on paper at any moment, unless the job only makes a file. */
async function addJob(tx: WriteScope, job: NewJob, assetIds: readonly number[]): Promise<JobSummary> {
  const { userId, userName } = tx.actor;
  const row = {
    ...job,
    id: await tx.newId(),
    userId,
    userName,
    createdAt: tx.now,
    confirmed: 0,
    status: job.via === "download" ? ("saved" as const) : ("unfinished" as const),
  };
  if (job.via === "shared") row.printerName = await enqueue(tx, row);
  await tx.insert("printJobs", [row]);
  if (!makesFile(job)) {
    await sql`
      insert into "unknownLabels" ("companyId", "assetId", "jobId")
      select ${sql.lit(tx.companyId)}, value, ${sql.lit(row.id)} from ${numberTable(tx.dialect, assetIds)}`.execute(
      tx.db,
    );
  }
  return presentJob(row);
}

const create = route(createJob, async ({ input, scope }) => {
  const { key, batchId, rendering, settings, runs, firstAlone, destination } = input;
  const earlier = await jobWithKey(scope, key);
  if (earlier) return scope.commit(async () => earlier);
  const batch = batchId === null ? null : await findWholeBatch(scope, batchId);
  if (batch) refuseHiddenPrice(scope, priceColumn(rendering.bindings));
  const total = countLabels(runs);
  if (batch && countRows(runs) !== batch.count) throw printErrors.wrongRuns();
  if (total < 1 || total > LIMITS.printLabels) throw printErrors.wrongTotal({ limit: LIMITS.printLabels });
  const { templateName, templateContent } = await findTemplate(scope, input.templateID, input.templateVersion);
  const templateHash = createHash("sha256").update(templateContent).digest("hex");
  const plan = JSON.stringify({ version: 1, rendering, settings, runs, firstLabel: 0, firstAlone } satisfies JobPlan);
  const assetIds = await assetsOf(scope, batchId, portionsOf(runs, 0, total));
  await refuseOutsideScope(scope, assetIds);
  await refuseBeyondHost(scope, destination, assetIds, batch ? rendering.bindings : undefined);
  const tags = await tagsOf(scope, batchId, portionsOf(runs, 0, total), destination);
  return scope.commit(async (tx) => {
    const known = await jobWithKey(tx, key);
    if (known) return known;
    if (batch?.neverPrinted || batch?.reprints) {
      const taken = batch.reprints
        ? await reprintedSince(tx, assetIds, batch.reprints.since)
        : await printedSince(tx, assetIds, 0);
      if (taken.size > 0) throw printErrors.printedSince({ count: taken.size });
    }
    const copyId = batch && (await copyForJob(tx, batch, rendering.bindings));
    await tx.insert("printTemplates", [{ hash: templateHash, content: templateContent }], "on conflict do nothing");
    const job = {
      key,
      batchId: copyId,
      templateName,
      templateHash,
      total,
      plan,
      reprintOf: null,
      ...destination,
    };
    const added = await addJob(tx, job, assetIds);
    await takeEpcs(tx, added.id, tags);
    if (copyId !== null) await trimIfShort(tx, copyId);
    return added;
  });
});

const reprint = route(reprintJob, async ({ input, scope }) => {
  const { id, key, from, to, destination, confirmed, again } = input;
  const seen = await findJob(scope, id);
  if (from < 1 || to < from || to > seen.total) throw printErrors.outsideJob({ total: seen.total });
  const range = { from: from - 1, to };
  const assetIds = await assetsOf(scope, seen.batchId, portionsOfJob(seen, range.from, to));
  const restIds = again ? [] : await wholeAssetsOf(scope, seen, { from: Math.max(range.from, seen.confirmed), to });
  const old = planOf(seen);
  if (seen.batchId !== null) refuseHiddenPrice(scope, priceColumn(old.rendering.bindings));
  await refuseOutsideScope(scope, assetIds);
  await refuseBeyondHost(scope, destination ?? seen, assetIds, seen.batchId ? old.rendering.bindings : undefined);
  const tags = await tagsOf(scope, seen.batchId, portionsOfJob(seen, range.from, to), destination ?? seen);
  const firstLabel = old.firstLabel + range.from;
  const plan = JSON.stringify({ ...old, firstLabel, firstAlone: undefined } satisfies JobPlan);
  return scope.commit(async (tx) => {
    const known = await jobWithKey(tx, key);
    if (known) return known;
    const job = await findJob(tx, id);
    if (confirmed !== undefined && confirmed !== job.confirmed) {
      throw printErrors.countMoved({ confirmed: job.confirmed });
    }
    if (!again) await refuseSecondPrint(tx, job, range, restIds);
    const copy = { ...job, ...destination, key, plan, total: to - range.from, reprintOf: id };
    const added = await addJob(tx, copy, assetIds);
    await takeEpcs(tx, added.id, tags);
    return added;
  });
});

export async function readFrozenJob(scope: Scope, id: number): Promise<FrozenJob> {
  const job = await findJob(scope, id);
  const { content } = await scope
    .select("printTemplates")
    .select("content")
    .where("hash", "=", job.templateHash)
    .executeTakeFirstOrThrow();
  return {
    ...presentJob(job),
    plan: planOf(job),
    batch: job.batchId === null ? null : await findBatch(scope, job.batchId),
    templateContent: content,
  };
}

const read = route(readJob, ({ input, scope }) => readFrozenJob(scope, input.id));

const list = route(listJobs, async ({ input: { id, status, open, withColleagues, location, length }, scope }) => {
  let jobs = open && withColleagues ? reportableJobs(scope) : ownJobs(scope);
  if (id !== undefined) jobs = jobs.where("id", "=", id);
  if (status) jobs = jobs.where("status", "=", status);
  if (open) jobs = jobs.where("status", "in", OPEN_JOB_STATUSES);
  const count = await countOf(jobs);
  const rows = await jobs.select(SUMMARY_COLUMNS).orderBy("id", "desc").limit(length).offset(location).execute();
  return { count, jobs: rows.map(presentJob) };
});

export const jobRoutes = [create, reprint, read, list];
