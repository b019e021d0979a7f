import { PHONE } from "./account.ts";

/** A user's name as colleagues read it. One who gave none is named after their account: 138****0001 for a phone. */
export function shownName(name: string): string {
  return PHONE.test(name) ? `${name.slice(0, -8)}****${name.slice(-4)}` : name;
}

/** Whether a shown name is only an address or a phone number. */
export function isAccountName(shown: string): boolean {
  return shown.includes("@") || shown.includes("****");
}
