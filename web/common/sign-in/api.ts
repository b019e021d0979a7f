import { z } from "zod";
import { newLogin } from "../accounts/login.ts";
import { challenge } from "../accounts/two-factor.ts";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { optional, revision, text } from "../api/fields.ts";
import { importPreview, importRecord } from "../import/api.ts";
import { answersSchema } from "../import/questions.ts";
import { wording } from "../messages/content.ts";
import { ldapSettings, oidcSettings, PROVIDERS } from "./providers.ts";

const company = text(40).describe("The code in the company's sign-in address");

export const signInOptions = endpoint({
  method: "GET",
  path: "/api/SignIn/Options",
  summary: "How a company's people sign in. On a server with one company, its code may be left out",
  access: "public",
  input: z.object({ company: optional(company) }),
  output: z.object({
    isOffered: z.boolean().describe("Whether any company of this server has a sign-in"),
    company: z
      .object({
        code: z.string(),
        name: z.string(),
        oidc: z.object({ label: z.string(), siteAddress: z.string() }).nullable(),
        hasDirectory: z.boolean(),
      })
      .nullable(),
  }),
});

/** Exactly one of the three is set. */
export const admission = z.object({
  login: newLogin.optional().describe("For a sub-user"),
  challenge: challenge.optional().describe("For a sub-user whose login has a second step"),
  linkToken: z.string().optional().describe("For other staff: the token of a personal link"),
});
export type Admission = z.output<typeof admission>;

export const beginOidc = endpoint({
  method: "POST",
  path: "/api/SignIn/Oidc/Begin",
  summary: "Where to send the browser for OpenID Connect. The browser keeps the ticket until it is back",
  access: "public",
  input: z.object({ company }),
  output: z.object({ address: z.string(), ticket: z.string() }),
});

export const finishOidc = endpoint({
  method: "POST",
  path: "/api/SignIn/Oidc/Finish",
  summary: "Sign in with what the provider sent the browser back with",
  access: "public",
  input: z.object({ company, ticket: text(100), query: z.string().max(10_000) }),
  output: admission,
});

export const signInByDirectory = endpoint({
  method: "POST",
  path: "/api/SignIn/Ldap/Login",
  summary: "Sign in with a name and password of the company's directory",
  access: "public",
  input: z.object({ company, name: text(200), password: z.string().max(500).describe("As typed, not its MD5") }),
  output: admission,
});

const loginRules = z.object({
  requiresTwoFactor: z.boolean(),
  refusesPasswords: z
    .boolean()
    .describe("Sub-users must sign in through the company. The admin's password still works"),
});
export type LoginRules = z.output<typeof loginRules>;

const hasSecret = z.boolean().describe("False after a restore on another server. The secret itself is never sent");

export const signInSettings = z.object({
  ...loginRules.shape,
  code: z.string().nullable(),
  oidc: oidcSettings.extend({ hasSecret }).nullable(),
  ldap: ldapSettings.extend({ hasSecret }).nullable(),
  leaversProblem: wording.nullable().describe("Why the last hourly check for leavers did nothing"),
  revision: z.string(),
  subUsers: z.array(z.object({ id: z.number(), name: z.string(), account: z.string(), hasTwoFactor: z.boolean() })),
});
export type SignInSettings = z.output<typeof signInSettings>;

export const readSignIn = endpoint({
  method: "GET",
  path: "/api/SignIn",
  summary: "The company's ways of signing in, and which open sub-users have a second step",
  access: "admin",
  input: noInput,
  output: signInSettings,
});

export const setLoginRules = endpoint({
  method: "POST",
  path: "/api/SignIn/Rules",
  summary: "What a login needs. Requiring two-factor logs out those who have none. What is left out keeps its value",
  access: "admin",
  input: loginRules.partial(),
  output: noOutput,
});

const secret = optional(z.string().max(1000)).describe("Left out, the stored one stays");

export const saveOidc = endpoint({
  method: "POST",
  path: "/api/SignIn/Oidc",
  summary: "Set the OpenID Connect provider. It is saved only if its description can be read",
  access: "admin",
  input: oidcSettings.extend({ secret, revision }),
  output: noOutput,
});

export const saveLdap = endpoint({
  method: "POST",
  path: "/api/SignIn/Ldap",
  summary: "Set the LDAP directory or Active Directory. It is saved only if someone can be read from it",
  access: "admin",
  input: ldapSettings.extend({ secret, revision }),
  output: noOutput,
});

export const removeProvider = endpoint({
  method: "DELETE",
  path: "/api/SignIn",
  summary: "Remove a provider, and its links to people",
  access: "admin",
  input: z.object({ provider: z.enum(PROVIDERS), revision }),
  output: noOutput,
});

export const unlinkAccount = endpoint({
  method: "POST",
  path: "/api/SignIn/Unlink",
  summary: "Forget which company account belongs to the staff member or sub-user with this address",
  access: "admin",
  input: z.object({ email: text(200).min(1) }),
  output: noOutput,
});

/** A sync reads the directory as the rows of a sheet, below its header. */
export const FIRST_SYNC_ROW = 2;

const answers = answersSchema.default({}).describe("To the preview's questions, by key");

export const syncPreview = importPreview.extend({
  seen: z.string().describe("For the sync itself"),
  names: z.array(z.string()).describe(`Of the person on each row. The first is row ${FIRST_SYNC_ROW}`),
  leavers: z.array(z.string()).describe("Those who will be marked as left"),
  closedSubUsers: z.array(z.string()).describe("The sub-users that will be closed, of those who have no staff member"),
  stayLeft: z.array(z.string()).describe("Marked as left, though active in the directory. A sync brings nobody back"),
  newLogins: z
    .array(z.object({ login: z.string(), subUser: z.string() }))
    .describe("The directory's accounts that will log in as a sub-user"),
  newLinks: z.number().describe("The directory's accounts that will be linked to a staff member"),
});
export type SyncPreview = z.output<typeof syncPreview>;

export const previewSync = endpoint({
  method: "POST",
  path: "/api/SignIn/Sync/Preview",
  summary: "What a sync with the directory would do to staff and departments. Nothing is saved",
  access: "admin",
  readOnly: true,
  input: z.object({ answers }),
  output: syncPreview,
});

export const startSync = endpoint({
  method: "POST",
  path: "/api/SignIn/Sync",
  summary: "Do what the preview showed. It is a staff import, with its record and its undo",
  access: "admin",
  input: z.object({ answers, seen: text(64) }),
  output: importRecord,
});
