import { matchKey } from "../../spreadsheet/text.ts";
import type { Target } from "../fields.ts";
import { headerKey, Vocabulary, wordsOf } from "../headers.ts";
import { type Layout, sampleCells } from "../layout.ts";
import { FAMILY_NAME, GIVEN_NAME, STAFF_ALIASES, STAFF_HEADERS, STAFF_TARGETS, type StaffTarget } from "./fields.ts";

const LEVELS = [..."一二三四五六"].map((number, index) =>
  [`${number}级部门`, `${index + 1}级部门`, `${number}级组织`, `${number}级科室`].map(headerKey),
);
LEVELS[1]?.push("子部门", "subdepartment");

/** From 0 for the top; -1 for a header that names no level. */
export const levelOf = (header: string): number => LEVELS.findIndex((keys) => keys.includes(headerKey(header)));

const isOneOf = (names: string, header: string): boolean => wordsOf(names).map(headerKey).includes(headerKey(header));

export const isFamilyName = (header: string): boolean => isOneOf(FAMILY_NAME, header);
const isNamePart = (header: string): boolean => isOneOf(GIVEN_NAME, header) || isFamilyName(header);

const PARTS: Partial<Record<StaffTarget, string[]>> = {
  department: LEVELS.flat(),
  name: [...wordsOf(GIVEN_NAME), ...wordsOf(FAMILY_NAME)],
};

export const staffVocabulary = new Vocabulary(
  STAFF_TARGETS.map((field) => {
    const names = [...Object.values(STAFF_HEADERS[field]), ...wordsOf(STAFF_ALIASES[field]), ...(PARTS[field] ?? [])];
    return [field, names] as const;
  }),
);

const SAMPLES = 2000;
const DEPARTMENT_ENDING = /(部|科|室|处|组|局|院|厂|区|中心|公司|集团|车间)$/;

/** 上级 is a person's manager or a department's parent. Its values tell which. */
function namesDepartments(layout: Layout, column: number, mapping: readonly Target[]): boolean {
  if (!mapping.includes("name")) return true;
  const keysOf = (index: number): string[] => sampleCells(layout, index, SAMPLES).map(matchKey);
  const keysUnder = (...targets: Target[]): Set<string> =>
    new Set(mapping.flatMap((target, index) => (targets.includes(target) ? keysOf(index) : [])));
  const people = keysUnder("name", "jobNumber", "email");
  const departments = keysUnder("department");
  const values = keysOf(column);
  const ofPeople = values.filter((value) => people.has(value));
  const ofDepartments = values.filter((value) => departments.has(value) || DEPARTMENT_ENDING.test(value));
  return ofDepartments.length > ofPeople.length;
}

/** Where several columns claim a field, the surest one with values gets it. A staff sheet has no custom columns. */
export function suggestStaffMapping(layout: Layout): Target[] {
  const mapping = layout.columns.map((): Target => "ignore");
  const claims = layout.headings.flatMap(({ group, title }, column) => {
    const match = staffVocabulary.match(group + title) ?? staffVocabulary.match(title);
    const isEmpty = match && sampleCells(layout, column, 1).length === 0;
    return match ? [{ ...match, title, column, rank: match.rank + (isEmpty ? 1000 : 0) }] : [];
  });
  claims.sort((a, b) => a.rank - b.rank);
  const namesInParts = isNamePart(claims.find(({ field }) => field === "name")?.title ?? "");
  const wholeOnes = claims.filter(({ title }) => levelOf(title) < 0 && !isNamePart(title));
  for (const { field, column } of wholeOnes) {
    if (!mapping.includes(field) && !(field === "name" && namesInParts)) mapping[column] = field;
  }
  for (const { field, column, title } of claims) {
    if (levelOf(title) >= 0 || (namesInParts && isNamePart(title))) mapping[column] = field;
  }
  const superior = layout.columns.findIndex((header) => headerKey(header) === "上级");
  if (superior >= 0 && !mapping.includes("parent") && namesDepartments(layout, superior, mapping)) {
    mapping[superior] = "parent";
  }
  return mapping;
}
