// Leavers whom no sync has linked: they are known to the directory only by a sign-in, or by their e-mail address.
import { emailOf } from "../../../common/organization/contacts.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { eachInSlices } from "../../platform/work/slices.ts";
import type { UserRow } from "../accounts/tables.ts";
import type { StaffRow } from "../organization/tables.ts";
import type { DirectoryPerson } from "./entries.ts";
import type { IdentityRow } from "./tables.ts";

/** What a reading of the directory says of an account's id or an address. */
export interface Standing {
  readonly activeIds: ReadonlySet<string>;
  readonly activeEmails: ReadonlySet<string>;
  readonly disabledEmails: ReadonlySet<string>;
}

export async function standingOf(entries: readonly DirectoryPerson[]): Promise<Standing> {
  const activeIds = new Set<string>();
  const activeEmails = new Set<string>();
  const disabledEmails = new Set<string>();
  await eachInSlices(entries, (entry) => {
    if (entry.isActive) activeIds.add(entry.id);
    const email = emailOf(entry.email);
    if (email) (entry.isActive ? activeEmails : disabledEmails).add(email);
  });
  return { activeIds, activeEmails, disabledEmails };
}

/** Staff who have signed in with an account that has since ended, by that account's id. */
export function staffWithEndedSignIn(
  links: readonly IdentityRow[],
  staffById: ReadonlyMap<number | null, StaffRow>,
  { activeIds, activeEmails }: Standing,
): [string, StaffRow][] {
  return links.flatMap(({ subject, staffId, importId }): [string, StaffRow][] => {
    const person = staffById.get(staffId);
    const hasEnded = person && importId === null && !activeIds.has(subject) && !activeEmails.has(person.email);
    return hasEnded ? [[subject, person]] : [];
  });
}

/** Marking someone as left closes the sub-user of that staff member. These sub-users belong to none. */
export async function subUsersToClose(
  scope: Scope,
  links: readonly IdentityRow[],
  { activeIds, activeEmails, disabledEmails }: Standing,
  leavers: readonly { readonly email: string }[],
): Promise<UserRow[]> {
  const users = await scope
    .select("users")
    .selectAll()
    .where("enabled", "=", 1)
    .where("isAdmin", "=", 0)
    .where("staffId", "is", null)
    .orderBy("id")
    .execute();
  const linkOfUser = new Map(links.map((link) => [`${link.userId} ${link.userEmail}`, link]));
  const leaverEmails = new Set(leavers.map(({ email }) => email));
  return users.filter(({ id, email }) => {
    if (!email || activeEmails.has(email)) return false;
    const link = linkOfUser.get(`${id} ${email}`);
    return link ? !activeIds.has(link.subject) : disabledEmails.has(email) || leaverEmails.has(email);
  });
}
