// Whatever leaves the product is first a row here, written in the transaction of the change that it tells of.
import { afterCommit } from "../db/after-commit.ts";
import type { Database } from "../db/database.ts";
import type { WriteScope } from "../scope/scope.ts";
import type { OutboxRow } from "./tables.ts";

export type Outgoing = Pick<OutboxRow, "channelId" | "topic"> &
  Partial<Pick<OutboxRow, "messageId" | "payload" | "recipient">>;

const senders = new WeakMap<object, (companyId: number) => void>();

/** Names who is told when a commit has left something to send. With nobody, as in a command, it waits for an upkeep. */
export function onQueued(database: Database, wake: (companyId: number) => void): void {
  senders.set(database, wake);
}

export function sendAfterCommit({ db, companyId }: WriteScope): void {
  afterCommit(db, (database) => senders.get(database)?.(companyId));
}

export async function enqueue(tx: WriteScope, items: readonly Outgoing[], isBulk = false): Promise<void> {
  if (items.length === 0) return;
  const firstId = await tx.newIds(items.length);
  const rows = items.map(({ channelId, topic, messageId = null, payload = null, recipient = "" }, index) => ({
    id: firstId + index,
    channelId,
    at: tx.now,
    topic,
    messageId,
    payload,
    recipient,
    isBulk: Number(isBulk),
    state: "waiting" as const,
    tries: 0,
    nextAt: tx.now,
    problem: null,
  }));
  await tx.insert("outbox", rows);
  sendAfterCommit(tx);
}
