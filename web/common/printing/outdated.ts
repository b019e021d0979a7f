// Labels that no longer say what the register does, and the queue of those that someone has asked to have reprinted.
import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { id, idList, moment, optional, paging, revision } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import type { Message } from "../language.ts";
import { labelLook, source } from "./shown.ts";

const access = [Permission.printLabels] as const;

const shownValue = z.object({
  source,
  printed: z.string(),
  current: z.string(),
  hasChanged: z.boolean(),
  isHidden: z.boolean().describe("An amount or an asset that the user may not see. Both texts are then blank"),
});
export type ShownValue = z.output<typeof shownValue>;

const lastLabel = z.object({
  values: z.array(shownValue),
  isOutdated: z.boolean(),
  isQueued: z.boolean().describe("Someone has asked for a new one"),
  templateName: z.string(),
  templateContent: z.string(),
  look: labelLook,
  page: z.number().describe("From 0; it sets the serial numbers"),
  currency: z.string().optional().describe("The company's when it was printed"),
});
export type LastLabel = z.output<typeof lastLabel>;

export const readLastLabel = endpoint({
  method: "GET",
  path: "/api/Print/LastLabel",
  summary: "What an asset's last printed label says, beside what it would say now",
  access: "user",
  input: z.object({ assetId: id }),
  output: z.object({ label: lastLabel.nullable().describe("Null if no label of the asset is known") }),
});

export const readOutdated = endpoint({
  method: "GET",
  path: "/api/Print/Outdated",
  summary: "The ids of the user's assets whose labels are outdated, for a device that counts with no network",
  access: "user",
  input: z.object({ revision: revision.describe("From the last answer") }),
  output: z.object({
    revision: z.string(),
    hasPrinted: z.boolean().describe("Whether the company has printed any asset's label"),
    ids: z.array(z.number()).nullable().describe("Null while they are still those of `revision`"),
  }),
});

export const QUEUE_REASONS = ["outdated", "damaged"] as const;
export type QueueReason = (typeof QUEUE_REASONS)[number];

export const QUEUE_REASON_NAMES: Record<QueueReason, Message> = {
  outdated: { zh: "标签已过时", en: "Label outdated" },
  damaged: { zh: "标签损坏", en: "Label damaged" },
};

export const queueLabels = endpoint({
  method: "POST",
  path: "/api/Print/Queue",
  summary: "Ask for new labels for these assets. Each waits once, until its next label is printed",
  access,
  input: z.object({ ids: idList, reason: optional(z.enum(QUEUE_REASONS)).describe("damaged, unless given") }),
  output: z.null(),
});

export const unqueueLabels = endpoint({
  method: "POST",
  path: "/api/Print/Queue/Remove",
  summary: "Take these assets' labels out of the queue without printing them",
  access,
  input: z.object({ ids: idList }),
  output: z.null(),
});

const queuedLabel = z.object({
  assetId: z.number(),
  assetCoding: z.string(),
  assetName: z.string(),
  depositSite: z.string(),
  reason: z.enum(QUEUE_REASONS),
  userName: z.string(),
  createTime: moment,
  isInJob: z.boolean().describe("An unfinished job is printing it, or may have"),
});
export type QueuedLabel = z.output<typeof queuedLabel>;

export const listQueuedLabels = endpoint({
  method: "GET",
  path: "/api/Print/Queue",
  summary: "The labels that wait to be reprinted, newest first. Print them by the filter `labelQueued`",
  access,
  input: z.object(paging),
  output: z.object({ count: z.number(), labels: z.array(queuedLabel) }),
});
