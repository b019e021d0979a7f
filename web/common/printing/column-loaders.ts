// A part goes from the page to a worker by columns, which are far quicker to copy than its rows.
import { fromColumns } from "./columns.ts";
import type { LabelColumns } from "./fields.ts";
import type { Loaders } from "./labels.ts";

export interface ColumnLoaders extends Omit<Loaders, "part"> {
  columns(batchId: number, part: number): Promise<LabelColumns>;
}

/** `loaders` may be another thread's. */
export function withRows(loaders: ColumnLoaders): Loaders {
  return {
    part: async (batchId, part) => fromColumns(await loaders.columns(batchId, part)),
    font: (hash) => loaders.font(hash),
    picture: (name) => loaders.picture(name),
  };
}
