import {
  type AssetStatus,
  DEPRECIATION_METHOD_NAMES,
  type DepreciationMethod,
  type FieldChange,
  readAttributes,
  STATUS_NAMES,
} from "../../common/assets/model.ts";
import type { Language } from "../../common/language.ts";
import { toYuan } from "../../common/money.ts";
import { formatMoney } from "../core/format.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { useFieldText } from "./text.ts";

const useText = defineText("changes", {
  change: { zh: "{{name}}：{{from}} → {{to}}", en: "{{name}}: {{from}} → {{to}}" },
  blank: { zh: "（空）", en: "(blank)" },
  pictureAdded: { zh: "添加了图片", en: "Picture added" },
  pictureChanged: { zh: "更换了图片", en: "Picture replaced" },
  pictureRemoved: { zh: "移除了图片", en: "Picture removed" },
});

function valueText(field: FieldChange["field"], value: FieldChange["from"], language: Language): string {
  if (value === null) return "";
  if (field === "status") return STATUS_NAMES[value as AssetStatus][language];
  if (field === "depreciationMethod") return DEPRECIATION_METHOD_NAMES[value as DepreciationMethod][language];
  return field === "priceFen" || field === "residualFen" ? formatMoney(toYuan(Number(value))) : String(value);
}

/** A change record's changes, one line each: which field, from what to what. */
export function useChangeLines(): (changes: readonly FieldChange[]) => string[] {
  const t = useText();
  const fieldName = useFieldText();
  const language = useLanguage();
  const line = (name: string, from?: string, to?: string): string =>
    t("change", { name, from: from || t("blank"), to: to || t("blank") });

  function linesOf({ field, from, to, fromName, toName }: FieldChange): string[] {
    if (field === "pictureId")
      return [t(from === null ? "pictureAdded" : to === null ? "pictureRemoved" : "pictureChanged")];
    if (field !== "attributes") {
      return [
        line(fieldName(field), fromName ?? valueText(field, from, language), toName ?? valueText(field, to, language)),
      ];
    }
    const values = (json: FieldChange["from"]): Map<string, string> =>
      new Map(Object.entries(readAttributes(String(json))));
    const before = values(from);
    const after = values(to);
    const names = [...new Set([...before.keys(), ...after.keys()])];
    return names
      .filter((name) => before.get(name) !== after.get(name))
      .map((name) => line(name, before.get(name), after.get(name)));
  }
  return (changes) => changes.flatMap(linesOf);
}
