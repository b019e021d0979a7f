// The calls that read about imports.

import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { fold } from "../../../common/fold.ts";
import * as api from "../../../common/import/api.ts";
import { importErrors } from "../../../common/import/errors.ts";
import { refusedFileName, TEMPLATE_NAMES } from "../../../common/import/file-names.ts";
import { showProblem } from "../../../common/import/problems.ts";
import { templateWorkbook } from "../../../common/import/workbooks.ts";
import type { Language } from "../../../common/language.ts";
import { XLSX_TYPE } from "../../../common/spreadsheet/write-xlsx.ts";
import { contains } from "../../platform/db/bulk.ts";
import { countOf } from "../../platform/db/count.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { isAbandoned } from "../../platform/work/lease.ts";
import { finishAbandoned } from "./finish.ts";
import { mayDownloadRows, mayReadCells, requireCells, requireRefusedRows } from "./hidden-prices.ts";
import {
  findImport,
  mayChange,
  presentImport,
  problemsOf,
  readProblem,
  STATUS_OF_STATE,
  visibleImports,
} from "./records.ts";
import { showChange } from "./shown.ts";
import { detailsOf } from "./stored.ts";
import type { ImportRow } from "./tables.ts";
import { importWorkers } from "./workers.ts";

type QuotedCells = Pick<OutputOf<typeof api.readImport>, "warnings" | "reconciliation" | "changes" | "answers">;

const NO_CELLS: QuotedCells = { warnings: [], reconciliation: null, changes: [], answers: [] };

/** The parts of a record that quote the file, amounts included. */
function quotedCells(record: ImportRow, language: Language): QuotedCells {
  const { warnings, reconciliation, changes = [], answers = [] } = detailsOf(record);
  return {
    warnings: warnings.map((warning) => showProblem(warning, language, reconciliation?.sheets)),
    reconciliation: reconciliation ?? null,
    changes: changes.map(({ row, code, values }) => ({
      row,
      code,
      values: values.map((each) => showChange(each, language)),
    })),
    answers: answers.map(({ question, answer }) => ({ question: question[language], answer: answer[language] })),
  };
}

export const historyRoutes: Route[] = [
  route(api.latestImport, async ({ scope, language }) => {
    const own = scope.select("imports").selectAll().where("userId", "=", scope.actor.userId);
    const record = await own.where("kind", "=", "assets").orderBy("id", "desc").limit(1).executeTakeFirst();
    if (!record) throw importErrors.noImportYet();
    return presentImport(scope, record, language);
  }),

  route(api.readImport, async ({ scope, server, language, input }) => {
    const record = await findImport(scope, input.recordID);
    if (isAbandoned(record))
      server.background(() => finishAbandoned(server.database, server.stopping, scope.companyId));
    const { options, columns, additions, reconciliation, staff } = detailsOf(record);
    return {
      ...presentImport(scope, record, language),
      mayUndo: mayChange(scope, record),
      mayReadRows: mayReadCells(scope, record),
      mayDownloadRows: mayDownloadRows(scope, record),
      staff,
      sheet: reconciliation?.sheets[0] ?? options.sheet ?? "",
      columns: columns.flatMap((header, index) =>
        header ? [{ header, target: options.mapping?.[index] ?? "ignore" }] : [],
      ),
      additions,
      ...(mayReadCells(scope, record) ? quotedCells(record, language) : NO_CELLS),
    };
  }),

  route(
    api.listImports,
    async ({ scope, language, input: { kind, name, importDate, importStatus, location, length } }) => {
      let query = visibleImports(scope);
      if (kind) query = query.where("kind", "=", kind);
      if (name) query = query.where(contains(scope.dialect, "nameKey", fold(name)));
      if (importDate) {
        const start = scope.clock.momentAt(importDate);
        const end = scope.clock.momentAt(importDate, "24:00");
        query = query.where("createdAt", ">=", start).where("createdAt", "<", end);
      }
      const states = api.IMPORT_STATES.filter((state) => STATUS_OF_STATE[state] === importStatus);
      if (importStatus) query = query.where("state", "in", states);
      const records = await query.selectAll().orderBy("id", "desc").limit(length).offset(location).execute();
      return { count: await countOf(query), records: records.map((record) => presentImport(scope, record, language)) };
    },
  ),

  route(api.listImportProblems, async ({ scope, language, input: { recordID, leftAlone, location, length } }) => {
    const record = await findImport(scope, recordID);
    if (!leftAlone) requireCells(scope, record);
    const sheets = detailsOf(record).reconciliation?.sheets;
    const query = problemsOf(scope, record.id, leftAlone ?? false);
    const rows = await query.selectAll().orderBy("rowNumber").orderBy("id").limit(length).offset(location).execute();
    const problems = rows.map((row) => ({ ...showProblem(readProblem(row), language, sheets), assetId: row.assetId }));
    return { count: await countOf(query), problems };
  }),

  route(api.refusedRowsFile, async ({ scope, caller, language, input }) => {
    const record = await findImport(scope, input.recordID);
    requireRefusedRows(scope, record);
    const problems = await problemsOf(scope, record.id, false).selectAll().orderBy("rowNumber").orderBy("id").execute();
    if (problems.length === 0) throw apiErrors.notFound();
    const parts = scope.select("importParts").where("importId", "=", record.id).where("kind", "=", "file");
    const file = Buffer.concat((await parts.select("bytes").orderBy("position").execute()).map(({ bytes }) => bytes));
    const bytes = await importWorkers.run(
      caller,
      "refused",
      file,
      detailsOf(record).options,
      problems.map(readProblem),
      language,
    );
    return { bytes, type: XLSX_TYPE, name: refusedFileName(record.name, language) };
  }),

  route(api.importLimit, async ({ scope }) => ({ megabytes: scope.actor.settings.importLimitMb })),

  route(api.importTemplate, async ({ language, input: { kind } }) => ({
    bytes: templateWorkbook(kind, language),
    type: XLSX_TYPE,
    name: `${TEMPLATE_NAMES[kind][language]}.xlsx`,
  })),
];
