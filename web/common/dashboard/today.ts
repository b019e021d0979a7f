// What needs a user today, and what has lately happened to her assets.
import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { type Access, Permission } from "../api/permissions.ts";
import { changeRecord } from "../assets/api.ts";
import type { AssetFilter } from "../assets/filter.ts";
import { AssetStatus } from "../assets/model.ts";
import { addDays } from "../calendar.ts";
import { DAYS_AHEAD } from "../due/model.ts";

interface Task {
  /** Who can do something about it. */
  readonly access: Access;
  /** The assets that it counts, and that its link lists. */
  readonly filter: (today: string) => AssetFilter;
}

export const TASKS = {
  missing: { access: [Permission.inventory], filter: () => ({ missing: true }) },
  inRepair: { access: [Permission.maintain], filter: () => ({ status: AssetStatus.maintenance }) },
  warrantyEnding: {
    access: "user",
    filter: (today) => ({ beginWarrantyEnd: today, endWarrantyEnd: addDays(today, DAYS_AHEAD), notScrapped: true }),
  },
  expiring: {
    access: "user",
    filter: (today) => ({ beginExpireDate: today, endExpireDate: addDays(today, DAYS_AHEAD), notScrapped: true }),
  },
  unlabelled: { access: [Permission.printLabels], filter: () => ({ neverPrinted: true, notScrapped: true }) },
  labelOutdated: { access: [Permission.printLabels], filter: () => ({ labelOutdated: true, notScrapped: true }) },
  labelQueued: { access: [Permission.printLabels], filter: () => ({ labelQueued: true }) },
} satisfies Record<string, Task>;
export type TaskName = keyof typeof TASKS;
export const TASK_NAMES = Object.keys(TASKS) as [TaskName, ...TaskName[]];

export const needsToday = endpoint({
  method: "GET",
  path: "/api/Statistics/Today",
  summary: "What waits for this user. Overdue loans are in /api/Statistics/Asset",
  access: "user",
  input: z.object({}),
  output: z.object({
    today: z.string(),
    tasks: z.array(z.object({ name: z.enum(TASK_NAMES), count: z.number() })).describe("Those that have assets"),
    leavers: z
      .array(z.object({ id: z.number(), name: z.string(), count: z.number() }))
      .describe("The first few people who have left and still hold assets"),
    faults: z.number().describe("Open fault reports"),
    disputes: z.number().describe("Disputed hand-overs"),
    monthToClose: z.string().nullable().describe("Null unless the company closes its months"),
  }),
});
export type NeedsToday = z.output<typeof needsToday.output>;

export const recentActivity = endpoint({
  method: "GET",
  path: "/api/Statistics/Recent",
  summary: "The latest changes to the user's assets. An operation, an import or a print job is one entry",
  access: "user",
  input: z.object({}),
  output: z.object({
    entries: z.array(
      changeRecord.pick({ id: true, assetId: true, kind: true, userName: true, createTime: true }).extend({
        assetCoding: z.string(),
        assetName: z.string(),
        hasOthers: z.boolean().describe("Other assets changed with this one"),
      }),
    ),
  }),
});
export type RecentEntry = z.output<typeof recentActivity.output>["entries"][number];
