import * as api from "../../common/accounts/login.ts";
import { route } from "../http/route.ts";
import type { Actor } from "../scope/actor.ts";
import { scopeOfUser } from "../scope/open.ts";
import { passwordMatches } from "./passwords.ts";
import { bearerToken, hashToken, startSession } from "./sessions.ts";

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
    settings: actor.settings,
  };
}

export const loginRoutes = [
  route(api.login, async ({ input, server: { database } }) => {
    const account = (input.email ?? input.phoneNumber ?? "").toLowerCase();
    const user = await database.reader
      .selectFrom("users")
      .selectAll()
      .where(account.includes("@") ? "email" : "phone", "=", account)
      .executeTakeFirst();
    if (!(await passwordMatches(input.password, user?.passwordHash)) || !user?.enabled) {
      throw api.loginErrors.wrongPassword();
    }
    const scope = await scopeOfUser(database, user.id);
    return { ...profileOf(scope.actor), token: await scope.write(startSession) };
  }),

  route(api.currentLogin, async ({ scope }) => profileOf(scope.actor)),

  route(api.logout, async ({ scope, request }) => {
    const tokenHash = hashToken(bearerToken(request.headers.authorization));
    await scope.write((tx) => tx.delete("sessions").where("tokenHash", "=", tokenHash).execute());
    return null;
  }),
];
