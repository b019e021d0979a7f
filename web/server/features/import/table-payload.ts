// The form in which outside programs send rows that they have read themselves.
import { importErrors } from "../../../common/import/errors.ts";
import type { Target } from "../../../common/import/fields.ts";
import { assetVocabulary } from "../../../common/import/mapping.ts";
import { columnLetters, MAX_COLUMNS, MAX_ROWS } from "../../../common/spreadsheet/sheet.ts";
import { type OutputValue, writeXlsx } from "../../../common/spreadsheet/write-xlsx.ts";

export interface TablePayload {
  titleList: string;
  dataList: string;
  matchDict: string;
}

function parse<T>(payload: TablePayload, field: keyof TablePayload, fits: (value: unknown) => value is T): T {
  try {
    const value: unknown = JSON.parse(payload[field]);
    if (fits(value)) return value;
  } catch {
    // Refused below, like any other wrong shape.
  }
  throw importErrors.importBadTable({ field });
}

const isRow = (value: unknown): value is OutputValue[] =>
  Array.isArray(value) &&
  value.length <= MAX_COLUMNS &&
  value.every((cell) => cell === null || typeof cell !== "object");
const isRows = (value: unknown): value is OutputValue[][] =>
  Array.isArray(value) && value.length < MAX_ROWS && value.every(isRow);
const isObject = (value: unknown): value is object => typeof value === "object" && !!value && !Array.isArray(value);

/** As a workbook, so that from here on it is an import like any other. */
export function tableAsFile(payload: TablePayload): { bytes: Uint8Array; mapping: Target[] } {
  const titles = parse(payload, "titleList", isRow);
  const rows = parse(payload, "dataList", isRows);
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), Math.max(titles.length, 1));
  const mapping = Array<Target>(width).fill("ignore");
  for (const [key, indexes] of Object.entries(parse(payload, "matchDict", isObject))) {
    const target = key === "attributeValues" ? "custom" : assetVocabulary.match(key)?.field;
    const columns = String(indexes ?? "")
      .split(",")
      .filter((index) => index.trim() !== "")
      .map(Number);
    // Callers mark a field that has no column with -1.
    for (const column of columns.filter((index) => index !== -1)) {
      if (!target || !(column in mapping)) throw importErrors.importBadTable({ field: `matchDict.${key}` });
      mapping[column] = target;
    }
  }
  const columns = mapping.map((_, index) => ({
    header: String(titles[index] ?? "") || columnLetters(index),
    type: "number" as const,
  }));
  return { bytes: writeXlsx([{ name: "Sheet1", columns, rows }]), mapping };
}
