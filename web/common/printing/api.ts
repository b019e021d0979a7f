import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, moment, numeric, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { assetSelection } from "../assets/query.ts";
import { fontRef, MAX_FONTS } from "../fonts/api.ts";
import { LANGUAGES } from "../language.ts";
import { isSource, type Source } from "./bindings.ts";
import { labelAsset } from "./fields.ts";

export const MAX_BATCH_ASSETS = 200_000;
export const MAX_JOB_LABELS = 1_000_000;
/** A batch is stored, and read, in parts of so many assets. */
export const PART_ROWS = 200;

const access = [Permission.printLabels] as const;
const LONG_LIST_BYTES = 8 * 1024 * 1024;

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
  wrongRuns: { zh: "打印份数与这批资产的数量不符。", en: "The copies do not add up to the assets of this batch." },
  wrongTotal: { zh: "一个任务须有 1 至 {{limit}} 张标签。", en: "A job must have 1 to {{limit}} labels." },
  outsideJob: { zh: "此任务只有第 1 至 {{total}} 张标签。", en: "This job has only labels 1 to {{total}}." },
});

export const printBatch = z.object({
  id: z.number(),
  count: z.number(),
  missing: z.number().describe("Assets named by id that are deleted or outside the user's scope"),
  printedBefore: z.number(),
  parameterNames: z.array(z.string()),
  companyName: z.string(),
  publicAddress: z.string(),
});
export type PrintBatch = z.output<typeof printBatch>;

export const freezeBatch = endpoint({
  method: "POST",
  path: "/api/Print/Batch",
  summary:
    "Freeze the selected assets, in order, for preview, preflight and print. Kept for a day unless a job uses it",
  access,
  input: z.object({ selection: assetSelection }),
  output: printBatch,
  bodyLimit: LONG_LIST_BYTES,
});

export const readBatchPart = endpoint({
  method: "GET",
  path: "/api/Print/Batch",
  summary: `The frozen assets of a batch, ${PART_ROWS} to a part; parts count from 0`,
  access,
  input: z.object({ id, part: numeric(z.int().min(0)) }),
  output: z.object({ assets: z.array(labelAsset) }),
});

/** With the template and the rows, all that decides a label's dots. */
export const rendering = z.object({
  dpi: z.int().min(50).max(1200),
  now: z.iso.datetime({ local: true }).describe("What date elements show, as written"),
  language: z.enum(LANGUAGES),
  bindings: z.record(z.string().max(500), z.string().max(500).refine(isSource) as z.ZodType<Source, Source>),
  fonts: z.array(fontRef).max(MAX_FONTS),
  printWidth: z.number().positive().optional().describe("The print head's width in mm"),
});
export type Rendering = z.output<typeof rendering>;

export const destination = z.object({
  via: z.enum(["plugin", "vendor", "download"]),
  printerId: text(300),
  printerName: text(300),
});
export type Destination = z.output<typeof destination>;

const labelSettings = z.object({
  widthMm: z.number().positive(),
  heightMm: z.number().positive(),
  dpi: z.int().positive(),
  gapType: z.enum(["continuous", "hole", "gap", "mark", "printer"]).optional(),
  gapMm: z.number().min(0).optional(),
  darkness: z.int().min(0).max(14).nullish(),
  speed: z.int().min(0).max(4).nullish(),
});

const runs = z
  .array(z.tuple([z.int().min(1), z.int().min(0)]).readonly())
  .max(MAX_BATCH_ASSETS)
  .describe("Pairs of a number of consecutive rows and the labels for each of them");

export const jobPlan = z.object({
  version: z.literal(1),
  rendering,
  settings: labelSettings,
  runs,
  firstLabel: z.number().describe("Where in the runs the job begins; above 0 only for a reprint"),
});
export type JobPlan = z.output<typeof jobPlan>;

export const JOB_STATUSES = ["unfinished", "done", "cancelled"] as const;

export const jobSummary = destination.extend({
  id: z.number(),
  key: z.string().describe("Its id at the plugin"),
  templateName: z.string(),
  userName: z.string(),
  createTime: moment,
  total: z.number(),
  confirmed: z.number(),
  status: z.enum(JOB_STATUSES),
  reprintOf: z.number().nullable(),
});
export type JobSummary = z.output<typeof jobSummary>;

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
  summary: "Freeze a print job: a batch, a template's version, the time, the resolution and the copies",
  access,
  input: z.object({
    key,
    batchId: id.nullable().describe("Null prints the template's own rows or serial numbers"),
    templateID: text(64),
    templateVersion: z.int().min(0),
    ...jobPlan.pick({ rendering: true, settings: true, runs: true }).shape,
    destination,
  }),
  output: jobSummary,
  bodyLimit: LONG_LIST_BYTES,
});

export const reprintJob = endpoint({
  method: "POST",
  path: "/api/Print/Job/Reprint",
  summary: "A new job with the very same labels, from one to another: counted from 1, both included",
  access,
  input: z.object({ key, id, from: z.int(), to: z.int(), destination: destination.optional() }),
  output: jobSummary,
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
  input: z.object({ ...paging, status: optional(z.enum(JOB_STATUSES)) }),
  output: z.object({ count: z.number(), jobs: z.array(jobSummary) }),
});

export const reportProgress = endpoint({
  method: "POST",
  path: "/api/Print/Job/Progress",
  summary: "Record how many labels are on paper. An asset is marked printed with its last label. Safe to repeat",
  access,
  input: z.object({
    id,
    confirmed: z.int().min(0),
    cancelled: z.boolean().default(false),
    since: z.int().min(0).optional().describe("The count in the last answer that the caller received"),
  }),
  output: z.object({ job: jobSummary, printedAssetIds: z.array(z.number()) }),
});
