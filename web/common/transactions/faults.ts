// A fault report is a holder's word that an asset needs looking at. It changes nothing in the register.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, id, moment, optional, paging, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { AssetStatus } from "../assets/model.ts";
import { attachment } from "../attachments/api.ts";
import type { Message } from "../language.ts";
import { LIMITS, sizeText } from "../limits.ts";

export const FAULTS_PATH = "/asset/faults";
export const MY_FAULTS_PATH = "/my/records?view=faults";

const FAULT_STATES = ["open", "repair", "scrapped", "closed"] as const;
export type FaultState = (typeof FAULT_STATES)[number];

export const FAULT_STATE_NAMES: Record<FaultState, Message> = {
  open: { zh: "待处理", en: "Open" },
  repair: { zh: "已送修", en: "Sent for repair" },
  scrapped: { zh: "已报废", en: "Scrapped" },
  closed: { zh: "已处理", en: "Closed" },
};

export const faultErrors = defineErrors({
  notYours: { http: 404, statusCode: 5, zh: "这项资产不在您名下。", en: "You do not hold this asset." },
  notAPhoto: {
    zh: "{{name}} 不是 JPEG、PNG、WebP 或 GIF 图片。",
    en: "{{name}} is not a JPEG, PNG, WebP or GIF picture.",
  },
  photoTooLarge: {
    http: 413,
    zh: `照片不能超过 ${sizeText(LIMITS.faultPhotoBytes)}。`,
    en: `A photo can be at most ${sizeText(LIMITS.faultPhotoBytes)}.`,
  },
  tooManyFaults: {
    zh: `您已有 ${LIMITS.openFaults} 条报修待处理。请直接联系资产管理员。`,
    en: `You have ${LIMITS.openFaults} open fault reports already. Please speak to your administrator.`,
  },
  faultClosed: { http: 409, zh: "这条报修已由 {{name}} 处理。", en: "{{name}} has dealt with this report already." },
});

export const ownFault = z.object({
  id: z.number(),
  assetId: z.number(),
  code: z.string(),
  name: z.string(),
  text: z.string(),
  createTime: moment,
  state: z.enum(FAULT_STATES),
  reply: z.string(),
  repliedBy: z.string(),
});
export type OwnFault = z.output<typeof ownFault>;

export const fault = ownFault.extend({
  staffId: z.number(),
  staffName: z.string(),
  photos: z.array(attachment).describe("Their owner is `fault`, with this id"),
  businessId: z.number().nullable().describe("The operation that closed it"),
  assetStatus: z.enum(AssetStatus).nullable().describe("Null once the asset is deleted"),
});
export type Fault = z.output<typeof fault>;

export const MAY_HANDLE_FAULTS = [Permission.maintain] as const;

export const listFaults = endpoint({
  method: "GET",
  path: "/api/Fault/List",
  summary: "What staff have reported of their assets, the newest first",
  access: MAY_HANDLE_FAULTS,
  input: z.object({ open: optional(flag), ...paging }),
  output: z.object({ total: z.number(), faults: z.array(fault) }),
});

export const closeFault = endpoint({
  method: "POST",
  path: "/api/Fault/Close",
  summary: "Close a report with a reply. Sending its asset for repair, or scrapping it, closes it too",
  access: MAY_HANDLE_FAULTS,
  input: z.object({ id, reply: text(500).default("") }),
  output: noOutput,
});
