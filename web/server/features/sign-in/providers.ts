// A company's providers as they are stored.
import { z } from "zod";
import { providerErrors } from "../../../common/sign-in/errors.ts";
import { ldapSettings, oidcSettings } from "../../../common/sign-in/providers.ts";
import { openSecret } from "../../platform/backup/secrets.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { SignInRow } from "./tables.ts";

const storedOidc = z.object({ version: z.literal(1), settings: oidcSettings, sealedSecret: z.string() });
const storedLdap = z.object({ version: z.literal(1), settings: ldapSettings, sealedSecret: z.string() });

export interface Providers {
  readonly code: string | null;
  readonly oidc: z.output<typeof storedOidc> | null;
  readonly ldap: z.output<typeof storedLdap> | null;
}

export function providersIn(row: SignInRow | undefined): Providers {
  return {
    code: row?.code ?? null,
    oidc: row?.oidc ? storedOidc.parse(JSON.parse(row.oidc)) : null,
    ldap: row?.ldap ? storedLdap.parse(JSON.parse(row.ldap)) : null,
  };
}

export async function readProviders(scope: Scope): Promise<Providers> {
  return providersIn(await scope.select("signIns").selectAll().executeTakeFirst());
}

export type WithSecret<Settings> = Settings & { readonly secret: string };

export async function withSecret<Settings>(
  scope: Scope,
  { settings, sealedSecret }: { settings: Settings; sealedSecret: string },
): Promise<WithSecret<Settings>> {
  const secret = await openSecret(scope, sealedSecret);
  if (secret === undefined) throw providerErrors.secretLost();
  return { ...settings, secret };
}
