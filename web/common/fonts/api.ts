// A company's own fonts, for its labels.
import { z } from "zod";
import { endpoint, fileOutput, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { Permission } from "../api/permissions.ts";

export const MAX_FONT_MB = 30;
export const MAX_FONTS = 40;
/** A removed font's file stays this long, for print jobs that were begun with it. */
export const REMOVED_FONT_DAYS = 30;

export const fontErrors = defineErrors({
  notAFont: {
    zh: "这不是可用的字体文件。请选择 .ttf、.otf 或 .ttc 文件。",
    en: "This is no usable font. Choose a .ttf, .otf or .ttc file.",
  },
  fontTooLarge: {
    http: 413,
    zh: `字体文件不能超过 ${MAX_FONT_MB} MB。`,
    en: `A font file can be at most ${MAX_FONT_MB} MB.`,
  },
  tooManyFonts: {
    zh: `最多可上传 ${MAX_FONTS} 个字体，请先删除不用的字体。`,
    en: `A company can have ${MAX_FONTS} fonts. Remove one that you do not use.`,
  },
  fontTaken: {
    http: 409,
    zh: "已有名为“{{family}}”的字体。要替换它，请先将其删除。",
    en: "There is already a font named “{{family}}”. To replace it, remove it first.",
  },
});

const hash = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .describe("The SHA-256 of the file");

/** Names a font's very bytes. */
export const fontRef = z.object({ hash, family: z.string(), bold: z.boolean() });
export type FontRef = z.output<typeof fontRef>;

export const companyFont = fontRef.extend({ size: z.number().describe("In bytes") });
export type CompanyFont = z.output<typeof companyFont>;

export const listFonts = endpoint({
  method: "GET",
  path: "/api/font",
  summary: "The company's own fonts",
  access: "user",
  input: noInput,
  output: z.array(companyFont),
});

export const fontFile = endpoint({
  method: "GET",
  path: "/api/font/file",
  summary: "A font's file",
  access: "user",
  input: z.object({ hash }),
  output: fileOutput,
});

export const uploadFont = endpoint({
  method: "POST",
  path: "/api/font",
  summary: "Add a TrueType or OpenType font. Templates choose it by the family name inside the file",
  access: [Permission.designLabels],
  input: z.object({ fileData: z.string().describe("Base64") }),
  output: companyFont,
  bodyLimit: (MAX_FONT_MB * 1.5) << 20,
});

export const removeFont = endpoint({
  method: "DELETE",
  path: "/api/font",
  summary: "Remove a font. Templates that use it fall back to the sans face, with a warning",
  access: [Permission.designLabels],
  input: z.object({ hash }),
  output: noOutput,
});
