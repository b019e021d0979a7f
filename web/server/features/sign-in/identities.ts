// Whom an account of the company's provider stands for. Every query is the company's own, so it is never anyone else.
// An e-mail address finds someone the first time. From then on the provider's id does.
import { loginErrors } from "../../../common/accounts/login.ts";
import { emailOf } from "../../../common/organization/contacts.ts";
import { signInErrors as errors } from "../../../common/sign-in/errors.ts";
import type { Provider } from "../../../common/sign-in/providers.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import type { UserRow } from "../accounts/tables.ts";
import type { StaffRow } from "../organization/tables.ts";
import type { IdentityRow } from "./tables.ts";

/** An account whose owner has just proved it. */
export interface Identity {
  readonly provider: Provider;
  readonly subject: string;
  /** Blank unless the provider vouches for it. */
  readonly email: string;
}

/** Without those of a sync that was undone. */
export function linksOf(scope: Scope, provider: Provider): Query<"identities"> {
  const undone = scope.select("imports").select("id").where("state", "=", "undone");
  return scope
    .select("identities")
    .where("provider", "=", provider)
    .where((link) => link.or([link("importId", "is", null), link("importId", "not in", undone)]));
}

export function saveLinks(tx: WriteScope, links: readonly Omit<IdentityRow, "companyId">[]): Promise<void> {
  const replace = orUpdate(["companyId", "provider", "subject"], ["staffId", "userId", "userEmail", "importId"]);
  return tx.insert("identities", links, replace);
}

function userWhere(
  scope: Scope,
  column: "id" | "staffId",
  id: number | null | undefined,
): Promise<UserRow | undefined> {
  return scope
    .select("users")
    .selectAll()
    .where(column, "=", id ?? 0)
    .executeTakeFirst();
}

function personWithId(scope: Scope, id: number | null | undefined): Promise<StaffRow | undefined> {
  return scope
    .select("staff")
    .selectAll()
    .where("id", "=", id ?? 0)
    .executeTakeFirst();
}

/** The sub-user that this account has logged in as before, or that of the person whom a sync linked it to. */
async function linkedUser(scope: Scope, link: IdentityRow | undefined): Promise<UserRow | undefined> {
  const ofPerson = link?.importId ? await userWhere(scope, "staffId", link.staffId) : undefined;
  if (ofPerson) return ofPerson;
  const user = await userWhere(scope, "id", link?.userId);
  return user?.email === link?.userEmail ? user : undefined;
}

/**
 * By the sub-user's own address, never by the staff record's. Clerks may edit that one, and could so give themselves
 * a sub-user with more rights than their own.
 */
async function userWithEmail(scope: Scope, email: string, person: StaffRow | undefined): Promise<UserRow | undefined> {
  const user = await scope.select("users").selectAll().where("email", "=", email).executeTakeFirst();
  const isSomeoneElse = person && user?.staffId && user.staffId !== person.id;
  return isSomeoneElse ? undefined : user;
}

async function personWithEmail(scope: Scope, email: string): Promise<StaffRow> {
  if (email === "") throw errors.noProvenEmail();
  const owners = scope.select("staff").selectAll().where("email", "=", email);
  const [first, second] = await owners.orderBy("hasLeft").limit(2).execute();
  if (!first) throw errors.notOnStaff({ email });
  if (second?.hasLeft === 0) throw errors.emailShared({ email });
  return first;
}

/** An address may pass to a newcomer, who must not inherit what was its former owner's. */
async function refuseIfTaken(tx: Scope, identity: Identity, user?: UserRow, person?: StaffRow): Promise<void> {
  const other = await linksOf(tx, identity.provider)
    .select("subject")
    .where("subject", "<>", identity.subject)
    .where((link) =>
      link.or([
        link("staffId", "=", person?.id ?? 0),
        link.and([link("userId", "=", user?.id ?? 0), link("userEmail", "=", user?.email ?? "")]),
      ]),
    )
    .executeTakeFirst();
  if (other) throw errors.linkedToOther({ email: identity.email });
}

async function addLink(
  tx: WriteScope,
  identity: Identity,
  former: IdentityRow | undefined,
  user: UserRow | undefined,
  person: StaffRow | undefined,
): Promise<void> {
  await refuseIfTaken(tx, identity, user, person);
  const { provider, subject, email } = identity;
  const staffId = person?.id ?? null;
  const importId = former?.staffId === staffId ? former.importId : null;
  await saveLinks(tx, [
    { provider, subject, staffId, userId: user?.id ?? null, userEmail: user?.email ?? null, importId },
  ]);
  const name = user?.name ?? person?.name;
  const text = { zh: `企业账号 ${email} 已关联“${name}”`, en: `Linked the company account ${email} to “${name}”` };
  await logActivity(tx, "signIn.link", text, { by: { userId: 0, userName: "Tagstock" } });
}

/** An open sub-user, or else a staff member who has none. */
export async function recognize(tx: WriteScope, given: Identity): Promise<{ user: UserRow } | { person: StaffRow }> {
  const identity = { ...given, email: emailOf(given.email) ?? "" };
  const { provider, subject, email } = identity;
  const link = await linksOf(tx, provider).selectAll().where("subject", "=", subject).executeTakeFirst();
  const knownPerson = await personWithId(tx, link?.staffId);
  const knownUser = await linkedUser(tx, link);

  const user = knownUser ?? (await userWithEmail(tx, email, knownPerson));
  if (user?.isAdmin) throw errors.adminUsesPassword();
  const person = user
    ? ((await personWithId(tx, user.staffId)) ?? knownPerson)
    : (knownPerson ?? (await personWithEmail(tx, email)));
  if (person?.hasLeft) throw errors.personHasLeft();

  const isNew = user ? !knownUser : !knownPerson;
  if (isNew) await addLink(tx, identity, link, user, person);
  if (user?.enabled) return { user };
  if (!person) throw loginErrors.accountClosed();
  // The employee's pages would be a way round her sub-user's second step, and not what she came for.
  const ownUser = await userWhere(tx, "staffId", person.id);
  if (ownUser?.enabled) throw errors.subUserHasOtherAddress();
  return { person };
}
