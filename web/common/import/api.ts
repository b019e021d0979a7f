import { z } from "zod";
import { endpoint, fileOutput, noInput, noOutput } from "../api/endpoint.ts";
import { date, flag, id, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { price } from "../api/prices.ts";
import { base64File, givenFile, uploadedFile } from "../files/api.ts";
import { handOver } from "../organization/staff.ts";
import { MAX_COLUMNS } from "../spreadsheet/sheet.ts";
import { IMPORT_KINDS, importOptions } from "./options.ts";
import { shownQuestion } from "./questions.ts";
import { reconciliation } from "./reconciliation.ts";

export const ImportStatus = { none: 0, importing: 1, failed: 2, succeeded: 3 } as const;

/** `updating`: saved, with changes to existing assets still being applied. */
export const IMPORT_STATES = ["running", "updating", "done", "failed", "undoing", "undone"] as const;
export type ImportState = (typeof IMPORT_STATES)[number];

export const IMPORT_ACCESS = { assets: [Permission.addAsset], staff: [Permission.organization] } as const;
/** Either lets a user in; each import then needs that of its own kind. */
const access = [...IMPORT_ACCESS.assets, ...IMPORT_ACCESS.staff];

export const shownProblem = z.object({
  kind: z.string(),
  row: z.number().nullable().describe("The sheet's row number"),
  sheet: z.string().optional().describe("Where the import has several"),
  column: z.string().nullable().describe("The column's header"),
  message: z.string(),
});
export type ShownProblem = z.output<typeof shownProblem>;

const counts = z.object({
  created: z.number(),
  updated: z.number(),
  unchanged: z.number(),
  skipped: z.number().describe("Blank rows, totals and notes"),
  refused: z.number(),
});
export type ImportCounts = z.output<typeof counts>;

const newNames = z.object({ count: z.number(), names: z.array(z.string()).describe("The first 200") });
export const additions = z.object({ departments: newNames, staff: newNames, classifications: newNames });
export type Additions = z.output<typeof additions>;

const valueChange = z.object({ column: z.string(), from: z.string(), to: z.string() });
export type ShownChange = z.output<typeof valueChange>;

export const staffEffects = z.object({
  closedLogins: z.array(z.string()).describe("The leavers whose sub-users it closes"),
  handOvers: z.array(handOver).describe("Those who leave or move while they hold assets. No asset is changed"),
});
export type StaffEffects = z.output<typeof staffEffects>;

export const importPreview = z.object({
  staff: staffEffects.optional().describe("Of a staff import"),
  ...counts.shape,
  totalValue: price.describe("Of the rows that are not refused, in the company's currency"),
  reconciliation,
  additions,
  questions: z.array(shownQuestion),
  errors: z.array(shownProblem).describe("The first 5,000"),
  warnings: z.array(shownProblem),
  changes: z
    .array(z.object({ row: z.number(), columns: z.array(z.string()), values: z.array(valueChange) }))
    .describe("The first 5,000 updates"),
  rows: z.object({ updated: z.array(z.number()), unchanged: z.array(z.number()), refused: z.array(z.number()) }),
});
export type ImportPreview = z.output<typeof importPreview>;

export const importRecord = z.object({
  recordID: z.number(),
  kind: z.enum(IMPORT_KINDS),
  name: z.string(),
  importDate: z.string(),
  importTime: moment,
  importStatus: z.enum(ImportStatus),
  state: z.enum(IMPORT_STATES),
  userName: z.string(),
  progress: z.number().describe("From 0 to 1, of the import or of its undoing"),
  ...counts.shape,
  totalValue: price,
  failCause: z.string().nullable(),
  isCancelled: z.boolean().describe("It counts as failed, but somebody stopped it"),
  undone: z.number(),
  leftAlone: z.number().describe("Assets that the undo found changed"),
});
export type ImportRecord = z.output<typeof importRecord>;

const upload = { ...givenFile.shape, options: importOptions.default({}) };
const recordID = z.object({ recordID: id });

export const uploadSheet = endpoint({
  method: "POST",
  path: "/api/import/upload",
  summary: "Upload a spreadsheet once. The dry runs and the import then take its fileId",
  access: [Permission.addAsset, Permission.organization],
  file: "multipart",
  input: noInput,
  output: uploadedFile,
});

export const previewImport = endpoint({
  method: "POST",
  path: "/api/import/preview",
  summary: "A dry run: what importing this file would do. Nothing is saved",
  access,
  readOnly: true,
  file: "base64",
  input: z.object(upload),
  output: importPreview,
});

export const startImport = endpoint({
  method: "POST",
  path: "/api/import/file",
  summary: "Import a file. A long import goes on after the answer",
  access,
  keyField: "requestKey",
  file: "base64",
  input: z.object({ ...upload, requestKey: optional(text(100)).describe("In place of the Idempotency-Key header") }),
  output: importRecord,
});

export const uploadExcel = endpoint({
  method: "POST",
  path: "/api/Excel",
  summary: "Import a file with its columns mapped automatically",
  access: IMPORT_ACCESS.assets,
  file: "base64",
  input: z.object({
    explain: optional(numeric(z.literal(3))),
    suffix: text(10),
    fileData: base64File,
    name: optional(text(255)),
  }),
  output: importRecord,
});

export const latestImport = endpoint({
  method: "GET",
  path: "/api/Excel",
  summary: "The user's latest import",
  access: IMPORT_ACCESS.assets,
  input: noInput,
  output: importRecord,
});

export const importTable = endpoint({
  method: "POST",
  path: "/api/import",
  summary: "Import rows that the caller has read",
  access: IMPORT_ACCESS.assets,
  file: "base64",
  input: z.object({
    name: text(255).min(1),
    titleList: z.string().describe("JSON: the header row"),
    dataList: z.string().describe("JSON: the rows"),
    matchDict: z.string().describe("JSON: field to column index; attributeValues to indexes joined by commas"),
  }),
  output: importRecord,
});

export const readImport = endpoint({
  method: "GET",
  path: "/api/import",
  summary: "One import",
  access,
  input: recordID,
  output: z.object({
    ...importRecord.shape,
    mayUndo: z.boolean(),
    mayReadRows: z.boolean().describe("Whether the caller may list its refused rows"),
    mayDownloadRows: z.boolean().describe("Whether the caller may take them as a workbook"),
    staff: staffEffects.optional(),
    sheet: z.string(),
    columns: z.array(z.object({ header: z.string(), target: importOptions.shape.mapping.unwrap().element })),
    additions,
    warnings: z.array(shownProblem),
    reconciliation: reconciliation
      .nullable()
      .describe("Null for an import of an earlier release, and for a user who may not see its prices"),
    changes: z
      .array(z.object({ row: z.number(), code: z.string(), values: z.array(valueChange) }))
      .describe("The first 200 updates"),
    answers: z.array(z.object({ question: z.string(), answer: z.string() })),
  }),
});

export const listImports = endpoint({
  method: "GET",
  path: "/api/import/list",
  summary: "The history of imports, newest first",
  access,
  input: z.object({
    name: optional(text(255)).describe("Part of the file's name"),
    kind: optional(z.enum(IMPORT_KINDS)),
    importDate: optional(date),
    importStatus: optional(numeric(z.enum(ImportStatus))).describe("0 is any"),
    ...paging,
  }),
  output: z.object({ count: z.number(), records: z.array(importRecord) }),
});

export const listImportProblems = endpoint({
  method: "GET",
  path: "/api/import/problems",
  summary: "Why rows were refused, or which assets an undo left alone",
  access,
  input: z.object({ ...recordID.shape, leftAlone: optional(flag), ...paging }),
  output: z.object({ count: z.number(), problems: z.array(shownProblem.extend({ assetId: z.number().nullable() })) }),
});

export const refusedRowsFile = endpoint({
  method: "GET",
  path: "/api/import/refused",
  summary: "The refused rows as a workbook, each with its reason",
  access,
  input: recordID,
  output: fileOutput,
});

export const cancelImport = endpoint({
  method: "POST",
  path: "/api/import/cancel",
  summary: "Stop a running import, saving nothing",
  access,
  input: recordID,
  output: importRecord,
});

export const undoImport = endpoint({
  method: "POST",
  path: "/api/import/undo",
  summary: "Undo an import, leaving alone the assets that have changed since",
  access,
  input: recordID,
  output: importRecord,
});

export const recallImport = endpoint({
  method: "POST",
  path: "/api/import/remembered",
  summary: "The options that the company's last import with this file's headers adds to the given ones, or null",
  access,
  readOnly: true,
  file: "base64",
  input: z.object(upload),
  output: z.object({ day: z.string(), headers: z.array(z.string()), options: importOptions }).nullable(),
});

export const forgetImport = endpoint({
  method: "POST",
  path: "/api/import/forget",
  summary: "Forget the mapping and the answers for files with these headers",
  access,
  input: z.object({ headers: z.array(z.string()).max(MAX_COLUMNS) }),
  output: noOutput,
});

export const importLimit = endpoint({
  method: "GET",
  path: "/api/import/limit",
  summary: "The largest file that the company may upload",
  access: "user",
  input: noInput,
  output: z.object({ megabytes: z.number() }),
});

export const importTemplate = endpoint({
  method: "GET",
  path: "/api/import/template.xlsx",
  summary: "An empty workbook to fill in",
  access: "public",
  input: z.object({ kind: z.enum(["assets", "organization"]).default("assets") }),
  output: fileOutput,
});

export const importOrganization = endpoint({
  method: "POST",
  path: "/api/import/organization",
  summary:
    "Import departments and staff in one step. For mapping and answers, use /api/import/file with the kind staff",
  access: [Permission.organization],
  file: "base64",
  input: z.object({ ...givenFile.shape, dryRun: z.boolean().default(false) }),
  output: z.object({
    additions,
    updated: z.number(),
    unchanged: z.number(),
    refused: z.number(),
    ...staffEffects.shape,
    ignoredColumns: z.array(z.string()),
    errors: z.array(shownProblem),
    warnings: z.array(shownProblem),
  }),
});
