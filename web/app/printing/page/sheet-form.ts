// The paper that a PDF is laid out on, from what the user chose or typed.
import {
  fitSheet,
  PAPER_SIZES,
  SHEET_PRESETS,
  type SheetLayout,
  type SheetPreset,
} from "../../../common/labels/sheets.ts";
import { decimalNumber, wholeNumber } from "../numbers.ts";

export const GRID_KEYS = [
  "pageWidthMm",
  "pageHeightMm",
  "columns",
  "rows",
  "leftMm",
  "topMm",
  "pitchXMm",
  "pitchYMm",
] as const;
export type GridText = Record<(typeof GRID_KEYS)[number], string>;

interface Size {
  readonly widthMm: number;
  readonly heightMm: number;
}

/** A label may differ from its cell by rounding. The PDF's writer allows as much, and refuses more. */
const SLACK_MM = 0.2;

function nameOf({ paper, columns, rows, labelWidthMm, labelHeightMm, avery }: SheetPreset): string {
  const grid = `${paper} · ${columns} × ${rows} · ${labelWidthMm} × ${labelHeightMm} mm`;
  return avery ? `${grid} · Avery ${avery}` : grid;
}

/** The list's name for the sheet with this id. */
export function sheetNamed(id: string | undefined): string | undefined {
  const preset = SHEET_PRESETS.find((each) => each.id === id);
  return preset && nameOf(preset);
}

/**
 * The ready-made sheets that the label fits on, by a name for the list. It sits in the middle of a larger cell, since
 * office printers cannot print to the paper's edge; one that `grows` with its text starts at the top.
 */
export function sheetsFor(label: Size, grows: boolean): Map<string, SheetLayout> {
  const sheets = new Map<string, SheetLayout>();
  for (const paper of ["A4", "Letter"] as const) {
    const fitted = fitSheet(paper, label);
    if (fitted) sheets.set(`${paper} · ${fitted.columns} × ${fitted.rows}`, fitted);
  }
  for (const preset of SHEET_PRESETS) {
    const { labelWidthMm, labelHeightMm } = preset;
    if (label.widthMm > labelWidthMm + SLACK_MM || label.heightMm > labelHeightMm + SLACK_MM) continue;
    sheets.set(nameOf(preset), {
      ...preset,
      leftMm: preset.leftMm + Math.max(0, labelWidthMm - label.widthMm) / 2,
      topMm: preset.topMm + (grows ? 0 : Math.max(0, labelHeightMm - label.heightMm) / 2),
    });
  }
  return sheets;
}

export function startingGrid(label: Size): GridText {
  const one = {
    ...PAPER_SIZES.A4,
    columns: 1,
    rows: 1,
    leftMm: 0,
    topMm: 0,
    pitchXMm: label.widthMm,
    pitchYMm: label.heightMm,
  };
  const grid = fitSheet("A4", label) ?? one;
  return Object.fromEntries(GRID_KEYS.map((key) => [key, String(grid[key])])) as GridText;
}

/** The grid, or what is wrong with it. */
export function readGrid(text: GridText, label: Size): SheetLayout | "badNumber" | "overlaps" | "offPage" {
  const entries = GRID_KEYS.map((key) => [
    key,
    key.endsWith("Mm") ? decimalNumber(text[key], 0, 2000) : wholeNumber(text[key], 1, 200),
  ]);
  if (entries.some(([, value]) => value === undefined)) return "badNumber";
  const grid = Object.fromEntries(entries) as SheetLayout;
  const axes = [
    { page: grid.pageWidthMm, count: grid.columns, start: grid.leftMm, pitch: grid.pitchXMm, size: label.widthMm },
    { page: grid.pageHeightMm, count: grid.rows, start: grid.topMm, pitch: grid.pitchYMm, size: label.heightMm },
  ];
  for (const { page, count, start, pitch, size } of axes) {
    if (count > 1 && pitch + SLACK_MM < size) return "overlaps";
    if (start + (count - 1) * pitch + size > page + SLACK_MM) return "offPage";
  }
  return grid;
}
