import type { Clock } from "../../common/clock.ts";
import { MEGABYTE } from "../../common/limits.ts";
import { companyClock } from "./clock.ts";

// Chinese and English write numbers alike, and dates show as yyyy-MM-dd in both.
const COUNT = new Intl.NumberFormat("en");

export { formatMoney } from "../../common/money.ts";
export const formatCount = (count: number): string => COUNT.format(count);

/** A moment in the company's time zone, to the minute. */
export function formatMoment(moment: string | number, clock: Clock = companyClock()): string {
  return clock.wallTime(new Date(moment).getTime()).slice(0, 16).replace("T", " ");
}

/** To a tenth, and never 0. */
export function formatMegabytes(bytes: number): string {
  return `${Math.max(bytes / MEGABYTE, 0.1).toFixed(1)} MB`;
}

/** Short facts on one line, without those that are blank. */
export function joined(...facts: (string | false | 0 | null | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}
