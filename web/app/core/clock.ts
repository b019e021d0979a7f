import { Clock, isTimeZone } from "../../common/clock.ts";
import { machineTimeZone } from "../../common/machine-time-zone.ts";
import { session } from "./session.ts";

const browserClock = Clock.of(machineTimeZone());

function clockOf(timeZone: string | undefined): Clock {
  // A login that an older release stored names no zone until it is refreshed, and an old browser may not know a new one.
  return timeZone !== undefined && isTimeZone(timeZone) ? Clock.of(timeZone) : browserClock;
}

let current = clockOf(session.get()?.settings.timeZone);
session.subscribe(() => {
  current = clockOf(session.get()?.settings.timeZone);
});

/** For the employee's pages, which may have no login to name it. */
export function setCompanyZone(timeZone: string): void {
  current = clockOf(timeZone);
}

/** The pages show and read every day and time by this, so that colleagues anywhere see what the books say. */
export const companyClock = (): Clock => current;

export const today = (): string => current.today();

/** The company's wall clock now, as the label engine takes it. */
export const wallTimeNow = (): string => current.wallTime(Date.now());

/** Whether the user's own clock shows another time than the company's. */
export function isInOtherZone(): boolean {
  const now = Date.now();
  return current.offsetAt(now) !== browserClock.offsetAt(now);
}
