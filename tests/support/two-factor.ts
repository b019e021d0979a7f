import { beginTwoFactor, finishLogin } from "../../web/common/accounts/two-factor.ts";
import { codeAt, stepAt } from "../../web/server/features/sign-in/totp.ts";
import { apiClient } from "./client.ts";

/** What an authenticator app shows now. The next step's code is good too, however slowly the test runs. */
export const appCode = (secret, stepsAhead = 0) => codeAt(secret, stepAt(Date.now()) + stepsAhead);

/** For a user who has just logged in. Answers with her new login, the app's `secret` and her `recoveryCodes`. */
export async function withTwoFactor(server, user) {
  const { ticket, setup } = await user.call(beginTwoFactor);
  const usedCode = appCode(setup.secret);
  const { login, recoveryCodes } = await server.nobody.call(finishLogin, { ticket, twoFactorCode: usedCode });
  return { ...user, ...apiClient(server.url, login.token), secret: setup.secret, usedCode, recoveryCodes };
}
