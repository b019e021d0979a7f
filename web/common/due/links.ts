import type { DueFilter } from "./list.ts";

export const DUE_PATH = "/due";
export const PLANS_PATH = "/due/plans";
export const RECORD_PATH = "/due/record";

export const recordPath = (id: number): string => `${RECORD_PATH}?id=${id}`;

/** `days` is how far the list looks ahead. */
export function duePath(filter: Pick<DueFilter, "kind" | "planId" | "overdue"> & { days?: number }): string {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  return `${DUE_PATH}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
