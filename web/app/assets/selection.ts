import { hashKey } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import {
  type Asset,
  type AssetFilter,
  type AssetOrder,
  type AssetSelection,
  type SeenSelection,
  seenOf,
} from "../../common/assets/query.ts";
import type { GridSelection } from "../ui/Grid.tsx";

/** An asset as it was when it was ticked. Reading the list again does not renew it. */
export type Ticked = Pick<Asset, "id" | "revision" | "assetCoding" | "assetName"> & Partial<Pick<Asset, "status">>;

export interface Picked extends GridSelection<Ticked> {
  readonly count: number;
  readonly isAll: boolean;
  /** Those ticked one by one; none after "Select all". */
  readonly ticked: readonly Ticked[];
  /** In the order shown. */
  readonly selection: AssetSelection;
  /** The same, with the revisions of the ticked assets: for what changes them. */
  readonly seen: SeenSelection;
  selectAll(): void;
  clear(): void;
}

interface State {
  /** The ticked rows or, with `allOf`, those that are left out. */
  readonly rows: ReadonlyMap<number, Ticked>;
  /** The filter that "Select all" was said of. */
  readonly allOf?: AssetFilter;
}

const NONE: State = { rows: new Map() };

/** What `untick` has been told on any screen. A hidden list runs no effects, so it catches up when it is shown. */
const unticked: (readonly number[])[] = [];

/** For assets that have been dealt with, or found changed. It also ends "Select all". */
export function untick(ids: readonly number[]): void {
  unticked.push(ids);
}

function without(state: State, ids: readonly number[]): State {
  if (state.allOf !== undefined) return NONE;
  const rows = new Map(state.rows);
  for (const id of ids) rows.delete(id);
  return { rows };
}

/** Ticked assets last through paging and searching. "All that match" ends when the filter changes. */
export function usePicked(given: AssetFilter, order: AssetOrder, total: number): Picked {
  const [state, setState] = useState(NONE);
  const [appliedCount, setAppliedCount] = useState(unticked.length);
  // A caller makes its filter anew at each render.
  const [filter, setFilter] = useState(given);
  if (hashKey([filter]) !== hashKey([given])) setFilter(given);
  if (state.allOf !== undefined && state.allOf !== filter) setState(NONE);
  else if (appliedCount < unticked.length) {
    setState(without(state, unticked.slice(appliedCount).flat()));
    setAppliedCount(unticked.length);
  }
  const { sortKey = "id", isASC = false } = order;
  return useMemo(() => {
    const isAll = state.allOf !== undefined;
    const rows = [...state.rows.values()];
    const { ids, revisions } = seenOf(rows);
    const which = isAll ? { filter, except: ids } : { ids };
    const selection = { ...which, sortKey, isASC };
    return {
      isAll,
      count: isAll ? Math.max(total - ids.length, 0) : ids.length,
      ticked: isAll ? [] : rows,
      selection,
      seen: isAll ? selection : { ...selection, revisions },
      has: ({ id }) => state.rows.has(id) !== isAll,
      set(changed, selected) {
        const next = new Map(state.rows);
        for (const row of changed) {
          if (selected === isAll) next.delete(row.id);
          else next.set(row.id, row);
        }
        setState({ ...state, rows: next });
      },
      selectAll: () => setState({ rows: new Map(), allOf: filter }),
      clear: () => setState(NONE),
    };
  }, [state, filter, sortKey, isASC, total]);
}
