// The calls of a station. It also reads its jobs and reports their progress, by the calls that a local job uses.
import { z } from "zod";
import { endpoint, fileOutput } from "../../api/endpoint.ts";
import { id, numeric, text } from "../../api/fields.ts";
import { Permission } from "../../api/permissions.ts";
import { readBatchPart } from "../api.ts";
import { jobCommand, STATION_TROUBLES } from "./api.ts";
import { printerProfile, stateAtPrinter } from "./plugin-shapes.ts";
import { MOST_HELD_KEYS, MOST_REASON_CHARACTERS } from "./station-server.ts";

const access = [Permission.printLabels] as const;

export const stopReason = z.object({
  zh: z.string().max(MOST_REASON_CHARACTERS),
  en: z.string().max(MOST_REASON_CHARACTERS),
});

const jobNews = z.object({
  id,
  state: stateAtPrinter.optional().describe("If the plugin has the job"),
  takes: z.boolean().optional().describe("The plugin does not have it, and the station asks to open it there"),
  isLost: z.boolean().optional().describe("The plugin does not have it, and the station may not open it"),
  isOver: z.boolean().optional().describe("The plugin has finished it, and its count is reported"),
  obeyed: z.number().optional().describe("The id of the last command that was carried out"),
  failure: stopReason.optional().describe("Why the station cannot go on with it"),
});
export type JobNews = z.output<typeof jobNews>;

const beat = z.object({
  id: id.describe("Of the shared printer"),
  runner: text(100).min(16).describe("Random. It names one station, which always speaks to the same plugin"),
  trouble: z.enum(STATION_TROUBLES).optional(),
  profile: printerProfile.optional(),
  heldKeys: z
    .array(text(64))
    .max(MOST_HELD_KEYS)
    .optional()
    .describe("Of the jobs that the plugin has not finished on this printer"),
  job: jobNews.optional(),
  leaves: z.boolean().optional().describe("The station is closing, so another may take over at once"),
});
export type Beat = z.output<typeof beat>;

const order = z.object({
  id: z.number(),
  key: z.string(),
  isClosed: z.boolean().describe("It gets no more labels. Cancel it at the plugin, and report its count"),
  finalCount: z.number().nullable().describe("Set once the job has ended at the server, as by a user's own count"),
  isTaken: z.boolean(),
  mayOpen: z.boolean().describe("This station has taken it, and none of its labels has left"),
  isRecorded: z.boolean().describe("The server knows that a plugin has it. Until then no label may leave"),
  command: z.object({ id: z.number(), what: jobCommand }).nullable(),
});
export type Order = z.output<typeof order>;

const beatAnswer = z.object({
  role: z
    .enum(["serving", "standby", "over"])
    .describe("`standby`: another station has the printer. `over`: it is not shared, and has no jobs left"),
  order: order.nullable().describe("The first job of the queue"),
});
export type BeatAnswer = z.output<typeof beatAnswer>;

export const attendPrinter = endpoint({
  method: "POST",
  path: "/api/Print/Station",
  summary: "For a shared printer's host, every second or two: how the station is, and what it is to do. Safe to repeat",
  access,
  input: beat,
  output: beatAnswer,
});

export const readStationPart = endpoint({
  method: "GET",
  path: "/api/Print/Station/Part",
  summary: "For the host: a part of a queued job's assets. A row is blank unless both she and the sender may see it",
  access,
  input: z.object({ jobId: id, part: numeric(z.int().min(0)) }),
  output: readBatchPart.output,
});

export const readStationPicture = endpoint({
  method: "GET",
  path: "/api/Print/Station/Picture",
  summary: "For the host: an asset's picture for a queued job, if both she and the sender may see it",
  access,
  input: z.object({ jobId: id, assetId: id }),
  output: fileOutput,
});
