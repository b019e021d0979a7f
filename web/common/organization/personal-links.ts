// A personal link lets a staff member reach her own pages without a password.
import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors, StatusCode } from "../api/errors.ts";
import { id, moment, optional } from "../api/fields.ts";

/** This tells a link's token from a login's and from an API token. */
export const LINK_PREFIX = "my.";
export const MY_HOME = "/my";

export const isMyPath = (path: string): boolean => path === MY_HOME || path.startsWith(`${MY_HOME}/`);

/** The token stands after `#`, which a browser sends to no server, so it is in no proxy's log. */
export const withToken = (path: string, token: string): string => `${path}#${token}`;

export const linkErrors = defineErrors({
  linkEnded: {
    http: 401,
    statusCode: StatusCode.loggedOut,
    zh: "此链接已过期或已被收回。请向资产管理员索取新的链接；有账号的也可以直接登录。",
    en: "This link has expired or has been revoked. Ask your administrator for a new one, or log in if you have an account.",
  },
  noPerson: {
    http: 403,
    statusCode: 4,
    zh: "此账号没有关联员工，因此不能执行此操作。",
    en: "This login is not linked to a staff member, so it cannot do this.",
  },
  leaverHasNoLink: { zh: "{{name}} 已离职，不能获得链接。", en: "{{name}} has left, and so gets no link." },
  linkNeedsMail: {
    zh: "要用邮件发送链接，请先设置邮件，并在公司设置中填写公开访问地址。",
    en: "To send links by e-mail, first set up e-mail, and enter the public address in the company's settings.",
  },
  noEmail: { zh: "{{name}} 没有邮箱。", en: "{{name}} has no e-mail address." },
  myAssetsOff: {
    http: 403,
    statusCode: 4,
    zh: "公司尚未开放“我的资产”。管理员可在公司设置中开放。",
    en: "“My assets” is not open in this company. The admin can open it in the company's settings.",
  },
});

export const notified = z.object({
  reached: z.number().describe("The people who have the message in their inbox"),
  mailed: z.number().describe("Those of them who get it by e-mail too"),
});

// Whoever has a link can sign and approve in that person's name, so these calls are the admin's alone.

export const linkState = endpoint({
  method: "GET",
  path: "/api/Staff/Link",
  summary: "A person's links that still work",
  access: "admin",
  input: z.object({ id }),
  output: z.object({ count: z.number(), expireTime: moment.nullable().describe("Of the last"), canMail: z.boolean() }),
});

export const showLink = endpoint({
  method: "POST",
  path: "/api/Staff/Link",
  summary: "Make a new personal link. It is told only once; earlier ones go on working",
  access: "admin",
  input: z.object({ id }),
  output: z.object({ token: z.string().describe("The link is `/my#` and this"), expireTime: moment }),
});

export const mailLinks = endpoint({
  method: "POST",
  path: "/api/Staff/Link/Send",
  summary: "E-mail a person her link. Someone who has a login gets the plain address",
  access: "admin",
  input: z.object({ id: optional(id).describe("Left out: everyone who holds an asset") }),
  output: notified,
});

export const revokeLinks = endpoint({
  method: "DELETE",
  path: "/api/Staff/Link",
  summary: "End all of a person's links",
  access: "admin",
  input: z.object({ id }),
  output: noOutput,
});
