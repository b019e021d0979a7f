import { type RawBuilder, type SqlBool, sql } from "kysely";
import type { Paging } from "../../../common/api/fields.ts";
import type { InboxPage } from "../../../common/messages/inbox.ts";
import { countOf } from "../db/count.ts";
import type { Scope, WriteScope } from "../scope/scope.ts";
import { readContent } from "./stored.ts";

/** A login reads its own messages and its staff member's. A personal link has no `userId`. */
export interface Reader {
  readonly userId: number | null;
  readonly staffId: number | null;
}

function isFor({ userId, staffId }: Reader): RawBuilder<SqlBool> {
  return sql`("userId" = ${userId ?? 0} or "staffId" = ${staffId ?? 0})`;
}

export async function readInbox(scope: Scope, reader: Reader, { location, length }: Paging): Promise<InboxPage> {
  const own = scope.select("messages").where(isFor(reader));
  const total = await countOf(own);
  if (total === 0) return { total, unread: 0, messages: [] };
  const rows = await own.selectAll().orderBy("id", "desc").limit(length).offset(location).execute();
  const messages = rows.map(({ id, topic, at, content, isRead }) => {
    const { title, lines, link = null } = readContent(content);
    return { id, topic, time: new Date(at).toISOString(), title, lines, link, isRead: isRead === 1 };
  });
  return { total, unread: await countOf(own.where("isRead", "=", 0)), messages };
}

export async function markRead(tx: WriteScope, reader: Reader, fromId: number, throughId: number): Promise<void> {
  const unread = tx.update("messages").where(isFor(reader)).where("isRead", "=", 0);
  await unread.set({ isRead: 1 }).where("id", ">=", fromId).where("id", "<=", throughId).execute();
}
