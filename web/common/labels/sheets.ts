/** Grids of labels on office paper. */

/** The cell in column c and row r has its corner at left + c × pitch X, top + r × pitch Y. */
export interface SheetLayout {
  pageWidthMm: number;
  pageHeightMm: number;
  columns: number;
  rows: number;
  leftMm: number;
  topMm: number;
  pitchXMm: number;
  pitchYMm: number;
}

export const PAPER_SIZES = {
  A4: { pageWidthMm: 210, pageHeightMm: 297 },
  Letter: { pageWidthMm: 215.9, pageHeightMm: 279.4 },
} as const;
type Paper = keyof typeof PAPER_SIZES;

export interface SheetPreset extends SheetLayout {
  /** Such as `A4-3x8-70x37`. */
  id: string;
  paper: Paper;
  labelWidthMm: number;
  labelHeightMm: number;
}

function centred(
  paper: Paper,
  columns: number,
  rows: number,
  size: [number, number],
  gap: [number, number],
): SheetPreset {
  const { pageWidthMm, pageHeightMm } = PAPER_SIZES[paper];
  const tidy = (mm: number): number => Math.round(mm * 1000) / 1000;
  const pitchXMm = tidy(size[0] + gap[0]);
  const pitchYMm = tidy(size[1] + gap[1]);
  return {
    id: `${paper}-${columns}x${rows}-${size.join("x")}`,
    paper,
    labelWidthMm: size[0],
    labelHeightMm: size[1],
    pageWidthMm,
    pageHeightMm,
    columns,
    rows,
    leftMm: tidy((pageWidthMm - columns * pitchXMm + gap[0]) / 2),
    topMm: tidy((pageHeightMm - rows * pitchYMm + gap[1]) / 2),
    pitchXMm,
    pitchYMm,
  };
}

/** Common die-cut sheets. */
export const SHEET_PRESETS: readonly SheetPreset[] = [
  centred("A4", 2, 7, [99.1, 38.1], [2.5, 0]),
  centred("A4", 3, 7, [63.5, 38.1], [2.54, 0]),
  centred("A4", 3, 8, [70, 37], [0, 0]),
  centred("A4", 3, 8, [63.5, 33.9], [2.54, 0]),
  centred("A4", 4, 10, [52.5, 29.7], [0, 0]),
  centred("A4", 5, 13, [38.1, 21.2], [2.54, 0]),
  centred("Letter", 2, 5, [101.6, 50.8], [4.763, 0]),
  centred("Letter", 3, 10, [66.675, 25.4], [3.175, 0]),
  centred("Letter", 4, 20, [44.45, 12.7], [7.62, 0]),
];

/** As many labels as fit on plain paper, centred, to be cut by hand. Null if not even one does. */
export function fitSheet(
  paper: Paper,
  label: { widthMm: number; heightMm: number },
  { marginMm = 5, gapMm = 2 } = {},
): SheetPreset | null {
  const count = (page: number, size: number): number =>
    Math.floor((page - 2 * marginMm + gapMm) / (size + gapMm) + 1e-9);
  const columns = count(PAPER_SIZES[paper].pageWidthMm, label.widthMm);
  const rows = count(PAPER_SIZES[paper].pageHeightMm, label.heightMm);
  return columns > 0 && rows > 0
    ? centred(paper, columns, rows, [label.widthMm, label.heightMm], [gapMm, gapMm])
    : null;
}
