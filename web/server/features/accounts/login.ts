import { accountErrors, normalAccount } from "../../../common/accounts/account.ts";
import * as api from "../../../common/accounts/login.ts";
import { routesFor } from "../../../common/accounts/routes.ts";
import { twoFactorErrors } from "../../../common/accounts/two-factor.ts";
import { Permission } from "../../../common/api/permissions.ts";
import { bearerToken } from "../../platform/http/input.ts";
import { route } from "../../platform/http/route.ts";
import type { Actor } from "../../platform/scope/actor.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import { scopeOfUser } from "../../platform/scope/open.ts";
import type { PublicScope } from "../../platform/scope/public.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { limitGuesses } from "./limits.ts";
import { passwordMatches } from "./passwords.ts";
import { hasSecondStep, loginChallenge, mayUsePassword } from "./second-step.ts";
import { hashToken, renewSession, startSession } from "./sessions.ts";
import { findUser } from "./users.ts";

function profileOf(actor: Actor): api.Profile {
  return {
    Id: actor.companyId,
    LoginID: actor.userId,
    loginID: actor.userId,
    CompanyName: actor.companyName,
    userName: actor.userName,
    staffId: actor.staffId,
    IsAdmin: actor.isAdmin,
    IsVip: actor.isAdmin,
    AssetAuthorizationType: actor.assetScope,
    CustomAssetAuthorizationDepts: [...actor.chosenDepartments],
    permissions: [...actor.permissions],
    routes: routesFor(actor),
    IsTemplateUser: actor.permissions.includes(Permission.designLabels),
    Data: { templateUserId: actor.companyId },
    usesRequests: actor.approvalGates !== undefined,
    settings: actor.settings,
    companyRevision: revisionOf({ name: actor.companyName, ...actor.settings }),
  };
}

/** For a user who has passed every step. */
export async function startLogin(tx: WriteScope, endsAt: number | null = null): Promise<api.NewLogin> {
  return { ...profileOf(tx.actor), token: await startSession(tx, endsAt) };
}

async function logIn(
  visitor: PublicScope,
  typed: string,
  password: string,
  ip: string,
): Promise<Committed<api.NewLogin>> {
  const { database } = visitor;
  const account = normalAccount(typed);
  if (account.address === "") throw accountErrors.accountEmpty();
  if (password === "") throw accountErrors.passwordEmpty();
  const user = await findUser(database.reader, account);
  const matches = await limitGuesses(database, account.address, ip, () =>
    passwordMatches(password, user?.passwordHash),
  );
  if (!user || !matches) throw api.loginErrors.wrongPassword();
  if (!user.enabled) throw api.loginErrors.accountClosed();
  const scope = visitor.as(await scopeOfUser(database, user.id));
  // The password may have changed, or the user been closed, while it was being checked.
  const checkAgain = async (tx: WriteScope): Promise<void> => {
    const current = await findUser(tx.db, account);
    if (!current?.enabled || current.passwordHash !== user.passwordHash) throw api.loginErrors.wrongPassword();
    if (!(await mayUsePassword(tx))) throw api.loginErrors.passwordsRefused();
  };
  // A refusal, so that a program never takes it for a login.
  if (await hasSecondStep(scope)) {
    const challenge = await scope.write((tx) => checkAgain(tx).then(() => loginChallenge(tx)));
    throw twoFactorErrors.twoFactorNeeded({}, challenge);
  }
  return scope.commit(async (tx) => {
    await checkAgain(tx);
    if (await hasSecondStep(tx)) throw twoFactorErrors.ticketEnded();
    return startLogin(tx);
  });
}

export const loginRoutes = [
  route(api.login, ({ input, scope, request }) =>
    logIn(scope, input.email ?? input.phoneNumber ?? "", input.password, request.ip),
  ),

  route(api.currentLogin, async ({ scope, server, request }) => {
    server.background(() => renewSession(scope, bearerToken(request.headers.authorization)));
    return profileOf(scope.actor);
  }),

  route(api.logout, async ({ scope, request }) => {
    const tokenHash = hashToken(bearerToken(request.headers.authorization));
    return scope.commit(async (tx) => {
      await tx.delete("sessions").where("tokenHash", "=", tokenHash).execute();
      return null;
    });
  }),
];
