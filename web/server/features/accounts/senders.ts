// The ways by which a verification code leaves the server.
import type { Account } from "../../../common/accounts/account.ts";
import { CODE_MINUTES, CodePurpose, type Senders } from "../../../common/accounts/codes.ts";
import { fill, type Language, type Message } from "../../../common/language.ts";
import type { Services } from "../../platform/http/route.ts";
import type { Settings } from "../../platform/settings/index.ts";

const TIMEOUT = 15_000;

const PURPOSES: Record<CodePurpose, Message & { name: string }> = {
  [CodePurpose.register]: { name: "register", zh: "注册", en: "register" },
  [CodePurpose.resetPassword]: { name: "resetPassword", zh: "重置密码", en: "reset your password" },
  [CodePurpose.setUser]: { name: "setUser", zh: "设置账号", en: "set up your account" },
};
const SUBJECT = { zh: "{{site}} 验证码", en: "Your {{site}} verification code" };
const BODY = {
  zh: "【{{site}}】您的验证码是 {{code}}，用于{{purpose}}，{{minutes}} 分钟内有效。如非本人操作，请忽略。",
  en: "{{code}} is your {{site}} code to {{purpose}}. It lasts {{minutes}} minutes. If you did not expect it, ignore this message.",
};

export interface CodeMessage {
  readonly account: Account;
  readonly code: string;
  readonly purpose: CodePurpose;
  readonly language: Language;
}

export function sendersOf({ smtpUrl, smsWebhook }: Settings): Senders {
  return { email: smtpUrl !== undefined, phone: smsWebhook !== undefined };
}

/** The operator's mail service as nodemailer takes it, and whom its e-mails come from. */
export function serverMail(url: string, from: string | undefined): { address: URL; sender: string } {
  const address = new URL(url);
  for (const name of ["connectionTimeout", "greetingTimeout", "socketTimeout"]) {
    if (!address.searchParams.has(name)) address.searchParams.set(name, String(TIMEOUT));
  }
  // Most providers accept only the mailbox that logs in as the sender.
  const login = decodeURIComponent(address.username);
  return { address, sender: from ?? (login.includes("@") ? login : "tagstock@localhost") };
}

export async function sendMail(
  url: string,
  from: string | undefined,
  mail: { to: string; subject: string; text: string },
): Promise<void> {
  const { createTransport } = await import("nodemailer");
  const { address, sender } = serverMail(url, from);
  await createTransport(address.href).sendMail({ ...mail, from: sender });
}

async function callWebhook(url: string, token: string | undefined, body: object): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The SMS webhook answered with HTTP ${response.status}.`);
}

export async function deliver(
  { settings, say }: Services,
  { account, code, purpose, language }: CodeMessage,
): Promise<void> {
  const { channel, address } = account;
  const params = { site: settings.siteName || "Tagstock", code, purpose: PURPOSES[purpose], minutes: CODE_MINUTES };
  const text = fill(BODY, language, params);
  if (channel === "email" && settings.smtpUrl) {
    await sendMail(settings.smtpUrl, settings.mailFrom, {
      to: address,
      subject: fill(SUBJECT, language, params),
      text,
    });
  } else if (channel === "phone" && settings.smsWebhook) {
    const body = { phoneNumber: address, code, purpose: PURPOSES[purpose].name, language, minutes: CODE_MINUTES, text };
    await callWebhook(settings.smsWebhook, settings.smsWebhookToken, body);
  } else {
    say(`Verification code (验证码) ${code} for ${address}, to ${PURPOSES[purpose].en.replace("your", "the")}`);
  }
}
