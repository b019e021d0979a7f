import { expect, test } from "vitest";
import { dateOfDayNumber, dayNumber } from "../../web/common/assets/search/fields.ts";
import { addDays } from "../../web/common/calendar.ts";
import { firstDueOfNewcomer, nextDueAfter } from "../../web/common/due/schedule.ts";

const monthly = (repeat) => ({ every: 1, unit: "month", repeat, firstDueOn: "2026-01-31" });

test.each([
  ["afterDone", "passed", "2026-01-31", "2026-01-20", "2026-02-20"],
  ["afterDone", "passed", "2026-01-31", "2026-01-31", "2026-02-28"],
  ["afterDone", "skipped", "2026-01-31", "2026-01-20", "2026-02-28"],
  ["afterDone", "failed", "2026-01-31", "2026-01-20", "2026-01-20"],
  ["fixedDates", "passed", "2026-01-31", "2026-01-20", "2026-02-28"],
  ["fixedDates", "passed", "2026-02-28", "2026-03-02", "2026-03-31"],
  ["fixedDates", "passed", "2026-01-31", "2031-06-30", "2031-07-31"],
  ["fixedDates", "passed", "2026-02-28", "2026-01-21", "2026-02-28"],
  ["fixedDates", "skipped", "2026-02-28", "2026-01-21", "2026-03-31"],
  ["fixedDates", "skipped", "2199-12-31", "2026-01-21", "2199-12-31"],
])("monthly %s: %s, due on %s and done on %s, is next due on %s", (repeat, result, dueOn, doneOn, next) => {
  expect(nextDueAfter(monthly(repeat), { dueOn, doneOn, result })).toBe(next);
});

test("a later asset gets a whole interval, or joins the fixed dates", () => {
  expect(firstDueOfNewcomer(monthly("afterDone"), "2026-04-10")).toBe("2026-05-10");
  expect(firstDueOfNewcomer(monthly("fixedDates"), "2026-04-10")).toBe("2026-04-30");
  expect(firstDueOfNewcomer({ ...monthly("fixedDates"), every: 2, unit: "week" }, "2026-02-14")).toBe("2026-02-28");
  expect(firstDueOfNewcomer(monthly("fixedDates"), "9999-12-31")).toBe("2199-12-31");
});

test("a day's number leads back to its date", () => {
  const days = Array.from({ length: 800 }, (_, index) => addDays("2023-12-01", index));
  expect(days.map((day) => dateOfDayNumber(dayNumber(day)))).toEqual(days);
});
