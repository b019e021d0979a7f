// Rate limits. They are counted in the database, so that all servers share them and a restart forgets nothing.

import { createHash } from "node:crypto";
import ipaddr from "ipaddr.js";
import { sql } from "kysely";
import { RESEND_SECONDS } from "../../../common/accounts/codes.ts";
import { loginErrors } from "../../../common/accounts/login.ts";
import { DAY, HOUR, MINUTE } from "../../../common/calendar.ts";
import type { Database } from "../../platform/db/database.ts";
import type { Db } from "../../platform/db/schema.ts";

/** At most `maxHits` in a period, which starts with the first hit. */
interface Limit {
  readonly key: string;
  readonly maxHits: number;
  readonly period: number;
}

/** The key is a hash, because people sometimes type their password in place of the account. */
function limit(maxHits: number, period: number, ...what: (string | number)[]): Limit {
  return { maxHits, period, key: createHash("sha256").update(JSON.stringify(what)).digest("base64url") };
}

/** One IPv6 subscriber holds a whole /64. */
export function networkOf(ip: string): string {
  // A proxy may forward something that is not an address.
  if (!ipaddr.isValid(ip)) return ip;
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.toNormalizedString().split(":", 4).join(":") : address.toString();
}

function refuse(until: number): never {
  const seconds = Math.max(Math.ceil((until - Date.now()) / 1000), 1);
  const minutes = Math.ceil(seconds / 60);
  const wait =
    seconds <= 90 ? { zh: `${seconds} 秒`, en: `${seconds} s` } : { zh: `${minutes} 分钟`, en: `${minutes} minutes` };
  throw loginErrors.tooOften({ wait }, { retrySeconds: seconds });
}

async function refuseIfReached(db: Db, limits: readonly Limit[]): Promise<void> {
  const rows = await db
    .selectFrom("rateLimits")
    .selectAll()
    .where(
      "key",
      "in",
      limits.map(({ key }) => key),
    )
    .where("expiresAt", ">", Date.now())
    .execute();
  const reached = rows.filter((row) => limits.some(({ key, maxHits }) => key === row.key && row.hits >= maxHits));
  if (reached.length > 0) refuse(Math.max(...reached.map(({ expiresAt }) => expiresAt)));
}

/** Answers with the end of the first limit that is passed, if one is. */
async function addHit(db: Db, limits: readonly Limit[]): Promise<number | undefined> {
  const now = Date.now();
  const hasExpired = sql`"rateLimits"."expiresAt" <= ${now}`;
  for (const { key, maxHits, period } of limits) {
    const { hits, expiresAt } = await db
      .insertInto("rateLimits")
      .values({ key, hits: 1, expiresAt: now + period })
      .onConflict((conflict) =>
        conflict.column("key").doUpdateSet({
          hits: sql`case when ${hasExpired} then 1 else "rateLimits".hits + 1 end`,
          expiresAt: sql`case when ${hasExpired} then excluded."expiresAt" else "rateLimits"."expiresAt" end`,
        }),
      )
      .returning(["hits", "expiresAt"])
      .executeTakeFirstOrThrow();
    if (hits > maxHits) return expiresAt;
  }
  return undefined;
}

/** Call it inside a transaction, so that a refusal takes the hits back. */
async function countHit(db: Db, limits: readonly Limit[]): Promise<void> {
  const until = await addHit(db, limits);
  if (until !== undefined) refuse(until);
}

/** Digests must leave room for the day's approvals and hand-overs. */
const BULK_SHARE = 0.8;

/** For an e-mail through the operator's service. Past the company's share of a day, it answers when that day ends. */
export function countMail(
  db: Db,
  companyId: number,
  mailsPerDay: number,
  isBulk: boolean,
): Promise<number | undefined> {
  const all = limit(mailsPerDay, DAY, "mails", companyId);
  const bulk = limit(Math.floor(mailsPerDay * BULK_SHARE), DAY, "bulk mails", companyId);
  return addHit(db, isBulk ? [bulk, all] : [all]);
}

/** The first limit is for one account from one network, so that a stranger cannot lock a user out with ten tries. */
function guessLimits(who: string, ip: string): [Limit, ...Limit[]] {
  const network = networkOf(ip);
  return [
    limit(10, 15 * MINUTE, "guess", who, network),
    limit(100, HOUR, "guess", who),
    limit(200, 15 * MINUTE, "guess from", network),
  ];
}

/** Runs `check` unless there have been too many wrong tries, and counts it if it is one. A right one clears the first count. */
async function limitTries(
  database: Database,
  limits: readonly [Limit, ...Limit[]],
  check: () => Promise<boolean>,
): Promise<boolean> {
  await refuseIfReached(database.reader, limits);
  const isRight = await check();
  await database.write(async (db) => {
    if (!isRight) return countHit(db, limits);
    // Checked again: otherwise the right one among a thousand guesses sent at once would get through.
    await refuseIfReached(db, limits);
    await db.deleteFrom("rateLimits").where("key", "=", limits[0].key).execute();
  });
  return isRight;
}

/** For a password. */
export function limitGuesses(
  database: Database,
  who: string,
  ip: string,
  check: () => Promise<boolean>,
): Promise<boolean> {
  return limitTries(database, guessLimits(who, ip), check);
}

/** Six digits allow far fewer tries than a password. Whoever tries has the password, so the network does not count. */
export function limitSecondStep(database: Database, userId: number, check: () => Promise<boolean>): Promise<boolean> {
  const limits = [limit(5, 15 * MINUTE, "second step", userId), limit(20, DAY, "second steps", userId)] as const;
  return limitTries(database, limits, check);
}

/** Each makes this server call a company's provider. A whole office may be behind one address. */
export function countProviderCall(database: Database, ip: string): Promise<void> {
  return database.write((db) => countHit(db, [limit(2000, 15 * MINUTE, "provider from", networkOf(ip))]));
}

/** Someone who has just proved that the account is theirs may try its new password at once. */
export async function forgetGuesses(db: Db, who: string, ip: string): Promise<void> {
  const keys = guessLimits(who, ip)
    .slice(0, 2)
    .map(({ key }) => key);
  await db.deleteFrom("rateLimits").where("key", "in", keys).execute();
}

const resendLimit = (address: string, purpose: number): Limit =>
  limit(1, RESEND_SECONDS * 1000, "resend", address, purpose);

export function countCode(db: Db, address: string, purpose: number, ip: string): Promise<void> {
  return countHit(db, [
    resendLimit(address, purpose),
    limit(10, DAY, "codes", address),
    limit(60, HOUR, "codes from", networkOf(ip)),
  ]);
}

export async function allowResend(db: Db, address: string, purpose: number): Promise<void> {
  await db.deleteFrom("rateLimits").where("key", "=", resendLimit(address, purpose).key).execute();
}
