import { z } from "zod";
import { DEFAULT_CURRENCY } from "../currency.ts";
import type { Message } from "../language.ts";
import { LIMITS, MEGABYTE } from "../limits.ts";

/** What a company's admin can set. Stored as JSON; a missing key has its default, so a new one needs no migration. */
export const companySettings = z.object({
  importLimitMb: z
    .int()
    .min(1)
    .max(LIMITS.importBytes / MEGABYTE)
    .default(LIMITS.defaultImportBytes / MEGABYTE),
  allowBackdating: z.boolean().default(false),
  /** Where the links on labels point, with no final slash. Blank: labels carry the bare code. */
  publicAddress: z.string().max(200).default(""),
  /** New codes are this prefix and a number of so many digits. */
  codePrefix: z.string().max(32).default("ZC"),
  codeDigits: z.int().min(1).max(12).default(6),
  /** Ends every code that is offered, in any series. A restore that cannot know the lost codes sets it. */
  codeSuffix: z.string().max(16).regex(/^\D*$/).default(""),
  /** An IANA name. It decides on which day a moment falls, for every user of the company. */
  timeZone: z.string().max(64).default("UTC"),
  /** An ISO 4217 code. Every price and cost of the company is in it. */
  currency: z.string().max(8).default(DEFAULT_CURRENCY),
  /** With it, an EPC that is made for an RFID tag is a GIAI-96. Blank: plain hex. */
  gs1Prefix: z.string().max(32).default(""),
  /** Shows plans for recurring tasks, the to-do list and its calendar, and gives the daily digest their reminders. */
  dueTasks: z.boolean().default(false),
  /** Staff see what they hold, sign for it, report faults and count it themselves. */
  myAssets: z.boolean().default(false),
  /** How long a new personal link works. */
  linkDays: z.int().min(1).max(365).default(30),
});
export type CompanySettings = z.output<typeof companySettings>;

export const SETTING_LABELS: Record<keyof CompanySettings, Message> = {
  importLimitMb: { zh: "导入文件大小上限（MB）", en: "Largest import file (MB)" },
  allowBackdating: { zh: "允许补录过去时间的操作", en: "Allow back-dated operations" },
  publicAddress: { zh: "公开访问地址", en: "Public address" },
  codePrefix: { zh: "资产编码前缀", en: "Asset code prefix" },
  codeDigits: { zh: "编码数字位数", en: "Digits in a code" },
  codeSuffix: { zh: "资产编码后缀", en: "Asset code suffix" },
  timeZone: { zh: "时区", en: "Time zone" },
  currency: { zh: "本位币", en: "Currency" },
  gs1Prefix: { zh: "GS1 厂商识别代码", en: "GS1 company prefix" },
  dueTasks: { zh: "启用待办事项和定期计划", en: "Use the to-do list and recurring plans" },
  myAssets: { zh: "向员工开放“我的资产”", en: "Open “My assets” to staff" },
  linkDays: { zh: "个人链接的有效天数", en: "Days that a personal link works" },
};
