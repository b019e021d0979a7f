import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, optional, text } from "../api/fields.ts";
import { passwordField } from "./account.ts";
import { newLogin } from "./login.ts";

/** How long a ticket lasts, and how long a login counts as fresh. */
export const TICKET_MINUTES = 10;

export const twoFactorErrors = defineErrors({
  twoFactorNeeded: {
    http: 401,
    statusCode: 7,
    zh: "该账号需要两步验证。程序请改用 API 令牌。",
    en: "This account needs a second step to log in. A program should use an API token.",
  },
  ticketEnded: { http: 401, statusCode: 7, zh: "本次登录已超时，请重新开始。", en: "This took too long. Start again." },
  twoFactorCodeEmpty: { zh: "请输入动态码", en: "Please enter the code" },
  wrongTwoFactorCode: {
    statusCode: 7,
    zh: "动态码不正确或已用过。请等待下一个，并检查手机的时间是否准确。",
    en: "The code is wrong or has been used. Wait for the next one, and check your phone's clock.",
  },
  appKeyLost: {
    statusCode: 7,
    zh: "数据来自另一台服务器的备份，验证器的动态码已失效。请输入一个未用过的恢复码，然后重新设置；没有恢复码时，请管理员或服务器的运维人员重置。",
    en: "The data comes from another server's backup, so your app's codes no longer work. Enter an unused recovery code, and set the app up again. If you have none, ask your admin or the server's operator for a reset.",
  },
  passwordOrFreshLogin: {
    statusCode: 7,
    zh: "请输入当前密码，或重新登录后再设置。",
    en: "Enter your current password, or log in again first.",
  },
  twoFactorIsOff: { zh: "该账号未开启两步验证。", en: "Two-factor login is not on for this account." },
  twoFactorRequired: {
    zh: "公司要求两步验证，不能关闭。",
    en: "Your company requires two-factor login, so it cannot be turned off.",
  },
  notByToken: {
    http: 403,
    statusCode: 4,
    zh: "API 令牌不能修改登录方式或两步验证。请登录后再操作。",
    en: "An API token cannot change how people log in. Log in to do this.",
  },
  noLoginByToken: {
    http: 403,
    statusCode: 4,
    zh: "该账号仅凭密码不能登录，因此不能用 API 令牌修改密码。",
    en: "A password alone does not log in to this account, so an API token cannot change it.",
  },
});

export const challenge = z.object({
  ticket: z.string().describe("For POST /api/Login/TwoFactor"),
  setup: z
    .object({ secret: z.string().describe("Base32"), address: z.string().describe("otpauth://, for a QR code") })
    .nullable()
    .describe("What to give an authenticator app, where one is being set up"),
});
export type Challenge = z.output<typeof challenge>;

const twoFactorCode = text(40).describe("The app's six digits, or a recovery code");

export const finishLogin = endpoint({
  method: "POST",
  path: "/api/Login/TwoFactor",
  summary: "The second step of a login, or of setting up an authenticator app. Setting one up ends the other logins",
  access: "public",
  input: z.object({ ticket: text(100), twoFactorCode }),
  output: z.object({
    login: newLogin,
    recoveryCodes: z.array(z.string()).describe("After setting up. They are shown only this once"),
  }),
});

export const readTwoFactor = endpoint({
  method: "GET",
  path: "/api/User/TwoFactor",
  summary: "Whether one's own login has a second step",
  access: "user",
  input: noInput,
  output: z.object({
    isOn: z.boolean(),
    isRequired: z.boolean(),
    isKeyLost: z.boolean().describe("After a restore on another server, only the recovery codes work"),
    recoveryCodesLeft: z.number(),
  }),
});

export const beginTwoFactor = endpoint({
  method: "POST",
  path: "/api/User/TwoFactor",
  summary: "Begin to set up an authenticator app. It takes a code if one is set up, else the password or a fresh login",
  access: "user",
  input: z.object({ oldPwd: optional(passwordField), twoFactorCode: optional(twoFactorCode) }),
  output: challenge,
});

export const endTwoFactor = endpoint({
  method: "POST",
  path: "/api/User/TwoFactor/Off",
  summary: "Turn off one's own second step",
  access: "user",
  input: z.object({ twoFactorCode }),
  output: noOutput,
});

export const resetTwoFactor = endpoint({
  method: "POST",
  path: "/api/User/TwoFactor/Reset",
  summary: "Remove the second step of a sub-user who has lost their phone, and end their logins",
  access: "admin",
  input: z.object({ id }),
  output: noOutput,
});
