import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { accountErrors } from "./account.ts";

/** What a client sends in place of the password. The server treats it as the password itself. */
export function wirePassword(plain: string): string {
  return bytesToHex(md5(utf8ToBytes(plain.trim()))).toUpperCase();
}

/** Refuses a password that could never be typed into the login page. */
export function checkNewPassword(wire: string): void {
  if (wire === "" || wire.toUpperCase() === wirePassword("")) throw accountErrors.passwordEmpty();
  if (!/^[\da-f]{32}$/i.test(wire)) throw accountErrors.passwordNotHashed();
}
