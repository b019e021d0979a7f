import { createHash, randomBytes } from "node:crypto";
import { apiErrors } from "../../common/api/errors.ts";
import { DAY } from "../../common/calendar.ts";
import type { Database } from "../db/database.ts";
import { scopeOfUser } from "../scope/open.ts";
import type { RootScope, WriteScope } from "../scope/scope.ts";

const LIFETIME = 30 * DAY;

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export function bearerToken(authorization: string | undefined): string {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
}

export async function startSession(tx: WriteScope): Promise<string> {
  const token = randomBytes(32).toString("base64url");
  await tx.insert("sessions", [
    { tokenHash: hashToken(token), userId: tx.actor.userId, createdAt: tx.now, expiresAt: tx.now + LIFETIME },
  ]);
  return token;
}

export async function authenticate(database: Database, token: string): Promise<RootScope> {
  const session = await database.reader
    .selectFrom("sessions")
    .select("userId")
    .where("tokenHash", "=", hashToken(token))
    .where("expiresAt", ">", Date.now())
    .executeTakeFirst();
  if (!session) throw apiErrors.loggedOut();
  return scopeOfUser(database, session.userId);
}
