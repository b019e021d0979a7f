// The calls that take a file, and those that start or stop work on an import.
import { setTimeout as delay } from "node:timers/promises";
import { apiErrors } from "../../../common/api/errors.ts";
import { dayOf } from "../../../common/calendar.ts";
import * as api from "../../../common/import/api.ts";
import { importErrors, isImportable, MEGABYTE } from "../../../common/import/errors.ts";
import type { ImportOptions } from "../../../common/import/options.ts";
import type { Language } from "../../../common/language.ts";
import { type Route, route, type Services } from "../../platform/http/route.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { finishAbandoned, finishJob } from "./finish.ts";
import { inThread } from "./in-thread.ts";
import { Job } from "./job.ts";
import { importPeople } from "./organization.ts";
import { planImport, presentPlan, refuseBlocked } from "./plan.ts";
import { changeImport, failure, findImport, mayChange, presentImport } from "./records.ts";
import { beginImport, type ImportRequest, refuseIfBusy, repeatedImport } from "./run.ts";

/** Work that ends within this time is answered with its result. */
const WAIT_FOR_RESULT = 2000;

interface Call {
  scope: RootScope;
  server: Services;
  language: Language;
}

function refuseOverLimit(scope: Scope, size: number): void {
  const limit = scope.actor.settings.importLimitMb;
  if (size > limit * MEGABYTE) throw importErrors.importTooLarge({ limit });
}

function uploadedBytes(scope: Scope, name: string, fileData: string): Uint8Array {
  if (!isImportable(name)) throw importErrors.importWrongType();
  const base64 = fileData.startsWith("data:") ? fileData.slice(fileData.indexOf(",") + 1) : fileData;
  refuseOverLimit(scope, Buffer.byteLength(base64, "base64"));
  return Buffer.from(base64, "base64");
}

async function answerSoon(
  { scope, server, language }: Call,
  id: number,
  work: Promise<void>,
): Promise<api.ImportRecord> {
  server.background(() => work);
  await Promise.race([work.catch(() => {}), delay(WAIT_FOR_RESULT, undefined, { ref: false })]);
  return presentImport(await findImport(scope, id), language);
}

async function start(
  call: Call,
  bytes: Uint8Array,
  options: ImportOptions,
  request: ImportRequest,
): Promise<api.ImportRecord> {
  const { scope, server, language } = call;
  await finishAbandoned(server.database, server.stopping, scope.companyId);
  const repeated = await scope.snapshot(async (now) => (await repeatedImport(now, request)) ?? refuseIfBusy(now));
  if (repeated) return presentImport(await findImport(scope, repeated), language);
  const { id, finished } = await beginImport(scope, await planImport(scope, bytes, options), request, server.stopping);
  return answerSoon(call, id, finished);
}

export const startRoutes: Route[] = [
  route(api.previewImport, async ({ scope, server, language, input: { name, fileData, options } }) => {
    const bytes = uploadedBytes(scope, name, fileData);
    // The hidden assets of another import would show up as taken codes.
    await finishAbandoned(server.database, server.stopping, scope.companyId);
    await refuseIfBusy(scope);
    return presentPlan(await planImport(scope, bytes, options), language);
  }),

  route(api.startImport, async ({ input, ...call }) =>
    start(call, uploadedBytes(call.scope, input.name, input.fileData), input.options, input),
  ),

  route(api.uploadExcel, async ({ input: { suffix, fileData, name }, ...call }) => {
    const bytes = uploadedBytes(call.scope, suffix, fileData);
    return start(call, bytes, {}, { name: name ?? `${dayOf(Date.now())}.${suffix.replace(".", "")}` });
  }),

  route(api.importTable, async ({ input: { name, ...payload }, ...call }) => {
    const { bytes, mapping } = await inThread("table", payload);
    refuseOverLimit(call.scope, bytes.length);
    return start(call, bytes, { mapping, headerRow: 1 }, { name });
  }),

  route(api.cancelImport, async ({ scope, language, input: { recordID } }) =>
    scope.write(async (tx) => {
      const record = await findImport(tx, recordID);
      if (!mayChange(tx, record)) throw apiErrors.forbidden();
      if (record.state !== "running") throw importErrors.importNotRunning();
      await changeImport(tx, recordID, failure(importErrors.importCancelled()));
      return presentImport(await findImport(tx, recordID), language);
    }),
  ),

  route(api.undoImport, async ({ input: { recordID }, ...call }) => {
    const { scope, server } = call;
    await finishAbandoned(server.database, server.stopping, scope.companyId);
    const job = new Job(scope, server.stopping);
    await scope
      .write(async (tx) => {
        const record = await findImport(tx, recordID);
        if (!mayChange(tx, record)) throw apiErrors.forbidden();
        if (record.state !== "done") throw importErrors.importNotUndoable();
        await refuseIfBusy(tx);
        await changeImport(tx, recordID, { state: "undoing", ...job.claim(tx, recordID) });
        await logActivity(tx, "import.undo", {
          zh: `撤销导入“${record.name}”`,
          en: `Undid the import “${record.name}”`,
        });
      })
      .catch((error: unknown) => {
        job.release();
        throw error;
      });
    return answerSoon(call, recordID, finishJob(job));
  }),

  route(api.importOrganization, async ({ scope, language, input: { name, fileData, dryRun } }) => {
    const people = await inThread("people", uploadedBytes(scope, name, fileData));
    refuseBlocked(people.blocker);
    if (dryRun) return importPeople(scope, people, language);
    return scope.write(async (tx) => {
      const zh = `从“${name}”导入部门和员工`;
      await logActivity(tx, "import.organization", { zh, en: `Imported departments and staff from “${name}”` });
      return importPeople(tx, people, language);
    });
  }),
];
