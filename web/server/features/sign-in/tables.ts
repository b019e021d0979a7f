import type { Provider } from "../../../common/sign-in/providers.ts";

export interface SignInRow {
  companyId: number;
  /** In the company's sign-in address. It is random and never changes, so no other company can take it over. */
  code: string;
  /** JSON: see providers.ts. */
  oidc: string | null;
  ldap: string | null;
  /** When the directory was last asked for its leavers, or its settings were saved. */
  checkedAt: number;
  /** JSON of why that failed, in both languages. */
  checkProblem: string | null;
}

/** Whom an account of the company's provider stands for. */
export interface IdentityRow {
  companyId: number;
  provider: Provider;
  /** The provider's own id for the account. */
  subject: string;
  staffId: number | null;
  /** The sub-user who was found by this address. The link ends when the sub-user gets another. */
  userId: number | null;
  userEmail: string | null;
  /** The sync that made the link. Undoing it ends the link. */
  importId: number | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    signIns: SignInRow;
    identities: IdentityRow;
  }
}
