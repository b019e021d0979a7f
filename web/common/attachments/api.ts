// Files that belong to assets and operations. A file is uploaded once, and then attached to any number of owners.
import { z } from "zod";
import { endpoint, fileOutput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, id, moment, optional } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { LIMITS, sizeText } from "../limits.ts";

const OWNER_KINDS = ["asset", "operation", "scan", "due", "fault", "request"] as const;
export type OwnerKind = (typeof OWNER_KINDS)[number];

/** An upload that is attached to nothing is dropped after so many days. */
export const LOOSE_DAYS = 7;

export const attachment = z.object({
  id: z.number(),
  name: z.string(),
  size: z.number().describe("In bytes"),
  isPicture: z.boolean().describe("A JPEG, PNG, WebP or GIF by its content. It has a thumbnail"),
  showsPrices: z.boolean().describe("Only users who may see prices are told of it"),
  userName: z.string(),
  createTime: moment,
});
export type Attachment = z.output<typeof attachment>;

/** For a call that makes a record together with its attachments. */
export const attachmentIds = z.array(id).max(LIMITS.attachments).describe("From /api/Attachment/Upload");

const owner = z.enum(OWNER_KINDS);
const ownerIfAttached = {
  owner: optional(owner).describe("With `ownerId`. Left out for your own upload that is not attached yet"),
  ownerId: optional(id),
};

export const uploadAttachment = endpoint({
  method: "POST",
  path: "/api/Attachment/Upload",
  summary: `Upload a file of any type, to be attached within ${LOOSE_DAYS} days`,
  access: "user",
  input: z.object({}),
  output: attachment,
  file: "multipart",
});

export const listAttachments = endpoint({
  method: "GET",
  path: "/api/Attachment",
  summary: "The attachments of an asset or an operation, oldest first",
  access: "user",
  input: z.object({ owner, ownerId: id }),
  output: z.object({ attachments: z.array(attachment), mayChange: z.boolean() }),
});

export const attachmentFile = endpoint({
  method: "GET",
  path: "/api/Attachment/File",
  summary: "An attachment's bytes, always as a download; or a picture's thumbnail, as WebP",
  access: "user",
  input: z.object({ id, ...ownerIfAttached, thumbnail: optional(flag) }),
  output: fileOutput,
});

export const addAttachments = endpoint({
  method: "POST",
  path: "/api/Attachment/Add",
  summary: "Attach your uploads to each of some assets or operations. It needs the right to edit or to enter those",
  access: "user",
  input: z.object({ owner, ownerIds: z.array(id).min(1).max(LIMITS.attachmentOwners), ids: attachmentIds.min(1) }),
  output: noOutput,
});

export const removeAttachment = endpoint({
  method: "POST",
  path: "/api/Attachment/Remove",
  summary: "Take an attachment from one owner. Its other owners keep it",
  access: "user",
  input: z.object({ id, owner, ownerId: id }),
  output: noOutput,
});

export const markAttachment = endpoint({
  method: "POST",
  path: "/api/Attachment/Mark",
  summary: "Say whether a file shows prices, for all its owners. It does at first, if its uploader may see prices",
  access: [Permission.seePrices],
  input: z.object({ id, ...ownerIfAttached, showsPrices: flag }),
  output: noOutput,
});

export const attachmentErrors = defineErrors({
  attachmentTooLarge: {
    http: 413,
    zh: `附件不能超过 ${sizeText(LIMITS.attachmentBytes)}`,
    en: `An attachment can be at most ${sizeText(LIMITS.attachmentBytes)}`,
  },
  attachmentEmpty: { zh: "文件 {{name}} 是空的", en: "The file {{name}} is empty" },
  tooManyAttachments: {
    zh: `每项资产或每张单据最多 ${LIMITS.attachments} 个附件`,
    en: `An asset or an operation has at most ${LIMITS.attachments} attachments`,
  },
  attachmentsFull: {
    http: 413,
    zh: `公司的附件合计不能超过 ${sizeText(LIMITS.companyAttachmentBytes)}，请先移除不再需要的附件`,
    en: `A company's attachments hold at most ${sizeText(LIMITS.companyAttachmentBytes)}. Remove some first`,
  },
  attachmentGone: {
    http: 404,
    statusCode: 5,
    zh: "附件不存在或已被移除",
    en: "The attachment does not exist, or has been removed",
  },
  uploadNotKept: {
    zh: `有附件已失效（上传后 ${LOOSE_DAYS} 天内未保存）。请移除后重新上传`,
    en: `A file has expired: an upload has only ${LOOSE_DAYS} days to be saved. Remove it and upload it again`,
  },
});
