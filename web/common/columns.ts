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
