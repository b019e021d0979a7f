// A record says that a task was done, and sets its next date.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { id, moment, numeric, optional, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { priced } from "../api/prices.ts";
import { DUE_RESULTS, PLAN_KINDS } from "../assets/due-outcome.ts";
import { dueOutcome } from "../assets/schemas.ts";
import { attachmentIds } from "../attachments/api.ts";
import { LIMITS } from "../limits.ts";
import { MAX_YUAN } from "../money.ts";
import { dueDate } from "./model.ts";
import { NOTE_LENGTH } from "./plans.ts";

export const SHORT_TEXT_LENGTH = 100;

const seenTask = z.object({
  planId: id,
  assetId: id,
  lastId: optional(id).describe("The task's `last.id` as read, or 0: it is refused as `stale` if that has changed"),
});

export const completeTasks = endpoint({
  method: "POST",
  path: "/api/Due/Complete",
  summary: "Record that tasks were done, and set their next dates. Each gets a record of its own",
  access: [Permission.maintain],
  input: z.object({
    tasks: z.array(seenTask).min(1).max(LIMITS.tasksAtOnce),
    result: z.enum(DUE_RESULTS),
    doneOn: optional(dueDate).describe("Today, unless given"),
    nextDueOn: optional(dueDate).describe("By the plan, unless given. A task that has failed is due again at once"),
    cost: optional(priced(numeric(z.number().min(0).max(MAX_YUAN)))).describe("Of all together. It is shared evenly"),
    doneBy: text(SHORT_TEXT_LENGTH).default("").describe("A person or a firm"),
    certificate: text(SHORT_TEXT_LENGTH).default("").describe("The certificate's number"),
    remark: text(NOTE_LENGTH).default(""),
    attachmentIds: attachmentIds.default([]),
  }),
  output: z.object({ ids: z.array(z.number()).describe("Of the records, in the order of `tasks`") }),
});

export const dueRecord = dueOutcome.extend({
  kind: z.enum(PLAN_KINDS),
  name: z.string().describe("The plan's, on that day"),
  assetId: z.number(),
  assetCoding: z.string(),
  assetName: z.string(),
  dueOn: z.string(),
  doneBy: z.string(),
  remark: z.string(),
  userName: z.string(),
  createTime: moment,
});
export type DueRecord = z.output<typeof dueRecord>;

export const readDueRecord = endpoint({
  method: "GET",
  path: "/api/Due/Record",
  summary: "The record of a task that was done. Its files are attachments of the owner `due`",
  access: "user",
  input: z.object({ id }),
  output: dueRecord,
});

export const undoDueRecord = endpoint({
  method: "POST",
  path: "/api/Due/Undo",
  summary: "Undo a record. It stays in the history, and the task is due as it would be without it",
  access: [Permission.maintain],
  input: z.object({ id }),
  output: noOutput,
});
