// How a feature tells people of a change, within that change's transaction.
import type { Content, GroupTopic } from "../../../common/messages/content.ts";
import type { WriteScope } from "../scope/scope.ts";
import { openChannels } from "./channels.ts";
import { enqueue } from "./outbox.ts";
import { type Recipient, readPeople } from "./people.ts";
import { contentJson } from "./stored.ts";

export type { Recipient };

export type Topic = `${string}.${string}`;

export interface Notice {
  readonly to: Recipient;
  readonly content: Content;
}

export interface Notified {
  readonly reached: number;
  /** The e-mails that were queued. */
  readonly mailed: number;
}

const BULK_FROM = 50;

/**
 * Leavers and closed logins are left out. Someone who is named twice for the same content is told once.
 * Bulk e-mails let all others go first.
 */
export async function notifyEach(
  tx: WriteScope,
  topic: Topic,
  notices: readonly Notice[],
  { isBulk = notices.length >= BULK_FROM } = {},
): Promise<Notified> {
  if (notices.length === 0) return { reached: 0, mailed: 0 };
  const personOf = await readPeople(
    tx,
    notices.map(({ to }) => to),
  );
  const distinct = new Map<string, { to: Recipient; content: string; email: string }>();
  for (const notice of notices) {
    const person = personOf(notice.to);
    if (!person) continue;
    const content = contentJson(notice.content);
    const key = `${person.id} ${content}`;
    // A message to a staff member shows both in her login and behind her personal link.
    if ("staffId" in notice.to || !distinct.has(key))
      distinct.set(key, { to: notice.to, content, email: person.email });
  }

  const firstId = await tx.newIds(distinct.size);
  const told = [...distinct.values()].map((each, index) => ({ ...each, id: firstId + index }));
  const rows = told.map(({ id, to, content }) => ({
    id,
    at: tx.now,
    userId: "userId" in to ? to.userId : null,
    staffId: "staffId" in to ? to.staffId : null,
    topic,
    content,
    isRead: 0,
  }));
  await tx.insert("messages", rows);

  const withAddress = told.filter(({ email }) => email !== "");
  const mails = (await openChannels(tx, ["mail"])).flatMap((channelId) =>
    withAddress.map(({ id, email }) => ({ channelId, topic, messageId: id, recipient: email })),
  );
  await enqueue(tx, mails, isBulk);
  return { reached: told.length, mailed: mails.length };
}

/** In the product always, and by e-mail where the company has it. */
export function notify(tx: WriteScope, topic: Topic, to: readonly Recipient[], content: Content): Promise<Notified> {
  return notifyEach(
    tx,
    topic,
    to.map((recipient) => ({ to: recipient, content })),
  );
}

/** To each group robot that has chosen the topic. */
export async function announce(tx: WriteScope, topic: GroupTopic, content: Content): Promise<void> {
  const robots = await openChannels(tx, ["dingtalk", "wecom", "feishu"], topic);
  await enqueue(
    tx,
    robots.map((channelId) => ({ channelId, topic, payload: contentJson(content) })),
  );
}
