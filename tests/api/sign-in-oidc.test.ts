import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { currentLogin, login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { finishLogin } from "../../web/common/accounts/two-factor.ts";
import { listActivity } from "../../web/common/activity/api.ts";
import { HOUR } from "../../web/common/calendar.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { myProfile } from "../../web/common/my/assets.ts";
import { saveStaff } from "../../web/common/organization/staff.ts";
import * as api from "../../web/common/sign-in/api.ts";
import { LDAP_PRESETS } from "../../web/common/sign-in/providers.ts";
import { enableSubUser, setSubUserAccount } from "../../web/common/sub-users/api.ts";
import { apiClient } from "../support/client.ts";
import { tagstock } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { CLIENT_SECRET, startProvider, verified } from "../support/oidc-provider.ts";
import { PASSWORD, startTestServer } from "../support/server.ts";
import { withTwoFactor } from "../support/two-factor.ts";

const password = wirePassword(PASSWORD);
let provider = null;
beforeAll(async () => {
  provider = await startProvider();
});
afterAll(() => provider.stop());

onBothDatabases("OpenID Connect", (server) => {
  async function newCompany(more) {
    const admin = await server.newCompany();
    const { company, settings } = await provider.serve(admin, more);
    /** The id of the sub-user or the name of the employee who gets in, or else the refusal. */
    async function who(account) {
      const { error, resultInfo } = await provider.signIn(server, company, account);
      if (error) return error;
      if (resultInfo.login) return (await apiClient(server.url, resultInfo.login.token).call(currentLogin)).LoginID;
      return (await apiClient(server.url, resultInfo.linkToken).call(myProfile)).name;
    }
    return { admin, company, settings, who };
  }

  test("an address finds someone once, and the provider's id from then on", async () => {
    const { admin, who } = await newCompany();
    const clerk = await admin.addSubUser();
    const wang = await admin.addStaff("王芳", null, { email: "wang@example.com" });
    for (const name of ["甲", "乙"]) await admin.addStaff(name, null, { email: "desk@example.com" });

    expect(await who({ sub: "c", email: clerk.email })).toBe("noProvenEmail");
    expect(await who({ sub: "c", email: clerk.email, email_verified: false })).toBe("noProvenEmail");
    expect(await who(verified("c", clerk.email.toUpperCase()))).toBe(clerk.id);
    expect(await who(verified("c", "married@example.com"))).toBe(clerk.id);
    expect(await who(verified("newcomer", clerk.email))).toBe("linkedToOther");
    await admin.call(api.unlinkAccount, { email: clerk.email });
    expect(await who(verified("newcomer", clerk.email))).toBe(clerk.id);
    // A sub-user that is handed to someone else no longer lets its former owner in.
    await admin.call(setSubUserAccount, { id: clerk.id, email: `next-${clerk.email}` });
    expect(await who(verified("newcomer", clerk.email))).toBe("notOnStaff");
    await admin.call(enableSubUser, { id: clerk.id, enable: 1 });
    expect(await who(verified("next", `next-${clerk.email}`))).toBe("accountClosed");

    expect(await who(verified("a", admin.email))).toBe("adminUsesPassword");
    expect(await who(verified("d", "desk@example.com"))).toBe("emailShared");
    expect(await who(verified("w", "wang@example.com"))).toBe("noPagesForStaff");
    await admin.call(updateCompany, { settings: { myAssets: true } });
    expect(await who(verified("w", "wang@example.com"))).toBe("王芳");
    // The address on a staff record, which clerks can edit, leads to no sub-user.
    await admin.addSubUser({ staffId: wang });
    expect(await who(verified("w", "wang@example.com"))).toBe("subUserHasOtherAddress");
    await admin.call(saveStaff, { id: wang, staffName: "王芳", hasLeft: true });
    expect(await who(verified("w", "wang@example.com"))).toBe("personHasLeft");
    expect(await who(null)).toBe("providerRefused");
  });

  test("an answer counts once, in the browser and the company that asked for it", async () => {
    const ours = await newCompany({ clientAuthentication: "post", trustsEmail: true });
    const theirs = await newCompany();
    const clerk = await ours.admin.addSubUser();
    const ann = { sub: "ann", email: clerk.email };
    const finish = async (input) => (await server.nobody.send(api.finishOidc, input)).error;
    expect(await ours.who({ ...ann, email_verified: false })).toBe("noProvenEmail");
    expect(await ours.who(ann)).toBe(clerk.id);
    expect(await theirs.who(verified("ann", clerk.email))).toBe("notOnStaff");

    const mine = await provider.roundTrip(server, ours.company, ann);
    const otherBrowser = await provider.roundTrip(server, ours.company, ann);
    const otherCompany = await provider.roundTrip(server, theirs.company, verified("ann", clerk.email));
    expect(await finish({ ...mine, ticket: otherBrowser.ticket })).toBe("ticketEnded");
    expect(await finish({ ...otherCompany, company: ours.company })).toBe("ticketEnded");
    // A code that was meant for another browser, under this one's own state.
    for (const { query } of [await provider.roundTrip(server, ours.company, ann), otherCompany]) {
      const stolenCode = new URLSearchParams(otherBrowser.query);
      stolenCode.set("code", new URLSearchParams(query).get("code"));
      expect(await finish({ ...otherBrowser, query: `?${stolenCode}` })).toBe("providerDown");
    }
    expect((await server.nobody.send(finishLogin, { ...mine, twoFactorCode: "123456" })).error).toBe("ticketEnded");
    expect(await finish(mine)).toBeUndefined();
    expect(await finish(mine)).toBe("ticketEnded");

    const options = (company) => server.nobody.call(api.signInOptions, { company });
    expect(await options()).toEqual({ isOffered: true, company: null });
    expect((await options(ours.company.toUpperCase())).company).toMatchObject({ code: ours.company });
  });

  test("the second step still comes, and the admin's password works while the provider is down", async () => {
    const { admin, company } = await newCompany();
    const clerk = await withTwoFactor(server, await admin.addSubUser());
    const { resultInfo } = await provider.signIn(server, company, verified("c", clerk.email));
    expect(Object.keys(resultInfo)).toEqual(["challenge"]);
    await server.nobody.call(finishLogin, { ...resultInfo.challenge, twoFactorCode: clerk.recoveryCodes[0] });

    await admin.call(api.setLoginRules, { refusesPasswords: true });
    provider.isDown = true;
    onTestFinished(() => void Object.assign(provider, { isDown: false }));
    expect((await server.nobody.send(api.beginOidc, { company })).error).toBe("providerDown");
    expect((await server.nobody.send(login, { email: clerk.email, password })).error).toBe("passwordsRefused");
    await server.nobody.call(login, { email: admin.email, password });

    await admin.call(api.removeProvider, { provider: "oidc" });
    expect((await server.nobody.send(login, { email: clerk.email, password })).error).toBe("twoFactorNeeded");
    expect((await server.nobody.send(api.beginOidc, { company })).error).toBe("noSuchSignIn");
    expect(await admin.scope.select("identities").selectAll().execute()).toEqual([]);
    expect((await admin.send(api.setLoginRules, { refusesPasswords: true })).error).toBe("providerFirst");
  });

  test("a sign-in ends after 12 hours, however it is used", async () => {
    const { admin, company } = await newCompany();
    await admin.call(updateCompany, { settings: { myAssets: true } });
    await admin.addStaff("王芳", null, { email: "wang@example.com" });
    const signIn = async (sub, email) => (await provider.signIn(server, company, verified(sub, email))).resultInfo;
    const clientOf = ({ login }) => apiClient(server.url, login.token);
    const [plain, careful] = [await admin.addSubUser(), await admin.addSubUser()];
    const direct = clientOf(await signIn("p", plain.email));
    const afterSetUp = await withTwoFactor(server, clientOf(await signIn("c", careful.email)));
    const { challenge } = await signIn("c", careful.email);
    const twoFactorCode = afterSetUp.recoveryCodes[0];
    const afterSecondStep = clientOf(await server.nobody.call(finishLogin, { ...challenge, twoFactorCode }));
    const employee = apiClient(server.url, (await signIn("w", "wang@example.com")).linkToken);

    onTestFinished(() => void vi.useRealTimers());
    const start = Date.now();
    async function statusesAfter(hours) {
      vi.useFakeTimers({ toFake: ["Date"], now: start + hours * HOUR });
      const logins = [direct, afterSetUp, afterSecondStep, admin].map((user) => user.send(currentLogin));
      const answers = await Promise.all([employee.send(myProfile), ...logins]);
      await server.whenIdle();
      return answers.map(({ http }) => http);
    }
    expect(await statusesAfter(11)).toEqual([200, 200, 200, 200, 200]);
    expect(await statusesAfter(12)).toEqual([401, 401, 401, 401, 200]);
  });

  test("the secret is told to nobody, and goes to no new address", async () => {
    const { admin, settings } = await newCompany();
    const { revision } = await admin.call(api.readSignIn);
    const save = async (change) => (await admin.send(api.saveOidc, { ...settings, ...change })).error;
    expect(await save({ issuer: `${server.url}/elsewhere` })).toBe("secretNeeded");
    expect(await save({ issuer: `${server.url}/elsewhere`, secret: "x" })).toBe("providerFailed");
    expect(await save({ issuer: `${provider.issuer}/typo`, secret: "x" })).toBe("noProviderThere");
    expect(await save({ issuer: "ftp://127.0.0.1" })).toBe("badIssuer");
    expect(await save({ issuer: `${provider.issuer}/.well-known/openid-configuration`, revision })).toBeUndefined();
    expect(await save({ revision })).toBe("stale");
    const told = JSON.stringify([await admin.send(api.readSignIn), await admin.send(listActivity)]);
    expect(told).toContain(provider.issuer);
    expect(told).not.toMatch(/odd\+characters|sealed/);
  });
});

test("a backup holds no secret, and another server asks for it again", async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  const admin = await server.newCompany();
  const { company, settings } = await provider.serve(admin);
  expect((await server.nobody.call(api.signInOptions)).company.code).toBe(company);

  const path = join(server.storage.settings.dataDir, "backup.gz");
  await tagstock(["backup", path, ...server.storage.flags]);
  const content = gunzipSync(readFileSync(path)).toString();
  const { secret: key } = await server.database.reader.selectFrom("installationKey").selectAll().executeTakeFirst();
  expect([settings.clientId, CLIENT_SECRET, key].map((text) => content.includes(text))).toEqual([true, false, false]);

  await server.database.write((db) =>
    db
      .updateTable("installationKey")
      .set({ secret: "0".repeat(64) })
      .execute(),
  );
  expect((await admin.call(api.readSignIn)).oidc.hasSecret).toBe(false);
  expect((await server.nobody.send(api.beginOidc, { company })).error).toBe("providerDown");
  expect((await admin.send(api.saveOidc, settings)).error).toBe("secretNeeded");
  await admin.call(api.saveOidc, { ...settings, secret: CLIENT_SECRET });
  await server.nobody.call(api.beginOidc, { company });

  // The operator takes the permission back. Both addresses are this test's own listeners.
  server.settings.allowInternal.length = 0;
  expect((await server.nobody.send(api.beginOidc, { company })).error).toBe("providerDown");
  expect((await admin.send(api.saveOidc, settings)).error).toBe("internalAddress");
  const directory = { url: server.url.replace("http", "ldap"), bindDn: "a", secret: "b", baseDn: "c" };
  expect((await admin.send(api.saveLdap, { ...directory, ...LDAP_PRESETS.openLdap })).error).toBe("internalAddress");
});
