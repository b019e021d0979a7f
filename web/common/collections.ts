export function idsOf<Id>(rows: readonly { readonly id: Id }[]): Id[] {
  return rows.map(({ id }) => id);
}

/** Each id once, in the order of its first use, and no blanks. */
export function distinctIds(ids: readonly (number | null | undefined)[]): number[] {
  return [...new Set(ids)].filter((id) => id !== null && id !== undefined);
}

/** Adds the value to the key's list, which is begun if there is none. */
export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** How many of the sorted numbers are below a limit. */
export function countBelow(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Objects from a list of values for each key. A value that is null or missing is that of `blank`. */
export function rowsOfColumns<Row extends object>(
  blank: Row,
  columns: Readonly<Record<string, readonly unknown[] | undefined>>,
): Row[] {
  const count = Object.values(columns)[0]?.length ?? 0;
  // V8 keeps copies of one object in its fast form, which it would not do for objects built key by key.
  const rows = Array.from({ length: count }, () => ({ ...blank }));
  for (const [key, values = []] of Object.entries(columns)) {
    for (let index = 0; index < count; index++) {
      const value = values[index] ?? null;
      if (value !== null) (rows[index] as Record<string, unknown>)[key] = value;
    }
  }
  return rows;
}
