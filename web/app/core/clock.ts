import { Clock, isTimeZone } from "../../common/clock.ts";
import { machineTimeZone } from "../../common/machine-time-zone.ts";
import { session } from "./session.ts";

const browserClock = Clock.of(machineTimeZone());

function clockOfSession(): Clock {
  // A login that an older release stored names no zone until it is refreshed, and an old browser may not know a new one.
  const timeZone = session.get()?.settings.timeZone;
  return timeZone !== undefined && isTimeZone(timeZone) ? Clock.of(timeZone) : browserClock;
}

let current = clockOfSession();
session.subscribe(() => {
  current = clockOfSession();
});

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
