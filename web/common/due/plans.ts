// A plan says what recurs for an asset or a category, and how often.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { id, numeric, optional, paging, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { DUE_RESULTS, PLAN_KINDS } from "../assets/due-outcome.ts";
import { dueDate } from "./model.ts";
import { MOST_UNITS, REPEATS, UNITS } from "./schedule.ts";

export const PLAN_NAME_LENGTH = 100;
export const NOTE_LENGTH = 2000;

export const plan = z.object({
  id: z.number(),
  kind: z.enum(PLAN_KINDS),
  name: z.string(),
  assetId: z.number().nullable(),
  classificationId: z.number().nullable(),
  targetName: z.string().describe("The category's name, or the asset's code and name"),
  every: z.number(),
  unit: z.enum(UNITS),
  repeat: z.enum(REPEATS),
  firstDueOn: z.string(),
  staffId: z.number().nullable().describe("Who is in charge, and is reminded of it"),
  staffName: z.string().describe("Blank for someone outside the user's scope"),
  instructions: z.string(),
  revision: z.string(),
});
export type Plan = z.output<typeof plan>;

/** One plan, for one asset. */
export const task = z.object({
  planId: z.number(),
  assetId: z.number(),
  dueOn: z.string(),
  last: z
    .object({ id: z.number(), dueOn: z.string(), doneOn: z.string(), result: z.enum(DUE_RESULTS) })
    .nullable()
    .describe("The record that has set `dueOn`"),
});
export type Task = z.output<typeof task>;

export const listPlans = endpoint({
  method: "GET",
  path: "/api/Due/Plans",
  summary: "The plans of categories, and then those of the user's assets that are not scrapped",
  access: "user",
  input: z.object({ keyword: optional(text(100)).describe("Part of a plan's name"), ...paging }),
  output: z.object({ total: z.number(), plans: z.array(plan) }),
});

export const savePlan = endpoint({
  method: "POST",
  path: "/api/Due/Plan",
  summary: "Add a plan or, with `id`, replace one. Dates that records have set stay as they are",
  access: [Permission.maintain],
  input: z.object({
    id: optional(id),
    revision,
    kind: z.enum(PLAN_KINDS),
    name: text(PLAN_NAME_LENGTH),
    assetId: optional(id),
    classificationId: optional(id).describe("In place of `assetId`. It covers the category's later assets too"),
    every: numeric(z.int().min(1).max(MOST_UNITS)),
    unit: z.enum(UNITS),
    repeat: z.enum(REPEATS).default("afterDone"),
    firstDueOn: dueDate,
    staffId: optional(id),
    instructions: text(NOTE_LENGTH).default(""),
  }),
  output: z.object({ id: z.number() }),
});

export const deletePlan = endpoint({
  method: "DELETE",
  path: "/api/Due/Plan",
  summary: "Delete a plan. Its records stay in the assets' history",
  access: [Permission.maintain],
  input: z.object({ id, revision }),
  output: noOutput,
});

export const tasksOfAsset = endpoint({
  method: "GET",
  path: "/api/Due/Asset",
  summary: "An asset's recurring tasks, the earliest first. A scrapped asset has none",
  access: "user",
  input: z.object({ assetId: id }),
  output: z.object({ tasks: z.array(task), plans: z.array(plan) }),
});
