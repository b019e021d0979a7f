// How a company describes its OpenID Connect provider and its directory.
import { z } from "zod";
import { text } from "../api/fields.ts";

export const PROVIDERS = ["oidc", "ldap"] as const;
export type Provider = (typeof PROVIDERS)[number];

export const oidcSettings = z.object({
  label: text(40).describe("The provider's name on the button"),
  issuer: text(500),
  clientId: text(500).min(1),
  clientAuthentication: z.enum(["basic", "post"]).default("basic"),
  siteAddress: text(200).describe("Where people open Tagstock. The provider sends them back there"),
  trustsEmail: z.boolean().default(false).describe("Accept an address that comes without email_verified"),
});
export type OidcSettings = z.output<typeof oidcSettings>;

const attribute = z
  .string()
  .trim()
  .regex(/^[a-z][\w;-]{0,99}$/i);
const optionalAttribute = z.union([z.literal(""), attribute]);

export const ldapAttributes = z.object({
  id: attribute.describe("It must never change"),
  login: attribute,
  name: attribute,
  email: optionalAttribute,
  jobNumber: optionalAttribute,
  position: optionalAttribute,
  phone: optionalAttribute,
  manager: optionalAttribute.describe("It holds the manager's DN"),
  department: optionalAttribute.describe("Read where departmentsFrom is attribute"),
});
export type LdapAttributes = z.output<typeof ldapAttributes>;

export const DEPARTMENT_SOURCES = ["tree", "attribute", "none"] as const;

export const ldapSettings = z.object({
  url: text(500).describe("ldaps://HOST or ldap://HOST, with a port or not"),
  startTls: z.boolean().default(true).describe("For ldap://"),
  certificate: text(20_000).default("").describe("PEM: the authority that signed the directory's certificate"),
  bindDn: text(500).min(1),
  baseDn: text(500).min(1),
  filter: text(2000).min(1).describe("Which entries are staff"),
  attributes: ldapAttributes,
  departmentsFrom: z.enum(DEPARTMENT_SOURCES).default("tree").describe("tree: the OUs below the base"),
  closesLeavers: z.boolean().default(true).describe("Each hour, mark as left those whose linked account has ended"),
});
export type LdapSettings = z.output<typeof ldapSettings>;

const USUAL = { name: "displayName", email: "mail", position: "title", phone: "mobile", manager: "manager" };

export const LDAP_PRESETS = {
  activeDirectory: {
    filter: "(&(objectCategory=person)(objectClass=user))",
    attributes: {
      ...USUAL,
      id: "objectGUID",
      login: "sAMAccountName",
      jobNumber: "employeeID",
      department: "department",
    },
  },
  openLdap: {
    filter: "(objectClass=inetOrgPerson)",
    attributes: { ...USUAL, id: "entryUUID", login: "uid", jobNumber: "employeeNumber", department: "ou" },
  },
} satisfies Record<string, Pick<LdapSettings, "filter" | "attributes">>;

export const signInPath = (companyCode: string): string => `/sign-in/${encodeURIComponent(companyCode)}`;

/** Each company has its own, so that one provider's answer is never taken to another. */
export function callbackAddress(siteAddress: string, companyCode: string): string {
  return `${siteAddress}${signInPath(companyCode)}/callback`;
}
