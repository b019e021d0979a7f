import { onTestFinished } from "vitest";
import * as twoFactor from "../../../../web/common/accounts/two-factor.ts";
import * as api from "../../../../web/common/sign-in/api.ts";
import { saveLinks } from "../../../../web/server/features/sign-in/identities.ts";
import { recoveryHash } from "../../../../web/server/features/sign-in/totp.ts";
import { sealSecret } from "../../../../web/server/platform/backup/secrets.ts";
import { startProvider, verified } from "../../../support/oidc-provider.ts";
import { passwordOf, startSlapd } from "../../../support/slapd.ts";
import { appCode } from "../../../support/two-factor.ts";
import { ANYONE, rule } from "../rule.ts";

const twoFactorCode = "aaaa-bbbb-cccc-dddd";

async function giveTwoFactor({ id, scope }) {
  const secret = await sealSecret(scope, "A".repeat(32));
  const row = { userId: id, secret, lastStep: 0, recoveryHashes: recoveryHash(twoFactorCode) };
  return scope.write((tx) => tx.insert("twoFactors", [row]));
}

async function withProvider(admin) {
  const provider = await startProvider();
  onTestFinished(provider.stop);
  return { provider, ...(await provider.serve(admin)) };
}

/** Its one person is `ann`. Answers with the settings, less the password. */
async function withDirectory(admin, name, more) {
  const slapd = await startSlapd();
  onTestFinished(slapd.stop);
  const branch = await slapd.newBranch();
  await branch.add("ann", name, more);
  await admin.call(api.saveLdap, branch.settings);
  return { ...branch.settings, secret: undefined };
}

// Whoever signs in is told their company's name, so the public calls get a company that has nothing to hide.
export const rules = [
  rule(api.signInOptions, { needs: "public" }),
  rule(api.beginOidc, {
    needs: "public",
    input: async ({ server }) => ({ company: (await withProvider(await server.newCompany())).company }),
  }),
  rule(api.finishOidc, {
    needs: "public",
    async input({ server }) {
      const admin = await server.newCompany();
      const { provider, company } = await withProvider(admin);
      return provider.roundTrip(server, company, verified("ann", (await admin.addSubUser()).email));
    },
  }),
  rule(api.signInByDirectory, {
    needs: "public",
    async input({ server }) {
      const admin = await server.newCompany();
      await withDirectory(admin, "Ann", { mail: (await admin.addSubUser()).email });
      return { company: (await admin.call(api.readSignIn)).code, name: "ann", password: passwordOf("ann") };
    },
  }),
  rule(twoFactor.finishLogin, {
    needs: "public",
    async input({ stranger }) {
      const { ticket, setup } = await (await stranger.addSubUser()).call(twoFactor.beginTwoFactor);
      return { ticket, twoFactorCode: appCode(setup.secret, 1) };
    },
  }),

  rule(twoFactor.readTwoFactor, { needs: "user", ...ANYONE }),
  rule(twoFactor.beginTwoFactor, { needs: "user", ...ANYONE }),
  rule(twoFactor.endTwoFactor, {
    needs: "user",
    input: ({ caller }) => giveTwoFactor(caller).then(() => ({ twoFactorCode })),
  }),
  rule(twoFactor.resetTwoFactor, {
    needs: "admin",
    input: ({ insider }) => giveTwoFactor(insider).then(() => ({ id: insider.id })),
  }),

  rule(api.readSignIn, { needs: "admin", stranger: "blind" }),
  rule(api.setLoginRules, { needs: "admin", ...ANYONE, input: () => ({ requiresTwoFactor: false }) }),
  // Without the secret these work only for the company that has stored it.
  rule(api.saveOidc, { needs: "admin", input: async ({ admin }) => (await withProvider(admin)).settings }),
  rule(api.saveLdap, { needs: "admin", input: ({ admin, secret }) => withDirectory(admin, secret("entry")) }),
  rule(api.previewSync, {
    needs: "admin",
    input: ({ admin, secret }) => withDirectory(admin, secret("entry")).then(() => ({})),
  }),
  rule(api.startSync, {
    needs: "admin",
    async input({ admin, secret }) {
      await withDirectory(admin, secret("entry"));
      return { seen: (await admin.call(api.previewSync)).seen };
    },
  }),
  rule(api.removeProvider, { needs: "admin", ...ANYONE, input: () => ({ provider: "ldap" }) }),
  rule(api.unlinkAccount, {
    needs: "admin",
    async input({ admin, insider: { id, email }, unique }) {
      const link = { provider: "oidc", subject: unique(), staffId: null, userId: id, userEmail: email, importId: null };
      await admin.scope.write((tx) => saveLinks(tx, [link]));
      return { email };
    },
  }),
];
