// A moment is the same everywhere. Its day and its time of day depend on a time zone, and only a `Clock` gives them.
import { DAY } from "./calendar.ts";

/** Outside these, a year does not have four digits, and its dates would sort wrongly. */
const EARLIEST = Date.parse("0000-01-01T00:00:00Z");
const LATEST = Date.parse("9999-12-31T23:59:59Z");

const MAX_REMEMBERED_DAYS = 20_000;

export function isTimeZone(name: string): boolean {
  // Newer engines also take an offset such as +08:00, which older ones could not read back.
  if (!/^[a-z]/i.test(name)) return false;
  try {
    new Intl.DateTimeFormat("en-US", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

/** The calendar and the wall clock of one time zone, with its daylight saving. */
export class Clock {
  static readonly #byZone = new Map<string, Clock>();

  readonly #offsetFormat: Intl.DateTimeFormat;
  /** The offset at the start of each day since 1970, in UTC. Asking Intl for every row of a list would be slow. */
  readonly #offsetByDay = new Map<number, number>();

  private constructor(readonly timeZone: string) {
    this.#offsetFormat = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  }

  /** `timeZone` is an IANA name, such as Asia/Shanghai. */
  static of(timeZone: string): Clock {
    const key = timeZone.toLowerCase();
    const clock = Clock.#byZone.get(key) ?? new Clock(timeZone);
    Clock.#byZone.set(key, clock);
    return clock;
  }

  today(): string {
    return this.dayOf(Date.now());
  }

  /** `yyyy-MM-dd`. */
  dayOf(moment: number): string {
    return this.wallTime(moment).slice(0, 10);
  }

  /** What a clock on the wall shows at this moment: `yyyy-MM-ddTHH:mm:ss`. */
  wallTime(moment: number): string {
    const shown = Math.min(Math.max(moment + this.offsetAt(moment), EARLIEST), LATEST);
    return new Date(shown).toISOString().slice(0, 19);
  }

  /**
   * The moment at which the wall clock shows this day and time. Of a time that occurs twice, it is the first.
   * A time that daylight saving skips moves on by the length of the gap: 02:30 becomes 03:30.
   */
  momentAt(day: string, time = "00:00"): number {
    const shown = Date.parse(`${day}T${time}Z`);
    const offsetBefore = this.offsetAt(shown - DAY);
    const offsetAfter = this.offsetAt(shown + DAY);
    const fitting = [offsetBefore, offsetAfter].find((offset) => this.offsetAt(shown - offset) === offset);
    return shown - (fitting ?? offsetBefore);
  }

  /** By how many milliseconds the wall clock is ahead of UTC. */
  offsetAt(moment: number): number {
    const day = Math.floor(moment / DAY);
    const offset = this.#offsetAtStartOf(day);
    const changesThatDay = offset !== this.#offsetAtStartOf(day + 1);
    return changesThatDay ? this.#lookUpOffset(moment) : offset;
  }

  #offsetAtStartOf(day: number): number {
    const known = this.#offsetByDay.get(day);
    if (known !== undefined) return known;
    if (this.#offsetByDay.size >= MAX_REMEMBERED_DAYS) this.#offsetByDay.clear();
    const offset = this.#lookUpOffset(day * DAY);
    this.#offsetByDay.set(day, offset);
    return offset;
  }

  #lookUpOffset(moment: number): number {
    const written = this.#offsetFormat.format(moment);
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+−-])(\d+):(\d+)(?::(\d+))?/.exec(written) ?? [];
    const size = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
    return sign === "+" ? size : 0 - size;
  }
}
