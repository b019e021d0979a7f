// From a template's column names to asset data.

import { readAttributes } from "../assets/model.ts";
import { currencySign } from "../currency.ts";
import { fold } from "../fold.ts";
import type { Language } from "../language.ts";
import { LABEL_FIELD_KEYS, LABEL_FIELDS, type LabelAsset, type LabelContext, type LabelFieldKey } from "./fields.ts";

/** Where a column's value comes from. */
export type Source = `field:${LabelFieldKey}` | `parameter:${string}` | "blank";
/** By column name. */
export type Bindings = Readonly<Record<string, Source>>;

export const AMOUNT_SOURCES: readonly Source[] = ["field:price", "field:residual", "field:netValue"];

export interface Match {
  readonly source: Source;
  /** Anything but `exact` is a guess that the user must confirm. */
  readonly quality: "exact" | "partial" | "none";
}

const SUFFIX = /(?<=\S\s*)\([^)]*\)[\s:]*$/;
/** Suffixes that leave a name's meaning as it is: our own units, and an import sheet's hints. 万元 or 旧 would change it. */
const PLAIN_SUFFIX = /(?<=\S\s*)\(\s*(元|¥|人民币|个?月|必填|选填|yuan|rmb|cny|months?|required|optional)\s*\)[\s:]*$/;

const wordsOf = (name: string, suffix: RegExp): string[] =>
  fold(name.replace(/([a-z])([A-Z])/g, "$1 $2"))
    .replace(suffix, "")
    .match(/[a-z0-9]+|[\p{L}\p{N}]/gu) ?? [];
const keyOf = (name: string): string => wordsOf(name, PLAIN_SUFFIX).join("");

const KEYWORDS = new Map(
  LABEL_FIELD_KEYS.flatMap((key) => {
    const { name, keywords } = LABEL_FIELDS[key];
    const words = [name.zh, name.en, ...keywords.zh.split(" "), ...keywords.en.split(" ")];
    return words.filter(Boolean).map((word) => [keyOf(word), key] as const);
  }),
);
const MAX_KEYWORD_WORDS = 8;

/** Whole words only, so that "community" is no "unit". Of two keywords that are equally long, the later wins. */
function longestKeyword(column: string): LabelFieldKey | undefined {
  const words = wordsOf(column, SUFFIX);
  let best = "";
  for (let start = 0; start < words.length; start++) {
    for (let count = 1; count <= MAX_KEYWORD_WORDS; count++) {
      const run = words.slice(start, start + count).join("");
      if (run.length >= best.length && KEYWORDS.has(run)) best = run;
    }
  }
  return KEYWORDS.get(best);
}

/** A custom parameter of that name first, then the longest keyword. */
export function matchColumn(column: string, parameterNames: readonly string[] = []): Match {
  const parameter =
    parameterNames.find((name) => name === column) ?? parameterNames.find((name) => fold(name) === fold(column.trim()));
  if (parameter !== undefined) return { source: `parameter:${parameter}`, quality: "exact" };
  const exact = KEYWORDS.get(keyOf(column));
  const key = exact ?? longestKeyword(column);
  return key ? { source: `field:${key}`, quality: exact ? "exact" : "partial" } : { source: "blank", quality: "none" };
}

export function isSource(text: unknown): text is Source {
  if (typeof text !== "string") return false;
  return text === "blank" || text.startsWith("parameter:") || LABEL_FIELD_KEYS.some((key) => text === `field:${key}`);
}

export function defaultBindings(columns: readonly string[], parameterNames: readonly string[] = []): Bindings {
  return Object.fromEntries(columns.map((column) => [column, matchColumn(column, parameterNames).source]));
}

const fieldOf = (source: Source): LabelFieldKey | undefined =>
  source.startsWith("field:") ? (source.slice("field:".length) as LabelFieldKey) : undefined;

export const parameterOf = (source: Source): string | undefined =>
  source.startsWith("parameter:") ? source.slice("parameter:".length) : undefined;

/** The field that a source can show. An asset without the parameter shows the field of that very name, but never a guess. */
export function fieldRead(source: Source): LabelFieldKey | undefined {
  const parameter = parameterOf(source);
  return parameter === undefined ? fieldOf(source) : KEYWORDS.get(keyOf(parameter));
}

export function sourceName(source: Source, language: Language): string {
  const key = fieldOf(source);
  return key ? LABEL_FIELDS[key].name[language] : (parameterOf(source) ?? { zh: "（留空）", en: "(blank)" }[language]);
}

/** The columns whose text must never be cut. */
export function codeColumns(bindings: Bindings): string[] {
  return Object.keys(bindings).filter(
    (column) => bindings[column] === "field:code" || bindings[column] === "field:serial",
  );
}

/** Makes the engine's row for an asset. The amounts of the `signed` columns follow the currency's sign. */
export function rowMaker(
  bindings: Bindings,
  context: LabelContext,
  signed: readonly string[] = [],
): (asset: LabelAsset) => Record<string, string> {
  const readers = Object.entries(bindings).map(([column, source]) => {
    const parameter = parameterOf(source);
    const key = fieldRead(source);
    const sign = context.currency && signed.includes(column) ? currencySign(context.currency) : "";
    return { column, parameter, sign, field: key && LABEL_FIELDS[key] };
  });
  const usesParameters = readers.some(({ parameter }) => parameter !== undefined);
  return (asset) => {
    const parameters = new Map(usesParameters ? Object.entries(readAttributes(asset.attributeValues)) : []);
    return Object.fromEntries(
      readers.map(({ column, parameter, sign, field }) => {
        const value = (parameter !== undefined && parameters.get(parameter)) || (field?.value(asset, context) ?? "");
        return [column, value && sign + value];
      }),
    );
  };
}

/** A believable row for a thumbnail. A column that matches nothing shows its own name. */
export function sampleRow(columns: readonly string[], language: Language, companyName = ""): Record<string, string> {
  return Object.fromEntries(
    columns.map((column) => {
      const key = fieldOf(matchColumn(column).source);
      return [column, (key === "company" && companyName) || (key ? LABEL_FIELDS[key].sample[language] : column)];
    }),
  );
}
