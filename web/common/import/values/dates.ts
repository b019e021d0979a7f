import { dateText, daysInMonth } from "../../calendar.ts";
import { serialToDateTime } from "../../spreadsheet/serial-dates.ts";
import { type Cell, cellText } from "../../spreadsheet/sheet.ts";
import { type DateOrder, doubts, ORDER_NAMES } from "../doubts.ts";
import { Fault } from "../problems.ts";
import { type CellReader, type Column, cellFault, isNoFigure, plain, remembering, type Spelling } from "./column.ts";
import { TIME } from "./moments.ts";
import { withDigits } from "./numerals.ts";

/** A date that depends on the column's order, in each order that gives one. */
type Readings = Partial<Record<DateOrder, string>> & { text: string };
/** "" is a placeholder. */
type Parsed = string | Readings | Fault | "" | null;

export interface DateSettings {
  date1904: boolean;
  /** A year of two digits is the latest that is not after this one. */
  lastYear: number;
  /** The user's choice for this very column, which overrules its values. */
  order?: DateOrder | undefined;
}

const ORDERS = ["dmy", "mdy", "ymd"] as const;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const LONGEST_DATE = 80;
const WEEKDAY =
  /\([一二三四五六日]\)|\(?(?:(?:星期|周|週|礼拜)[一二三四五六日天]|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\b\.?)\)?,?/;
/** What programs write for no date. */
const ZERO_DATE = /^(0$|0000-00-00|0001-01-01|1900[-/]0?1[-/]0?0$)/;
/** 1927 to 2119. A smaller number is more likely a year, a larger one a year and a month. */
const SERIALS = { min: 10_000, max: 80_000 };

function calendarDate(year: string, month: string | number, day: string, lastYear: number): string | undefined {
  const m = Number(month);
  const d = Number(day);
  if ((year.length !== 2 && year.length !== 4) || day.length > 2) return undefined;
  const century = Number(year) + 2000 <= lastYear ? 2000 : 1900;
  const y = Number(year) + (year.length === 4 ? 0 : century);
  return y >= 1000 && m >= 1 && m <= 12 && d >= 1 && d <= daysInMonth(y, m) ? dateText(y, m, d) : undefined;
}

function withMonthName(text: string, lastYear: number): string | undefined {
  const tokens = text.replace(/(?<=\d)(st|nd|rd|th)\b/g, "").match(/\d+|\p{L}+/gu) ?? [];
  const month = MONTHS.findIndex((name) => tokens.some((token) => token.length >= 3 && name.startsWith(token))) + 1;
  const [first, second] = tokens.filter((token) => /\d/.test(token));
  if (tokens.length !== 3 || !first || !second) return undefined;
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  return calendarDate(year, month, day, lastYear);
}

/** Without its weekday and time of day, and with digits for its words. */
function bareDate(value: string): string {
  const dated = value.toLowerCase().replace(WEEKDAY, " ").replace(/\s+/g, " ").trim();
  return withDigits(dated.replace(TIME, ""))
    .replace(/[‐-―−]/g, "-")
    .replace(/,$/, "")
    .trim();
}

function parseText(written: string, { date1904, lastYear }: DateSettings): Parsed {
  const value = plain(written);
  if (value === "") return null;
  if (isNoFigure(value) || ZERO_DATE.test(value)) return "";
  const unreadable = new Fault("badDate", { value });
  if (value.length > LONGEST_DATE) return unreadable;
  const text = bareDate(value);
  const date = (year = "", month = "", day = ""): string | undefined => calendarDate(year, month, day, lastYear);

  const parts = /^(\d{1,4}) ?([-/\\.、,。_·年 ]) ?(\d{1,2}) ?[-/\\.、,。_·月 ] ?(\d{1,4}) ?[日号.]?$/.exec(text);
  if (parts) {
    const [, a = "", mark, b, c] = parts;
    if (a.length === 4 || mark === "年") return date(a, b, c) ?? unreadable;
    const readings = { dmy: date(c, b, a), mdy: date(c, a, b), ymd: date(a, b, c) };
    return Object.values(readings).some(Boolean) ? { ...readings, text: value } : unreadable;
  }
  const packed = /^((?:19|20|21)\d\d)(\d\d)(\d\d)(?:\.0+|\d{6})?$/.exec(text);
  if (packed) return date(packed[1], packed[2], packed[3]) ?? unreadable;
  if (/^(19|20)\d\d( ?[-/.、年] ?(\d\d? ?月?)?|[01]\d)?$/.test(text)) return new Fault("noDay", { value });
  const serial = /^\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : 0;
  if (serial >= SERIALS.min && serial <= SERIALS.max) {
    return serialToDateTime(serial, date1904)?.slice(0, 10) ?? unreadable;
  }
  return withMonthName(text, lastYear) ?? unreadable;
}

const isReadings = (value: Parsed): value is Readings => typeof value === "object" && !!value && "text" in value;

/** Whether a text is a date in some order. */
export function looksLikeDate(text: string): boolean {
  const parsed = /^[\d.,]+$/.test(text) && !/^\d{8}$|\..*\./.test(text) ? null : parseText(text, ANY_DATE);
  return isReadings(parsed) || (typeof parsed === "string" && parsed !== "");
}
const ANY_DATE: DateSettings = { date1904: false, lastYear: 2059 };

/** The dates that one text can mean, with no column around it. It is no spreadsheet's, so a bare number is none. */
export function datesIn(text: string, order?: DateOrder): string[] {
  const parsed = looksLikeDate(text) ? parseText(text, ANY_DATE) : null;
  if (!isReadings(parsed)) return typeof parsed === "string" ? [parsed] : [];
  const dates = [...new Set(ORDERS.flatMap((each) => parsed[each] ?? []))];
  const chosen = order && parsed[order];
  return chosen ? [chosen] : dates;
}

/** An order that a header spells out, as in Purchased (dd/mm/yyyy). */
function orderInNote(note: string): DateOrder | undefined {
  const letters = /([dmy])\1{0,3}[-/.]([dmy])\2{0,3}[-/.]([dmy])/.exec(note)?.slice(1).join("");
  return ORDERS.find((order) => order === letters);
}

interface Orders {
  /** Those in which every value is a date or, where there is none, those in which some are. Likeliest first. */
  possible: DateOrder[];
  offered: DateOrder[];
  isMixed: boolean;
}

function findOrders(column: Column, open: readonly Readings[]): Orders {
  const counts = { dmy: 0, mdy: 0, ymd: 0 };
  for (const readings of open) {
    for (const order of ORDERS) if (readings[order]) counts[order]++;
  }
  const offered = ORDERS.filter((order) => counts[order] > 0);
  const fitting = offered.filter((order) => counts[order] === open.length);
  const stated = fitting.filter((order) => order === orderInNote(column.note));
  let possible = [stated, fitting, offered].find(({ length }) => length > 0) ?? [];
  // Outside East Asia nobody puts a two-digit year first; within it, that is the usual way.
  const isAsian = /[\u4e00-\u9fff]/.test(column.header);
  if (possible.length > 1 && !isAsian) possible = possible.filter((order) => order !== "ymd");
  const weight = (order: DateOrder): number => counts[order] + (order === "ymd" ? 0.5 : 0);
  return { possible: possible.toSorted((a, b) => weight(b) - weight(a)), offered, isMixed: fitting.length === 0 };
}

/** The date, if all the orders that give one agree. */
function onlyDate(readings: Readings, orders: readonly DateOrder[]): string | undefined {
  let date: string | undefined;
  for (const order of orders) {
    if (date && readings[order] && readings[order] !== date) return undefined;
    date ??= readings[order];
  }
  return date;
}

const dayOf = (date: string | undefined): number => Number(date?.slice(8));
const swapped = (date: string): string => `${date.slice(0, 4)}-${date.slice(8)}-${date.slice(5, 7)}`;
const storedDate = (cell: Cell | undefined): string | undefined => (typeof cell === "object" ? cell.date : undefined);

/** Excel turns 03/04/2024 into a date in its own order, and leaves 23/04/2024 as text because it cannot. */
function mayBeSwapped(column: Column, open: readonly Readings[], order: DateOrder | undefined): boolean {
  if (!order || order === "ymd" || open.length === 0) return false;
  const isLeftOver = open.every((readings) => dayOf(readings[order]) > 12);
  return isLeftOver && column.cells.every((cell) => !(dayOf(storedDate(cell)) > 12));
}

/** `2021年9月` as `2021-09`. Not `2021.1`, which a spreadsheet also makes of `2021.10`. */
function monthIn(cell: Cell | undefined): string | undefined {
  const text = bareDate(plain(cellText(cell)));
  const [, year, month] = /^(\d{4}) ?[-/.、年]? ?(\d\d?) ?月?$/.exec(text) ?? [];
  if (!year || !month || text.endsWith(".1")) return undefined;
  return calendarDate(year, month, "1", ANY_DATE.lastYear)?.slice(0, 7);
}

/** Old ledgers often name only the month, which is all that depreciation needs. */
export function withMonthsAsked(column: Column, read: CellReader<string>): CellReader<string> {
  const doubt = doubts.monthOnly(column.header);
  return (at) => {
    const date = read(at);
    const month = date instanceof Fault && date.kind === "noDay" ? monthIn(column.cells[at]) : undefined;
    if (!month) return date;
    const answer = column.ask(doubt, at);
    return answer instanceof Fault ? answer : `${month}-01`;
  };
}

export function dateReader(
  column: Column,
  settings: DateSettings,
): { read: CellReader<string>; spelling: Spelling<DateOrder> | undefined } {
  const parse = remembering((text) => parseText(text, settings));
  const parsed = column.cells.map((cell): Parsed => {
    if (cell === undefined) return null;
    return (
      storedDate(cell) ?? cellFault(cell) ?? parse(typeof cell === "string" ? cell : String(cell.number ?? cell.text))
    );
  });
  const open = parsed.filter(isReadings);
  const { possible, offered, isMixed } = findOrders(column, open);
  const isOpen = isMixed || open.some((readings) => !onlyDate(readings, possible));
  const choice = settings.order ?? (isOpen ? undefined : possible[0]);
  // `23.5.6` may stand beside `03/04/2023`. Only the orders that fit a date in doubt are answers.
  const inDoubt = open.filter((readings) => !onlyDate(readings, possible));
  const isAnswer = (order: DateOrder): boolean => inDoubt.some((readings) => readings[order]);
  const orderDoubt = doubts.dateOrder(column.header, offered.filter(isAnswer), possible.find(isAnswer));
  const swapDoubt = mayBeSwapped(column, open, choice) ? doubts.swappedDates(column.header) : undefined;

  function inOrder(readings: Readings, at: number): string | Fault {
    const sure = settings.order ? undefined : onlyDate(readings, possible);
    if (sure) return sure;
    const answer = settings.order ?? column.ask(orderDoubt, at);
    if (answer instanceof Fault) return answer;
    const order = answer as DateOrder;
    return readings[order] ?? new Fault("otherOrder", { value: readings.text, order: ORDER_NAMES[order] });
  }

  const read: CellReader<string> = (at) => {
    const value = parsed[at] ?? null;
    if (value === "") column.warn("placeholder", at, { value: cellText(column.cells[at]) });
    if (!value || value instanceof Fault) return value || null;
    if (typeof value !== "string") return inOrder(value, at);
    if (!swapDoubt || !storedDate(column.cells[at]) || swapped(value) === value) return value;
    const answer = column.ask(swapDoubt, at);
    if (answer instanceof Fault) return answer;
    return answer === "swap" ? swapped(value) : value;
  };
  return { read, spelling: open.length > 0 ? { choice, options: offered } : undefined };
}
