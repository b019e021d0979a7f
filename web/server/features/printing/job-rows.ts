import { apiErrors } from "../../../common/api/errors.ts";
import { type JobPlan, type JobSummary, jobPlan } from "../../../common/printing/api.ts";
import { type Portion, portionsOf } from "../../../common/printing/plan.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import type { PrintJobRow } from "./tables.ts";

export const SUMMARY_COLUMNS = [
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

export function visibleJobs(scope: Scope): Query<"printJobs"> {
  const jobs = scope.select("printJobs");
  return scope.actor.isAdmin ? jobs : jobs.where("userId", "=", scope.actor.userId);
}

/** Those whose count the user may bring up to date. Whoever sees every asset may do so for a colleague. */
export function reportableJobs(scope: Scope): Query<"printJobs"> {
  return scope.actor.departments === null ? scope.select("printJobs") : visibleJobs(scope);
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

export async function findJob(scope: Scope, id: number, among = visibleJobs): Promise<PrintJobRow> {
  const row = await among(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

export const planOf = (job: PrintJobRow): JobPlan => jobPlan.parse(JSON.parse(job.plan));

/** The job's labels `from` to `to - 1`, row by row. */
export function portionsOfJob(job: PrintJobRow, from: number, to: number): Generator<Portion, void> {
  const { runs, firstLabel } = planOf(job);
  return portionsOf(runs, firstLabel + from, firstLabel + to);
}
