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
  /** Avery's number for it. */
  avery?: string;
}

interface Grid {
  paper: Paper;
  columns: number;
  rows: number;
  widthMm: number;
  heightMm: number;
  gapXMm?: number;
  gapYMm?: number;
  avery?: string;
}

/** The grid in the middle of its paper. */
function centred({ paper, columns, rows, widthMm, heightMm, gapXMm = 0, gapYMm = 0, avery }: Grid): SheetPreset {
  const { pageWidthMm, pageHeightMm } = PAPER_SIZES[paper];
  const tidy = (mm: number): number => Math.round(mm * 1000) / 1000;
  const pitchXMm = tidy(widthMm + gapXMm);
  const pitchYMm = tidy(heightMm + gapYMm);
  return {
    id: `${paper}-${columns}x${rows}-${widthMm}x${heightMm}`,
    paper,
    avery,
    labelWidthMm: widthMm,
    labelHeightMm: heightMm,
    pageWidthMm,
    pageHeightMm,
    columns,
    rows,
    leftMm: tidy((pageWidthMm - columns * pitchXMm + gapXMm) / 2),
    topMm: tidy((pageHeightMm - rows * pitchYMm + gapYMm) / 2),
    pitchXMm,
    pitchYMm,
  };
}

/** Common die-cut sheets. */
export const SHEET_PRESETS: readonly SheetPreset[] = [
  centred({ paper: "A4", columns: 2, rows: 7, widthMm: 99.1, heightMm: 38.1, gapXMm: 2.5, avery: "L7163" }),
  centred({ paper: "A4", columns: 3, rows: 7, widthMm: 63.5, heightMm: 38.1, gapXMm: 2.54, avery: "L7160" }),
  centred({ paper: "A4", columns: 3, rows: 8, widthMm: 70, heightMm: 37 }),
  centred({ paper: "A4", columns: 3, rows: 8, widthMm: 63.5, heightMm: 33.9, gapXMm: 2.54 }),
  centred({ paper: "A4", columns: 4, rows: 10, widthMm: 52.5, heightMm: 29.7 }),
  centred({ paper: "A4", columns: 5, rows: 13, widthMm: 38.1, heightMm: 21.2, gapXMm: 2.54, avery: "L7651" }),
  centred({ paper: "A4", columns: 4, rows: 10, widthMm: 45.7, heightMm: 25.4, gapXMm: 2.6, avery: "L7654" }),
  centred({ paper: "Letter", columns: 2, rows: 5, widthMm: 101.6, heightMm: 50.8, gapXMm: 4.763, avery: "5163" }),
  centred({ paper: "Letter", columns: 3, rows: 10, widthMm: 66.675, heightMm: 25.4, gapXMm: 3.175, avery: "5160" }),
  centred({ paper: "Letter", columns: 4, rows: 20, widthMm: 44.45, heightMm: 12.7, gapXMm: 7.62, avery: "5167" }),
  centred({ paper: "Letter", columns: 4, rows: 8, widthMm: 44.45, heightMm: 31.75, gapXMm: 4.775, avery: "6570" }),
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
  const { widthMm, heightMm } = label;
  return columns > 0 && rows > 0
    ? centred({ paper, columns, rows, widthMm, heightMm, gapXMm: gapMm, gapYMm: gapMm })
    : null;
}
