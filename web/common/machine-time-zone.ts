import { isTimeZone } from "./clock.ts";

/** The time zone of this browser or server. It is only a new company's first setting: days come from the company's. */
export function machineTimeZone(): string {
  const name: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (name !== undefined && isTimeZone(name)) return name;
  // A setting such as TZ=CST-8 has an offset but no name. The Etc zones count hours behind UTC.
  const hoursBehind = Math.round(new Date().getTimezoneOffset() / 60);
  return hoursBehind === 0 ? "UTC" : `Etc/GMT${hoursBehind > 0 ? "+" : ""}${hoursBehind}`;
}
