import { dayOf } from "../../common/calendar.ts";

// Chinese and English write numbers alike, and dates show as yyyy-MM-dd in both.
const COUNT = new Intl.NumberFormat("en");

export { formatMoney } from "../../common/money.ts";
export const formatCount = (count: number): string => COUNT.format(count);

/** A moment in the user's time zone, to the minute. */
export function formatMoment(moment: string | number): string {
  const date = new Date(moment);
  return `${dayOf(date)} ${date.toTimeString().slice(0, 5)}`;
}
