import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** What a client sends in place of the password. The server treats it as the password itself. */
export function wirePassword(plain: string): string {
  return bytesToHex(md5(utf8ToBytes(plain.trim()))).toUpperCase();
}
