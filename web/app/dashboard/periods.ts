import { addDays, addMonths, DAY } from "../../common/calendar.ts";
import type { Statistics } from "../../common/dashboard/api.ts";
import { toFen, toYuan } from "../../common/money.ts";

const dayAfter = (date: string): string => addDays(date, 1);

/** Each is used for spans of up to so many days. A period's name is so many characters of its dates. */
const GRAINS = [
  { grain: "byDay", upTo: 100, length: 10, next: dayAfter },
  { grain: "byMonth", upTo: 8 * 366, length: 7, next: (month: string) => addMonths(month, 1).slice(0, 7) },
  { grain: "byYear", upTo: Infinity, length: 4, next: (year: string) => String(Number(year) + 1).padStart(4, "0") },
] as const;

export interface Periods {
  readonly grain: (typeof GRAINS)[number]["grain"];
  readonly bars: { name: string; value: number }[];
}

/** The days' values summed by day, month or year, with the empty periods between them. */
export function periodsOf(days: Statistics["days"]): Periods {
  const [first = "", last = ""] = [days[0]?.date, days.at(-1)?.date];
  const span = (Date.parse(last) - Date.parse(first)) / DAY || 0;
  const { grain, length, next } = GRAINS.find(({ upTo }) => span <= upTo) ?? GRAINS[2];
  const sums = new Map<string, number>();
  for (let name = first.slice(0, length); name < last.slice(0, length); name = next(name)) sums.set(name, 0);
  for (const { date, value } of days)
    sums.set(date.slice(0, length), (sums.get(date.slice(0, length)) ?? 0) + toFen(value));
  return { grain, bars: [...sums].map(([name, fen]) => ({ name, value: toYuan(fen) })) };
}
