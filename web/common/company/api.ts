import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, optional, revision, text } from "../api/fields.ts";
import { isTimeZone } from "../clock.ts";
import { isCurrency } from "../currency.ts";
import { type CompanySettings, companySettings } from "./settings.ts";

export const companyErrors = defineErrors({
  badPublicAddress: {
    zh: "请输入以 http:// 或 https:// 开头、不含 ? 和 # 的简短网址。",
    en: "Enter a short address that starts with http:// or https://, with no ? or #.",
  },
  unknownTimeZone: {
    zh: "没有“{{name}}”这个时区。请使用 Asia/Shanghai 这样的名称。",
    en: "There is no time zone “{{name}}”. Use a name such as Asia/Shanghai.",
  },
  unknownCurrency: {
    zh: "没有“{{code}}”这种货币。请使用 USD 这样的三位代码。",
    en: "There is no currency “{{code}}”. Use a code of three letters, such as USD.",
  },
  badGs1Prefix: {
    zh: "GS1 厂商识别代码是 6 至 12 位数字。没有就请留空。",
    en: "A GS1 company prefix is 6 to 12 digits. Leave it blank if you have none.",
  },
  currencyHasAmounts: {
    http: 409,
    zh: "已有资产以 {{from}} 记价。更改本位币不会换算金额：100 {{from}} 将变成 100 {{to}}。仅当这些金额本来就是 {{to}} 时才应继续。",
    en: "Assets already have prices in {{from}}. Changing the currency converts nothing: 100 {{from}} becomes 100 {{to}}. Go on only if these amounts were {{to}} all along.",
  },
  currencyIsClosed: {
    http: 409,
    zh: "已有月份按 {{from}} 结账，因此不能更改本位币。",
    en: "The currency cannot change, because a month has been closed in {{from}}.",
  },
  currencyHasRates: {
    http: 409,
    zh: "已有外币资产按汇率折算为 {{from}}，因此不能更改本位币。",
    en: "The currency cannot change, because some assets' prices were converted to {{from}} at a rate.",
  },
});

export function parseCurrency(typed: string): string {
  const code = typed.trim().toUpperCase();
  if (!isCurrency(code)) throw companyErrors.unknownCurrency({ code: typed });
  return code;
}

export function parseGs1Prefix(typed: string): string {
  const digits = typed.normalize("NFKC").replace(/\s/g, "");
  if (!/^(\d{6,12})?$/.test(digits)) throw companyErrors.badGs1Prefix();
  return digits;
}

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
  input: z.object({
    companyName: text(200).optional(),
    settings: changedSettings.optional(),
    keepAmounts: optional(flag).describe(
      "Needed to change the currency once assets have prices: they are not converted",
    ),
    revision,
  }),
  output: noOutput,
});
