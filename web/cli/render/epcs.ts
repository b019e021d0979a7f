import { aliasKey } from "../../common/assets/aliases.ts";
import type { Row } from "../../common/labels/types.ts";
import { readEpc } from "../../common/printing/epc.ts";

const MAX_PROBLEMS = 10;

export interface Data {
  rows: readonly Row[];
  columns: readonly string[];
  rowNumbers?: number[];
}

function columnNamed(header: string, columns: readonly string[]): string {
  if (columns.includes(header)) return header;
  const [alike, ...others] = columns.filter((column) => aliasKey(column) === aliasKey(header));
  if (alike !== undefined && others.length === 0) return alike;
  if (columns.length === 0) throw new Error("--epc-column needs --rows.");
  throw new Error(`There is no column "${header}" for --epc-column. The columns are ${columns.join(", ")}.`);
}

/** The EPC of each row. Those of pages `first` to `last` must be sound, and on no other row of the file. */
export function readEpcs(
  { rows, columns, rowNumbers }: Data,
  header: string,
  first: number,
  last: number,
): (string | undefined)[] {
  const column = columnNamed(header, columns);
  const cells = rows.map((row) => String(row[column] ?? ""));
  const epcs = cells.map(readEpc);
  const placeOf = (at: number): string => `page ${at + 1}${rowNumbers ? ` (row ${rowNumbers[at]})` : ""}`;
  const isWritten = (at: number): boolean => first <= at + 1 && at + 1 <= last;
  const firstUses = new Map<string, number>();
  const problems: string[] = [];
  for (const [at, epc] of epcs.entries()) {
    if (epc === undefined) {
      const cell = JSON.stringify(cells[at]);
      if (isWritten(at)) problems.push(`${placeOf(at)}: an EPC is 24 hex digits and not all zeros, unlike ${cell}.`);
      continue;
    }
    const earlier = firstUses.get(epc);
    if (earlier === undefined) firstUses.set(epc, at);
    else if (isWritten(at) || isWritten(earlier)) {
      problems.push(`${placeOf(at)}: the EPC ${epc} is also that of ${placeOf(earlier)}.`);
    }
  }
  if (problems.length === 0) return epcs;
  for (const problem of problems.slice(0, MAX_PROBLEMS)) console.error(`error: ${problem}`);
  const count = problems.length === 1 ? "1 EPC is" : `${problems.length} EPCs are`;
  throw new Error(`${count} bad or doubled, so nothing was written.`);
}
