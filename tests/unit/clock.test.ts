import fc from "fast-check";
import { expect, test } from "vitest";
import { Clock, isTimeZone } from "../../web/common/clock.ts";

test.each([
  ["Asia/Shanghai", "2027-01-01", "07:30", "2026-12-31T23:30Z"],
  ["America/St_Johns", "2026-07-01", "00:00", "2026-07-01T02:30Z"],
  ["Pacific/Kiritimati", "2026-07-01", "00:00", "2026-06-30T10:00Z"],
  // The clocks go back, so this time occurs twice.
  ["Europe/Berlin", "2026-10-25", "02:30", "2026-10-25T00:30Z"],
  ["America/New_York", "2026-11-01", "01:30", "2026-11-01T05:30Z"],
  // The clocks go forward, so this time never occurs. In Santiago that is the start of the day.
  ["Europe/Berlin", "2026-03-29", "02:30", "2026-03-29T01:30Z"],
  ["America/Santiago", "2024-09-08", "00:00", "2024-09-08T04:00Z"],
])("in %s, %s %s is %s", (zone, day, time, moment) => {
  expect(Clock.of(zone).momentAt(day, time)).toBe(Date.parse(moment));
  expect(Clock.of(zone).dayOf(Date.parse(moment))).toBe(day);
});

test.each(["UTC", "Asia/Shanghai", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Africa/Casablanca"])(
  "the wall clock of %s agrees with the platform's, and reads back",
  (timeZone) => {
    const clock = Clock.of(timeZone);
    const platform = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
    const anySecond = fc.integer({ min: 0, max: 2_000_000_000 });
    const hoursOf2026 = Array.from({ length: 365 * 24 }, (_, hour) => Date.UTC(2026, 0, 1, hour) / 1000);
    const wrong = [...fc.sample(anySecond, { seed: 1, numRuns: 300 }), ...hoursOf2026].filter((second) => {
      const shown = clock.wallTime(second * 1000);
      const readBack = clock.wallTime(clock.momentAt(...shown.split("T")));
      return shown.replace("T", " ") !== platform.format(second * 1000) || readBack !== shown;
    });
    expect(wrong).toEqual([]);
  },
);

test("the last moment that the API takes does not wrap round to an early day", () => {
  expect(Clock.of("Asia/Shanghai").dayOf(Date.parse("9999-12-31T23:00Z"))).toBe("9999-12-31");
});

test("only names are time zones", () => {
  expect(["Asia/Shanghai", "UTC", "Etc/GMT-8"].filter(isTimeZone)).toHaveLength(3);
  expect(["", "Beijing", "+08:00", "Etc/Unknown"].filter(isTimeZone)).toEqual([]);
});
