// The codes of an authenticator app (RFC 6238), and the recovery codes that stand in for them.
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { fromBase32, toBase32 } from "@exodus/bytes/base32.js";
import { hashToken } from "../accounts/sessions.ts";

const STEP_MILLISECONDS = 30_000;
const DIGITS = 6;
const RECOVERY_CODES = 10;
/** Enough that a fast hash protects them. */
const RECOVERY_BYTES = 10;

export const stepAt = (moment: number): number => Math.floor(moment / STEP_MILLISECONDS);

export function codeAt(secret: string, step: number): string {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(step));
  const mac = createHmac("sha1", fromBase32(secret)).update(counter).digest();
  const offset = mac.readUInt8(mac.length - 1) & 0x0f;
  const number = mac.readUInt32BE(offset) & 0x7fffffff;
  return String(number % 10 ** DIGITS).padStart(DIGITS, "0");
}

/** Apps show a space in the middle, and Chinese keyboards give full-width characters. */
const plain = (typed: string): string => typed.normalize("NFKC").replace(/[\s-]/g, "").toLowerCase();

/** The step after `lastStep` whose code this is. The phone's clock may be one step off. */
export function stepOf(secret: string, typed: string, lastStep: number): number | undefined {
  const code = Buffer.from(plain(typed));
  if (code.length !== DIGITS) return undefined;
  const now = stepAt(Date.now());
  return [now + 1, now, now - 1].find(
    (step) => step > lastStep && timingSafeEqual(code, Buffer.from(codeAt(secret, step))),
  );
}

export function newRecoveryCodes(): string[] {
  const inGroups = (code: string): string => code.replace(/(.{4})(?=.)/g, "$1-");
  return Array.from({ length: RECOVERY_CODES }, () => inGroups(toBase32(randomBytes(RECOVERY_BYTES)).toLowerCase()));
}

export const recoveryHash = (typed: string): string => hashToken(plain(typed));
