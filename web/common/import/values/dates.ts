import { dateText, daysInMonth } from "../../calendar.ts";
import type { Message } from "../../language.ts";
import { serialToDateTime } from "../../spreadsheet/serial-dates.ts";
import { type Cell, cellText } from "../../spreadsheet/sheet.ts";
import { Fault } from "../problems.ts";
import { type CellReader, type Column, cellFault, isPlaceholder, plain, type Spelling } from "./column.ts";

export type DateOrder = "dmy" | "mdy" | "ymd";

export const ORDER_NAMES: Record<DateOrder, Message> = {
  dmy: { zh: "日/月/年", en: "day/month/year" },
  mdy: { zh: "月/日/年", en: "month/day/year" },
  ymd: { zh: "年/月/日", en: "year/month/day" },
};

/** A date that depends on the column's order, in each order that gives one. */
type Readings = Partial<Record<DateOrder, string>> & { text: string };
type Parsed = string | Readings | Fault | "" | null;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /(?:t|\s+|(?<=日))(?:[上下]午\s*)?\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]m)?\s*(?:z|utc|[+-]\d\d:?\d\d)?$/;
/** 1927 to 2119. A smaller number is more likely a year, a larger one a year and a month. */
const SERIALS = { min: 10_000, max: 80_000 };

function calendarDate(year: string, month: string | number, day: string): string | undefined {
  const m = Number(month);
  const d = Number(day);
  if ((year.length !== 2 && year.length !== 4) || day.length > 2) return undefined;
  const y = Number(year) + (year.length === 4 ? 0 : Number(year) < 60 ? 2000 : 1900);
  return y >= 1000 && m >= 1 && m <= 12 && d >= 1 && d <= daysInMonth(y, m) ? dateText(y, m, d) : undefined;
}

function withMonthName(text: string): string | undefined {
  const tokens =
    text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/g, "").match(/\d+|\p{L}+/gu) ?? [];
  const month = MONTHS.findIndex((name) => tokens.some((token) => token.length >= 3 && name.startsWith(token))) + 1;
  const [first, second] = tokens.filter((token) => /\d/.test(token));
  if (tokens.length !== 3 || !first || !second) return undefined;
  return first.length === 4 ? calendarDate(first, month, second) : calendarDate(second, month, first);
}

function parseText(written: string, date1904: boolean): Parsed {
  const value = plain(written);
  if (value === "") return null;
  if (isPlaceholder(value) || /^(0|0000-00-00.*)$/.test(value)) return "";
  const text = value
    .toLowerCase()
    .replace(TIME, "")
    .replace(/[‐-―−]/g, "-")
    .trim();
  const unreadable = new Fault("badDate", { value });

  const parts = /^(\d{1,4})\s*([-/.年 ])\s*(\d{1,2})\s*[-/.月 ]\s*(\d{1,4})\s*[日号.]?$/.exec(text);
  if (parts) {
    const [, a = "", mark, b = "", c = ""] = parts;
    if (a.length === 4 || mark === "年") return calendarDate(a, b, c) ?? unreadable;
    const readings = { dmy: calendarDate(c, b, a), mdy: calendarDate(c, a, b), ymd: calendarDate(a, b, c) };
    return Object.values(readings).some(Boolean) ? { ...readings, text: value } : unreadable;
  }
  const packed = /^((?:19|20|21)\d\d)(\d\d)(\d\d)(?:\.0+|\d{6})?$/.exec(text);
  if (packed) return calendarDate(packed[1] ?? "", packed[2] ?? "", packed[3] ?? "") ?? unreadable;
  if (/^(19|20)\d\d(\s*[-/.年]\s*(\d\d?\s*月?)?|[01]\d)?$/.test(text)) return new Fault("noDay", { value });
  const serial = /^\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : 0;
  if (serial >= SERIALS.min && serial <= SERIALS.max)
    return serialToDateTime(serial, date1904)?.slice(0, 10) ?? unreadable;
  return withMonthName(text) ?? unreadable;
}

/** The order in which most of the values are dates. It is left open where the best orders disagree. */
function findOrder(column: Column, parsed: readonly Parsed[]): (Spelling<DateOrder> & { mixed: boolean }) | undefined {
  const open = parsed.filter((value): value is Readings => typeof value === "object" && !!value && "text" in value);
  if (open.length === 0) return undefined;
  const fits = (order: DateOrder): number => open.filter((readings) => readings[order]).length;
  const counts = { dmy: fits("dmy"), mdy: fits("mdy"), ymd: fits("ymd") };
  const most = Math.max(...Object.values(counts));
  const options = (["dmy", "mdy", "ymd"] as const).filter((order) => counts[order] > 0);
  let best = options.filter((order) => counts[order] === most);
  // Outside East Asia nobody puts a two-digit year first.
  if (best.length > 1 && !/[\u4e00-\u9fff]/.test(column.header)) best = best.filter((order) => order !== "ymd");
  const disputed = open.find((readings) => new Set(best.map((order) => readings[order])).size > 1);
  const example = disputed ?? (open[0] as Readings);
  const choice = disputed ? undefined : best[0];
  return { choice, options, example: example.text, at: parsed.indexOf(example), mixed: most < open.length };
}

/** Excel turns 03/04/2024 into a date in its own order, and leaves 23/04/2024 as text because it cannot. */
function warnOfSwaps(column: Column, parsed: readonly Parsed[], order: DateOrder): void {
  const dayOf = (date: string | undefined): number => Number(date?.slice(8));
  const converted = column.cells.flatMap((cell) => (typeof cell === "object" && cell.date) || []);
  const isLeftOver = (value: Parsed): boolean =>
    !value || typeof value === "string" || value instanceof Fault || dayOf(value[order]) > 12;
  if (converted.length > 0 && converted.every((date) => dayOf(date) <= 12) && parsed.every(isLeftOver)) {
    column.warn("maybeSwapped", null, { value: converted[0] ?? "" });
  }
}

export function dateReader(
  column: Column,
  date1904: boolean,
  chosen: { forColumn?: DateOrder; whereOpen?: DateOrder },
): { read: CellReader<string>; spelling: Spelling<DateOrder> | undefined } {
  const known = new Map<string, Parsed>();
  const parse = (cell: Cell | undefined): Parsed => {
    if (cell === undefined) return null;
    if (typeof cell === "object" && cell.date) return cell.date;
    const text = typeof cell === "string" ? cell : String(cell.number ?? cell.text);
    if (!known.has(text)) known.set(text, parseText(text, date1904));
    return cellFault(cell) ?? known.get(text) ?? null;
  };
  const parsed = column.cells.map(parse);
  const found = findOrder(column, parsed);
  const order = chosen.forColumn ?? found?.choice ?? chosen.whereOpen;
  if (found && order) {
    if (found.mixed && !chosen.forColumn) column.warn("mixedOrders", null, { value: ORDER_NAMES[order] });
    warnOfSwaps(column, parsed, order);
  }

  const read: CellReader<string> = (at) => {
    const value = parsed[at] ?? null;
    if (value === "") column.warn("placeholder", at, { value: cellText(column.cells[at]) });
    if (!value || value instanceof Fault) return value || null;
    if (typeof value === "string") {
      if (value < "1920") column.warn("oldDate", at, { value });
      return value;
    }
    // Until the order is chosen the whole file is refused, so no row needs an error of its own.
    if (!order) return null;
    return value[order] ?? new Fault("otherOrder", { value: value.text, order: ORDER_NAMES[order] });
  };
  return { read, spelling: found && { choice: order, options: found.options, example: found.example, at: found.at } };
}
