// The proof of an import: every row of the file is accounted for, and our sums stand beside the file's own.
import { z } from "zod";
import { countBelow } from "../collections.ts";

export const SKIP_REASONS = ["blank", "total", "heading", "note", "header", "units", "formulas", "hidden"] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** No list below is longer. The counts are always whole. */
export const LISTED = 1000;

const row = z.number().describe("The row's number, plus 10,000,000 for each sheet before its own in `sheets`");

const fileTotal = z.object({
  row,
  label: z.string(),
  stated: z.number().describe("What the file says"),
  sum: z.number().describe("Of its rows, refused ones included. Rows of several currencies are converted first"),
  difference: z.number(),
  firstRow: row,
  lastRow: row,
});
export type FileTotal = z.output<typeof fileTotal>;

/** What the file alone can tell. */
const fileAccount = z.object({
  sheets: z.array(z.string()).describe("Those of the register"),
  skippedRows: z.array(z.object({ row, reason: z.enum(SKIP_REASONS), text: z.string() })),
  totals: z.array(fileTotal).describe("Those that differ come first"),
  sheetsLeftOut: z.array(z.object({ name: z.string(), rows: z.number() })),
  hiddenRows: z.object({ count: z.number(), rows: z.array(row), areSkipped: z.boolean() }),
  columnsLeftOut: z
    .array(z.object({ header: z.string(), holds: z.enum(["amounts", "dates"]), isParameter: z.boolean() }))
    .describe("Columns of amounts or dates that no field stores"),
});
export type FileAccount = z.output<typeof fileAccount>;

export const OUTCOMES = ["created", "updated", "unchanged", "skipped", "refused"] as const;
export type Outcome = (typeof OUTCOMES)[number];

const rowSet = z.object({
  count: z.number(),
  ranges: z.array(z.tuple([row, row])).describe("First and last rows"),
});
export type RowSet = z.output<typeof rowSet>;

export const OPENING_FIGURES = ["cost", "depreciation", "impairment", "net", "yearDepreciation"] as const;
export type OpeningFigure = (typeof OPENING_FIGURES)[number];

const openingComparison = z.object({
  month: z.string(),
  totals: z.array(
    z.object({
      figure: z.enum(OPENING_FIGURES),
      stated: z.number().nullable().describe("The sum of the file's column, refused rows included"),
      ours: z.number().describe("What the books hold of its assets at the end of that month"),
    }),
  ),
  unvalued: z.number().describe("Assets that lack an input, and so are not in `ours`"),
  absent: z.number().describe("Assets that came in after that month, or had left by its end"),
});
export type OpeningComparison = z.output<typeof openingComparison>;

export const reconciliation = z.object({
  rows: z.number().describe("Below the headers: created + updated + unchanged + skipped + refused"),
  created: rowSet,
  updated: rowSet,
  unchanged: rowSet,
  skipped: rowSet,
  refused: rowSet,
  ...fileAccount.shape,
  opening: openingComparison.optional().describe("For an old ledger, once its month is named"),
});
export type Reconciliation = z.output<typeof reconciliation>;

/** Takes rows in order. */
export function rowSetOf(rows: Iterable<number>): RowSet {
  const found: RowSet = { count: 0, ranges: [] };
  for (const each of rows) {
    found.count++;
    const last = found.ranges.at(-1);
    if (last?.[1] === each - 1) last[1] = each;
    else if (found.ranges.length < LISTED) found.ranges.push([each, each]);
  }
  return found;
}

export interface FileRows {
  account: FileAccount;
  skipped: RowSet;
}

type Decided = Record<Exclude<Outcome, "skipped">, readonly number[]>;

/** Each row once. Nearly always they are so already. */
function ascending(rows: readonly number[]): readonly number[] {
  if (rows.every((each, at) => at === 0 || each > (rows[at - 1] as number))) return rows;
  return rows.toSorted((a, b) => a - b).filter((each, at, all) => at === 0 || each !== all[at - 1]);
}

function holds(sorted: readonly number[], row: number): boolean {
  return sorted[countBelow(sorted, row)] === row;
}

/** A row that was split into several assets counts once, under the first of these outcomes that one of them has. */
export function reconcile({ account, skipped }: FileRows, rows: Decided): Reconciliation {
  // A set of a million rows would take too long to build.
  const counted: (readonly number[])[] = [];
  const setOf = (outcome: keyof Decided): RowSet => {
    let fresh = ascending(rows[outcome]);
    for (const earlier of counted) if (earlier.length > 0) fresh = fresh.filter((each) => !holds(earlier, each));
    counted.push(fresh);
    return rowSetOf(fresh);
  };
  const refused = setOf("refused");
  const created = setOf("created");
  const updated = setOf("updated");
  const unchanged = setOf("unchanged");
  const total = counted.reduce((sum, { length }) => sum + length, skipped.count);
  return { rows: total, created, updated, unchanged, skipped, refused, ...account };
}
