import { apiErrors } from "../../../common/api/errors.ts";
import { type JobPlan, type JobSummary, jobPlan } from "../../../common/printing/api.ts";
import { type Portion, portionsOf } from "../../../common/printing/plan.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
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

/** The admin's are everyone's. */
export function ownJobs(scope: Scope): Query<"printJobs"> {
  const jobs = scope.select("printJobs");
  return scope.actor.isAdmin ? jobs : jobs.where("userId", "=", scope.actor.userId);
}

/** Those that were sent to a printer that the user shares. */
export function hostedJobs(scope: Scope): Query<"sharedJobs"> {
  return scope.select("sharedJobs").where("hostId", "=", scope.actor.userId);
}

export function visibleJobs(scope: Scope): Query<"printJobs"> {
  const { isAdmin, userId } = scope.actor;
  const jobs = scope.select("printJobs");
  const hosted = hostedJobs(scope).select("jobId");
  return isAdmin ? jobs : jobs.where(({ or, eb }) => or([eb("userId", "=", userId), eb("printJobs.id", "in", hosted)]));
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

export async function setStatus(tx: WriteScope, id: number, status: PrintJobRow["status"]): Promise<void> {
  await tx.update("printJobs").set({ status }).where("id", "=", id).execute();
}

/** Its count is final, so the assets beyond it are known to have no label from it. */
export async function endAsCancelled(tx: WriteScope, id: number): Promise<void> {
  await setStatus(tx, id, "cancelled");
  await tx.delete("unknownLabels").where("jobId", "=", id).execute();
}

export const planOf = (job: Pick<PrintJobRow, "plan">): JobPlan => jobPlan.parse(JSON.parse(job.plan));

/** The job's labels `from` to `to - 1`, row by row. */
export function portionsOfJob(job: PrintJobRow, from: number, to: number): Generator<Portion, void> {
  const { runs, firstLabel } = planOf(job);
  return portionsOf(runs, firstLabel + from, firstLabel + to);
}
