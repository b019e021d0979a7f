// Months are `yyyy-MM` text. The arithmetic numbers them, so that the next month is one more.
export { month } from "../assets/schemas.ts";

export const monthOf = (date: string): string => date.slice(0, 7);

const digitAt = (text: string, index: number): number => text.charCodeAt(index) - 48;

/** Of a month or a date. A report asks this several times for each asset, so it cuts no text. */
export function monthNumber(text: string): number {
  const year = digitAt(text, 0) * 1000 + digitAt(text, 1) * 100 + digitAt(text, 2) * 10 + digitAt(text, 3);
  return year * 12 + digitAt(text, 5) * 10 + digitAt(text, 6) - 1;
}

export function monthText(number: number): string {
  const year = String(Math.floor(number / 12)).padStart(4, "0");
  return `${year}-${String((number % 12) + 1).padStart(2, "0")}`;
}

export const monthAfter = (month: string, count: number): string => monthText(monthNumber(month) + count);
