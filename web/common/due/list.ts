// The to-do list and its calendar: recurring tasks, loans, warranties and expiry.
import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { flag, id, moment, optional, paging, text } from "../api/fields.ts";
import { DAYS_AHEAD, DUE_KINDS, dueDate } from "./model.ts";
import { plan, task } from "./plans.ts";

export const dueFilter = z.object({
  kind: optional(z.enum([...DUE_KINDS, "recurring"])).describe("`recurring` is every kind of plan"),
  planId: optional(id),
  from: optional(dueDate).describe("Unless given, today, together with all that is overdue"),
  to: optional(dueDate).describe(`${DAYS_AHEAD} days after \`from\`, unless given`),
  overdue: optional(flag).describe("Only overdue tasks and loans. A warranty or an expiry is never overdue"),
  keyword: optional(text(100)).describe("As in /api/asset, like the three that follow"),
  affiliatedDept: optional(id),
  assetClassify: optional(id),
  placeId: optional(id),
});
export type DueFilter = z.output<typeof dueFilter>;

export const dueItem = z.object({
  kind: z.enum(DUE_KINDS),
  dueOn: z.string(),
  isOverdue: z.boolean(),
  task: task.nullable().describe("Of a plan"),
  planReturnTime: moment.nullable().describe("Of a loan"),
  asset: z.object({
    id: z.number(),
    revision: z.number(),
    assetCoding: z.string(),
    assetName: z.string(),
    affiliatedStaff: z.number().nullable(),
    StaffName: z.string(),
    affiliatedDept: z.number().nullable(),
    deptLabel: z.string(),
    placeId: z.number().nullable(),
    depositSite: z.string(),
  }),
});
export type DueItem = z.output<typeof dueItem>;

export const listDue = endpoint({
  method: "GET",
  path: "/api/Due",
  summary: "What falls due for the user's assets, the earliest first. Scrapped and deleted assets are left out",
  access: "user",
  input: dueFilter.extend(paging),
  output: z.object({
    today: z.string(),
    total: z.number(),
    overdueCount: z.number(),
    items: z.array(dueItem),
    plans: z.array(plan).describe("Those of the items"),
  }),
});
export type DueList = z.output<typeof listDue.output>;

export const dueMonth = z.string().regex(/^(19|20|21)\d\d-(0[1-9]|1[0-2])$/);

export const dueCalendar = endpoint({
  method: "GET",
  path: "/api/Due/Calendar",
  summary: "How many things of each kind fall due on each day of a month. A task counts on its next date alone",
  access: "user",
  input: dueFilter.omit({ from: true, to: true, overdue: true }).extend({ month: dueMonth.describe("`yyyy-MM`") }),
  output: z.object({
    today: z.string(),
    counts: z.array(z.object({ date: z.string(), kind: z.enum(DUE_KINDS), count: z.number() })),
  }),
});
export type DueCalendar = z.output<typeof dueCalendar.output>;
