// In a self-count, staff confirm the assets that they hold. Such a count is their own word, and is marked so.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, idList, paging, revision } from "../api/fields.ts";
import { notified } from "../organization/personal-links.ts";
import { MAY_MANAGE } from "./orders.ts";

export const MY_COUNT_PATH = "/my/count";

export const selfCountErrors = defineErrors({
  noSelfCount: { http: 409, zh: "该盘点单没有请员工自盘。", en: "Staff have not been asked to count in this order." },
  selfCountBegun: { http: 409, zh: "已经请员工自盘。", en: "Staff have been asked already." },
  nobodyToAsk: {
    zh: "待盘点的资产都没有在职的使用人。",
    en: "None of the pending assets has a user who could confirm it.",
  },
  nothingToConfirm: {
    http: 409,
    zh: "目前没有需要您确认的盘点。它可能刚刚结束。",
    en: "No inventory is waiting for you. It may just have been finished.",
  },
});

export const askStaffToCount = endpoint({
  method: "POST",
  path: "/api/Anlageninventur/SelfCount",
  summary: "Ask the users of an open order's pending assets to confirm them",
  access: MAY_MANAGE,
  input: z.object({ id }),
  output: notified,
});

export const stopSelfCount = endpoint({
  method: "DELETE",
  path: "/api/Anlageninventur/SelfCount",
  summary: "Take no more counts from staff. Those that have come stay",
  access: MAY_MANAGE,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const unansweredStaff = endpoint({
  method: "GET",
  path: "/api/Anlageninventur/SelfCount",
  summary: "Who holds assets of the order that nobody has counted, and has said nothing about them",
  access: "user",
  input: z.object({ id, ...paging }),
  output: z.object({
    total: z.number(),
    people: z.array(
      z.object({
        staffId: z.number(),
        name: z.string(),
        departmentId: z.number().nullable(),
        departmentName: z.string(),
        pending: z.number(),
        hasEmail: z.boolean(),
      }),
    ),
  }),
});

export const remindStaff = endpoint({
  method: "POST",
  path: "/api/Anlageninventur/SelfCount/Remind",
  summary: "Remind those who have not answered",
  access: MAY_MANAGE,
  input: z.object({ id, staffIds: idList.optional().describe("Only these of them") }),
  output: notified,
});
