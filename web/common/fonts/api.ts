// A company's own fonts, for its labels.

import { z } from "zod";
import { endpoint, fileOutput, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { Permission } from "../api/permissions.ts";
import { base64File } from "../files/api.ts";
import type { Message } from "../language.ts";
import { LIMITS, MEGABYTE } from "../limits.ts";

/** A removed font's file stays this long, for print jobs that were begun with it. */
export const REMOVED_FONT_DAYS = 30;

export const fontErrors = defineErrors({
  notAFont: {
    zh: "这不是可用的字体文件。请选择 .ttf、.otf 或 .ttc 文件。",
    en: "This is not a usable font. Choose a .ttf, .otf or .ttc file.",
  },
  fontTooLarge: {
    http: 413,
    zh: `字体文件不能超过 ${LIMITS.fontBytes / MEGABYTE} MB。`,
    en: `A font file can be at most ${LIMITS.fontBytes / MEGABYTE} MB.`,
  },
  tooManyFonts: {
    zh: `最多可上传 ${LIMITS.fonts} 个字体，请先删除不用的字体。`,
    en: `A company can have ${LIMITS.fonts} fonts. Remove one that you do not use.`,
  },
  fontTaken: {
    http: 409,
    zh: "已有字体“{{family}}”（{{style}}）。要替换它，请先将其删除。",
    en: "There is already a font “{{family}}” in this style ({{style}}). To replace it, remove it first.",
  },
});

const hash = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .describe("The SHA-256 of the file");

/** Names a font's very bytes. */
export const fontRef = z.object({
  hash,
  family: z.string(),
  bold: z.boolean(),
  // Print jobs of version 0.1.0 name their fonts without these two.
  italic: z.boolean().optional(),
  weight: z.number().optional().describe("100 to 900: 400 is regular, and 700 bold"),
});
export type FontRef = z.output<typeof fontRef>;

const companyFont = fontRef.required().extend({ size: z.number().describe("In bytes") });
export type CompanyFont = z.output<typeof companyFont>;

/** By hundreds of the weight, from 100. */
const WEIGHT_NAMES: readonly Message[] = [
  { zh: "极细", en: "Thin" },
  { zh: "特细", en: "Extra light" },
  { zh: "细体", en: "Light" },
  { zh: "常规", en: "Regular" },
  { zh: "中等", en: "Medium" },
  { zh: "半粗", en: "Semi-bold" },
  { zh: "粗体", en: "Bold" },
  { zh: "特粗", en: "Extra bold" },
  { zh: "极粗", en: "Black" },
];

export function styleName({ weight, italic }: Pick<CompanyFont, "weight" | "italic">): Message {
  const name = WEIGHT_NAMES[Math.round(weight / 100) - 1] ?? { zh: String(weight), en: String(weight) };
  return italic ? { zh: `${name.zh}斜体`, en: `${name.en} italic` } : name;
}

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
  input: z.object({ fileData: base64File }),
  output: companyFont,
  file: "base64",
});

export const uploadFontFile = endpoint({
  method: "POST",
  path: "/api/font/upload",
  summary: `Add a font of up to ${LIMITS.fontBytes / MEGABYTE} MB`,
  access: [Permission.designLabels],
  input: noInput,
  output: companyFont,
  file: "multipart",
});

export const removeFont = endpoint({
  method: "DELETE",
  path: "/api/font",
  summary: "Remove a font. Templates that use it fall back to the sans face, with a warning",
  access: [Permission.designLabels],
  input: z.object({ hash }),
  output: noOutput,
});
