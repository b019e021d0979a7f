// Everything that needs only the database, so that any server can do it: after a commit, a failure or a crash.

import { importErrors } from "../../../common/import/errors.ts";
import type { Database } from "../../platform/db/database.ts";
import { scopeOfCompany, scopeOfUser } from "../../platform/scope/open.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { isAbandoned, TakenOver } from "../../platform/work/lease.ts";
import { finishLabelChecks } from "../assets/labels/checks.ts";
import { discardRange } from "../assets/store/hidden.ts";
import { Job } from "./job.ts";
import { removeEmptyPlaces } from "./places.ts";
import { changeImport, failure } from "./records.ts";
import type { ImportRow } from "./tables.ts";
import { undoBatch, undoStaffImport } from "./undo.ts";
import { StagedUpdates } from "./updates.ts";

async function clearAway(tx: WriteScope, record: ImportRow): Promise<void> {
  if (!(await discardRange(tx, { from: record.hiddenFrom, to: record.hiddenTo }))) return;
  await removeEmptyPlaces(tx, record.id);
  await tx.delete("importParts").where("importId", "=", record.id).where("kind", "=", "updates").execute();
  if (record.refused === 0) await tx.delete("importParts").where("importId", "=", record.id).execute();
  await changeImport(tx, record.id, { runner: null });
}

function advance(tx: WriteScope, record: ImportRow, updates: StagedUpdates): Promise<void> {
  switch (record.state) {
    case "running":
      return changeImport(tx, record.id, failure(importErrors.importInterrupted()));
    case "failed":
      return clearAway(tx, record);
    case "updating":
      return updates.applyNext(tx, record);
    case "undoing":
      return record.kind === "staff" ? undoStaffImport(tx, record) : undoBatch(tx, record);
    default:
      return changeImport(tx, record.id, { runner: null });
  }
}

/** Works until nothing is left, or the server stops; the next start then takes it up again. */
export async function finishJob(job: Job): Promise<void> {
  const updates = new StagedUpdates(job.scope);
  try {
    // The last step gives the import up, so the one after it finds that it is no longer this job's.
    do await job.step((tx, record) => advance(tx, record, updates)).finally(() => updates.ready());
    while (!job.stopping?.aborted);
  } catch (error) {
    if (!(error instanceof TakenOver)) throw error;
  } finally {
    job.release();
  }
  await finishLabelChecks(job.scope, job.stopping);
}

/** Takes over and finishes the imports whose server has died. */
export async function finishAbandoned(database: Database, stopping?: AbortSignal, companyId?: number): Promise<void> {
  const busy = await database.reader
    .selectFrom("imports")
    .select(["id", "companyId", "runner", "runnerUserId", "aliveAt"])
    .where("runner", "is not", null)
    .execute();
  const wanted = companyId === undefined ? busy : busy.filter((each) => each.companyId === companyId);
  for (const found of wanted.filter(isAbandoned)) {
    const scope = await scopeOfUser(database, found.runnerUserId).catch(() =>
      scopeOfCompany(database, found.companyId),
    );
    const job = new Job(scope, stopping);
    // It takes only if the old runner has done nothing since; otherwise the first step finds it someone else's.
    await scope
      .write((tx) =>
        tx
          .update("imports")
          .set(job.claim(tx, found.id))
          .where("id", "=", found.id)
          .where("runner", "=", found.runner)
          .where("aliveAt", "=", found.aliveAt)
          .execute(),
      )
      .finally(() => finishJob(job));
  }
}
