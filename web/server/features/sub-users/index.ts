import { accountIn, parseAccount } from "../../../common/accounts/account.ts";
import { codeAccountOf } from "../../../common/accounts/codes.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import type { SeenRecord } from "../../../common/api/fields.ts";
import * as api from "../../../common/sub-users/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readScopeDepartments } from "../../platform/scope/stored-rights.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { verifyNewAddress, verifyUserCode } from "../accounts/codes.ts";
import { hashPassword } from "../accounts/passwords.ts";
import { Authority, managedUser } from "../accounts/rights.ts";
import { sendersOf } from "../accounts/senders.ts";
import { endLogins } from "../accounts/sessions.ts";
import { accountOf, presentUser, refuseStaleUser, setAccount, setOpen, setPassword } from "../accounts/users.ts";
import { refuseApproversLogin, refuseWayIn } from "./approvers.ts";
import { addSubUser, changeSubUser } from "./grants.ts";

async function readSubUsers(scope: Scope, onlyId?: number): Promise<api.SubUser[]> {
  const authority = await Authority.of(scope);
  return (await authority.users(onlyId)).map((user) => ({
    ...presentUser(user, authority.roles.get(user.roleId ?? 0)?.name ?? ""),
    roleId: user.roleId,
    staffId: user.staffId,
    staffName: user.staffName ?? "",
    staffHasLeft: user.staffHasLeft === 1,
    AssetAuthorizationType: user.assetScope,
    CustomAssetAuthorizationDepts: readScopeDepartments(user.scopeDepartments),
    enable: user.enabled ? 0 : 1,
  }));
}

async function openOrClose(tx: WriteScope, { id, revision }: SeenRecord, open: boolean): Promise<null> {
  const user = await managedUser(tx, id);
  if (open && user.staffHasLeft) throw api.subUserErrors.leaverHasNoLogin({ name: user.staffName ?? "" });
  if (open) await refuseApproversLogin(tx, user);
  await setOpen(tx, user, open, revision);
  return null;
}

async function remove(tx: WriteScope, { id, revision }: SeenRecord): Promise<null> {
  const user = await managedUser(tx, id);
  await refuseStaleUser(tx, user, revision);
  const account = accountOf(user);
  await endLogins(tx, id);
  await tx.delete("twoFactors").where("userId", "=", id).execute();
  await tx.delete("users").where("id", "=", id).execute();
  await logActivity(tx, "subUser.delete", { zh: `删除子用户 ${account}`, en: `Removed the sub-user ${account}` });
  return null;
}

export const subUsers: Feature = {
  routes: [
    route(api.listSubUsers, async ({ scope }) => ({ childUserInfos: await readSubUsers(scope) })),

    route(api.readSubUser, async ({ scope, input }) => {
      const childUserInfos = await readSubUsers(scope, input.childUserId);
      if (childUserInfos.length === 0) throw apiErrors.notFound();
      return { childUserInfos };
    }),

    route(api.registerSubUser, async ({ scope, input, server }) => {
      const account = parseAccount(input.userName);
      const spendCode = await verifyNewAddress(server, scope.actor, account, input.checkCode);
      const passwordHash = await hashPassword(input.password, account.address);
      return scope.commit(async (tx) => {
        await spendCode(tx.db);
        return { userId: await addSubUser(tx, account, passwordHash, input) };
      });
    }),

    route(api.updateSubUser, async ({ scope, input }) => {
      return scope.commit(async (tx) => {
        await changeSubUser(tx, input);
        return { userId: input.id };
      });
    }),

    route(api.setSubUserAccount, async ({ scope, input, server }) => {
      const { id } = await managedUser(scope, input.id);
      const account = accountIn(input);
      const spendCode = await verifyNewAddress(server, scope.actor, account, input.checkCode);
      return scope.commit(async (tx) => {
        await spendCode(tx.db);
        const user = await managedUser(tx, id);
        await refuseWayIn(tx, user);
        await setAccount(tx, user, account, input.revision);
        return { userId: id };
      });
    }),

    route(api.setSubUserPassword, async ({ scope, input, server }) => {
      const account = codeAccountOf(await managedUser(scope, input.id), sendersOf(server.settings));
      const spendCode = await verifyUserCode(server, scope.actor, account, input.checkCode);
      const passwordHash = await hashPassword(input.password, account.address);
      return scope.commit(async (tx) => {
        const user = await managedUser(tx, input.id);
        await refuseStaleUser(tx, user, input.revision);
        await refuseWayIn(tx, user);
        await spendCode(tx.db);
        await setPassword(tx, user, passwordHash);
        await logActivity(tx, "subUser.password", {
          zh: `设置了子用户 ${accountOf(user)} 的密码`,
          en: `Set the password of the sub-user ${accountOf(user)}`,
        });
        return { userId: input.id };
      });
    }),

    route(api.enableSubUser, ({ scope, input }) => scope.commit((tx) => openOrClose(tx, input, input.enable === 0))),
    ...[api.deleteSubUser, api.deleteUser].map((endpoint) =>
      route(endpoint, ({ scope, input }) => scope.commit((tx) => remove(tx, input))),
    ),
  ],
};
