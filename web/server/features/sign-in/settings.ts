// The admin's calls: the company's providers, and what a login needs.
import { randomBytes } from "node:crypto";
import { toBase32 } from "@exodus/bytes/base32.js";
import { normalAccount } from "../../../common/accounts/account.ts";
import type { Message } from "../../../common/language.ts";
import * as api from "../../../common/sign-in/api.ts";
import { providerErrors as errors } from "../../../common/sign-in/errors.ts";
import type { LdapSettings, OidcSettings, Provider } from "../../../common/sign-in/providers.ts";
import { openSecret, sealSecret } from "../../platform/backup/secrets.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { readProblem } from "../../platform/messages/stored.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity, logChanges } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { ownTwoFactor, readLoginRules, refuseProgram } from "../accounts/second-step.ts";
import { accountOf } from "../accounts/users.ts";
import { askDirectory } from "./directory.ts";
import { checkOidc } from "./oidc.ts";
import { type Providers, readProviders, type WithSecret } from "./providers.ts";

const CODE_BYTES = 5;
const NAMES: Record<Provider, Message> = {
  oidc: { zh: "OpenID Connect 登录", en: "OpenID Connect sign-in" },
  ldap: { zh: "目录", en: "directory" },
};

function parseAddress(typed: string, pattern: RegExp): URL | undefined {
  return pattern.test(typed) && URL.canParse(typed) ? new URL(typed) : undefined;
}

/** People often paste the address of the provider's description. Given that, the library would not check the issuer. */
function checkedOidc(given: OidcSettings): OidcSettings {
  const issuer = given.issuer.replace(/\/\.well-known\/.*$/, "");
  if (!parseAddress(issuer, /^https?:\/\/[^\s?#@]+$/i)) throw errors.badIssuer();
  const site = parseAddress(given.siteAddress, /^https?:\/\/[^\s?#@]+$/i);
  if (!site) throw errors.badSiteAddress();
  return { ...given, issuer, siteAddress: site.origin };
}

function checkedLdap(given: LdapSettings): LdapSettings {
  const url = parseAddress(given.url, /^ldaps?:\/\/[^\s?#@/]+\/?$/i);
  if (!url) throw errors.badDirectoryAddress();
  return { ...given, url: `${url.protocol}//${url.host}` };
}

/** The stored secret is sent only where it has gone before, so that a stolen login cannot fetch it. */
async function secretFor<Settings>(
  scope: Scope,
  settings: Settings,
  given: string | undefined,
  stored: { settings: Settings; sealedSecret: string } | null,
  destination: readonly (keyof Settings)[],
): Promise<WithSecret<Settings>> {
  const goesToSame = stored && destination.every((field) => stored.settings[field] === settings[field]);
  const secret = given ?? (goesToSame ? await openSecret(scope, stored.sealedSecret) : undefined);
  if (!secret) throw errors.secretNeeded();
  return { ...settings, secret };
}

/** The accounts' ids mean nothing once this changes. A provider may give each client ids of its own. */
function idSpaceOf(provider: Provider, { oidc, ldap }: Providers): string | undefined {
  if (provider === "ldap") return ldap?.settings.attributes.id.toLowerCase();
  return oidc ? `${new URL(oidc.settings.issuer).href} ${oidc.settings.clientId}` : undefined;
}

async function saveLoginRules(tx: WriteScope, given: Partial<api.LoginRules>): Promise<null> {
  const before = await readLoginRules(tx);
  const requiresTwoFactor = given.requiresTwoFactor ?? before.requiresTwoFactor;
  const refusesPasswords = given.refusesPasswords ?? before.refusesPasswords;
  const { oidc, ldap } = await readProviders(tx);
  if (refusesPasswords && !oidc && !ldap) throw errors.providerFirst();
  if (requiresTwoFactor && !before.requiresTwoFactor) {
    if (!(await ownTwoFactor(tx))) throw errors.ownTwoFactorFirst();
    await tx.delete("sessions").where("userId", "not in", tx.select("twoFactors").select("userId")).execute();
  }
  const row = { requiresTwoFactor: Number(requiresTwoFactor), refusesPasswords: Number(refusesPasswords) };
  await tx.insert("loginRules", [row], orUpdate(["companyId"], Object.keys(row)));
  const subject = { id: tx.companyId, revision: revisionOf(before) };
  await logChanges(tx, "signIn.rules", subject, { zh: "修改登录要求", en: "Changed what a login needs" }, [
    [{ zh: "要求两步验证", en: "two-factor required" }, before.requiresTwoFactor, requiresTwoFactor],
    [{ zh: "仅限企业登录", en: "company sign-in only" }, before.refusesPasswords, refusesPasswords],
  ]);
  return null;
}

/** Null removes it. */
async function saveProvider(
  tx: WriteScope,
  provider: Provider,
  given: WithSecret<OidcSettings | LdapSettings> | null,
  revision: string | undefined,
): Promise<null> {
  const before = await readProviders(tx);
  const subject = await refuseStale(tx, tx.companyId, before, revision);
  const code = before.code ?? toBase32(randomBytes(CODE_BYTES)).toLowerCase();
  // The admin has an hour to preview what new settings do, before they close anyone.
  const check = { checkedAt: tx.now, checkProblem: null };
  const row = { code, oidc: null, ldap: null, ...check, [provider]: given && (await providerJson(tx, given)) };
  const changing = provider === "ldap" ? [provider, ...Object.keys(check)] : [provider];
  await tx.insert("signIns", [row], orUpdate(["companyId"], changing));

  const after = await readProviders(tx);
  if (idSpaceOf(provider, before) !== idSpaceOf(provider, after)) {
    await tx.delete("identities").where("provider", "=", provider).execute();
  }
  const { zh, en } = NAMES[provider];
  const address = given && ("issuer" in given ? given.issuer : given.url);
  const text = address
    ? { zh: `设置${zh}：${address}`, en: `Set the ${en}: ${address}` }
    : { zh: `移除${zh}`, en: `Removed the ${en}` };
  await logActivity(tx, `signIn.${provider}`, text, { subject });
  // The sub-users would have no way in.
  if (!after.oidc && !after.ldap) await saveLoginRules(tx, { refusesPasswords: false });
  return null;
}

async function providerJson(scope: Scope, { secret, ...settings }: WithSecret<object>): Promise<string> {
  return JSON.stringify({ version: 1, settings, sealedSecret: await sealSecret(scope, secret) });
}

async function readSettings(scope: Scope): Promise<api.SignInSettings> {
  const providers = await readProviders(scope);
  const { code, oidc, ldap } = providers;
  const opens = async (sealed: string): Promise<boolean> => (await openSecret(scope, sealed)) !== undefined;
  const users = await scope
    .select("users")
    .leftJoin("twoFactors", "twoFactors.userId", "users.id")
    .selectAll("users")
    .select("twoFactors.lastStep")
    .where("isAdmin", "=", 0)
    .where("enabled", "=", 1)
    .orderBy("users.id")
    .execute();
  const check = await scope.select("signIns").select("checkProblem").executeTakeFirst();
  return {
    ...(await readLoginRules(scope)),
    code,
    oidc: oidc && { ...oidc.settings, hasSecret: await opens(oidc.sealedSecret) },
    ldap: ldap && { ...ldap.settings, hasSecret: await opens(ldap.sealedSecret) },
    leaversProblem: readProblem(check?.checkProblem ?? null),
    revision: revisionOf(providers),
    subUsers: users.map((user) => ({
      id: user.id,
      name: user.name,
      account: accountOf(user),
      hasTwoFactor: user.lastStep !== null,
    })),
  };
}

async function unlink(tx: WriteScope, typed: string): Promise<null> {
  const email = normalAccount(typed).address;
  const people = tx.select("staff").select("id").where("email", "=", email);
  const peopleOfUsers = tx.select("users").select("staffId").where("email", "=", email);
  const { numDeletedRows } = await tx
    .delete("identities")
    .where((link) =>
      link.or([link("userEmail", "=", email), link("staffId", "in", people), link("staffId", "in", peopleOfUsers)]),
    )
    .executeTakeFirst();
  if (numDeletedRows === 0n) throw errors.nothingLinked({ email });
  const text = { zh: `解除了 ${email} 与企业账号的关联`, en: `Unlinked the company account of ${email}` };
  await logActivity(tx, "signIn.unlink", text);
  return null;
}

export const settingsRoutes: Route[] = [
  route(api.readSignIn, ({ scope }) => scope.snapshot(readSettings)),

  route(api.setLoginRules, ({ scope, input, request }) => {
    refuseProgram(request);
    return scope.commit((tx) => saveLoginRules(tx, input));
  }),

  route(api.saveOidc, async ({ scope, server, request, input: { secret, revision, ...given } }) => {
    refuseProgram(request);
    const { oidc } = await readProviders(scope);
    const provider = await secretFor(scope, checkedOidc(given), secret, oidc, ["issuer", "clientId"]);
    await checkOidc(server.settings, provider);
    return scope.commit((tx) => saveProvider(tx, "oidc", provider, revision));
  }),

  route(api.saveLdap, async ({ scope, server, caller, request, input: { secret, revision, ...given } }) => {
    refuseProgram(request);
    const { ldap } = await readProviders(scope);
    const destination = ["url", "startTls", "certificate", "bindDn"] as const;
    const provider = await secretFor(scope, checkedLdap(given), secret, ldap, destination);
    const directory = await askDirectory(server.settings, caller, provider);
    await directory.check();
    return scope.commit((tx) => saveProvider(tx, "ldap", provider, revision));
  }),

  route(api.removeProvider, ({ scope, request, input: { provider, revision } }) => {
    refuseProgram(request);
    return scope.commit(async (tx) => {
      const isSet = (await readProviders(tx))[provider] !== null;
      return isSet ? saveProvider(tx, provider, null, revision) : null;
    });
  }),

  route(api.unlinkAccount, ({ scope, input }) => scope.commit((tx) => unlink(tx, input.email))),
];
