// From a directory's entry to the person whom it describes.
import type { Entry } from "ldapts";
import { PATH_SEPARATOR } from "../../../common/import/fields.ts";
import { providerErrors } from "../../../common/sign-in/errors.ts";
import type { LdapSettings } from "../../../common/sign-in/providers.ts";

/** Blank where the entry has none. */
export interface DirectoryPerson {
  readonly dn: string;
  /** The bytes of its id, in hex: Active Directory's is no text. */
  readonly id: string;
  readonly login: string;
  readonly name: string;
  readonly email: string;
  readonly jobNumber: string;
  readonly position: string;
  readonly phone: string;
  readonly department: string;
  readonly managerDn: string;
  readonly isActive: boolean;
}

const STATE_ATTRIBUTES = ["userAccountControl", "accountExpires", "pwdAccountLockedTime", "nsAccountLock"];
/** The bit of Active Directory's `userAccountControl`. */
const DISABLED = 2;
/** Active Directory counts tenths of a microsecond from 1601. */
const WINDOWS_EPOCH = Date.UTC(1601, 0);
const WINDOWS_TICKS_PER_MILLISECOND = 10_000;
/** How OpenLDAP marks a lock that only an administrator lifts. */
const LOCKED_FOR_GOOD = "000001010000Z";

export function wantedAttributes({ attributes }: LdapSettings): string[] {
  return [...new Set([...Object.values(attributes).filter(Boolean), "cn", ...STATE_ATTRIBUTES])];
}

/** A directory answers with its own spelling of an attribute's name. Of several values, the first counts. */
function firstValue(entry: Entry, attribute: string): Buffer | string {
  const key = Object.keys(entry).find((each) => each.toLowerCase() === attribute.toLowerCase());
  return [entry[key ?? ""] ?? []].flat()[0] ?? "";
}

const textOf = (entry: Entry, attribute: string): string => String(firstValue(entry, attribute)).trim();

function isActive(entry: Entry): boolean {
  // 0 means never.
  const expires = Number(textOf(entry, "accountExpires"));
  const hasExpired = expires > 0 && WINDOWS_EPOCH + expires / WINDOWS_TICKS_PER_MILLISECOND < Date.now();
  const isDisabled = (Number(textOf(entry, "userAccountControl")) & DISABLED) !== 0;
  const isLocked =
    textOf(entry, "pwdAccountLockedTime") === LOCKED_FOR_GOOD ||
    textOf(entry, "nsAccountLock").toLowerCase() === "true";
  return !hasExpired && !isDisabled && !isLocked;
}

/** RFC 4514: a backslash comes before a special character, or before the hex of a byte of UTF-8. */
function unescaped(value: string): string {
  return value.replace(/((?:\\[\da-f]{2})+)|\\(.)/gi, (_, hex: string | undefined, character: string) =>
    hex ? Buffer.from(hex.replaceAll("\\", ""), "hex").toString() : character,
  );
}

/** The parts of a DN, from the entry up to the root. */
function partsOf(dn: string): { type: string; value: string }[] {
  return (dn.match(/(?:\\.|[^,\\])+/g) ?? []).map((part) => {
    const equals = part.indexOf("=");
    return { type: part.slice(0, equals).trim().toLowerCase(), value: unescaped(part.slice(equals + 1).trim()) };
  });
}

/** The same for every spelling of one DN. */
export const dnKey = (dn: string): string => JSON.stringify(partsOf(dn)).toLowerCase();

function departmentOf(entry: Entry, { departmentsFrom, attributes, baseDn }: LdapSettings): string {
  if (departmentsFrom === "none") return "";
  if (departmentsFrom === "attribute") return textOf(entry, attributes.department);
  const belowBase = partsOf(entry.dn).slice(1, -partsOf(baseDn).length);
  return belowBase
    .filter(({ type }) => type === "ou")
    .map(({ value }) => value)
    .reverse()
    .join(PATH_SEPARATOR);
}

export function personOf(entry: Entry, settings: LdapSettings): DirectoryPerson {
  const { dn } = entry;
  const { attributes } = settings;
  const id = Buffer.from(firstValue(entry, attributes.id)).toString("hex");
  if (id === "") throw providerErrors.attributeMissing({ dn, attribute: attributes.id });
  const login = textOf(entry, attributes.login);
  return {
    dn,
    id,
    login,
    name: textOf(entry, attributes.name) || textOf(entry, "cn") || login,
    email: textOf(entry, attributes.email),
    jobNumber: textOf(entry, attributes.jobNumber),
    position: textOf(entry, attributes.position),
    phone: textOf(entry, attributes.phone),
    department: departmentOf(entry, settings),
    managerDn: textOf(entry, attributes.manager),
    isActive: isActive(entry),
  };
}
