import { createHash } from "node:crypto";
import { apiErrors } from "../../../common/api/errors.ts";
import {
  createJob,
  type JobPlan,
  type JobSummary,
  jobPlan,
  listJobs,
  MAX_JOB_LABELS,
  type PrintBatch,
  printErrors,
  readJob,
  reprintJob,
} from "../../../common/printing/api.ts";
import { countLabels, countRows } from "../../../common/printing/plan.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { findTemplate } from "../templates/store.ts";
import { findBatch, keepBatch } from "./batches.ts";
import type { PrintJobRow } from "./tables.ts";

const SUMMARY_COLUMNS = [
  "id",
  "key",
  "templateName",
  "userName",
  "createdAt",
  "total",
  "confirmed",
  "status",
  "reprintOf",
  "via",
  "printerId",
  "printerName",
] as const;

function visibleJobs(scope: Scope): Query<"printJobs"> {
  const jobs = scope.select("printJobs");
  return scope.actor.isAdmin ? jobs : jobs.where("userId", "=", scope.actor.userId);
}

export function presentJob(row: Pick<PrintJobRow, (typeof SUMMARY_COLUMNS)[number]>): JobSummary {
  const { id, key, templateName, userName, total, confirmed, status, reprintOf, via, printerId, printerName } = row;
  const createTime = new Date(row.createdAt).toISOString();
  return {
    id,
    key,
    templateName,
    userName,
    createTime,
    total,
    confirmed,
    status,
    reprintOf,
    via,
    printerId,
    printerName,
  };
}

export async function findJob(scope: Scope, id: number): Promise<PrintJobRow> {
  const row = await visibleJobs(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export const planOf = (job: PrintJobRow): JobPlan => jobPlan.parse(JSON.parse(job.plan));

const batchOrNone = async (scope: Scope, id: number | null): Promise<PrintBatch | null> =>
  id === null ? null : findBatch(scope, id);

type NewJob = Omit<PrintJobRow, "id" | "companyId" | "userId" | "userName" | "createdAt" | "confirmed" | "status">;

async function addJob(tx: WriteScope, job: NewJob): Promise<JobSummary> {
  const { userId, userName } = tx.actor;
  const known = await tx
    .select("printJobs")
    .select(SUMMARY_COLUMNS)
    .where("userId", "=", userId)
    .where("key", "=", job.key)
    .executeTakeFirst();
  if (known) return presentJob(known);
  const row = {
    ...job,
    id: await tx.newId(),
    userId,
    userName,
    createdAt: tx.now,
    confirmed: 0,
    status: "unfinished" as const,
  };
  await tx.insert("printJobs", [row]);
  return presentJob(row);
}

const create = route(createJob, async ({ input, scope }) => {
  const { key, batchId, rendering, settings, runs, destination } = input;
  const batch = await batchOrNone(scope, batchId);
  const total = countLabels(runs);
  if (batch && countRows(runs) !== batch.count) throw printErrors.wrongRuns();
  if (total < 1 || total > MAX_JOB_LABELS) throw printErrors.wrongTotal({ limit: MAX_JOB_LABELS });
  const { templateName, templateContent } = await findTemplate(scope, input.templateID, input.templateVersion);
  const templateHash = createHash("sha256").update(templateContent).digest("hex");
  const plan = JSON.stringify({ version: 1, rendering, settings, runs, firstLabel: 0 } satisfies JobPlan);
  return scope.commit(async (tx) => {
    if (batch) await keepBatch(tx, batch.id);
    await tx.insert("printTemplates", [{ hash: templateHash, content: templateContent }], "on conflict do nothing");
    return addJob(tx, { key, batchId, templateName, templateHash, total, plan, reprintOf: null, ...destination });
  });
});

const reprint = route(reprintJob, ({ input: { id, key, from, to, destination }, scope }) =>
  scope.commit(async (tx) => {
    const job = await findJob(tx, id);
    if (from < 1 || to < from || to > job.total) throw printErrors.outsideJob({ total: job.total });
    const old = planOf(job);
    const plan = JSON.stringify({ ...old, firstLabel: old.firstLabel + from - 1 } satisfies JobPlan);
    return addJob(tx, { ...job, ...destination, key, plan, total: to - from + 1, reprintOf: id });
  }),
);

const read = route(readJob, async ({ input, scope }) => {
  const job = await findJob(scope, input.id);
  const { content } = await scope
    .select("printTemplates")
    .select("content")
    .where("hash", "=", job.templateHash)
    .executeTakeFirstOrThrow();
  return {
    ...presentJob(job),
    plan: planOf(job),
    batch: await batchOrNone(scope, job.batchId),
    templateContent: content,
  };
});

const list = route(listJobs, async ({ input: { status, location, length }, scope }) => {
  const jobs = status ? visibleJobs(scope).where("status", "=", status) : visibleJobs(scope);
  const count = await countOf(jobs);
  const rows = await jobs.select(SUMMARY_COLUMNS).orderBy("id", "desc").limit(length).offset(location).execute();
  return { count, jobs: rows.map(presentJob) };
});

export const jobRoutes = [create, reprint, read, list];
