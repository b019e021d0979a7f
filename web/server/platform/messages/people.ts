import type { Scope } from "../scope/scope.ts";

export type Recipient = { readonly userId: number } | { readonly staffId: number };

/** Someone who can be told: a staff member who has not left, an open login, or both in one. */
export interface Person {
  /** The same by either of her names. */
  readonly id: number;
  readonly userId: number | null;
  /** Blank for none. A login's own comes before the staff record's. */
  readonly email: string;
}

/** Reads these recipients, and gives the function that finds each. It finds no leaver and no closed login. */
export async function readPeople(
  scope: Scope,
  recipients: readonly Recipient[],
): Promise<(recipient: Recipient) => Person | undefined> {
  const userIds = recipients.flatMap((each) => ("userId" in each ? each.userId : []));
  const staffIds = recipients.flatMap((each) => ("staffId" in each ? each.staffId : []));
  const users = await scope
    .select("users")
    .select(["id", "staffId", "email"])
    .where("enabled", "=", 1)
    .where(({ or }) => or([scope.among("id", userIds), scope.among("staffId", staffIds)]))
    .execute();
  const staff = await scope
    .select("staff")
    .select(["id", "email"])
    .where("hasLeft", "=", 0)
    .where(scope.among("id", [...staffIds, ...users.flatMap(({ staffId }) => staffId ?? [])]))
    .execute();

  const byStaffId = new Map<number | null, Person>(staff.map(({ id, email }) => [id, { id, userId: null, email }]));
  const byUserId = new Map<number, Person>();
  for (const user of users) {
    const record = byStaffId.get(user.staffId);
    const person = { id: record?.id ?? user.id, userId: user.id, email: user.email ?? record?.email ?? "" };
    byUserId.set(user.id, person);
    if (record) byStaffId.set(record.id, person);
  }
  return (recipient) => ("userId" in recipient ? byUserId.get(recipient.userId) : byStaffId.get(recipient.staffId));
}
