import type { Language } from "../language.ts";
import { cleanText, matchKey } from "../spreadsheet/text.ts";
import {
  FIELD_ALIASES,
  FIELD_HEADERS,
  FIELD_PARTS,
  FIELDS,
  type Field,
  PARAMETER_PREFIX,
  REASON_HEADER,
  SOURCE_ROW_HEADER,
  type Target,
} from "./fields.ts";
import { headerKey, Vocabulary, wordsOf } from "./headers.ts";
import { type Layout, sampleCells } from "./layout.ts";

export const assetVocabulary = new Vocabulary(
  FIELDS.map((field) => [field, [...Object.values(FIELD_HEADERS[field]), ...wordsOf(FIELD_ALIASES[field])]] as const),
);

const ROW_COUNTERS = ["序号", "序", "行号", "#", "no", "slno", "srno", "row"];
const ignoredKeys = new Set(
  [...ROW_COUNTERS, ...Object.values(REASON_HEADER), ...Object.values(SOURCE_ROW_HEADER)].map(headerKey),
);

const PREFIXED = /^(?:参数|Parameter)\s*[:：]\s*(?=.)/i;

/** The name of the custom parameter that a column holds. */
export function parameterName(header: string): string {
  return header.replace(PREFIXED, "");
}

/** Equal for parameter names that a header cannot tell apart. */
export function parameterKey(name: string): string {
  return cleanText(name).replace(/\s*[\n,]\s*/g, " ");
}

/** Which part of a spread field a header is; -1 for none. */
export function partIndex(field: Field, header: string): number {
  const key = headerKey(header);
  return FIELD_PARTS[field]?.findIndex((names) => wordsOf(names).map(headerKey).includes(key)) ?? -1;
}

/** The header under which a custom parameter comes back as itself. */
export function parameterHeader(name: string, language: Language): string {
  const isPart = FIELDS.some((field) => partIndex(field, name) >= 0);
  const isTaken = assetVocabulary.match(name) || ignoredKeys.has(headerKey(name)) || isPart || PREFIXED.test(name);
  return isTaken ? PARAMETER_PREFIX[language] + name : name;
}

/** Some headers mean two things, which their values tell apart. */
function fieldByValues(field: Field, header: string, samples: readonly string[]): Field {
  const mostly = (test: (text: string) => boolean): boolean => samples.filter(test).length > samples.length / 2;
  if (headerKey(header) === "使用期限" && mostly((text) => /\d{4}|\d[/-]\d/.test(text))) return "expiresOn";
  if (headerKey(header) === "单位" && mostly((text) => /.(部|处|科|室|局|院|厂|公司|中心|车间)$/.test(text)))
    return "department";
  return field;
}

/** A target for each column. Where several columns claim a field, the surest one with values gets it. */
export function suggestMapping(layout: Layout): Target[] {
  const { columns } = layout;
  const mapping = columns.map(
    (header): Target => (!header || ignoredKeys.has(headerKey(header)) ? "ignore" : "custom"),
  );
  const claims = columns.flatMap((header, column) => {
    const match = PREFIXED.test(header) ? undefined : assetVocabulary.match(header);
    if (!match) return [];
    const samples = sampleCells(layout, column, 20);
    const rank = match.rank + (samples.length === 0 ? 1000 : 0);
    return [{ column, field: fieldByValues(match.field, header, samples), rank }];
  });
  for (const { column, field } of claims.sort((a, b) => a.rank - b.rank)) {
    if (!mapping.includes(field)) mapping[column] = field;
  }
  for (const field of FIELDS.filter((field) => !mapping.includes(field))) {
    for (const [column, header] of columns.entries()) if (partIndex(field, header) >= 0) mapping[column] = field;
  }
  return mapping;
}

/** The same for files with the same headers, in the same order. It is stored, so it must not change. */
export function headerSignature(columns: readonly string[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of columns.map(matchKey).join("\n")) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
  }
  return hash.toString(16);
}
