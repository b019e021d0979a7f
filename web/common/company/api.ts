import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { revision, text } from "../api/fields.ts";
import { isTimeZone } from "../clock.ts";
import { type CompanySettings, companySettings } from "./settings.ts";

const companyErrors = defineErrors({
  badPublicAddress: {
    zh: "请输入以 http:// 或 https:// 开头、不含 ? 和 # 的简短网址。",
    en: "Enter a short address that starts with http:// or https://, with no ? or #.",
  },
  unknownTimeZone: {
    zh: "没有“{{name}}”这个时区。请使用 Asia/Shanghai 这样的名称。",
    en: "There is no time zone “{{name}}”. Use a name such as Asia/Shanghai.",
  },
});

export function parseTimeZone(typed: string): string {
  const name = typed.trim();
  if (!isTimeZone(name)) throw companyErrors.unknownTimeZone({ name });
  return name;
}

/** In the stored form: blank, or an http address with no final slash. */
export function parsePublicAddress(typed: string): string {
  const address = typed.trim();
  if (address === "") return "";
  if (!/^https?:\/\/[^\s?#@]+$/i.test(address) || !z.url().safeParse(address).success) {
    throw companyErrors.badPublicAddress();
  }
  const stored = new URL(address).href.replace(/\/+$/, "");
  // Percent-encoding can make it longer than what was typed.
  if (!companySettings.shape.publicAddress.safeParse(stored).success) throw companyErrors.badPublicAddress();
  return stored;
}

// Without their defaults, so that a setting which is left out keeps its value.
const changedSettings = z.object(
  Object.fromEntries(Object.entries(companySettings.shape).map(([key, field]) => [key, field.unwrap().optional()])),
) as z.ZodType<Partial<CompanySettings>, Partial<CompanySettings>>;

export const updateCompany = endpoint({
  method: "POST",
  path: "/api/Company",
  summary: "Change the company's name or settings. What is left out keeps its value",
  access: "admin",
  input: z.object({ companyName: text(200).optional(), settings: changedSettings.optional(), revision }),
  output: noOutput,
});
