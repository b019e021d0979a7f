import { useMemo, useState } from "react";
import type { AssetFilter, AssetOrder, AssetSelection } from "../../common/assets/query.ts";
import type { GridSelection } from "../ui/Grid.tsx";

export interface Picked extends GridSelection<{ id: number }> {
  readonly count: number;
  readonly isAll: boolean;
  /** In the order shown. */
  readonly selection: AssetSelection;
  selectAll(): void;
  clear(): void;
}

/** With `allOf`, the filter that "all" was said of, the ids are those left out. */
interface State {
  readonly ids: ReadonlySet<number>;
  readonly allOf?: string;
}

const NONE: State = { ids: new Set() };

/** The ids deleted by name on any screen. A hidden list runs no effects, so it catches up when it is shown. */
const deletions: (readonly number[])[] = [];
export function untickDeleted(ids: readonly number[]): void {
  deletions.push(ids);
}

/** Ticked assets last through paging and searching. "All that match" ends when the filter changes. */
export function usePicked(filter: AssetFilter, order: AssetOrder, total: number): Picked {
  const [state, setState] = useState(NONE);
  const [heard, setHeard] = useState(deletions.length);
  const filterKey = JSON.stringify(filter);
  if (state.allOf !== undefined && state.allOf !== filterKey) setState(NONE);
  else if (heard < deletions.length) {
    const gone = new Set(deletions.slice(heard).flat());
    setState({ ...state, ids: new Set([...state.ids].filter((id) => !gone.has(id))) });
    setHeard(deletions.length);
  }
  const { sortKey = "id", isASC = false } = order;
  return useMemo(() => {
    const isAll = state.allOf !== undefined;
    const ids = [...state.ids];
    return {
      isAll,
      count: isAll ? Math.max(total - ids.length, 0) : ids.length,
      selection: {
        ...(isAll ? { filter: JSON.parse(filterKey) as AssetFilter, except: ids } : { ids }),
        sortKey,
        isASC,
      },
      has: ({ id }) => state.ids.has(id) !== isAll,
      set(rows, selected) {
        const next = new Set(state.ids);
        for (const { id } of rows) next[selected === isAll ? "delete" : "add"](id);
        setState({ ...state, ids: next });
      },
      selectAll: () => setState({ ids: new Set(), allOf: filterKey }),
      clear: () => setState(NONE),
    };
  }, [state, filterKey, sortKey, isASC, total]);
}
