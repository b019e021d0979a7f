import { z } from "zod";
import { endpoint, noInput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { numeric, text } from "../api/fields.ts";
import { type Account, accountFields, type Channel } from "./account.ts";

export const CODE_MINUTES = 10;
export const RESEND_SECONDS = 60;

export const CodePurpose = { register: 2, resetPassword: 4, setUser: 8 } as const;
export type CodePurpose = (typeof CodePurpose)[keyof typeof CodePurpose];

/** The API has two numbers for each purpose, which mean the same. */
export const PURPOSE_OF_NUMBER = {
  2: CodePurpose.register,
  22: CodePurpose.register,
  4: CodePurpose.resetPassword,
  50: CodePurpose.resetPassword,
  8: CodePurpose.setUser,
  100: CodePurpose.setUser,
} as const;

export const codeErrors = defineErrors({
  noValidCode: { statusCode: 14, zh: "未检测到有效的验证码！", en: "No valid verification code detected!" },
  codeNotSent: {
    http: 502,
    statusCode: 16,
    zh: "验证码发送失败。请检查号码或邮箱后重试；如仍失败，请联系服务器管理员查看日志。",
    en: "The code could not be sent. Check the address and try again. If it still fails, the server's log has the cause.",
  },
});

export const codeField = text(20).default("").describe("The six-digit verification code");

export const sendCode = endpoint({
  method: "POST",
  path: "/api/User/CheckCode",
  summary: "Send a verification code, good for ten minutes, five tries and one use",
  access: "public",
  input: z.object({
    ...accountFields,
    purpose: numeric(z.literal([2, 4, 8, 22, 50, 100])).describe(
      "2 or 22 register, 4 or 50 reset a password, 8 or 100 set a user's account or password (needs a login)",
    ),
  }),
  output: z.object({ sentTo: z.enum(["email", "phone", "terminal"]), resendSeconds: z.number() }),
});

export const accountOptions = endpoint({
  method: "GET",
  path: "/api/User/Options",
  summary: "Whether registration is open, and where this server can send codes",
  access: "public",
  input: noInput,
  output: z.object({ registration: z.boolean(), senders: z.object({ email: z.boolean(), phone: z.boolean() }) }),
});

export type Senders = Readonly<Record<Channel, boolean>>;

/** An admin needs no code where the server has no way to send one. */
export function needsCode(isAdmin: boolean, senders: Senders, channel: Channel): boolean {
  return !isAdmin || senders[channel];
}

/** Where the code for a sub-user's new password goes: to an account that the server can reach, if they have one. */
export function codeAccountOf(user: Record<Channel, string | null>, senders: Senders): Account {
  const byPhone = user.email === null || (user.phone !== null && senders.phone && !senders.email);
  const channel = byPhone ? "phone" : "email";
  return { channel, address: user[channel] ?? "" };
}
