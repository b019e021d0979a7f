// A channel is one way out of the product: the company's e-mail, a group robot or a webhook.
import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, id, numeric, optional, paging, revision, text } from "../api/fields.ts";
import { LANGUAGES, type Message } from "../language.ts";
import { CHANNEL_ACCESS } from "./access.ts";
import { wording } from "./content.ts";

export const CHANNEL_KINDS = ["mail", "dingtalk", "wecom", "feishu", "webhook"] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];
export type RobotKind = Exclude<ChannelKind, "mail" | "webhook">;

export const CHANNEL_NAMES: Record<ChannelKind, Message> = {
  mail: { zh: "电子邮件", en: "E-mail" },
  dingtalk: { zh: "钉钉群机器人", en: "DingTalk robot" },
  wecom: { zh: "企业微信群机器人", en: "WeCom robot" },
  feishu: { zh: "飞书群机器人", en: "Feishu robot" },
  webhook: { zh: "Webhook", en: "Webhook" },
};

export const channelErrors = defineErrors({
  channelByToken: {
    http: 403,
    statusCode: 4,
    zh: "API 令牌不能设置消息的去向，请先登录。",
    en: "An API token cannot choose where messages go. Log in first.",
  },
  badChannelAddress: {
    zh: "请输入以 http:// 或 https:// 开头、不含用户名和密码的完整地址。",
    en: "Enter the whole address. It starts with http:// or https://, and holds no user name or password.",
  },
  otherChannelKind: { zh: "渠道的类型不能更改，请另建一个。", en: "A channel's kind cannot change. Add another." },
  secondMailChannel: { zh: "已设置电子邮件，请修改现有的设置。", en: "E-mail is set up already. Edit that channel." },
  noServerMail: {
    zh: "本服务器没有设置邮件服务，请填写贵单位自己的 SMTP 服务器。",
    en: "This server has no mail service. Enter your company's own SMTP server.",
  },
  mailPasswordNeeded: {
    zh: "请输入邮箱的密码。更改服务器或用户名后须重新输入。",
    en: "Enter the mailbox's password. It is needed again when the server or the user name changes.",
  },
  mailPasswordLost: {
    zh: "数据来自另一台服务器的备份，其中没有邮箱的密码。请编辑此渠道，重新输入密码。",
    en: "The data comes from another server's backup, which holds no mailbox's password. Edit the channel and enter it again.",
  },
  addressLost: {
    zh: "数据来自另一台服务器的备份，其中没有此渠道的地址和密钥。请编辑此渠道，重新输入。",
    en: "The data comes from another server's backup, which holds no channel's address or secret. Edit the channel and enter them again.",
  },
  noTopics: { zh: "请至少选择一项要发送的内容。", en: "Choose at least one thing to send." },
  unknownTopic: { zh: "没有“{{topic}}”这项内容，或您无权接收。", en: "There is no “{{topic}}” that you may receive." },
  tooManyChannels: {
    zh: "每个单位最多有 {{limit}} 个渠道，请先删除不用的。",
    en: "A company can have {{limit}} channels at most. Delete one first.",
  },
  noOwnEmail: {
    zh: "测试邮件发往您自己的邮箱，请先在用户中心设置。",
    en: "The test goes to your own e-mail address. Set one in the user center first.",
  },
});

export const SMTP_SECURITIES = ["tls", "starttls", "none"] as const;

/** A company's own mail server, without its password. */
export const smtpServer = z.object({
  host: text(253).min(1),
  port: numeric(z.int().min(1).max(65535)),
  security: z.enum(SMTP_SECURITIES),
  user: text(200).default(""),
  from: text(200).pipe(z.email()),
});
export type SmtpServer = z.output<typeof smtpServer>;

export const channel = z.object({
  id: z.number(),
  kind: z.enum(CHANNEL_KINDS),
  name: z.string(),
  language: z.enum(LANGUAGES),
  topics: z.array(z.string()),
  origin: z.string().describe("Of its address. The rest may hold a key, and is never told"),
  isSigned: z.boolean(),
  needsKeys: z.boolean().describe("After a restore on another server, its address or password must be entered again"),
  smtp: smtpServer.nullable().describe("Null for the server's own mail service"),
  ownerName: z.string().nullable().describe("Whose rights a webhook has. Null once that login is closed"),
  isPaused: z.boolean(),
  waiting: z.number(),
  failed: z.number(),
  revision: z.string(),
});
export type Channel = z.output<typeof channel>;

export const listChannels = endpoint({
  method: "GET",
  path: "/api/Message/Channel/List",
  summary: "One's own webhooks; for the admin, every channel of the company",
  access: CHANNEL_ACCESS,
  input: noInput,
  output: z.object({
    channels: z.array(channel),
    events: z.array(z.object({ name: z.string(), label: wording })).describe("What the caller's webhooks can choose"),
    hasServerMail: z.boolean(),
    digestHour: z.number().nullable(),
  }),
});

export const saveChannel = endpoint({
  method: "POST",
  path: "/api/Message/Channel",
  summary: "Add or change a channel. All but a webhook need the admin",
  access: CHANNEL_ACCESS,
  input: z.object({
    id: optional(id),
    kind: z.enum(CHANNEL_KINDS),
    name: text(100).min(1),
    language: z.enum(LANGUAGES).default("zh"),
    topics: z.array(text(64)).max(100).default([]).describe("A robot's topics, or a webhook's events"),
    address: optional(text(2000)).describe("Of a robot or a webhook. Left out, it stays"),
    secret: optional(z.string().max(500)).describe(
      "A robot's signing secret, or the SMTP password. Left out, it stays as long as the address does",
    ),
    smtp: optional(smtpServer).describe("Left out, e-mail goes through the server's own mail service"),
    renewSecret: optional(flag).describe("Gives a webhook a new secret"),
    isPaused: flag.default(false),
    revision,
  }),
  output: z.object({
    id: z.number(),
    secret: z.string().nullable().describe("A webhook's new secret, told this once"),
  }),
});

export const deleteChannel = endpoint({
  method: "DELETE",
  path: "/api/Message/Channel",
  summary: "Delete a channel, with its log and whatever it has not sent",
  access: CHANNEL_ACCESS,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const testChannel = endpoint({
  method: "POST",
  path: "/api/Message/Channel/Test",
  summary: "Send a test through a channel, at once. An e-mail goes to the caller",
  access: CHANNEL_ACCESS,
  input: z.object({ id }),
  output: z.object({ problem: wording.nullable() }),
});

export const DELIVERY_STATES = ["waiting", "sent", "failed", "skipped"] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export const delivery = z.object({
  id: z.number(),
  time: z.string(),
  topic: z.string(),
  title: wording.nullable(),
  recipient: z.string().describe("An e-mail's address"),
  state: z.enum(DELIVERY_STATES),
  tries: z.number(),
  nextTime: z.string().nullable(),
  problem: wording.nullable(),
});
export type Delivery = z.output<typeof delivery>;

export const listDeliveries = endpoint({
  method: "GET",
  path: "/api/Message/Log",
  summary: "What a channel has sent, has given up and has yet to send, the newest first",
  access: CHANNEL_ACCESS,
  input: z.object({ channelId: id, state: optional(z.enum(DELIVERY_STATES)), ...paging }),
  output: z.object({ total: z.number(), deliveries: z.array(delivery) }),
});

export const retryDeliveries = endpoint({
  method: "POST",
  path: "/api/Message/Retry",
  summary: "Try now what has failed or is waiting: one delivery, or all of a channel's",
  access: CHANNEL_ACCESS,
  input: z.object({ channelId: id, id: optional(id) }),
  output: noOutput,
});

export const setDigest = endpoint({
  method: "POST",
  path: "/api/Message/Digest",
  summary: "Choose the hour of the daily digest, by the company's clock. Null turns it off",
  access: "admin",
  input: z.object({ hour: numeric(z.int().min(0).max(23)).nullable() }),
  output: noOutput,
});
