// The calls that take a file, and those that start or stop work on an import.

import { setTimeout as delay } from "node:timers/promises";
import { apiErrors } from "../../../common/api/errors.ts";
import type { GivenFile } from "../../../common/files/api.ts";
import * as api from "../../../common/import/api.ts";
import { importErrors, isImportable } from "../../../common/import/errors.ts";
import { settingsAmong } from "../../../common/import/memory.ts";
import type { ImportOptions } from "../../../common/import/options.ts";
import type { Language } from "../../../common/language.ts";
import { MEGABYTE } from "../../../common/limits.ts";
import { keepUpload, type NamedFile, readGivenFile, withRoomForFile } from "../../platform/files/uploads.ts";
import type { UploadLimit } from "../../platform/http/multipart.ts";
import { type Route, route, type Services, uploadRoute } from "../../platform/http/route.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import type { Caller } from "../../platform/work/turns.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { finishAbandoned, finishJob } from "./finish.ts";
import { Job } from "./job.ts";
import { forgetHeaders, memoriesToUse } from "./memories.ts";
import { planImport } from "./plan.ts";
import { presentPlan } from "./plan-report.ts";
import { changeImport, failure, findImport, mayChange, presentImport } from "./records.ts";
import { acceptsAnyRow, beginImport, importStaffAtOnce, refuseIfBusy } from "./run.ts";
import { importWorkers } from "./workers.ts";

/** Work that ends within this time is answered with its result. */
const WAIT_FOR_RESULT = 2000;

interface Call {
  scope: RootScope;
  server: Services;
  language: Language;
  caller: Caller;
}

function uploadLimit({ actor }: Scope): UploadLimit {
  const limit = actor.settings.importLimitMb;
  return { bytes: limit * MEGABYTE, refusal: importErrors.importTooLarge({ limit }) };
}

function refuseOverLimit(scope: Scope, size: number): void {
  const { bytes, refusal } = uploadLimit(scope);
  if (size > bytes) throw refusal;
}

async function readSheetFile(scope: Scope, given: GivenFile): Promise<NamedFile> {
  const file = await readGivenFile(scope, given);
  if (!isImportable(file.name)) throw importErrors.importWrongType();
  refuseOverLimit(scope, file.bytes.length);
  return file;
}

function withSheetFile<T>(
  { scope, caller }: Pick<Call, "scope" | "caller">,
  given: GivenFile,
  work: (file: NamedFile) => Promise<T>,
): Promise<T> {
  return withRoomForFile(scope, caller, given, async () => work(await readSheetFile(scope, given)));
}

async function answerSoon(
  { scope, server, language }: Call,
  begun: Committed<api.ImportRecord>,
  work: Promise<void>,
): Promise<Committed<api.ImportRecord>> {
  server.background(() => work);
  await Promise.race([work.catch(() => {}), delay(WAIT_FOR_RESULT, undefined, { ref: false })]);
  return scope.amend(begun, presentImport(scope, await findImport(scope, begun.answer.recordID), language));
}

async function start(
  call: Call,
  { name, bytes }: NamedFile,
  options: ImportOptions,
): Promise<Committed<api.ImportRecord>> {
  const { scope, server, language, caller } = call;
  await finishAbandoned(server.database, server.stopping, scope.companyId);
  await refuseIfBusy(scope);
  const plan = await planImport(scope, caller, bytes, options);
  const { begun, finished } = await beginImport(scope, plan, { name, language }, server.stopping);
  return answerSoon(call, begun, finished);
}

export const startRoutes: Route[] = [
  uploadRoute(api.uploadSheet, uploadLimit, async ({ scope, file }) => {
    if (!isImportable(file.name)) throw importErrors.importWrongType();
    importWorkers.prepare();
    return keepUpload(scope, file);
  }),

  route(api.previewImport, ({ scope, server, language, caller, input }) =>
    withSheetFile({ scope, caller }, input, async ({ bytes }) => {
      // The hidden assets of another import would show up as taken codes.
      await finishAbandoned(server.database, server.stopping, scope.companyId);
      await refuseIfBusy(scope);
      return presentPlan(await planImport(scope, caller, bytes, input.options), language);
    }),
  ),

  route(api.recallImport, async ({ scope, caller, input }) => {
    scope.require(api.IMPORT_ACCESS[input.options.kind ?? "assets"]);
    const memories = await memoriesToUse(scope, input.options);
    if (memories.length === 0) return null;
    const { options, source } = await withSheetFile({ scope, caller }, input, ({ bytes }) =>
      importWorkers.run(caller, "recall", bytes, input.options, memories),
    );
    if (!source) return null;
    const answers = { ...settingsAmong(options.answers), ...input.options.answers };
    return { day: source.day, headers: source.memory.headers, options: { ...options, answers } };
  }),

  route(api.forgetImport, async ({ scope, input: { headers } }) =>
    scope.commit(async (tx) => {
      await forgetHeaders(tx, headers);
      const listed = headers.filter(Boolean).join(", ").slice(0, 200);
      await logActivity(tx, "import.forget", {
        zh: `清除了这组表头的导入记忆：${listed}`,
        en: `Forgot how files with these headers were imported: ${listed}`,
      });
      return null;
    }),
  ),

  route(api.startImport, ({ input, ...call }) =>
    withSheetFile(call, input, (file) => start(call, file, input.options)),
  ),

  route(api.uploadExcel, async ({ input: { suffix, fileData, name }, ...call }) => {
    const { bytes } = await readSheetFile(call.scope, { name: suffix, fileData });
    return start(call, { name: name ?? `${call.scope.today()}.${suffix.replace(".", "")}`, bytes }, {});
  }),

  route(api.importTable, async ({ input: { name, ...payload }, ...call }) => {
    const { bytes, mapping } = await importWorkers.run(call.caller, "table", payload);
    refuseOverLimit(call.scope, bytes.length);
    // A program that names the field lossCycle gives it in months.
    return start(
      call,
      { name, bytes },
      { mapping, headerRow: 1, ignoreRemembered: true, answers: { lifeUnit: "months", oddLife: "months" } },
    );
  }),

  route(api.cancelImport, async ({ scope, language, input: { recordID } }) =>
    scope.commit(async (tx) => {
      const record = await findImport(tx, recordID);
      if (!mayChange(tx, record)) throw apiErrors.forbidden();
      if (record.state !== "running") throw importErrors.importNotRunning();
      await changeImport(tx, recordID, { ...failure(importErrors.importCancelled()), isCancelled: 1 });
      return presentImport(tx, await findImport(tx, recordID), language);
    }),
  ),

  route(api.undoImport, async ({ input: { recordID }, ...call }) => {
    const { scope, server } = call;
    await finishAbandoned(server.database, server.stopping, scope.companyId);
    const job = new Job(scope, server.stopping);
    const begun = await scope
      .commit(async (tx) => {
        const record = await findImport(tx, recordID);
        if (!mayChange(tx, record)) throw apiErrors.forbidden();
        if (record.state !== "done") throw importErrors.importNotUndoable();
        await refuseIfBusy(tx);
        await changeImport(tx, recordID, { state: "undoing", ...job.claim(tx, recordID) });
        await logActivity(tx, "import.undo", {
          zh: `撤销导入“${record.name}”`,
          en: `Undid the import “${record.name}”`,
        });
        return presentImport(tx, await findImport(tx, recordID), call.language);
      })
      .catch((error: unknown) => {
        job.release();
        throw error;
      });
    return answerSoon(call, begun, finishJob(job));
  }),

  route(api.importOrganization, ({ scope, server, language, caller, input }) =>
    withSheetFile({ scope, caller }, input, async ({ name, bytes }) => {
      await finishAbandoned(server.database, server.stopping, scope.companyId);
      const plan = await planImport(scope, caller, bytes, { kind: "staff" });
      const { additions, updated, unchanged, refused, errors, warnings, staff } = presentPlan(plan, language);
      const { closedLogins = [], handOvers = [] } = staff ?? {};
      const { columns, mapping } = plan.outline;
      const ignoredColumns = columns.filter((header, index) => header !== "" && mapping[index] === "ignore");
      return scope.commit(async (tx) => {
        if (!input.dryRun && acceptsAnyRow(plan)) await importStaffAtOnce(scope, tx, plan, { name, language });
        return { additions, updated, unchanged, refused, closedLogins, handOvers, ignoredColumns, errors, warnings };
      });
    }),
  ),
];
