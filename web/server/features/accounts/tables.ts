import type { AssetScope } from "../../../common/api/permissions.ts";

export interface CompanyRow {
  id: number;
  name: string;
  /** JSON of `CompanySettings`. */
  settings: string;
  /** See common/requests/rules.ts. Not among the settings, which every user reads, since it holds amounts. */
  approvalRules?: string | null;
  /** The next id for any row of the company. */
  nextId: number;
  /** The asset ids of an import that is not yet whole, both ends included; 0 and 0 when there is none. */
  hiddenFrom: number;
  hiddenTo: number;
  createdAt: number;
}

export interface UserRow {
  id: number;
  companyId: number;
  name: string;
  /** In lower case. */
  email: string | null;
  phone: string | null;
  passwordHash: string;
  isAdmin: number;
  enabled: number;
  roleId: number | null;
  staffId: number | null;
  assetScope: AssetScope;
  /** A JSON array of the custom scope's department ids. */
  scopeDepartments: string;
  createdAt: number;
}

export interface RoleRow {
  id: number;
  companyId: number;
  name: string;
  /** A JSON array of flags. */
  permissions: string;
}

export interface SessionRow {
  tokenHash: string;
  companyId: number;
  userId: number;
  createdAt: number;
  expiresAt: number;
  /** Of a company sign-in, which is not renewed: the provider must be asked again. */
  endsAt: number | null;
}

export interface VerificationCodeRow {
  address: string;
  purpose: number;
  salt: string;
  codeHash: string;
  /** The wrong ones so far. */
  tries: number;
  expiresAt: number;
}

export interface TwoFactorRow {
  userId: number;
  companyId: number;
  /** Base32, as `sealSecret` gives it. */
  secret: string;
  /** The time step of the last code that was used. Only a later one counts. */
  lastStep: number;
  /** Of the recovery codes that are left, joined by spaces. */
  recoveryHashes: string;
}

/** A login that has begun. */
export interface LoginTicketRow {
  ticketHash: string;
  companyId: number;
  /** Who has passed the first step. Null while the browser is at the company's provider. */
  userId: number | null;
  /** Of an authenticator app that is being set up, sealed. */
  newSecret: string | null;
  /** The `endsAt` of the login that it leads to. */
  loginEndsAt: number | null;
  expiresAt: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    companies: CompanyRow;
    users: UserRow;
    roles: RoleRow;
    sessions: SessionRow;
    twoFactors: TwoFactorRow;
    loginTickets: LoginTicketRow;
    loginRules: { companyId: number; requiresTwoFactor: number; refusesPasswords: number };
    verificationCodes: VerificationCodeRow;
    /** Sub-users' addresses that nobody has entered a code for. */
    unprovenAddresses: { address: string };
    /** `nextCompanyId` is the least id of the next company. A restore raises it. */
    /** Numbers that only go up: the next company's id, and each company's version of `scope/names-version.ts`. */
    counters: { name: "nextCompanyId" | `names ${number}`; value: number };
    rateLimits: { key: string; hits: number; expiresAt: number };
  }
}
