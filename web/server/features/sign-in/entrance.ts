// The calls of someone who signs in through their company.
import { accountErrors } from "../../../common/accounts/account.ts";
import { loginErrors } from "../../../common/accounts/login.ts";
import { twoFactorErrors } from "../../../common/accounts/two-factor.ts";
import { AppError } from "../../../common/api/errors.ts";
import { DAY, HOUR } from "../../../common/calendar.ts";
import { fold } from "../../../common/fold.ts";
import * as api from "../../../common/sign-in/api.ts";
import { signInErrors as errors } from "../../../common/sign-in/errors.ts";
import type { Db } from "../../platform/db/schema.ts";
import { type Route, route, type Services } from "../../platform/http/route.ts";
import { readActor } from "../../platform/scope/actor.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { PublicScope } from "../../platform/scope/public.ts";
import { type RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { countProviderCall, limitGuesses } from "../accounts/limits.ts";
import { startLogin } from "../accounts/login.ts";
import { hasSecondStep, keepTicket, loginChallenge } from "../accounts/second-step.ts";
import { newSecret } from "../accounts/sessions.ts";
import { issueLink } from "../organization/personal-links.ts";
import { askDirectory } from "./directory.ts";
import { type Identity, recognize } from "./identities.ts";
import { authorizationAddress, identifyByOidc, isOwnAnswer } from "./oidc.ts";
import { type Providers, providersIn, readProviders, withSecret } from "./providers.ts";
import type { SignInRow } from "./tables.ts";
import { findTicket, spendTicket } from "./tickets.ts";

/** A provider does not tell when it disables an account, so it is asked again each working day. */
const LOGIN_LASTS = 12 * HOUR;

function inUse(db: Db, code?: string): Promise<SignInRow | undefined> {
  return db
    .selectFrom("signIns")
    .selectAll()
    .where((row) => row.or([row("oidc", "is not", null), row("ldap", "is not", null)]))
    .$if(code !== undefined, (query) => query.where("code", "=", fold(code ?? "")))
    .limit(1)
    .executeTakeFirst();
}

/** The scope is the admin's, and is only for finding who this is. */
async function openCompany(
  visitor: PublicScope,
  code: string,
  ip: string,
): Promise<Providers & { code: string; scope: RootScope }> {
  const { database } = visitor;
  const row = await inUse(database.reader, code);
  if (!row) throw errors.noSuchSignIn();
  await countProviderCall(database, ip);
  return { ...providersIn(row), code: row.code, scope: visitor.as(await scopeOfCompany(database, row.companyId)) };
}

/** What is wrong with a provider is not for strangers to read. The log has it. */
async function askProvider<T>({ log }: Services, { companyId }: RootScope, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof AppError) || error.code === "providerRefused" || error.code === "callerLeft") throw error;
    log.warn({ companyId, reason: error.message }, "a company's sign-in failed");
    throw errors.providerDown();
  }
}

/** The provider may have been changed or removed while it was being asked. */
async function refuseIfReplaced(tx: WriteScope, provider: "oidc" | "ldap", asked: Providers): Promise<void> {
  const now = await readProviders(tx);
  if (now[provider]?.sealedSecret !== asked[provider]?.sealedSecret) throw twoFactorErrors.ticketEnded();
}

async function admit(tx: WriteScope, identity: Identity): Promise<api.Admission> {
  const found = await recognize(tx, identity);
  if ("person" in found) {
    if (!tx.actor.settings.myAssets) throw errors.noPagesForStaff();
    return { linkToken: (await issueLink(tx, found.person.id, { days: LOGIN_LASTS / DAY })).token };
  }
  const actor = await readActor(tx.db, found.user.id);
  if (!actor) throw loginErrors.accountClosed();
  const asUser = new WriteScope(tx.db, tx.dialect, actor);
  const endsAt = tx.now + LOGIN_LASTS;
  if (await hasSecondStep(asUser)) return { challenge: await loginChallenge(asUser, endsAt) };
  return { login: await startLogin(asUser, endsAt) };
}

export const entranceRoutes: Route[] = [
  route(api.signInOptions, async ({ scope: { database }, input }) => {
    const db = database.reader;
    const isOffered = (await inUse(db)) !== undefined;
    // Where there are several companies, a guess could send someone's password to another company's directory.
    const companies = await db.selectFrom("companies").select("id").limit(2).execute();
    const row = input.company !== undefined || companies.length === 1 ? await inUse(db, input.company) : undefined;
    if (!row) return { isOffered, company: null };
    const { oidc, ldap } = providersIn(row);
    const company = {
      code: row.code,
      name: (await scopeOfCompany(database, row.companyId)).actor.companyName,
      oidc: oidc && { label: oidc.settings.label, siteAddress: oidc.settings.siteAddress },
      hasDirectory: ldap !== null,
    };
    return { isOffered, company };
  }),

  route(api.beginOidc, async ({ scope: visitor, input, server, request }) => {
    const { scope, code, oidc } = await openCompany(visitor, input.company, request.ip);
    if (!oidc) throw errors.noSuchSignIn();
    const ticket = newSecret();
    const address = await askProvider(server, scope, async () =>
      authorizationAddress(server.settings, { provider: await withSecret(scope, oidc), companyCode: code, ticket }),
    );
    return scope.commit(async (tx) => {
      await keepTicket(tx, ticket, { userId: null, newSecret: null, loginEndsAt: null });
      return { address, ticket };
    });
  }),

  route(api.finishOidc, async ({ scope: visitor, input: { company, ticket, query }, server, request }) => {
    const begun = await findTicket(visitor.database.reader, ticket);
    const { scope, ...providers } = await openCompany(visitor, company, request.ip);
    const { code, oidc } = providers;
    const isOwnTicket = begun.companyId === scope.companyId && begun.userId === null;
    if (!oidc || !isOwnTicket || !isOwnAnswer(ticket, query)) throw twoFactorErrors.ticketEnded();
    const identity = await askProvider(server, scope, async () =>
      identifyByOidc(server.settings, { provider: await withSecret(scope, oidc), companyCode: code, ticket }, query),
    );
    return scope.commit(async (tx) => {
      await spendTicket(tx, begun);
      await refuseIfReplaced(tx, "oidc", providers);
      return admit(tx, identity);
    });
  }),

  route(
    api.signInByDirectory,
    async ({ scope: visitor, input: { company, name, password }, server, request, caller }) => {
      if (name === "") throw errors.wrongDirectoryPassword();
      // A directory may take an empty password for an anonymous login, and accept it.
      if (password === "") throw accountErrors.passwordEmpty();
      const { scope, ...providers } = await openCompany(visitor, company, request.ip);
      const { ldap } = providers;
      if (!ldap) throw errors.noSuchSignIn();
      const forCompany = { ...caller, companyId: scope.companyId };
      const directory = await askProvider(server, scope, async () =>
        askDirectory(server.settings, forCompany, await withSecret(scope, ldap)),
      );
      const entry = await askProvider(server, scope, () => directory.find(name));
      // Counted by the entry, since a directory knows one name in many spellings.
      const who = `directory ${scope.companyId} ${entry?.id ?? fold(name)}`;
      const isRight = await limitGuesses(scope.database, who, request.ip, async () =>
        entry?.isActive ? askProvider(server, scope, () => directory.accepts(entry.dn, password)) : false,
      );
      if (!entry || !isRight) throw errors.wrongDirectoryPassword();
      return scope.commit(async (tx) => {
        await refuseIfReplaced(tx, "ldap", providers);
        return admit(tx, { provider: "ldap", subject: entry.id, email: entry.email });
      });
    },
  ),
];
