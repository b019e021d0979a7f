import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { clearable, id, numeric, optional, revision, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { DEPRECIATION_METHODS } from "../assets/model.ts";
import { MAX_LIFE_MONTHS, PARAMETER_LIMITS } from "../assets/rules.ts";
import { treatment } from "../assets/schemas.ts";
import type { Message } from "../language.ts";

export const ParameterType = { text: 0, select: 1, date: 2, time: 3 } as const;
export type ParameterType = (typeof ParameterType)[keyof typeof ParameterType];

export const PARAMETER_TYPE_NAMES: Record<ParameterType, Message> = {
  [ParameterType.text]: { zh: "文本", en: "Text" },
  [ParameterType.select]: { zh: "下拉选择", en: "Select" },
  [ParameterType.date]: { zh: "日期", en: "Date" },
  [ParameterType.time]: { zh: "时间", en: "Time" },
};

const parameter = z.object({ name: z.string(), type: z.enum(ParameterType), items: z.array(z.string()) });
export type Parameter = z.output<typeof parameter>;

const storedParameters = z.array(parameter);

/** A classification's `parameters` column. */
export function readStoredParameters(json: string): Parameter[] {
  return storedParameters.parse(JSON.parse(json));
}

const SHAPES = { [ParameterType.date]: z.iso.date(), [ParameterType.time]: z.iso.time() };

/** Whether a value that is not blank suits the parameter. */
export function suits({ type, items }: Parameter, value: string): boolean {
  if (type === ParameterType.text) return true;
  return type === ParameterType.select ? items.includes(value) : SHAPES[type].safeParse(value).success;
}

export const classificationErrors = defineErrors({
  classificationUnnamed: { zh: "请输入分类名称", en: "Please enter the category's name" },
  classificationTwice: { http: 409, zh: "分类名称已存在：{{name}}", en: "The category already exists: {{name}}" },
  noItems: { zh: "下拉参数“{{name}}”至少需要一个选项", en: "The select parameter “{{name}}” needs at least one item" },
  itemTwice: { zh: "参数“{{name}}”的选项重复：{{item}}", en: "The parameter “{{name}}” has an item twice: {{item}}" },
  nameJustFreed: {
    zh: "请先保存参数“{{name}}”的新名称，再把这个名称给另一个参数",
    en: "Save the new name of “{{name}}” first, then give that name to another parameter",
  },
  hasPlans: {
    http: 409,
    zh: "该分类有定期计划“{{name}}”。删除分类会使其资产不再按期提醒，请先删除计划",
    en: "The category has the recurring plan “{{name}}”, which its assets would lose. Delete the plan first",
  },
  usedOutsideScope: {
    http: 403,
    statusCode: 4,
    zh: "授权范围外的资产也在使用该分类，因此不能删除它或重命名它的参数",
    en: "Assets outside your scope use this category, so you cannot delete it or rename its parameters",
  },
});

export const classification = z.object({
  id: z.number(),
  assetClassifyId: z.number(),
  name: z.string(),
  attributes: z.array(parameter),
  depreciationMethod: z.enum(DEPRECIATION_METHODS).nullable(),
  lifeMonths: z.number().nullable().describe("The cycle of a new asset that is given none"),
  residualRate: z
    .number()
    .nullable()
    .describe("In percent of the price, for a new asset that is given no residual value"),
  assetCount: z.number(),
  revision: z.string().describe("Send it back with a save, to have one over a newer edit refused"),
});
export type Classification = z.output<typeof classification>;

export const listClassifications = endpoint({
  method: "GET",
  path: "/api/AssetClassify/List",
  summary: "The company's categories",
  access: "user",
  input: noInput,
  output: z.object({ assetClassifys: z.array(classification) }),
});

export const classificationDetails = endpoint({
  method: "GET",
  path: "/api/AssetClassify/Details",
  summary: "One category",
  access: "user",
  input: z.object({ assetClassifyId: id }),
  output: classification,
});

const parameterInput = z.object({
  name: text(PARAMETER_LIMITS.name),
  type: numeric(z.enum(ParameterType)).default(ParameterType.text),
  items: z.array(text(200)).max(500).default([]),
  formerName: optional(text(PARAMETER_LIMITS.name)).describe("For a renamed one: the assets' values move with it"),
});
export type ParameterInput = z.output<typeof parameterInput>;

export const saveClassification = endpoint({
  method: "POST",
  path: "/api/AssetClassify",
  summary: "Add or edit a category, and answer with its id. A dropped parameter's values stay on the assets",
  access: [Permission.classifications],
  input: z.object({
    id: optional(id),
    assetClassifyId: optional(id),
    revision,
    name: text(200).default(""),
    attributes: z.array(parameterInput).max(100).optional(),
    depreciationMethod: clearable(z.enum(DEPRECIATION_METHODS)),
    treatment: optional(treatment).describe("How a new method counts for the assets that follow it"),
    lifeMonths: clearable(numeric(z.int().min(1).max(MAX_LIFE_MONTHS))),
    residualRate: clearable(numeric(z.number().min(0).max(100))),
  }),
  output: z.number(),
});

export const deleteClassification = endpoint({
  method: "DELETE",
  path: "/api/AssetClassify",
  summary: "Delete a category. Its assets become uncategorized and keep their values",
  access: [Permission.classifications],
  input: z.object({
    id,
    revision,
    assetCount: optional(id).describe(
      "As last read: the call is refused as `stale` if it now has another number of assets",
    ),
  }),
  output: noOutput,
});
