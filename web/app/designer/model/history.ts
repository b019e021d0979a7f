import { type Edit, isSame } from "./document.ts";

export interface History {
  readonly past: readonly Edit[];
  readonly present: Edit;
  readonly future: readonly Edit[];
  /** The run of small changes that the present belongs to, such as typing into one field. */
  readonly run?: string;
}

/** Steps share all that they do not change, so many are cheap. */
const DEPTH = 1000;

export const startHistory = (present: Edit): History => ({ past: [], present, future: [] });

/** Adds an undo step. A change of the selection alone adds none, and changes in a row with one `run` share a step. */
export function record(history: History, next: Edit, run?: string): History {
  const { past, present } = history;
  if (isSame(next.design, present.design)) {
    if (isSame(next.selection, present.selection)) return history;
    return { ...history, present: { ...present, selection: next.selection }, run: undefined };
  }
  const continues = run !== undefined && run === history.run;
  return { past: continues ? past : [...past.slice(1 - DEPTH), present], present: next, future: [], run };
}

export function undo(history: History): History {
  const { past, present, future } = history;
  const previous = past.at(-1);
  return previous ? { past: past.slice(0, -1), present: previous, future: [present, ...future] } : history;
}

export function redo(history: History): History {
  const [next, ...future] = history.future;
  return next ? { past: [...history.past, history.present], present: next, future } : history;
}
