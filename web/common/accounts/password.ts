import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { accountErrors } from "./account.ts";

export const MIN_PASSWORD_LENGTH = 8;

/** What a client sends in place of the password. The server treats it as the password itself. */
export function wirePassword(plain: string): string {
  return bytesToHex(md5(utf8ToBytes(plain.trim()))).toUpperCase();
}

/** For the pages and the commands, which see a new password as it was typed. Answers with its wire form. */
export function parseNewPassword(typed: string): string {
  const { length } = [...typed.trim()];
  if (length === 0) throw accountErrors.passwordEmpty();
  if (length < MIN_PASSWORD_LENGTH) throw accountErrors.passwordShort({ length: MIN_PASSWORD_LENGTH });
  return wirePassword(typed);
}

/** Refuses a password that could never be typed into the login page. */
export function checkWirePassword(wire: string): void {
  if (wire === "" || wire.toUpperCase() === wirePassword("")) throw accountErrors.passwordEmpty();
  if (!/^[\da-f]{32}$/i.test(wire)) throw accountErrors.passwordNotHashed();
}
