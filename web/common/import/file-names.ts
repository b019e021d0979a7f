import type { Language, Message } from "../language.ts";

export type TemplateKind = "assets" | "organization";

export const TEMPLATE_NAMES: Record<TemplateKind, Message> = {
  assets: { zh: "资产导入模板", en: "Asset import template" },
  organization: { zh: "部门与员工导入模板", en: "Staff import template" },
};

export function refusedFileName(importName: string, language: Language): string {
  return `${importName.replace(/\.\w+$/, "")}-${{ zh: "未导入的行", en: "refused rows" }[language]}.xlsx`;
}
