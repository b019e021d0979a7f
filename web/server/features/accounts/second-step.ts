// Whether a proven password or company account is enough to log in. Every way in asks here before it starts a login.
import { randomBytes } from "node:crypto";
import { toBase32 } from "@exodus/bytes/base32.js";
import type { FastifyRequest } from "fastify";
import { type Challenge, TICKET_MINUTES, twoFactorErrors } from "../../../common/accounts/two-factor.ts";
import { MINUTE } from "../../../common/calendar.ts";
import { sealSecret } from "../../platform/backup/secrets.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { hashToken, isByProgram, newSecret } from "./sessions.ts";
import type { LoginTicketRow, TwoFactorRow } from "./tables.ts";
import { accountOf } from "./users.ts";

const SECRET_BYTES = 20;

export async function readLoginRules(scope: Scope): Promise<{ requiresTwoFactor: boolean; refusesPasswords: boolean }> {
  const row = await scope.select("loginRules").selectAll().executeTakeFirst();
  return { requiresTwoFactor: row?.requiresTwoFactor === 1, refusesPasswords: row?.refusesPasswords === 1 };
}

export function ownTwoFactor(scope: Scope): Promise<TwoFactorRow | undefined> {
  return scope.select("twoFactors").selectAll().where("userId", "=", scope.actor.userId).executeTakeFirst();
}

export async function hasSecondStep(scope: Scope): Promise<boolean> {
  return (await ownTwoFactor(scope)) !== undefined || (await readLoginRules(scope)).requiresTwoFactor;
}

/** The admin's password always works, since the company's provider may be down. */
export async function mayUsePassword(scope: Scope): Promise<boolean> {
  return scope.actor.isAdmin || !(await readLoginRules(scope)).refusesPasswords;
}

/** An API token passes no second step, so it may not change what a login needs. */
export function refuseProgram(request: FastifyRequest): void {
  if (isByProgram(request)) throw twoFactorErrors.notByToken();
}

export async function keepTicket(
  tx: WriteScope,
  ticket: string,
  leadsTo: Pick<LoginTicketRow, "userId" | "newSecret" | "loginEndsAt">,
): Promise<void> {
  const expiresAt = tx.now + TICKET_MINUTES * MINUTE;
  await tx.insert("loginTickets", [{ ticketHash: hashToken(ticket), expiresAt, ...leadsTo }]);
}

export async function setupChallenge(tx: WriteScope, loginEndsAt: number | null): Promise<Challenge> {
  const { userId } = tx.actor;
  const user = await tx.select("users").selectAll().where("id", "=", userId).executeTakeFirstOrThrow();
  const secret = toBase32(randomBytes(SECRET_BYTES));
  const address = `otpauth://totp/Tagstock:${encodeURIComponent(accountOf(user))}?secret=${secret}&issuer=Tagstock`;
  const ticket = newSecret();
  await keepTicket(tx, ticket, { userId, newSecret: await sealSecret(tx, secret), loginEndsAt });
  return { ticket, setup: { secret, address } };
}

/** Someone who must have an authenticator app, and has none, sets it up as the second step. */
export async function loginChallenge(tx: WriteScope, loginEndsAt: number | null = null): Promise<Challenge> {
  if (!(await ownTwoFactor(tx))) return setupChallenge(tx, loginEndsAt);
  const ticket = newSecret();
  await keepTicket(tx, ticket, { userId: tx.actor.userId, newSecret: null, loginEndsAt });
  return { ticket, setup: null };
}
