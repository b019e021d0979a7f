// Who a personal link stands for, and for how long. Only a token's hash is stored.
import { randomBytes } from "node:crypto";
import { AssetScope } from "../../../common/api/permissions.ts";
import { DAY } from "../../../common/calendar.ts";
import { companySettings } from "../../../common/company/settings.ts";
import { isMyPath, LINK_PREFIX, linkErrors, withToken } from "../../../common/organization/personal-links.ts";
import { gatesIn } from "../../../common/requests/rules.ts";
import type { Database } from "../../platform/db/database.ts";
import type { Services } from "../../platform/http/route.ts";
import { RootScope, type WriteScope } from "../../platform/scope/scope.ts";
import { hashToken } from "../accounts/sessions.ts";

const EXPIRED_AT_ONCE = 5000;

export interface NewLink {
  readonly token: string;
  readonly expiresAt: number;
}

export async function issueLink(
  tx: WriteScope,
  staffId: number,
  { days = tx.actor.settings.linkDays, shownTo = null }: { days?: number; shownTo?: number | null } = {},
): Promise<NewLink> {
  // In hex, since a mail program leaves a final "-" or "_" out of a link.
  const token = LINK_PREFIX + randomBytes(20).toString("hex");
  const expiresAt = tx.now + days * DAY;
  await tx.insert("personalLinks", [{ tokenHash: hashToken(token), staffId, shownTo, createdAt: tx.now, expiresAt }]);
  return { token, expiresAt };
}

/** For a mail to someone without a login. Other pages are not for her, so they get no link. */
export async function linkInMail(tx: WriteScope, staffId: number, path: string): Promise<string | undefined> {
  if (!tx.actor.settings.myAssets || !isMyPath(path)) return undefined;
  return withToken(path, (await issueLink(tx, staffId)).token);
}

export async function endLinks(tx: WriteScope, staffIds: readonly number[]): Promise<void> {
  if (staffIds.length > 0) await tx.delete("personalLinks").where(tx.among("staffId", staffIds)).execute();
}

/** Her scope has no permission and no department, so it shows no asset and no price unless a route asks for hers. */
export async function authenticateLink(database: Database, token: string): Promise<RootScope> {
  const person = await database.reader
    .selectFrom("personalLinks")
    .innerJoin("staff", "staff.id", "personalLinks.staffId")
    .innerJoin("companies", "companies.id", "personalLinks.companyId")
    .select(["staff.id", "staff.name", "staff.companyId", "companies.name as companyName", "companies.settings"])
    .select(["shownTo", "approvalRules"])
    .where("tokenHash", "=", hashToken(token))
    .where("expiresAt", ">", Date.now())
    .where("hasLeft", "=", 0)
    .executeTakeFirst();
  if (!person) throw linkErrors.linkEnded();
  const settings = companySettings.parse(JSON.parse(person.settings));
  if (!settings.myAssets) throw linkErrors.linkEnded();
  return new RootScope(database, {
    byLink: true,
    linkShownTo: person.shownTo ?? undefined,
    userId: person.id,
    userName: person.name,
    staffId: person.id,
    companyId: person.companyId,
    companyName: person.companyName,
    settings,
    approvalGates: gatesIn(person.approvalRules),
    isAdmin: false,
    permissions: [],
    assetScope: AssetScope.custom,
    chosenDepartments: [],
    departments: [],
  });
}

/** The rest waits for the next round. */
export async function dropExpiredLinks({ database }: Services): Promise<void> {
  const expired = database.reader.selectFrom("personalLinks").select("tokenHash").where("expiresAt", "<=", Date.now());
  if (!(await expired.limit(1).executeTakeFirst())) return;
  await database.write((db) =>
    db.deleteFrom("personalLinks").where("tokenHash", "in", expired.limit(EXPIRED_AT_ONCE)).execute(),
  );
}
