import { queryOf } from "../api/query.ts";
import type { DueFilter } from "./list.ts";

export const DUE_PATH = "/due";
export const PLANS_PATH = "/due/plans";
export const RECORD_PATH = "/due/record";

export const recordPath = (id: number): string => `${RECORD_PATH}?id=${id}`;

/** `days` is how far the list looks ahead. */
export function duePath(filter: Pick<DueFilter, "kind" | "planId" | "overdue"> & { days?: number }): string {
  return `${DUE_PATH}?${queryOf(filter)}`;
}
