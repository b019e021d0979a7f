import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, id, idList, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { assetSelection } from "../assets/query.ts";
import { batchesOf } from "../batches.ts";
import { fontRef } from "../fonts/api.ts";
import { LANGUAGES } from "../language.ts";
import { LIMITS } from "../limits.ts";
import { FILE_PRINTER_ID } from "../plugin/protocol.ts";
import { isSource, type Source } from "./bindings.ts";
import { labelAsset, labelColumns } from "./fields.ts";

import { PART_ROWS } from "./plan.ts";

export { PART_ROWS };

export const MAX_FIRST_SERIAL = 1_000_000_000;
export const MAX_PARTS_A_CALL = 10;

const access = [Permission.printLabels] as const;

export const printErrors = defineErrors({
  tooManyAssets: {
    zh: "所选的 {{count}} 项资产超过了一次打印的上限（{{limit}} 项）。请按部门或分类分批打印。",
    en: "{{count}} assets are more than one job can hold ({{limit}}). Print them by department or category.",
  },
  batchGone: {
    http: 404,
    statusCode: 5,
    zh: "这批资产的预览已过期。请刷新页面后重试。",
    en: "This preview has expired. Reload the page and try again.",
  },
  priceOnLabel: {
    http: 403,
    statusCode: 4,
    zh: "此标签的“{{column}}”会印出金额，而您没有“查看价格与价值”的权限。请换一个模板，或请有权限的同事打印。",
    en: "This label shows an amount as “{{column}}”, and you may not see prices. Choose another template, or ask a colleague who may.",
  },
  leftScope: {
    http: 403,
    statusCode: 4,
    zh: "其中 {{count}} 项资产已不在您的授权范围内，不能打印它们的标签。请重新选择资产。",
    en: "{{count}} of these assets are no longer in your scope, so you cannot print their labels. Select the assets again.",
  },
  wrongRuns: { zh: "打印份数与这批资产的数量不符。", en: "The copies do not add up to the assets of this batch." },
  wrongTotal: { zh: "一个任务须有 1 至 {{limit}} 张标签。", en: "A job must have 1 to {{limit}} labels." },
  outsideJob: { zh: "此任务只有第 1 至 {{total}} 张标签。", en: "This job has only labels 1 to {{total}}." },
  restUnknown: {
    zh: "还不知道第 {{confirmed}} 张之后的标签是否已经打印。请先在打印它的电脑上打开这个任务。",
    en: "It is not known yet whether the labels after number {{confirmed}} were printed. First open the job on the computer that printed it.",
  },
  restTaken: {
    zh: "此任务其余的标签已由另一个任务打印。",
    en: "The rest of this job has already gone to another job.",
  },
  countMoved: {
    zh: "此任务现在已有 {{confirmed}} 张记为已打印。请重新查看后再打印其余的标签。",
    en: "{{confirmed}} labels of this job are now on record. Look at it again before you print the rest.",
  },
  printedSince: {
    zh: "其中 {{count}} 项资产此后已由另一个任务打印，或正在打印。请重新查看后再打印。",
    en: "Another job has since printed, or is printing, {{count}} of these assets. Look again before you print.",
  },
  tooManyTags: {
    zh: "一个任务最多写入 {{limit}} 个 RFID 标签，而所选资产有 {{count}} 项。请按部门或分类分批打印。",
    en: "One job writes {{limit}} RFID tags at most, and these are {{count}} assets. Print them by department or category.",
  },
  writesNoTags: {
    zh: "这些标签要写入 RFID，只能用设置了 RFID 的打印机打印。",
    en: "These labels write RFID tags, so they need a printer that is set up for RFID.",
  },
  oneTagEach: {
    zh: "写入 RFID 时每项资产只能打印一张，否则几个标签会有同一个 EPC。",
    en: "With RFID each asset gets one label, or several tags would have the same EPC.",
  },
  epcRefused: {
    zh: "{{code}} 的 EPC 有误，或已属于另一项资产，所以没有打印。请在打印页面查看检查结果。",
    en: "The EPC of {{code}} is bad, or is another asset's, so nothing was printed. See the preflight on the print page.",
  },
  epcChanged: {
    zh: "{{code}} 现在有了另一个 EPC，所以没有打印。请从打印页面重新打印。",
    en: "{{code}} now has another EPC, so nothing was printed. Print it anew from the print page.",
  },
  wrongTag: {
    zh: "第 {{label}} 张标签读回的 EPC 不是写入的那个，不能记为已打印。",
    en: "The EPC read from label {{label}} is not the one that was sent, so it cannot count as printed.",
  },
});

export const printBatch = z.object({
  id: z.number(),
  count: z.number().describe("Of its rows, dividers included"),
  dividers: z.array(z.number()).optional().describe("The rows, from 0, that name a room and are no asset's"),
  reprints: z
    .object({
      since: z.number().describe("In epoch ms. A job is refused if another has taken its assets since"),
      inJobs: z.number().describe("Assets left out because an unfinished job is printing them"),
    })
    .optional()
    .describe("Set for a batch of the filter `labelOutdated` or `labelQueued`"),
  missing: z.number().describe("Assets named by id that are deleted or outside the user's scope"),
  printedBefore: z.number(),
  neverPrinted: z
    .object({ unknown: z.number().describe("Assets left out because an unfinished job may have printed them") })
    .optional()
    .describe("Set for a batch of the filter `neverPrinted`. A job is refused if another has taken its assets since"),
  parameterNames: z.array(z.string()),
  priceColumn: z.string().optional().describe("In a job's batch: a column that shows an amount"),
  companyName: z.string(),
  publicAddress: z.string(),
  currency: z.string().optional().describe("None in a batch of an older release, whose reprints show no sign"),
  ofPlaces: z.boolean().optional().describe("Its rows are places"),
  writesTags: z.boolean().optional().describe("Each label also writes its row's `tagEpc` to an RFID tag"),
});
export type PrintBatch = z.output<typeof printBatch>;

export const WALKS = ["byPlace", "withDividers"] as const;
export type WalkChoice = (typeof WALKS)[number];

export const freezeBatch = endpoint({
  method: "POST",
  path: "/api/Print/Batch",
  summary: "Freeze the selected assets, in order, for preview, preflight and print. Kept for a day",
  access,
  input: z.object({
    selection: assetSelection,
    writesTags: optional(flag).describe("Give each row the EPC for its RFID tag: the asset's own, or a new one"),
    walk: optional(z.enum(WALKS)).describe("Room by room, in the order of the places. A divider names each room"),
  }),
  output: printBatch,
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const freezePlaces = endpoint({
  method: "POST",
  path: "/api/Print/Places",
  summary: "Freeze places as a batch. Each row has the place's name as assetName and its path as depositSite",
  access,
  input: z.object({
    id: optional(id).describe("With the places below it. All places, unless given"),
    alone: optional(flag).describe("Without the places below"),
  }),
  output: printBatch,
});

export const readBatchPart = endpoint({
  method: "GET",
  path: "/api/Print/Batch",
  summary: `The frozen assets of a batch, ${PART_ROWS} to a part; parts count from 0`,
  access,
  input: z.object({ id, part: numeric(z.int().min(0)) }),
  output: z.object({ assets: z.array(labelAsset) }),
});

export const readBatchColumns = endpoint({
  method: "GET",
  path: "/api/Print/Batch/Columns",
  summary: "The same parts in fewer bytes: a list for each field. A field that is empty in a whole part is left out",
  access,
  input: readBatchPart.input.extend({
    parts: optional(numeric(z.int().min(1).max(MAX_PARTS_A_CALL))).describe("How many, from `part` on. 1 unless given"),
  }),
  output: z.object({ parts: z.array(labelColumns).describe("Fewer than asked for at the batch's end") }),
});

/** With the template and the rows, all that decides a label's dots, and whether it may be printed. */
export const rendering = z.object({
  dpi: z.int().min(50).max(1200),
  now: z.iso.datetime({ local: true }).describe("What date elements show, as written"),
  language: z.enum(LANGUAGES),
  bindings: z.record(z.string().max(500), z.string().max(500).refine(isSource) as z.ZodType<Source, Source>),
  fonts: z.array(fontRef).max(LIMITS.fonts),
  printWidth: z.number().positive().optional().describe("The print head's width in mm"),
  printArea: z
    .object({ widthMm: z.number().nullable(), heightMm: z.number().nullable() })
    .optional()
    .describe("The middle part of a label that takes ink on the printer's roll. Null is no limit"),
  printOffset: z
    .object({ x: z.number(), y: z.number() })
    .optional()
    .describe("The printer's shift right and down, in mm"),
  overruledRows: z
    .array(z.int().min(0))
    .max(LIMITS.printLabels)
    .optional()
    .describe("Rows, from 0, that the user prints despite their errors of text"),
  unseenColumns: z
    .array(z.string().max(500))
    .max(LIMITS.listLength)
    .optional()
    .describe("Columns that leave no mark, such as that of the copies. A change of theirs outdates no label"),
  serialsSkipped: z
    .int()
    .min(0)
    .max(MAX_FIRST_SERIAL)
    .optional()
    .describe("How many serial numbers come before the first asset's"),
});
export type Rendering = z.output<typeof rendering>;

export const destination = z.object({
  via: z.enum(["plugin", "vendor", "browser", "download", "shared"]),
  printerId: text(300),
  printerName: text(300),
});
export type Destination = z.output<typeof destination>;

/** Such a job makes a file, and only the user can say whether that was printed. */
export function makesFile({ via, printerId }: Destination): boolean {
  return via === "download" || (via === "plugin" && printerId === FILE_PRINTER_ID);
}

const labelSettings = z.object({
  widthMm: z.number().positive(),
  heightMm: z.number().positive(),
  dpi: z.int().positive(),
  gapType: z.enum(["continuous", "hole", "gap", "mark", "clearMark", "printer"]).optional(),
  gapMm: z.number().min(0).optional(),
  darkness: z.int().min(0).max(14).nullish(),
  speed: z.int().min(0).max(4).nullish(),
});

const runs = z
  .array(z.tuple([z.int().min(1), z.int().min(0)]).readonly())
  .max(LIMITS.printAssets)
  .describe("Pairs of a number of consecutive rows and the labels for each of them");

/** Only a list of numbers may be as long as a large job needs, where neighbouring rows differ in their copies. */
const flatRuns = z
  .array(z.int().min(0))
  .max(2 * LIMITS.printAssets)
  .refine((numbers) => numbers.length % 2 === 0 && numbers.every((number, at) => at % 2 === 1 || number > 0))
  .transform((numbers) => [...batchesOf(numbers, 2)].map(([rows = 0, each = 0]) => [rows, each] as const))
  .describe(`The same pairs in one list. Needed for more than ${LIMITS.listLength} of them`);

export const jobPlan = z.object({
  version: z.literal(1),
  rendering,
  settings: labelSettings,
  runs,
  firstLabel: z.number().describe("Where in the runs the job begins; above 0 only for a reprint"),
  firstAlone: z.boolean().optional().describe("Print one label, and the rest when the user has found it good"),
});
export type JobPlan = z.output<typeof jobPlan>;

export const JOB_STATUSES = ["unfinished", "unknown", "saved", "done", "cancelled"] as const;
/** Those of a job whose count is not final. */
export const OPEN_JOB_STATUSES = ["unfinished", "unknown", "saved"] as const;

export const jobSummary = destination.extend({
  id: z.number(),
  key: z.string().describe("Its id at the plugin"),
  templateName: z.string(),
  userName: z.string(),
  createTime: moment,
  total: z.number(),
  confirmed: z.number(),
  status: z
    .enum(JOB_STATUSES)
    .describe("`unknown`: closed, but its count is still to come. `saved`: a file, which may yet be printed"),
  reprintOf: z.number().nullable(),
});
export type JobSummary = z.output<typeof jobSummary>;

/** Whether a plugin may know of more labels than the server does. */
export function isCounting({ status }: Pick<JobSummary, "status">): boolean {
  return status === "unfinished" || status === "unknown";
}

export const frozenJob = jobSummary.extend({
  plan: jobPlan,
  batch: printBatch.nullable(),
  templateContent: z.string(),
});
export type FrozenJob = z.output<typeof frozenJob>;

const key = z
  .string()
  .regex(/^[\w-]{16,64}$/)
  .describe("Random. A repeated call with the same key answers with the same job");

export const createJob = endpoint({
  method: "POST",
  path: "/api/Print/Job",
  summary:
    "Freeze a print job: what its labels show of a batch, a template's version, the time, the resolution and the copies",
  access,
  input: z.object({
    key,
    batchId: id.nullable().describe("Null prints the template's own rows or serial numbers"),
    templateID: text(64),
    templateVersion: z.int().min(0),
    ...jobPlan.pick({ rendering: true, settings: true, firstAlone: true }).shape,
    runs: z.union([runs, flatRuns]),
    destination,
  }),
  output: jobSummary,
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const reprintJob = endpoint({
  method: "POST",
  path: "/api/Print/Job/Reprint",
  summary: "A new job with the very same labels, from one to another: counted from 1, both included",
  access,
  input: z.object({
    key,
    id,
    from: z.int(),
    to: z.int(),
    destination: destination.optional(),
    confirmed: z.int().optional().describe("The job's count as last read: the call is refused if it has moved since"),
    again: z
      .boolean()
      .default(false)
      .describe("Also print labels beyond the job's count that it, or another job, may have printed"),
  }),
  output: jobSummary,
});

export const readRest = endpoint({
  method: "GET",
  path: "/api/Print/Job/Rest",
  summary: "What a cancelled job left unprinted, and what has become of it",
  access,
  input: z.object({ id }),
  output: z.object({
    range: z
      .object({ from: z.number(), to: z.number() })
      .nullable()
      .describe("The first labels that no job has printed: counted from 1, both included"),
    reprintIds: z.array(z.number()).describe("The reprints that have some of the rest"),
    printedSince: z.number().describe("Assets of the rest that other jobs have printed. There is then no `range`"),
    otherAssetIds: z.array(z.number()).describe("With `printedSince`: the assets that still need their labels"),
  }),
});

export const closeJob = endpoint({
  method: "POST",
  path: "/api/Print/Job/Close",
  summary: "Stop a job without knowing its count. It is `unknown` until progress is reported with `cancelled`",
  access,
  input: z.object({ id }),
  output: jobSummary,
});

export const readMarks = endpoint({
  method: "POST",
  path: "/api/Print/Marks",
  summary: "Which of these assets are printed, and which an unfinished job may have printed",
  access,
  readOnly: true,
  input: z.object({ ids: idList }),
  output: z.object({
    printed: z.array(z.tuple([z.number(), z.number()])).describe("Pairs of an id and its last print, in epoch ms"),
    unknown: z.array(z.number()),
  }),
  bodyLimit: LIMITS.selectionBodyBytes,
});

export const readJob = endpoint({
  method: "GET",
  path: "/api/Print/Job",
  summary: "A print job, with all that was frozen for it",
  access,
  input: z.object({ id }),
  output: frozenJob,
});

export const listJobs = endpoint({
  method: "GET",
  path: "/api/Print/Job/List",
  summary: "The user's print jobs, newest first; for the admin, everyone's",
  access,
  input: z.object({
    ...paging,
    id: optional(id),
    status: optional(z.enum(JOB_STATUSES)),
    open: optional(flag).describe("Only those that are neither done nor cancelled"),
    withColleagues: optional(flag).describe("With open, for a user who sees every asset: also her colleagues'"),
  }),
  output: z.object({ count: z.number(), jobs: z.array(jobSummary) }),
});

const hexDigits = z.string().regex(/^[\da-f]{0,128}$/i);
const readTag = z.object({ index: z.int().min(0).describe("Of its label, from 0"), epc: hexDigits, tid: hexDigits });
export type ReadTag = z.output<typeof readTag>;

export const reportProgress = endpoint({
  method: "POST",
  path: "/api/Print/Job/Progress",
  summary: "Record how many labels are on paper. An asset is marked printed with its last label. Safe to repeat",
  access,
  input: z.object({
    id,
    confirmed: z.int().min(0),
    cancelled: z.boolean().default(false).describe("The job has ended, and this count is final"),
    saved: z.boolean().default(false).describe("The file printer has made the job's PDF"),
    byStation: z.boolean().default(false).describe("For a shared printer's host: this is her plugin's count"),
    since: z.int().min(0).optional().describe("The count in the last answer that the caller received"),
    tags: z
      .array(readTag)
      .max(LIMITS.tagAssets)
      .default([])
      .describe("What the printer read back from the RFID tags of the labels that are new in this count"),
  }),
  output: z.object({ job: jobSummary, printedAssetIds: z.array(z.number()) }),
});
