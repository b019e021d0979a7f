// Calendar dates are `yyyy-MM-dd` text with no time zone. To get one from a moment, see clock.ts.

const pad = (value: number, width: number): string => String(value).padStart(width, "0");

export function dateText(year: number, month: number, day: number): string {
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** A moment as the API gives it. */
export const momentOrNull = (moment: number | null): string | null =>
  moment === null ? null : new Date(moment).toISOString();

export function daysInMonth(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** Of a month that is given as `yyyy-MM`. */
export function lastDayOf(month: string): string {
  return `${month}-${daysInMonth(Number(month.slice(0, 4)), Number(month.slice(5)))}`;
}

/** The same day of a later month, or that month's last day. A year of five digits would sort before all others. */
export function addMonths(date: string, months: number): string {
  const year = Number(date.slice(0, 4));
  const month = Number(date.slice(5, 7));
  const day = Number(date.slice(8) || 1);
  const index = year * 12 + month - 1 + months;
  const toYear = Math.floor(index / 12);
  const toMonth = (index % 12) + 1;
  if (toYear > 9999) return "9999-12-31";
  const toDay = day <= 28 ? day : Math.min(day, daysInMonth(toYear, toMonth));
  return dateText(toYear, toMonth, toDay);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
