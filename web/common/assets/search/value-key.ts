// A parameter is always text, but often stands for a number or a date. Its key sorts as what it stands for: first the
// numbers, then the dates, then any other text. Keys are stored, so a change here needs a migration.
import { textKey } from "../../text/order.ts";
import type { KeyRange } from "./keys.ts";

const NUMBER = /^([+-]?)(\d{1,40}|\d{1,3}(?:,\d{3}){1,12})(?:\.(\d{1,40}))?$/;
const DATE = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[ T](.*))?$/;

function numberKey(isNegative: boolean, whole: string, fraction: string): string {
  const wholeDigits = whole.replaceAll(",", "").replace(/^0+/, "");
  const digits = String(wholeDigits.length).padStart(2, "0") + wholeDigits + fraction.replace(/0+$/, "");
  if (!isNegative || digits === "00") return `1+${digits}`;
  // Below zero the order is the other way round, and a longer fraction is the lesser.
  return `1!${digits.replace(/\d/g, (digit) => String(9 - Number(digit)))}~`;
}

export function valueKey(value: string): string {
  const [, sign, whole, fraction = ""] = NUMBER.exec(value) ?? [];
  if (whole) return numberKey(sign === "-", whole, fraction);
  const [, year, month = "", day = "", time = ""] = DATE.exec(value) ?? [];
  if (year) return `2${year}${month.padStart(2, "0")}${day.padStart(2, "0")}${textKey(time)}`;
  return `3${textKey(value)}`;
}

const DAY_KEY = /^2\d{8}$/;

/** The keys of the values in a range. "From 100" takes no date or other text, and a last day takes all its times. */
export function keysBetween(from: string | undefined, to: string | undefined): KeyRange {
  const first = from === undefined ? undefined : valueKey(from);
  const last = to === undefined ? undefined : valueKey(to);
  const least = first ?? last?.charAt(0) ?? "";
  const openEnd = `${first?.charAt(0) ?? ""}\uffff`;
  const greatest = last !== undefined && DAY_KEY.test(last) ? `${last}\uffff` : (last ?? openEnd);
  return { least, greatest };
}
