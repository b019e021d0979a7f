// A batch's parts are stored and sent by columns. Without a row's keys, they are less than half the size.
import { rowsOfColumns } from "../collections.ts";
import { type LabelAsset, type LabelColumns, labelAsset } from "./fields.ts";
import { BLANK_ROW } from "./kept.ts";

/** A column of nulls is kept. Otherwise a user who may not see prices could tell whether there are any. */
const isFilled = (value: unknown): boolean => value !== "" && value !== undefined;

export function toColumns(assets: readonly LabelAsset[]): LabelColumns {
  const fields = labelAsset.keyof().options;
  const columns = fields.map((field) => [field, assets.map((asset) => asset[field])] as const);
  return Object.fromEntries(columns.filter(([, values]) => values.some(isFilled)));
}

export const fromColumns = (columns: LabelColumns): LabelAsset[] => rowsOfColumns(BLANK_ROW, columns);
