// A personal link lets a staff member reach her own pages without a password.
import { defineErrors, StatusCode } from "../api/errors.ts";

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
    zh: "此链接已过期或已被收回。请向资产管理员索取新的链接。",
    en: "This link has expired or has been revoked. Ask your administrator for a new one.",
  },
  noPerson: {
    http: 403,
    statusCode: 4,
    zh: "此账号没有关联员工，因此不能执行此操作。",
    en: "This login is not linked to a staff member, so it cannot do this.",
  },
  myAssetsOff: {
    http: 403,
    statusCode: 4,
    zh: "公司尚未开放“我的资产”。管理员可在公司设置中开放。",
    en: "“My assets” is not open in this company. The admin can open it in the company's settings.",
  },
});
