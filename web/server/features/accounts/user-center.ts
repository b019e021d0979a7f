import { accountIn } from "../../../common/accounts/account.ts";
import { twoFactorErrors } from "../../../common/accounts/two-factor.ts";
import * as api from "../../../common/accounts/user.ts";
import { listSubUsers } from "../../../common/sub-users/api.ts";
import { route } from "../../platform/http/route.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { verifyNewAddress } from "./codes.ts";
import { limitGuesses } from "./limits.ts";
import { hashPassword, passwordMatches } from "./passwords.ts";
import { managedUser } from "./rights.ts";
import { hasSecondStep, mayUsePassword } from "./second-step.ts";
import { isByProgram, startSession } from "./sessions.ts";
import type { UserRow } from "./tables.ts";
import { accountOf, presentUser, refuseStaleUser, setAccount, setPassword } from "./users.ts";

function ownRow(scope: Scope): Promise<UserRow> {
  return scope.select("users").selectAll().where("id", "=", scope.actor.userId).executeTakeFirstOrThrow();
}

/** A login left open at a desk must not be enough to take the account over. */
export async function confirmPassword(scope: RootScope, password: string, ip: string): Promise<UserRow> {
  const user = await ownRow(scope);
  const check = (): Promise<boolean> => passwordMatches(password, user.passwordHash);
  const isRight = await limitGuesses(scope.database, `user ${user.id}`, ip, check);
  if (!isRight) throw api.userErrors.wrongOldPassword();
  return user;
}

export const userCenterRoutes = [
  route(api.readUser, async ({ scope, input: { id = scope.actor.userId } }) => {
    const isSelf = id === scope.actor.userId;
    if (!isSelf) scope.require(listSubUsers.access);
    const user = await (isSelf ? ownRow(scope) : managedUser(scope, id));
    const role = await scope
      .select("roles")
      .select("name")
      .where("id", "=", user.roleId ?? 0)
      .executeTakeFirst();
    return presentUser(user, role?.name ?? "");
  }),

  route(api.updateUser, async ({ scope, input: { name, revision } }) => {
    if (name === "") throw api.userErrors.userNameEmpty();
    const { userId } = scope.actor;
    return scope.commit(async (tx) => {
      const user = await ownRow(tx);
      const subject = await refuseStaleUser(tx, user, revision);
      if (name === user.name) return { userId };
      await tx.update("users").set({ name }).where("id", "=", userId).execute();
      const text = { zh: `将自己的姓名改为“${name}”`, en: `Changed their name to “${name}”` };
      await logActivity(tx, "user.rename", text, { subject });
      return { userId };
    });
  }),

  route(api.changeAccount, async ({ scope, input, server, request }) => {
    const account = accountIn(input);
    const user = await confirmPassword(scope, input.oldPwd, request.ip);
    const spendCode = await verifyNewAddress(server, scope.actor, account, input.checkCode);
    return scope.commit(async (tx) => {
      await spendCode(tx.db);
      await setAccount(tx, await ownRow(tx), account, input.revision);
      return { userId: user.id };
    });
  }),

  route(api.changePassword, async ({ scope, input, request }) => {
    // The answer is a login, which a program's token and the password must not be a short cut to.
    if (isByProgram(request) && ((await hasSecondStep(scope)) || !(await mayUsePassword(scope)))) {
      throw twoFactorErrors.noLoginByToken();
    }
    const user = await confirmPassword(scope, input.oldPwd, request.ip);
    const passwordHash = await hashPassword(input.password, accountOf(user));
    return scope.commit(async (tx) => {
      // The password may have been reset while the old one was being checked.
      if ((await ownRow(tx)).passwordHash !== user.passwordHash) throw api.userErrors.wrongOldPassword();
      await setPassword(tx, user, passwordHash);
      await logActivity(tx, "user.password", { zh: "修改了自己的密码", en: "Changed their own password" });
      return { token: await startSession(tx) };
    });
  }),
];
