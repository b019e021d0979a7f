import { toBase32 } from "@exodus/bytes/base32.js";
import { expect, test } from "vitest";
import { CodePurpose } from "../../web/common/accounts/codes.ts";
import { currentLogin, login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import * as api from "../../web/common/accounts/two-factor.ts";
import { changePassword, resetPassword } from "../../web/common/accounts/user.ts";
import { listActivity } from "../../web/common/activity/api.ts";
import { readSignIn, removeProvider, saveOidc, setLoginRules } from "../../web/common/sign-in/api.ts";
import { createToken } from "../../web/common/tokens/api.ts";
import { codeAt, stepAt } from "../../web/server/features/sign-in/totp.ts";
import { apiClient } from "../support/client.ts";
import { codeFor } from "../support/codes.ts";
import { tagstock } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { PASSWORD } from "../support/server.ts";
import { appCode, withTwoFactor } from "../support/two-factor.ts";

const password = wirePassword(PASSWORD);

test("the codes are those of RFC 6238", () => {
  const secret = toBase32(Buffer.from("12345678901234567890"));
  const codes = [59, 1111111109, 1234567890].map((seconds) => codeAt(secret, stepAt(seconds * 1000)));
  expect(codes).toEqual(["287082", "081804", "005924"]);
});

onBothDatabases("two-factor login", (server) => {
  const finish = ({ ticket }, twoFactorCode) => server.nobody.send(api.finishLogin, { ticket, twoFactorCode });
  async function firstStep({ email }, given = password) {
    const { http, error, resultInfo } = await server.nobody.send(login, { email, password: given });
    expect([http, error]).toEqual([401, "twoFactorNeeded"]);
    return api.challenge.parse(resultInfo);
  }

  test("each code works once, and neither a new password nor an API token gets around it", async () => {
    const admin = await server.newCompany();
    const before = await admin.addSubUser();
    const program = apiClient(server.url, (await before.call(createToken, { name: "script" })).token);
    const early = await before.call(api.beginTwoFactor);
    const clerk = await withTwoFactor(server, before);
    expect((await before.send(currentLogin)).http).toBe(401);
    expect((await finish(early, appCode(early.setup.secret))).error).toBe("ticketEnded");
    expect((await program.send(changePassword, { oldPwd: password, password })).error).toBe("noLoginByToken");
    for (const endpoint of [api.beginTwoFactor, api.endTwoFactor]) {
      expect((await program.send(endpoint, { twoFactorCode: clerk.recoveryCodes[0] })).error).toBe("notByToken");
    }
    expect((await clerk.send(api.beginTwoFactor, { oldPwd: password })).error).toBe("twoFactorCodeEmpty");

    const [one, other] = [await firstStep(clerk), await firstStep(clerk)];
    expect(one.setup).toBeNull();
    expect((await apiClient(server.url, one.ticket).send(currentLogin)).http).toBe(401);
    expect((await finish(one, clerk.usedCode)).error).toBe("wrongTwoFactorCode");
    const next = appCode(clerk.secret, 1);
    const both = await Promise.all([finish(one, next), finish(other, `${next.slice(0, 3)} ${next.slice(3)}`)]);
    expect(both.map(({ error }) => error).sort()).toEqual(["wrongTwoFactorCode", undefined]);

    const waiting = await firstStep(clerk);
    const newPassword = wirePassword("another horse 2");
    const checkCode = await codeFor(server, clerk.email, CodePurpose.resetPassword);
    await server.nobody.call(resetPassword, { email: clerk.email, password: newPassword, checkCode });
    const [recoveryCode] = clerk.recoveryCodes;
    expect((await finish(waiting, recoveryCode)).error).toBe("ticketEnded");
    const [third, fourth] = [await firstStep(clerk, newPassword), await firstStep(clerk, newPassword)];
    const { token } = (await finish(third, recoveryCode.toUpperCase())).resultInfo.login;
    expect((await finish(third, clerk.recoveryCodes[1])).error).toBe("ticketEnded");
    expect((await finish(fourth, recoveryCode)).error).toBe("wrongTwoFactorCode");
    const again = apiClient(server.url, token);
    expect(await again.call(api.readTwoFactor)).toEqual({
      isOn: true,
      isRequired: false,
      isKeyLost: false,
      recoveryCodesLeft: 9,
    });

    const told = JSON.stringify([await admin.call(listActivity), await admin.call(readSignIn)]);
    expect(told).toContain("Used a recovery code");
    expect(told).not.toContain(clerk.secret);
    const { recoveryHashes } = await admin.scope.select("twoFactors").selectAll().executeTakeFirst();
    expect(recoveryHashes).not.toContain(clerk.recoveryCodes[1].replaceAll("-", ""));

    await again.call(api.endTwoFactor, { twoFactorCode: clerk.recoveryCodes[1] });
    await server.nobody.call(login, { email: clerk.email, password: newPassword });
  });

  test("five wrong codes stop the right one, also when sent at once, and a new ticket does not help", async () => {
    const admin = await withTwoFactor(server, await server.newCompany());
    const challenge = await firstStep(admin);
    const tries = await Promise.all(Array.from({ length: 8 }, (_, index) => finish(challenge, `wrong ${index}`)));
    expect(tries.filter(({ error }) => error === "tooOften")).toHaveLength(3);
    expect((await finish(await firstStep(admin), admin.recoveryCodes[0])).error).toBe("tooOften");
    expect((await admin.send(api.endTwoFactor, { twoFactorCode: admin.recoveryCodes[0] })).error).toBe("tooOften");
  });

  test("a login left open cannot set up an app without the password", async () => {
    const admin = await server.newCompany();
    await admin.scope.write((tx) => tx.update("sessions").set({ createdAt: 1 }).execute());
    expect((await admin.send(api.beginTwoFactor)).error).toBe("passwordOrFreshLogin");
    expect((await admin.send(api.beginTwoFactor, { oldPwd: wirePassword("no") })).error).toBe("wrongOldPassword");
    const challenge = await admin.call(api.beginTwoFactor, { oldPwd: password });
    expect((await finish(challenge, appCode(challenge.setup.secret, 5))).error).toBe("wrongTwoFactorCode");
    await admin.scope.write((tx) => tx.update("loginTickets").set({ expiresAt: 1 }).execute());
    expect((await finish(challenge, appCode(challenge.setup.secret))).error).toBe("ticketEnded");
    expect((await admin.call(api.readTwoFactor)).isOn).toBe(false);
  });

  test("a company requires it; the admin resets a sub-user, and the operator the admin", async () => {
    const plain = await server.newCompany();
    const clerk = await plain.addSubUser();
    const stranger = await server.newCompany();
    expect((await plain.send(setLoginRules, { requiresTwoFactor: true })).error).toBe("ownTwoFactorFirst");
    const admin = await withTwoFactor(server, plain);
    await admin.call(setLoginRules, { requiresTwoFactor: true });
    const statuses = [admin, clerk, stranger].map(async (user) => (await user.send(currentLogin)).http);
    expect(await Promise.all(statuses)).toEqual([200, 401, 200]);

    const challenge = await firstStep(clerk);
    const { login: first, recoveryCodes } = (await finish(challenge, appCode(challenge.setup.secret))).resultInfo;
    const enrolled = apiClient(server.url, first.token);
    expect((await enrolled.send(api.endTwoFactor, { twoFactorCode: recoveryCodes[0] })).error).toBe(
      "twoFactorRequired",
    );
    expect((await admin.call(readSignIn)).subUsers).toMatchObject([{ id: clerk.id, hasTwoFactor: true }]);

    // A new phone: the old codes end only when it is set up.
    const moving = await enrolled.call(api.beginTwoFactor, { twoFactorCode: recoveryCodes[0] });
    const moved = (await finish(moving, appCode(moving.setup.secret))).resultInfo;
    expect((await finish(await firstStep(clerk), recoveryCodes[1])).error).toBe("wrongTwoFactorCode");

    const program = apiClient(server.url, (await admin.call(createToken, { name: "script" })).token);
    const weakening = [
      program.send(api.resetTwoFactor, { id: clerk.id }),
      program.send(setLoginRules, { requiresTwoFactor: false }),
      program.send(saveOidc, { label: "", issuer: server.url, clientId: "a", secret: "b", siteAddress: server.url }),
      program.send(removeProvider, { provider: "ldap" }),
    ];
    expect((await Promise.all(weakening)).map(({ error }) => error)).toEqual(Array(4).fill("notByToken"));

    expect((await admin.send(api.resetTwoFactor, { id: admin.id })).error).toBe("notFound");
    await admin.call(api.resetTwoFactor, { id: clerk.id });
    expect((await apiClient(server.url, moved.login.token).send(currentLogin)).http).toBe(401);
    expect((await firstStep(clerk)).setup).not.toBeNull();

    if (server.dialect !== "sqlite") return;
    const { code, stdout } = await tagstock(["reset-two-factor", "--email", admin.email, ...server.storage.flags]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("Removed the second step")]);
    expect((await firstStep(admin)).setup).not.toBeNull();
  });
});
