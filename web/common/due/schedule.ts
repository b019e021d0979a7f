// When a recurring task falls due. The server and the form's preview both go by this.
import type { DueResult } from "../assets/due-outcome.ts";
import { addDays, addMonths, DAY } from "../calendar.ts";
import type { Message } from "../language.ts";
import { isDueDate, LATEST_DAY } from "./model.ts";

export const UNITS = ["day", "week", "month", "year"] as const;
export type Unit = (typeof UNITS)[number];
export const MOST_UNITS = 999;

/** From the day on which it was last done, or on the dates that follow from the first, however late it was done. */
export const REPEATS = ["afterDone", "fixedDates"] as const;
export type Repeat = (typeof REPEATS)[number];

export interface Schedule {
  readonly every: number;
  readonly unit: Unit;
  readonly repeat: Repeat;
  readonly firstDueOn: string;
}

export const UNIT_NAMES: Record<Unit, Message> = {
  day: { zh: "天", en: "days" },
  week: { zh: "周", en: "weeks" },
  month: { zh: "个月", en: "months" },
  year: { zh: "年", en: "years" },
};

export const REPEAT_NAMES: Record<Repeat, Message> = {
  afterDone: { zh: "从完成之日算起", en: "Counted from the day it is done" },
  fixedDates: { zh: "按固定日期", en: "On fixed dates" },
};

/** Such as "every 6 months". */
export function intervalText({ every, unit }: Pick<Schedule, "every" | "unit">): Message {
  const { zh, en } = UNIT_NAMES[unit];
  return every === 1 ? { zh: `每${zh}`, en: `every ${unit}` } : { zh: `每 ${every} ${zh}`, en: `every ${every} ${en}` };
}

const LONGEST_DAYS: Record<Unit, number> = { day: 1, week: 7, month: 31, year: 366 };

function addIntervals({ every, unit }: Schedule, day: string, count: number): string {
  const isInDays = unit === "day" || unit === "week";
  const later = isInDays
    ? addDays(day, count * every * LONGEST_DAYS[unit])
    : addMonths(day, count * every * (unit === "year" ? 12 : 1));
  return isDueDate(later) ? later : LATEST_DAY;
}

/** The first of the fixed dates after this day. Each is counted from the first, so the 31st comes back after February. */
function fixedDateAfter(schedule: Schedule, day: string): string {
  if (day >= LATEST_DAY) return LATEST_DAY;
  const { every, unit, firstDueOn } = schedule;
  const daysSince = (Date.parse(day) - Date.parse(firstDueOn)) / DAY;
  let count = Math.max(Math.floor(daysSince / (every * LONGEST_DAYS[unit])), 0);
  while (addIntervals(schedule, firstDueOn, count) <= day) count++;
  return addIntervals(schedule, firstDueOn, count);
}

/** The last day of storage on which an asset of a category still shares the plan's first date. */
export function lastFoundingDay({ firstDueOn, createdOn }: { firstDueOn: string; createdOn: string }): string {
  return firstDueOn > createdOn ? firstDueOn : createdOn;
}

/** For an asset that was stored after that day. */
export function firstDueOfNewcomer(schedule: Schedule, storedOn: string): string {
  return schedule.repeat === "afterDone" ? addIntervals(schedule, storedOn, 1) : fixedDateAfter(schedule, storedOn);
}

export interface Completion {
  /** The date that it answers. */
  readonly dueOn: string;
  readonly doneOn: string;
  readonly result: DueResult;
}

export function nextDueAfter(schedule: Schedule, { dueOn, doneOn, result }: Completion): string {
  // What has failed stays on the list until it passes.
  if (result === "failed") return doneOn;
  const later = doneOn > dueOn ? doneOn : dueOn;
  if (schedule.repeat === "afterDone") return addIntervals(schedule, result === "skipped" ? later : doneOn, 1);
  // Work from a whole interval before, such as last year's certificate, does not answer this date.
  const isTooEarly = result === "passed" && addIntervals(schedule, doneOn, 1) <= dueOn;
  return isTooEarly ? dueOn : fixedDateAfter(schedule, later);
}

/** The date that the next record answers. After a failure it is still the one that was failed. */
export function openDateOf(task: { dueOn: string; last: Pick<Completion, "dueOn" | "result"> | null }): string {
  return task.last?.result === "failed" ? task.last.dueOn : task.dueOn;
}
