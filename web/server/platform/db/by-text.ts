// For lists whose order is not stored: neither database can sort naturally or by pinyin.
import { compareKeys, textKey } from "../../../common/text/order.ts";

export interface TextOrder {
  readonly isASC: boolean;
  readonly location: number;
  readonly length: number;
  readonly toKey?: (text: string) => string;
}

/** The ids of one page of these rows, sorted by their texts. Ids break ties. */
export function pageByText(
  rows: readonly { id: number; text: string }[],
  { isASC, location, length, toKey = textKey }: TextOrder,
): number[] {
  const keyed = rows.map(({ id, text }) => ({ id, key: toKey(text) }));
  keyed.sort((a, b) => compareKeys(a.key, b.key) || a.id - b.id);
  if (!isASC) keyed.reverse();
  return keyed.slice(location, location + length).map(({ id }) => id);
}

/** The rows in the order of these ids. An id that has no row is left out. */
export function inOrderOf<Row extends { id: number }>(ids: readonly number[], rows: readonly Row[]): Row[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id)).filter((row) => row !== undefined);
}
