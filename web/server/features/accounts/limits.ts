// Rate limits. They are counted in the database, so that all servers share them and a restart forgets nothing.
import { createHash } from "node:crypto";
import { sql } from "kysely";
import { RESEND_SECONDS } from "../../../common/accounts/codes.ts";
import { loginErrors } from "../../../common/accounts/login.ts";
import { DAY, HOUR, MINUTE } from "../../../common/calendar.ts";
import type { Database } from "../../platform/db/database.ts";
import type { Db } from "../../platform/db/schema.ts";

/** So many in a period that starts with the first. */
interface Limit {
  readonly key: string;
  readonly most: number;
  readonly period: number;
}

/** Hashed: what people mistype as an account is sometimes their password. */
function limit(most: number, period: number, ...what: (string | number)[]): Limit {
  return { most, period, key: createHash("sha256").update(JSON.stringify(what)).digest("base64url") };
}

/** One IPv6 subscriber holds a whole /64. */
export function networkOf(ip: string): string {
  if (!ip.includes(":") || ip.includes(".")) return ip.replace(/^::ffff:/i, "");
  const [head = [], tail = []] = ip.split("::").map((part) => part.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(8 - head.length - tail.length, 0)).fill("0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

function refuse(until: number): never {
  const seconds = Math.max(Math.ceil((until - Date.now()) / 1000), 1);
  const minutes = Math.ceil(seconds / 60);
  const wait =
    seconds <= 90 ? { zh: `${seconds} 秒`, en: `${seconds} s` } : { zh: `${minutes} 分钟`, en: `${minutes} minutes` };
  throw loginErrors.tooOften({ wait }, { retrySeconds: seconds });
}

async function refuseIfSpent(db: Db, limits: readonly Limit[]): Promise<void> {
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
  const spent = rows.filter((row) => limits.some(({ key, most }) => key === row.key && row.hits >= most));
  if (spent.length > 0) refuse(Math.max(...spent.map(({ expiresAt }) => expiresAt)));
}

/** Inside a transaction, which a refusal rolls back. */
async function count(db: Db, limits: readonly Limit[]): Promise<void> {
  const now = Date.now();
  const over = sql`"rateLimits"."expiresAt" <= ${now}`;
  for (const { key, most, period } of limits) {
    const { hits, expiresAt } = await db
      .insertInto("rateLimits")
      .values({ key, hits: 1, expiresAt: now + period })
      .onConflict((conflict) =>
        conflict.column("key").doUpdateSet({
          hits: sql`case when ${over} then 1 else "rateLimits".hits + 1 end`,
          expiresAt: sql`case when ${over} then excluded."expiresAt" else "rateLimits"."expiresAt" end`,
        }),
      )
      .returning(["hits", "expiresAt"])
      .executeTakeFirstOrThrow();
    if (hits > most) refuse(expiresAt);
  }
}

/** The tight limit is by address too, so that a stranger cannot lock a user out with ten tries. */
function guessLimits(who: string, ip: string): [Limit, ...Limit[]] {
  const network = networkOf(ip);
  return [
    limit(10, 15 * MINUTE, "guess", who, network),
    limit(100, HOUR, "guess", who),
    limit(200, 15 * MINUTE, "guess from", network),
  ];
}

/** Runs `check` unless there have been too many wrong guesses, and counts it if it is one. */
export async function guessPassword(
  database: Database,
  who: string,
  ip: string,
  check: () => Promise<boolean>,
): Promise<boolean> {
  const limits = guessLimits(who, ip);
  await refuseIfSpent(database.reader, limits);
  const right = await check();
  await database.write(async (db) => {
    if (!right) return count(db, limits);
    // Again, or the right one among a thousand guesses sent at once would get through.
    await refuseIfSpent(db, limits);
    await db.deleteFrom("rateLimits").where("key", "=", limits[0].key).execute();
  });
  return right;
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
  return count(db, [
    resendLimit(address, purpose),
    limit(10, DAY, "codes", address),
    limit(60, HOUR, "codes from", networkOf(ip)),
  ]);
}

export async function allowResend(db: Db, address: string, purpose: number): Promise<void> {
  await db.deleteFrom("rateLimits").where("key", "=", resendLimit(address, purpose).key).execute();
}
