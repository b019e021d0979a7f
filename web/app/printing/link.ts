// This file must import nothing heavy.
import type { AssetSelection } from "../../common/assets/query.ts";
import { selectionQuery } from "../assets/selection-address.ts";

export const QUEUE_PATH = "/print/queue";

export const jobPath = (id: number): string => `/print/job?id=${id}`;

/** All places; or one, with those below it unless `alone`. */
export function placeLabelsPath({ id, alone }: { id?: number; alone?: boolean }): string {
  return `/asset/print?places=${id ?? "all"}${alone ? "&alone=true" : ""}`;
}

export function printPath(selection: AssetSelection): string {
  return `/asset/print?${selectionQuery(selection)}`;
}
