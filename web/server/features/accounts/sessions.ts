import { createHash, randomBytes } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { apiErrors } from "../../../common/api/errors.ts";
import { DAY, HOUR } from "../../../common/calendar.ts";
import { type Database, isDiskFull } from "../../platform/db/database.ts";
import { bearerToken } from "../../platform/http/input.ts";
import { scopeOfUser } from "../../platform/scope/open.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import type { SessionRow } from "./tables.ts";

const LIFETIME = 30 * DAY;
/** This tells an API token from a login's token, which never has a dot in it. */
export const API_TOKEN_PREFIX = "tagstock.";

export function isByProgram(request: FastifyRequest): boolean {
  return bearerToken(request.headers.authorization).startsWith(API_TOKEN_PREFIX);
}

export const newSecret = (): string => randomBytes(32).toString("base64url");

export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export async function startSession(tx: WriteScope, endsAt: number | null = null): Promise<string> {
  const token = newSecret();
  const expiresAt = endsAt ?? tx.now + LIFETIME;
  await tx.insert("sessions", [
    { tokenHash: hashToken(token), userId: tx.actor.userId, createdAt: tx.now, expiresAt, endsAt },
  ]);
  return token;
}

/** Undefined for an API token. */
export function sessionOf(scope: Scope, request: FastifyRequest): Promise<SessionRow | undefined> {
  const tokenHash = hashToken(bearerToken(request.headers.authorization));
  return scope.select("sessions").selectAll().where("tokenHash", "=", tokenHash).executeTakeFirst();
}

/** A login that is in use does not run out, unless it has a fixed end. */
export async function renewSession(scope: RootScope, token: string): Promise<void> {
  const tokenHash = hashToken(token);
  const session = await scope
    .select("sessions")
    .select("expiresAt")
    .where("tokenHash", "=", tokenHash)
    .where("endsAt", "is", null)
    .executeTakeFirst();
  if (!session || session.expiresAt > Date.now() + LIFETIME - DAY) return;
  await scope.write((tx) =>
    tx
      .update("sessions")
      .set({ expiresAt: tx.now + LIFETIME })
      .where("tokenHash", "=", tokenHash)
      .execute(),
  );
}

/** Also those that wait for their second step. */
export async function endSessions(tx: WriteScope, userId: number): Promise<void> {
  await tx.delete("sessions").where("userId", "=", userId).execute();
  await tx.delete("loginTickets").where("userId", "=", userId).execute();
}

/** Ends everything that lets someone act as this user. */
export async function endLogins(tx: WriteScope, userId: number): Promise<void> {
  await endSessions(tx, userId);
  await tx.delete("apiTokens").where("userId", "=", userId).execute();
}

async function authenticateProgram(database: Database, token: string): Promise<RootScope> {
  const now = Date.now();
  const row = await database.reader
    .selectFrom("apiTokens")
    .selectAll()
    .where("tokenHash", "=", hashToken(token))
    .executeTakeFirst();
  if (!row || (row.expiresAt !== null && row.expiresAt <= now)) throw apiErrors.loggedOut();
  const scope = await scopeOfUser(database, row.userId);
  // The use is noted only once an hour, to spare reads a write. A full disk must not stop the request.
  if ((row.usedAt ?? 0) < now - HOUR) {
    await scope
      .write((tx) => tx.update("apiTokens").set({ usedAt: now }).where("id", "=", row.id).execute())
      .catch((error: unknown) => {
        if (!isDiskFull(error)) throw error;
      });
  }
  return scope;
}

export async function authenticate(database: Database, token: string): Promise<RootScope> {
  if (token.startsWith(API_TOKEN_PREFIX)) return authenticateProgram(database, token);
  const userOfSession = database.reader
    .selectFrom("sessions")
    .select("userId")
    .where("tokenHash", "=", hashToken(token))
    .where("expiresAt", ">", Date.now());
  return scopeOfUser(database, userOfSession);
}
