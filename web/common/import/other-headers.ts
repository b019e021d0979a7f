// A sheet may hold a second table, whose header has other columns or units than the first.

import { countBelow } from "../collections.ts";
import { cellText, type Row } from "../spreadsheet/sheet.ts";
import type { Target } from "./fields.ts";
import { headerNote } from "./headers.ts";
import type { Layout } from "./layout.ts";
import { assetVocabulary } from "./mapping.ts";
import type { DataRows } from "./rows.ts";

/** Gives a function from an entry's row number to that of such a header, if the entry stands under one. */
export function otherHeaderFinder(
  { sheet, firstIndex, headings }: Layout,
  mapping: readonly Target[],
  { skipped, numbers }: DataRows,
): (number: number) => number | undefined {
  const topRows = sheet.rows.slice(Math.max(firstIndex - 3, 0), firstIndex);
  const differsAt = (row: Row, column: number): boolean => {
    const text = cellText(row[column]).trim();
    if (mapping[column] === "ignore" || topRows.some((top) => cellText(top?.[column]).trim() === text)) return false;
    const title = headings[column]?.title ?? "";
    const field = assetVocabulary.match(text)?.field;
    if (!field) return false;
    return field !== assetVocabulary.match(title)?.field || headerNote(text) !== headerNote(title);
  };
  // One above the first entry is the same header in another language.
  const headers = skipped
    .filter(({ reason, number }) => reason === "header" && number > (numbers[0] ?? 0))
    .map(({ number }) => number);
  const areOther = headers.map((number) => {
    const row = sheet.rows[number - 1] ?? [];
    return mapping.some((_, column) => differsAt(row, column));
  });
  return (number) => {
    const above = countBelow(headers, number) - 1;
    return areOther[above] ? headers[above] : undefined;
  };
}
