// Setting up, using and removing a login's second step.
import type { FastifyRequest } from "fastify";
import { type Account, accountErrors } from "../../../common/accounts/account.ts";
import * as api from "../../../common/accounts/two-factor.ts";
import { twoFactorErrors as errors } from "../../../common/accounts/two-factor.ts";
import { MINUTE } from "../../../common/calendar.ts";
import { openSecret } from "../../platform/backup/secrets.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { Database } from "../../platform/db/database.ts";
import { type Route, route } from "../../platform/http/route.ts";
import type { Actor } from "../../platform/scope/actor.ts";
import { scopeOfCompany, scopeOfUser } from "../../platform/scope/open.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { limitSecondStep } from "../accounts/limits.ts";
import { startLogin } from "../accounts/login.ts";
import { managedUser } from "../accounts/rights.ts";
import {
  mayUsePassword,
  ownTwoFactor,
  readLoginRules,
  refuseProgram,
  setupChallenge,
} from "../accounts/second-step.ts";
import { endSessions, sessionOf } from "../accounts/sessions.ts";
import type { TwoFactorRow, UserRow } from "../accounts/tables.ts";
import { confirmPassword } from "../accounts/user-center.ts";
import { accountOf, findUser } from "../accounts/users.ts";
import { findTicket, spendTicket } from "./tickets.ts";
import { newRecoveryCodes, recoveryHash, stepOf } from "./totp.ts";

const recoveryHashesOf = (row?: TwoFactorRow): string[] => row?.recoveryHashes.split(" ").filter(Boolean) ?? [];

/** So it is after a restore on another server. The recovery codes still work. */
export async function isKeyLost(scope: Scope, { secret }: Pick<TwoFactorRow, "secret">): Promise<boolean> {
  return (await openSecret(scope, secret)) === undefined;
}

/** What using this code changes. Undefined for a wrong one. */
async function useOf(scope: Scope, typed: string): Promise<Partial<TwoFactorRow> | undefined> {
  const row = await ownTwoFactor(scope);
  if (!row) return undefined;
  const secret = await openSecret(scope, row.secret);
  const lastStep = secret === undefined ? undefined : stepOf(secret, typed, row.lastStep);
  if (lastStep !== undefined) return { lastStep };
  const hashes = recoveryHashesOf(row);
  const hash = recoveryHash(typed);
  return hashes.includes(hash) ? { recoveryHashes: hashes.filter((each) => each !== hash).join(" ") } : undefined;
}

/** A wrong code is counted in a transaction of its own, which the refusal does not undo. */
async function checkCode(scope: RootScope, typed: string): Promise<void> {
  if (typed === "") throw errors.twoFactorCodeEmpty();
  const row = await ownTwoFactor(scope);
  if (!row) throw errors.twoFactorIsOff();
  const check = async (): Promise<boolean> => (await useOf(scope, typed)) !== undefined;
  if (await limitSecondStep(scope.database, row.userId, check)) return;
  throw (await isKeyLost(scope, row)) ? errors.appKeyLost() : errors.wrongTwoFactorCode();
}

/** After `checkCode`, in the transaction of the act. Of two requests with one code, the second fails here. */
async function spendCode(tx: WriteScope, typed: string): Promise<void> {
  const use = await useOf(tx, typed);
  if (!use) throw errors.wrongTwoFactorCode();
  await tx.update("twoFactors").set(use).where("userId", "=", tx.actor.userId).execute();
  if (use.recoveryHashes === undefined) return;
  await logActivity(tx, "twoFactor.recover", { zh: "使用了一个恢复码", en: "Used a recovery code" });
}

/** Answers with the recovery codes. */
async function turnOn(tx: WriteScope, sealedSecret: string, typed: string): Promise<string[]> {
  const secret = await openSecret(tx, sealedSecret);
  if (secret === undefined) throw errors.ticketEnded();
  const lastStep = stepOf(secret, typed, 0);
  if (lastStep === undefined) throw errors.wrongTwoFactorCode();
  const { userId } = tx.actor;
  const codes = newRecoveryCodes();
  const row = { userId, secret: sealedSecret, lastStep, recoveryHashes: codes.map(recoveryHash).join(" ") };
  await tx.insert("twoFactors", [row], orUpdate(["userId"], ["secret", "lastStep", "recoveryHashes"]));
  // This also ends any other ticket that could still set up an app.
  await endSessions(tx, userId);
  await logActivity(tx, "twoFactor.on", { zh: "设置了自己的两步验证", en: "Set up their two-factor login" });
  return codes;
}

/** Someone who signs in through the company may not know their password, so a fresh login stands in for it. */
async function confirmOwner(scope: RootScope, password: string | undefined, request: FastifyRequest): Promise<void> {
  if (password !== undefined && (await mayUsePassword(scope))) {
    await confirmPassword(scope, password, request.ip);
    return;
  }
  const createdAt = (await sessionOf(scope, request))?.createdAt ?? 0;
  if (createdAt <= Date.now() - api.TICKET_MINUTES * MINUTE) throw errors.passwordOrFreshLogin();
}

async function reset(tx: WriteScope, user: UserRow, by?: Pick<Actor, "userId" | "userName">): Promise<null> {
  const { numDeletedRows } = await tx.delete("twoFactors").where("userId", "=", user.id).executeTakeFirst();
  if (numDeletedRows === 0n) throw errors.twoFactorIsOff();
  await endSessions(tx, user.id);
  const text = { zh: `重置了 ${accountOf(user)} 的两步验证`, en: `Reset the two-factor login of ${accountOf(user)}` };
  await logActivity(tx, "twoFactor.reset", text, { by });
  return null;
}

export async function resetByOperator(database: Database, account: Account): Promise<void> {
  const user = await findUser(database.reader, account);
  if (!user) throw accountErrors.accountUnknown({ account: account.address });
  const company = await scopeOfCompany(database, user.companyId);
  await company.write((tx) => reset(tx, user, { userId: 0, userName: "Tagstock" }));
}

export const twoFactorRoutes: Route[] = [
  route(api.finishLogin, async ({ scope: visitor, input: { ticket, twoFactorCode } }) => {
    const begun = await findTicket(visitor.database.reader, ticket);
    const { userId, newSecret } = begun;
    if (userId === null) throw errors.ticketEnded();
    const scope = visitor.as(await scopeOfUser(visitor.database, userId));
    if (newSecret === null) await checkCode(scope, twoFactorCode);
    return scope.commit(async (tx) => {
      await spendTicket(tx, begun);
      if (newSecret === null) await spendCode(tx, twoFactorCode);
      const recoveryCodes = newSecret === null ? [] : await turnOn(tx, newSecret, twoFactorCode);
      return { login: await startLogin(tx, begun.loginEndsAt), recoveryCodes };
    });
  }),

  route(api.readTwoFactor, async ({ scope }) => {
    const row = await ownTwoFactor(scope);
    const { requiresTwoFactor } = await readLoginRules(scope);
    return {
      isOn: row !== undefined,
      isRequired: requiresTwoFactor,
      isKeyLost: row !== undefined && (await isKeyLost(scope, row)),
      recoveryCodesLeft: recoveryHashesOf(row).length,
    };
  }),

  route(api.beginTwoFactor, async ({ scope, input: { oldPwd, twoFactorCode = "" }, request }) => {
    refuseProgram(request);
    const isOn = (await ownTwoFactor(scope)) !== undefined;
    await (isOn ? checkCode(scope, twoFactorCode) : confirmOwner(scope, oldPwd, request));
    return scope.commit(async (tx) => {
      if (isOn) await spendCode(tx, twoFactorCode);
      else if (await ownTwoFactor(tx)) throw errors.twoFactorCodeEmpty();
      return setupChallenge(tx, (await sessionOf(tx, request))?.endsAt ?? null);
    });
  }),

  route(api.endTwoFactor, async ({ scope, input: { twoFactorCode }, request }) => {
    refuseProgram(request);
    await checkCode(scope, twoFactorCode);
    return scope.commit(async (tx) => {
      if ((await readLoginRules(tx)).requiresTwoFactor) throw errors.twoFactorRequired();
      await spendCode(tx, twoFactorCode);
      await tx.delete("twoFactors").where("userId", "=", tx.actor.userId).execute();
      await logActivity(tx, "twoFactor.off", { zh: "关闭了自己的两步验证", en: "Turned off their two-factor login" });
      return null;
    });
  }),

  route(api.resetTwoFactor, ({ scope, input, request }) => {
    refuseProgram(request);
    return scope.commit(async (tx) => reset(tx, await managedUser(tx, input.id)));
  }),
];
