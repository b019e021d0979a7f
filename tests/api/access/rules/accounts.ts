import { accountOptions, CodePurpose, sendCode } from "../../../../web/common/accounts/codes.ts";
import { currentLogin, login, logout } from "../../../../web/common/accounts/login.ts";
import { wirePassword } from "../../../../web/common/accounts/password.ts";
import * as user from "../../../../web/common/accounts/user.ts";
import { listActivity } from "../../../../web/common/activity/api.ts";
import { Permission } from "../../../../web/common/api/permissions.ts";
import { updateCompany } from "../../../../web/common/company/api.ts";
import * as tokens from "../../../../web/common/tokens/api.ts";
import { hashPassword } from "../../../../web/server/features/accounts/passwords.ts";
import { codeFor } from "../../../support/codes.ts";
import { PASSWORD } from "../../../support/server.ts";
import { ANYONE, BLIND, rule } from "../rule.ts";

const password = wirePassword(PASSWORD);
const newToken = ({ caller, secret }) => caller.call(tokens.createToken, { name: secret("token") });

export const rules = [
  rule(accountOptions, { needs: "public" }),
  rule(login, {
    needs: "public",
    input: async ({ stranger }) => ({ email: (await stranger.addSubUser()).email, password }),
  }),
  rule(sendCode, { needs: "public", input: ({ unique }) => ({ email: `${unique()}@example.com`, purpose: 2 }) }),
  rule(user.register, {
    needs: "public",
    async input({ server, unique }) {
      const email = `${unique()}@example.com`;
      return { companyName: unique(), email, password, checkCode: await codeFor(server, email, CodePurpose.register) };
    },
  }),
  rule(user.resetPassword, {
    needs: "public",
    async input({ server, insider: { email } }) {
      return { email, password, checkCode: await codeFor(server, email, CodePurpose.resetPassword) };
    },
  }),
  rule(currentLogin, { needs: "user", ...ANYONE }),
  rule(logout, { needs: "user", ...ANYONE }),
  rule(user.readUser, { needs: "user", ...ANYONE }),
  rule(user.readUser, {
    needs: [Permission.organization],
    input: async ({ admin, department }) => ({ id: (await admin.addSubUser({ departments: [department] })).id }),
  }),
  rule(user.updateUser, { needs: "user", ...ANYONE, input: ({ unique }) => ({ name: unique() }) }),
  rule(user.changePassword, { needs: "user", ...ANYONE, input: () => ({ password, oldPwd: password }) }),
  rule(user.changeAccount, {
    needs: "user",
    async input({ server, insider, unique }) {
      // A password of the insider's own, which the stranger's account does not have.
      const oldPwd = wirePassword(unique());
      const passwordHash = await hashPassword(oldPwd);
      await insider.scope.write((tx) =>
        tx.update("users").set({ passwordHash }).where("id", "=", insider.id).execute(),
      );
      const email = `${unique()}@example.com`;
      return { email, oldPwd, checkCode: await codeFor(server, email, CodePurpose.setUser, insider) };
    },
  }),
  rule(updateCompany, { needs: "admin", ...ANYONE, input: () => ({ settings: { importLimitMb: 3 } }) }),
  rule(listActivity, { needs: "admin", stranger: "blind", input: (world) => newToken(world).then(() => ({})) }),
  rule(tokens.listTokens, { needs: "user", ...BLIND, input: (world) => newToken(world).then(() => ({})) }),
  rule(tokens.createToken, { needs: "user", ...ANYONE, input: ({ unique }) => ({ name: unique() }) }),
  rule(tokens.revokeToken, { needs: "user", input: async (world) => ({ id: (await newToken(world)).id }) }),
];
