// A receipt is the answer of the person to whom an operation gave assets: her signature, or her objection.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, moment, optional, paging, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import type { Message } from "../language.ts";
import { LIMITS } from "../limits.ts";
import { TransactionKind } from "./kinds.ts";

export const RECEIPTS_PATH = "/asset/signatures";
export const myHandOverPath = (id: number): string => `/my/hand-over/${id}`;

/** `lapsed` is never stored: it is a waiting one of whose assets she holds none any more. */
const RECEIPT_STATES = ["waiting", "disputed", "signed", "closed", "lapsed"] as const;
export type ReceiptState = (typeof RECEIPT_STATES)[number];

export const RECEIPT_STATE_NAMES: Record<ReceiptState, Message> = {
  waiting: { zh: "待签收", en: "To be signed" },
  disputed: { zh: "有异议", en: "Disputed" },
  signed: { zh: "已签收", en: "Signed" },
  closed: { zh: "无需签收", en: "Closed unsigned" },
  lapsed: { zh: "已不在名下", en: "No longer held" },
};

export const isUnanswered = (state: ReceiptState): boolean => state === "waiting" || state === "disputed";

export const WAYS = ["login", "link", "shownLink"] as const;
export type Way = (typeof WAYS)[number];

export const WAY_NAMES: Record<Way, Message> = {
  login: { zh: "本人登录后签名", en: "With their own login" },
  link: { zh: "通过发给本人的链接签名", en: "By a link sent to them" },
  shownLink: { zh: "通过管理员出示的链接签名", en: "By a link that the admin showed" },
};

export const SIGNATURE_BOX = { width: 600, height: 300 } as const;
/** A tap or a slip of the finger leaves less. */
const LEAST_INK = 100;

const point = z.tuple([z.int().min(0).max(SIGNATURE_BOX.width), z.int().min(0).max(SIGNATURE_BOX.height)]);
export const strokes = z
  .array(z.array(point).min(1))
  .describe(`Lines of [x, y] points, in a box of ${SIGNATURE_BOX.width} by ${SIGNATURE_BOX.height}`);
export type Strokes = z.output<typeof strokes>;

export const receiptErrors = defineErrors({
  signatureBlank: { zh: "请在框内写下您的姓名。", en: "Write your name in the box." },
  signatureTooLong: {
    zh: `签名笔画过多（最多 ${LIMITS.signaturePoints} 个点）。请清除后重签。`,
    en: `The signature has more than ${LIMITS.signaturePoints} points. Clear it and sign again.`,
  },
  receiptAnswered: {
    http: 409,
    zh: "这张交接单不再等待答复：{{state}}。",
    en: "This hand-over is not waiting for that any more. It is now: {{state}}.",
  },
  slipIsSigned: {
    http: 409,
    zh: "{{name}} 已签收单据 {{number}}，因此不能删除。请改用归还或变更。",
    en: "{{name}} has signed for {{number}}, so it cannot be deleted. Return or modify its assets instead.",
  },
});

export function checkSignature(drawn: Strokes): void {
  if (drawn.flat().length > LIMITS.signaturePoints) throw receiptErrors.signatureTooLong();
  let ink = 0;
  for (const stroke of drawn) {
    for (const [index, [x, y]] of stroke.entries()) {
      const [lastX, lastY] = stroke[index - 1] ?? [x, y];
      ink += Math.hypot(x - lastX, y - lastY);
    }
  }
  if (ink < LEAST_INK) throw receiptErrors.signatureBlank();
}

const receiptSummary = z.object({
  id: z.number().describe("The operation's"),
  number: z.string(),
  businessStatus: z.enum(TransactionKind),
  operationTime: moment,
  staffId: z.number(),
  staffName: z.string().describe("As on the slip"),
  assetCount: z.number(),
  firstAsset: z.string(),
  state: z.enum(RECEIPT_STATES),
  answerTime: moment.nullable().describe("When it was signed or, failing that, disputed"),
  way: z.enum(WAYS).nullable(),
  objection: z.string(),
  reply: z.string(),
  repliedBy: z.string(),
  revision: z.string(),
});
export type ReceiptSummary = z.output<typeof receiptSummary>;

export const receipt = receiptSummary.extend({ strokes: strokes.nullable() });
export type Receipt = z.output<typeof receipt>;

export const receiptPage = z.object({ total: z.number(), receipts: z.array(receiptSummary) });

export const MAY_HAND_OVER = [Permission.receive, Permission.borrow, Permission.alter] as const;

export const listReceipts = endpoint({
  method: "GET",
  path: "/api/Business/Receipts",
  summary: "The operations for which a signature was asked, the newest first",
  access: "user",
  input: z.object({ state: optional(z.enum(["waiting", "disputed", "signed"])), ...paging }),
  output: receiptPage,
});

export const replyToReceipt = endpoint({
  method: "POST",
  path: "/api/Business/Receipts/Reply",
  summary: "Ask again for a signature, or do without it. It needs the permission for that kind of operation",
  access: MAY_HAND_OVER,
  input: z.object({ id, action: z.enum(["askAgain", "close"]), reply: text(500).default(""), revision }),
  output: noOutput,
});
