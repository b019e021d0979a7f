// One person asks, others approve, and the server then makes the ordinary operation.
import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { clearable, date, flag, id, idList, moment, optional, paging, text } from "../api/fields.ts";
import { price, priced } from "../api/prices.ts";
import { amount } from "../assets/api.ts";
import { AssetStatus, TEXT_LIMITS } from "../assets/model.ts";
import { attachmentIds } from "../attachments/api.ts";
import { bookEventInput } from "../books/events.ts";
import type { Message } from "../language.ts";
import { webhookEvent } from "../messages/events.ts";
import { APPROVER_KINDS, RULE_KINDS, type RuleKind } from "./rules.ts";

export const REQUEST_KINDS = [...RULE_KINDS, "dispose"] as const;
export type RequestKind = (typeof REQUEST_KINDS)[number];

export const REQUEST_NAMES: Record<RequestKind, Message> = {
  receive: { zh: "领用", en: "Receive" },
  borrow: { zh: "借用", en: "Borrow" },
  return: { zh: "归还", en: "Return" },
  alter: { zh: "移交", en: "Hand over" },
  maintain: { zh: "维修", en: "Repair" },
  scrap: { zh: "报废", en: "Scrap" },
  dispose: { zh: "处置", en: "Disposal" },
};

export const ruleKindOf = (kind: RequestKind): RuleKind => (kind === "dispose" ? "scrap" : kind);

export const REQUEST_STATUSES = ["waiting", "booked", "done", "refused", "withdrawn", "lapsed"] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];

export const REQUEST_STATUS_NAMES: Record<RequestStatus, Message> = {
  waiting: { zh: "待审批", en: "Waiting for approval" },
  booked: { zh: "已预约", en: "Booked" },
  done: { zh: "已办理", en: "Carried out" },
  refused: { zh: "已驳回", en: "Refused" },
  withdrawn: { zh: "已撤回", en: "Withdrawn" },
  lapsed: { zh: "已失效", en: "Lapsed" },
};

export const REQUESTS_PATH = "/requests";
export const MY_REQUESTS_PATH = "/my/requests";

export const disposalTerms = bookEventInput.pick({
  date: true,
  way: true,
  quantity: true,
  cost: true,
  proceeds: true,
  vat: true,
  vatRate: true,
  clearingCosts: true,
});

const outcome = z.object({
  id: z.number(),
  number: z.string().describe("For people, such as SQ20250318-0042"),
  status: z.enum(REQUEST_STATUSES),
  businessId: z.number().nullable().describe("The operation that carried it out; for a disposal, its slip"),
});
export type RequestOutcome = z.output<typeof outcome>;

export const makeRequest = endpoint({
  method: "POST",
  path: "/api/Request",
  summary: "Ask for an operation: for oneself, or as someone who may enter it",
  access: "employee",
  input: z.object({
    kind: z.enum(REQUEST_KINDS).describe("`alter` hands over, and `maintain` repairs"),
    assetIds: idList,
    forSelf: optional(flag).describe(
      "As a member of staff, for what one holds or will hold. Always so without the operation's permission; otherwise only by default for a receive or borrow that names nobody and no place",
    ),
    reason: text(1000).default(""),
    fromDate: optional(date).describe("borrow: its first day. By default it begins when it is approved"),
    toDate: optional(date).describe("borrow: its last day"),
    affiliatedStaff: clearable(id).describe("Who gets the assets. For oneself, only in a hand-over"),
    affiliatedDept: clearable(id).describe("By default that person's. This and the rest are ignored with `forSelf`"),
    depositSite: text(TEXT_LIMITS.location).nullish(),
    operationTime: optional(moment).describe("Only to back-date it"),
    planReturnTime: optional(moment).describe("In place of `toDate`"),
    repairCost: priced(optional(amount)),
    administrator: optional(text(200)),
    operator: optional(text(200)),
    assetState: optional(text(200)),
    remark: optional(text(TEXT_LIMITS.remark)),
    attachmentIds: attachmentIds.optional(),
    stayingIds: idList.optional().describe("Parts that do not go along with the assets that they belong to"),
    isLoss: optional(flag).describe("scrap: the assets are missing"),
    anlageninventurId: optional(id).describe("scrap: the finished inventory order whose missing rows it settles"),
    disposal: priced(disposalTerms.optional()).describe("dispose: as in /api/Books/Event"),
  }),
  output: outcome,
});

export const decideRequest = endpoint({
  method: "POST",
  path: "/api/Request/Decide",
  summary: "Approve or refuse a request. The last approval carries it out, or fails and leaves it waiting",
  access: "employee",
  input: z.object({
    id,
    approve: flag,
    comment: text(1000).default(""),
    step: optional(id).describe("As last read: the call is refused if the request has gone on to another"),
  }),
  output: outcome,
});

export const withdrawRequest = endpoint({
  method: "POST",
  path: "/api/Request/Withdraw",
  summary: "Withdraw one's own request or booking. The admin can withdraw any",
  access: "employee",
  input: z.object({ id }),
  output: noOutput,
});

const summary = outcome.extend({
  kind: z.enum(REQUEST_KINDS),
  createTime: moment,
  askerName: z.string(),
  askerStaffId: z.number().nullable(),
  assetCount: z.number(),
  firstAsset: z.string().describe("The code and name of its first asset"),
  fromDate: z.string().nullable(),
  toDate: z.string().nullable(),
});
export type RequestSummary = z.output<typeof summary>;

export const REQUEST_BOXES = ["toDecide", "mine", "all"] as const;
export type RequestBox = (typeof REQUEST_BOXES)[number];

export const listRequests = endpoint({
  method: "GET",
  path: "/api/Request/List",
  summary: "Requests, newest first",
  access: "employee",
  input: z.object({
    box: z
      .enum(REQUEST_BOXES)
      .default("mine")
      .describe("`all` is those that one has made, is named in or has decided; for the admin, every one"),
    status: optional(z.enum(REQUEST_STATUSES)),
    ...paging,
  }),
  output: z.object({ total: z.number(), requests: z.array(summary) }),
});

const shownStep = z.object({
  by: z.enum([...APPROVER_KINDS, "clerk"]),
  name: z.string().describe("Of the role or the person"),
  isCurrent: z.boolean(),
  isWithAdmin: z.boolean().describe("Nobody whom it names can decide, so the admin does"),
  decision: z.object({ isApproval: z.boolean(), name: z.string(), time: moment, comment: z.string() }).nullable(),
});
export type ShownStep = z.output<typeof shownStep>;

const details = summary.extend({
  reason: z.string(),
  remark: z.string(),
  affiliatedStaff: z.number().nullable(),
  StaffName: z.string(),
  affiliatedDept: z.number().nullable(),
  deptLabel: z.string(),
  removesUser: z.boolean(),
  depositSite: z.string(),
  operationTime: moment.nullable(),
  isLoss: z.boolean(),
  repairCost: price,
  disposal: priced(disposalTerms.nullable()),
  assets: z.array(z.object({ id: z.number(), code: z.string(), name: z.string(), holder: z.string(), price })),
  steps: z
    .array(shownStep)
    .nullable()
    .describe("Null for whoever only gets the assets, and where they would tell a price that the caller may not see"),
  step: z.number().nullable().describe("To send back with a decision. Null unless it waits for the caller"),
  mayWithdraw: z.boolean(),
  note: z.string().describe("Why it was refused or has lapsed, or why it cannot be carried out now"),
  businessNumber: z.string(),
});
export type RequestDetails = z.output<typeof details>;

export const requestDetails = endpoint({
  method: "GET",
  path: "/api/Request",
  summary: "A request that one has made, is named in, has decided or is to decide",
  access: "employee",
  input: z.object({ id }),
  output: details,
});

export const requestOptions = endpoint({
  method: "GET",
  path: "/api/Request/Options",
  summary: "What the caller may ask for as a member of staff, and how many requests wait for them",
  access: "employee",
  input: noInput,
  output: z.object({ isInUse: z.boolean(), openKinds: z.array(z.enum(RULE_KINDS)), toDecide: z.number() }),
});

const offeredAsset = z.object({
  id: z.number(),
  code: z.string(),
  name: z.string(),
  specifications: z.string(),
  status: z.enum(AssetStatus),
  taken: z.array(z.object({ fromDate: z.string(), toDate: z.string().nullable() })).describe("Its loans and bookings"),
});

export const offeredAssets = endpoint({
  method: "GET",
  path: "/api/Request/Assets",
  summary: "The first assets that staff may ask to receive or borrow, with no word of who has them",
  access: "employee",
  input: z.object({ kind: z.enum(["receive", "borrow"]), name: optional(text(100)).describe("Part of its name") }),
  output: z.object({ total: z.number(), assets: z.array(offeredAsset) }),
});

export const findColleagues = endpoint({
  method: "GET",
  path: "/api/Request/Colleagues",
  summary: "The first colleagues of this name, where staff may ask to hand assets over",
  access: "employee",
  input: z.object({ name: text(100).min(1) }),
  output: z.array(z.object({ id: z.number(), name: z.string(), deptLabel: z.string() })),
});

export const requestChanged = webhookEvent({
  name: "request.changed",
  label: { zh: "申请被提出或有了结果", en: "A request is made, or its status changes" },
  access: "admin",
  data: summary,
});
