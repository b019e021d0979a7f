// Shared printers, as those who send jobs and those who share see them. station-api.ts has the station's own calls.
import { z } from "zod";
import { endpoint, noInput, noOutput } from "../../api/endpoint.ts";
import { defineErrors } from "../../api/errors.ts";
import { id, moment, revision, text } from "../../api/fields.ts";
import { Permission } from "../../api/permissions.ts";
import { destination, jobSummary } from "../api.ts";
import { printerProfile, stateAtPrinter } from "./plugin-shapes.ts";

const access = [Permission.printLabels] as const;

export const sharingErrors = defineErrors({
  notShared: {
    http: 404,
    statusCode: 5,
    zh: "这台打印机已不再共享。请换一台打印机。",
    en: "This printer is no longer shared. Choose another printer.",
  },
  printerNameTaken: {
    http: 409,
    zh: "您已经共享了另一台名为“{{name}}”的打印机。请换一个名称。",
    en: "You already share another printer as “{{name}}”. Choose another name.",
  },
  tooManySharedPrinters: {
    zh: "一个公司最多共享 {{limit}} 台打印机。请先停止共享不用的。",
    en: "A company can share {{limit}} printers. Stop sharing one that is not used.",
  },
  queueFull: {
    zh: "这台打印机已有 {{limit}} 个任务在排队。请稍后再发，或换一台打印机。",
    en: "This printer has {{limit}} jobs in its queue. Send yours later, or choose another printer.",
  },
  jobKeyTaken: {
    http: 409,
    zh: "另一个任务已使用这个 key。请使用随机的 key。",
    en: "Another job has this key. Use a random one.",
  },
  otherResolution: {
    zh: "这台打印机现在的分辨率是 {{dpi}} dpi，与这些标签不符。请刷新页面后重新查看预览。",
    en: "This printer now prints at {{dpi}} dpi, which these labels were not drawn for. Reload the page and check the preview again.",
  },
  beyondHostScope: {
    http: 403,
    statusCode: 4,
    zh: "这台打印机由 {{host}} 共享，而其中 {{count}} 项资产不在其授权范围内。请换一台打印机，或去掉这些资产。",
    en: "{{host}} shares this printer, and {{count}} of these assets are outside that user's scope. Choose another printer, or leave them out.",
  },
  priceHiddenFromHost: {
    http: 403,
    statusCode: 4,
    zh: "此标签的“{{column}}”会印出金额，而共享这台打印机的 {{host}} 不能查看价格。请换一台打印机或一个模板。",
    en: "This label shows an amount as “{{column}}”, and {{host}}, who shares this printer, may not see prices. Choose another printer or template.",
  },
  stationCounts: {
    http: 409,
    zh: "打印站知道这个任务打印了多少张，无需您来数。请查看任务现在的状态。",
    en: "The station knows how many labels of this job came out, so you need not count. Look at the job again.",
  },
  jobMovedOn: {
    http: 409,
    zh: "任务的状态已经变化，或已有人回答。请查看后再操作。",
    en: "The job's status has changed, or someone has answered already. Check it and try again.",
  },
});

/** The ways of a station to its printer. */
export const stationVia = destination.shape.via.exclude(["download", "shared"]);
export type StationVia = z.output<typeof stationVia>;

export const STATION_TROUBLES = ["pluginAway", "notAllowed", "noPrinter"] as const;
export type StationTrouble = (typeof STATION_TROUBLES)[number];

export const queuedJob = jobSummary
  .pick({ id: true, templateName: true, userName: true, createTime: true, total: true, confirmed: true, status: true })
  .extend({
    state: stateAtPrinter.nullable().describe("As the station last told. Null until it has begun the job"),
    isLost: z.boolean().describe("The station's plugin has no record of the job, so someone must look at the paper"),
    isSteered: z.boolean().describe("A command or an answer is on its way to the station"),
    mayOpen: z.boolean().describe("The caller may read, pause and cancel it"),
    mayAnswer: z.boolean().describe("The caller may answer its question"),
  });
export type QueuedJob = z.output<typeof queuedJob>;

export const sharedPrinter = z.object({
  id: z.number().describe("A job goes to it with `via: shared` and this as its `printerId`"),
  name: z.string(),
  profile: printerProfile,
  hostName: z.string().nullable().describe("Null for a printer of the server's own, and for a host who has left"),
  via: stationVia,
  own: z.object({ printerId: z.string() }).nullable().describe("For its host: its id at her plugin"),
  isOnServer: z.boolean().describe("The server is its station"),
  isShared: z.boolean().describe("It takes new jobs"),
  station: z.enum(["ready", "away", ...STATION_TROUBLES]),
  seenAt: moment.describe("When its station was last there"),
  queue: z.array(queuedJob).describe("In the order of printing"),
  revision: z.string().describe("Of which jobs are in its queue"),
});
export type SharedPrinter = z.output<typeof sharedPrinter>;

export const listSharedPrinters = endpoint({
  method: "GET",
  path: "/api/Print/Shared/List",
  summary: "The company's shared printers, with their stations and queues",
  access,
  input: noInput,
  output: z.object({ printers: z.array(sharedPrinter) }),
});

export const sharePrinter = endpoint({
  method: "POST",
  path: "/api/Print/Shared",
  summary: "Share a printer of the caller's computer. One that she shares under this name already stays as it is",
  access,
  input: z.object({
    name: text(100).min(1),
    via: stationVia,
    printerId: text(300).min(1).describe("Its id at the plugin"),
    profile: printerProfile,
  }),
  output: z.object({ id: z.number() }),
});

export const unsharePrinter = endpoint({
  method: "DELETE",
  path: "/api/Print/Shared",
  summary: "Stop sharing a printer, and cancel its jobs. For its host and the admin",
  access,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const readSharedJob = endpoint({
  method: "GET",
  path: "/api/Print/Shared/Job",
  summary: "A job at a shared printer: how far it is, that printer, and why the job was stopped, if it was",
  access,
  input: z.object({ id }),
  output: z.object({ job: jobSummary, printer: sharedPrinter, stopReason: z.string().nullable() }),
});

export const jobCommand = z.discriminatedUnion("name", [
  z.object({ name: z.enum(["pause", "resume"]) }),
  z.object({
    name: z.literal("settle"),
    revision: z.number().describe("Of the state whose question was answered"),
    printed: z.int().min(0).describe("How many of the job's labels came out well"),
  }),
]);
export type JobCommand = z.output<typeof jobCommand>;

export const steerSharedJob = endpoint({
  method: "POST",
  path: "/api/Print/Shared/Command",
  summary: "Pause or resume a job at a shared printer, or answer its question. /api/Print/Job/Close cancels it",
  access,
  input: z.object({ id, command: jobCommand }),
  output: noOutput,
});
