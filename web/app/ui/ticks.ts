import { useState } from "react";
import type { GridSelection } from "./grid/model.ts";

export interface Ticks<Row> extends GridSelection<Row> {
  /** As they were when they were ticked. */
  readonly rows: readonly Row[];
  clear(): void;
}

/** The ticked rows of a list. They last through paging, and until `scope` changes. */
export function useTicks<Row>(keyOf: (row: Row) => string | number, scope = ""): Ticks<Row> {
  const [state, setState] = useState({ scope, rows: new Map<string | number, Row>() });
  const clear = (): void => setState({ scope, rows: new Map() });
  if (state.scope !== scope) clear();

  function set(changed: readonly Row[], isTicked: boolean): void {
    const rows = new Map(state.rows);
    for (const row of changed) {
      if (isTicked) rows.set(keyOf(row), row);
      else rows.delete(keyOf(row));
    }
    setState({ scope, rows });
  }
  return { rows: [...state.rows.values()], has: (row) => state.rows.has(keyOf(row)), set, clear };
}
