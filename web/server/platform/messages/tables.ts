import type { Language } from "../../../common/language.ts";
import type { ChannelKind, DeliveryState } from "../../../common/messages/channels.ts";
import type { Lease } from "../work/lease.ts";

/** A message in the product. It is to a login or to a staff member, never both: a personal link shows only the latter's. */
export interface MessageRow {
  id: number;
  companyId: number;
  at: number;
  userId: number | null;
  staffId: number | null;
  topic: string;
  /** JSON: see stored.ts. */
  content: string;
  isRead: number;
}

/** Its lease is held by the one server that is sending through it. */
export interface ChannelRow extends Lease {
  id: number;
  companyId: number;
  kind: ChannelKind;
  name: string;
  /** Who added it. A webhook is told only what this user may see. */
  ownerId: number;
  language: Language;
  /** A JSON array of a robot's topics, or of a webhook's events. */
  topics: string;
  /** Of a robot or a webhook. It may hold a key, so it is sealed like `secret`. */
  address: string;
  /** The part of the address that holds no key. */
  origin: string;
  /** What a robot's or a webhook's requests are signed with, or the SMTP password. Blank, or as `sealSecret` gives it. */
  secret: string;
  /** JSON of the company's own mail server. */
  smtp: string | null;
  isPaused: number;
  /** Stands for the address and the secret in its revision. */
  edits: number;
  /** Nothing is sent before this: a robot's pace, or the pause after a failure. */
  waitUntil: number;
}

/** One thing to send through one channel, and afterwards its line in the log. */
export interface OutboxRow {
  id: number;
  companyId: number;
  channelId: number;
  at: number;
  topic: string;
  /** What an e-mail says, and to whom. */
  messageId: number | null;
  /** JSON of a robot's content or a webhook's event: see stored.ts. */
  payload: string | null;
  /** An e-mail's address, for the log. */
  recipient: string;
  /** One of many e-mails that went out together. Any other is sent first. */
  isBulk: number;
  state: DeliveryState;
  tries: number;
  /** Null unless it is waiting. */
  nextAt: number | null;
  /** JSON of why the last try failed, in both languages. */
  problem: string | null;
}

export interface DigestRow {
  companyId: number;
  /** Null while the digest is off. */
  hour: number | null;
  /** The last day whose digest was begun. */
  day: string;
  /** The id of the last person who has that day's digest. Null once everyone has. */
  writtenThrough: number | null;
}

declare module "../db/schema.ts" {
  interface Tables {
    messages: MessageRow;
    channels: ChannelRow;
    outbox: OutboxRow;
    digests: DigestRow;
  }
}
