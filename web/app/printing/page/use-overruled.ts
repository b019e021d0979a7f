// The rows that the user has chosen to print despite their errors of text.
import { useMemo, useState } from "react";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { type Check, withOverruledRows } from "../../../common/printing/preflight.ts";

const NONE: ReadonlySet<number> = new Set();

export interface Overruled {
  readonly rows: ReadonlySet<number>;
  /** The check, in which those rows no longer fail. */
  readonly check: Check | undefined;
  /** The set to print or download, which carries the choice into the job. */
  readonly set: LabelSet;
  /** Whether a row has errors, and only of text. */
  allows(row: number): boolean;
  choose(rows: readonly number[], printAnyway: boolean): void;
}

/** The choice is about the labels that she saw, so it ends when anything changes their dots. */
export function useOverruled(set: LabelSet, checked: Check | undefined): Overruled {
  const [choice, setChoice] = useState({ set, rows: NONE });
  const rows = choice.set === set ? choice.rows : NONE;
  const allows = (row: number): boolean => checked?.rows[row - checked.first]?.overrulable ?? false;
  function choose(chosen: readonly number[], printAnyway: boolean): void {
    const next = new Set(rows);
    for (const row of chosen.filter(allows)) {
      if (printAnyway) next.add(row);
      else next.delete(row);
    }
    setChoice({ set, rows: next });
  }
  const check = useMemo(() => checked && withOverruledRows(checked, rows), [checked, rows]);
  const toPrint = useMemo(
    () => (rows.size > 0 ? { ...set, rendering: { ...set.rendering, overruledRows: [...rows] } } : set),
    [set, rows],
  );
  return { rows, check, set: toPrint, allows, choose };
}
