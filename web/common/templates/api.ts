import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { moment, numeric, optional, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { LANGUAGES, type Message } from "../language.ts";
import { LIMITS } from "../limits.ts";

/** Older versions are dropped. */
export const KEPT_VERSIONS = 20;

export const templateErrors = defineErrors({
  staleTemplate: {
    http: 409,
    statusCode: 6,
    zh: "{{savedBy}} 已于 {{time}} 保存了此模板的新版本，您的修改未保存。",
    en: "{{savedBy}} has saved a newer version of this template ({{time}}), so your change was not saved.",
  },
  generalTemplate: {
    zh: "通用模板不能修改或删除，请另存为用户模板。",
    en: "A general template cannot be changed or deleted. Save a copy of your own.",
  },
  badTemplate: { zh: "模板未保存。{{reason}}", en: "The template was not saved. {{reason}}" },
});

const templateId = text(64).min(1);
const version = numeric(z.int().min(0));

/** Also the `details` of `staleTemplate`. */
export const templateVersion = z.object({
  templateVersion: z.number(),
  savedBy: z.string().describe("Blank for a general template"),
  savedAt: moment.nullable(),
});
export type TemplateVersion = z.output<typeof templateVersion>;

/** Whose rolls or sheets a general template is cut to. Those of the common metric sizes have none. */
export const STOCK_KINDS = ["inch", "brother", "dymo", "niimbot", "sheet"] as const;
export type StockKind = (typeof STOCK_KINDS)[number];

export const STOCK_NAMES: Record<StockKind, Message> = {
  inch: { zh: "英寸尺寸", en: "Inch sizes" },
  brother: { zh: "Brother QL 和 P-touch", en: "Brother QL and P-touch" },
  dymo: { zh: "DYMO LabelWriter", en: "DYMO LabelWriter" },
  niimbot: { zh: "精臣 D110", en: "NIIMBOT D110" },
  sheet: { zh: "Avery 整页标签纸", en: "Avery sheets" },
};

const templateItem = templateVersion.extend({
  templateID: z.string(),
  TemplateID: z.string(),
  templateName: z.string(),
  isGeneral: z.boolean(),
  forPlaces: z.boolean().optional().describe("Set for a general template that is made for places"),
  size: z.object({ widthMm: z.number(), heightMm: z.number() }).optional().describe("Of a general template"),
  stock: z.enum(STOCK_KINDS).optional().describe("Set for a general template that is cut to a certain roll or sheet"),
  sheet: z.string().optional().describe("The id of the sheet that it is cut to"),
  language: z.enum(LANGUAGES).nullable().describe("Of a general template's captions"),
});
export type TemplateItem = z.output<typeof templateItem>;

export const listTemplates = endpoint({
  method: "GET",
  path: "/api/version/template",
  summary: "The company's templates, last saved first, for those who design or print; then the general ones",
  access: "user",
  input: z.object({ kind: optional(z.enum(["general", "private"])) }),
  output: z.object({ items: z.array(templateItem) }),
});

export const readTemplate = endpoint({
  method: "GET",
  path: "/api/Template",
  summary: "A template as .wdfx text: its latest version, unless another is named",
  access: "user",
  input: z.object({ templateID: templateId, templateVersion: optional(version) }),
  output: templateItem.extend({ templateContent: z.string() }),
});
export type StoredTemplate = z.output<typeof readTemplate.output>;

export const listTemplateVersions = endpoint({
  method: "GET",
  path: "/api/Template/Versions",
  summary: `The last ${KEPT_VERSIONS} versions of one of the company's templates, newest first`,
  access: [Permission.designLabels],
  input: z.object({ templateID: templateId }),
  output: z.object({ items: z.array(templateVersion) }),
});

export const saveTemplate = endpoint({
  method: "POST",
  path: "/api/Template",
  summary: "Add a template, or with templateID save its next version",
  access: [Permission.designLabels],
  input: z.object({
    templateID: optional(templateId),
    templateVersion: optional(version).describe("The version that was edited; any but the latest is refused"),
    templateName: text(100).min(1),
    templateContent: z.string().min(1).describe(".wdfx text"),
    copyOf: optional(templateId).describe("A new template takes over the sources chosen for this one's columns"),
  }),
  output: templateItem,
  bodyLimit: LIMITS.templateBytes,
});

export const deleteTemplate = endpoint({
  method: "DELETE",
  path: "/api/Template",
  summary: "Delete one of the company's templates. Print jobs keep their own copy",
  access: [Permission.designLabels],
  input: z.object({
    templateID: templateId,
    templateVersion: optional(version).describe("As last read: the call is refused if a newer one has been saved"),
  }),
  output: noOutput,
});
