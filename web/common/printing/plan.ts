// Which label on paper belongs to which row. Labels count from 0, copies included, as the plugin counts them.

/** A batch is stored, and read, in parts of so many assets. */
export const PART_ROWS = 200;

/** So many consecutive rows, with so many labels each. Rows with none are left out of the job. */
export type Run = readonly [rows: number, labelsEach: number];

/** Labels `skip` to `skip + count - 1` of one row. */
export interface Portion {
  readonly row: number;
  readonly skip: number;
  readonly count: number;
  /** It has the row's last label. */
  readonly completes: boolean;
}

export function toRuns(labelsOfRows: Iterable<number>): Run[] {
  const runs: [number, number][] = [];
  for (const labels of labelsOfRows) {
    const last = runs.at(-1);
    if (last?.[1] === labels) last[0]++;
    else runs.push([1, labels]);
  }
  return runs;
}

export const countRows = (runs: readonly Run[]): number => runs.reduce((sum, [rows]) => sum + rows, 0);
export const countLabels = (runs: readonly Run[]): number => runs.reduce((sum, [rows, each]) => sum + rows * each, 0);

/** Labels `from` to `to - 1`, row by row. */
export function* portionsOf(runs: readonly Run[], from: number, to: number): Generator<Portion, void> {
  let firstRow = 0;
  let firstLabel = 0;
  let at = from;
  for (const [rows, each] of runs) {
    const end = Math.min(to, firstLabel + rows * each);
    while (at < end) {
      const skip = (at - firstLabel) % each;
      const count = Math.min(each - skip, end - at);
      yield { row: firstRow + Math.floor((at - firstLabel) / each), skip, count, completes: skip + count === each };
      at += count;
    }
    if (at >= to) return;
    firstRow += rows;
    firstLabel += rows * each;
  }
}

/**
 * Labels `from` to `to - 1` as runs of their own. The first row keeps the `skip` labels that it has before `from`, so
 * that the two halves of a mirror print keep their places.
 */
export function rangeOfRuns(runs: readonly Run[], from: number, to: number): { runs: Run[]; skip: number } {
  const portions = [...portionsOf(runs, from, to)];
  const labelsOfRows = new Array<number>(countRows(runs)).fill(0);
  for (const { row, skip, count } of portions) labelsOfRows[row] = skip + count;
  return { runs: toRuns(labelsOfRows), skip: portions[0]?.skip ?? 0 };
}

/** The ranges of rows that have labels. */
export function* printedRows(runs: readonly Run[]): Generator<[from: number, to: number], void> {
  let from = 0;
  let to = 0;
  for (const [rows, each] of runs) {
    if (each === 0 && to > from) yield [from, to];
    to += rows;
    if (each === 0) from = to;
  }
  if (to > from) yield [from, to];
}
