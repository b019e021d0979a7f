// The admin hands out personal links, and takes them back.
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { idsOf } from "../../../common/collections.ts";
import { worded } from "../../../common/messages/content.ts";
import {
  linkErrors,
  linkState,
  MY_HOME,
  mailLinks,
  revokeLinks,
  showLink,
} from "../../../common/organization/personal-links.ts";
import { COUNT } from "../../platform/db/count.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { hasMail } from "../../platform/messages/channels.ts";
import { type Notified, notify } from "../../platform/messages/notify.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { HOLDER, heldBy } from "../assets/held.ts";
import { requireMyAssets } from "../organization/employee.ts";
import { requirePerson } from "../organization/lists.ts";
import { endLinks, issueLink } from "../organization/personal-links.ts";
import type { StaffRow } from "../organization/tables.ts";

const INVITATION = { zh: "查看您在{{company}}名下的资产", en: "See the assets that you hold at {{company}}" };
const ENTRIES = {
  show: { zh: "出示员工“{{name}}”的个人链接", en: "Showed a personal link of “{{name}}”" },
  sendOne: { zh: "向员工“{{name}}”发送个人链接", en: "Sent “{{name}}” a personal link" },
  sendAll: { zh: "向 {{count}} 名员工发送个人链接", en: "Sent personal links to {{count}} {{count|person|people}}" },
  revoke: { zh: "收回员工“{{name}}”的个人链接", en: "Revoked the personal links of “{{name}}”" },
};

async function canMail(scope: Scope): Promise<boolean> {
  return scope.actor.settings.publicAddress !== "" && (await hasMail(scope));
}

async function readState(scope: Scope, id: number): Promise<OutputOf<typeof linkState>> {
  const person = await requirePerson(scope, id);
  const { count, last } = await scope
    .select("personalLinks")
    .select(({ fn }) => [COUNT, fn.max<number | null>("expiresAt").as("last")])
    .where("staffId", "=", id)
    .where("expiresAt", ">", Date.now())
    .executeTakeFirstOrThrow();
  return { count, expireTime: momentOrNull(last), canMail: person.email !== "" && (await canMail(scope)) };
}

async function requireOnDuty(scope: Scope, id: number): Promise<StaffRow> {
  const person = await requirePerson(scope, id);
  if (person.hasLeft) throw linkErrors.leaverHasNoLink({ name: person.name });
  return person;
}

async function show(tx: WriteScope, id: number): Promise<OutputOf<typeof showLink>> {
  const { name } = await requireOnDuty(tx, id);
  requireMyAssets(tx);
  const { token, expiresAt } = await issueLink(tx, id, { shownTo: tx.actor.userId });
  await logActivity(tx, "link.show", worded(ENTRIES.show, { name }));
  return { token, expireTime: new Date(expiresAt).toISOString() };
}

async function invite(tx: WriteScope, staffIds: readonly number[]): Promise<Notified> {
  requireMyAssets(tx);
  if (!(await canMail(tx))) throw linkErrors.linkNeedsMail();
  const title = worded(INVITATION, { company: tx.actor.companyName });
  const recipients = staffIds.map((staffId) => ({ staffId }));
  return notify(tx, "my.link", recipients, { title, link: MY_HOME });
}

async function inviteOne(tx: WriteScope, id: number): Promise<Notified> {
  const { name, email } = await requireOnDuty(tx, id);
  if (email === "") throw linkErrors.noEmail({ name });
  await logActivity(tx, "link.send", worded(ENTRIES.sendOne, { name }));
  return invite(tx, [id]);
}

async function readHolderIds(scope: Scope): Promise<number[]> {
  const onDuty = await scope.select("staff").select("id").where("hasLeft", "=", 0).execute();
  return idsOf(await heldBy(scope, idsOf(onDuty)).select(HOLDER.as("id")).distinct().execute());
}

export const linkRoutes: Route[] = [
  route(linkState, ({ scope, input }) => readState(scope, input.id)),
  route(showLink, ({ scope, input }) => scope.commit((tx) => show(tx, input.id))),
  route(mailLinks, async ({ scope, input: { id } }) => {
    if (id !== undefined) return scope.commit((tx) => inviteOne(tx, id));
    const holderIds = await readHolderIds(scope);
    return scope.commit(async (tx) => {
      const sent = await invite(tx, holderIds);
      await logActivity(tx, "link.send", worded(ENTRIES.sendAll, { count: sent.mailed }));
      return sent;
    });
  }),
  route(revokeLinks, ({ scope, input }) =>
    scope.commit(async (tx) => {
      const { name } = await requirePerson(tx, input.id);
      await endLinks(tx, [input.id]);
      await logActivity(tx, "link.revoke", worded(ENTRIES.revoke, { name }));
      return null;
    }),
  ),
];
