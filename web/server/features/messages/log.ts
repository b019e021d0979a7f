// The outbox as its users see it.
import { DAY, momentOrNull } from "../../../common/calendar.ts";
import { listDeliveries, retryDeliveries } from "../../../common/messages/channels.ts";
import { countOf } from "../../platform/db/count.ts";
import type { Database } from "../../platform/db/database.ts";
import { route } from "../../platform/http/route.ts";
import { sendAfterCommit } from "../../platform/messages/outbox.ts";
import { readContent, readProblem } from "../../platform/messages/stored.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { ownChannel } from "./own-channels.ts";

/** A message outlasts the e-mail that is made of it. */
const DAYS_KEPT = { outbox: 30, messages: 90 } as const;
const DROPPED_AT_ONCE = 2000;

/** Ends the pause of a channel and the delays of its entries, or of one of them. */
export async function tryWaitingNow(tx: WriteScope, channelId: number, id?: number): Promise<void> {
  await tx.update("channels").set({ waitUntil: 0 }).where("id", "=", channelId).execute();
  const delayed = tx.update("outbox").where("channelId", "=", channelId).where("nextAt", ">", tx.now);
  await (id === undefined ? delayed : delayed.where("id", "=", id)).set({ nextAt: tx.now }).execute();
  sendAfterCommit(tx);
}

export const logRoutes = [
  route(listDeliveries, async ({ scope, input: { channelId, state, location, length } }) => {
    const { kind } = await ownChannel(scope, channelId);
    const all = scope.select("outbox").where("channelId", "=", channelId);
    const chosen = state ? all.where("state", "=", state) : all;
    const rows = await chosen
      .leftJoin("messages", "messages.id", "outbox.messageId")
      .selectAll("outbox")
      .select("messages.content")
      .orderBy("outbox.id", "desc")
      .limit(length)
      .offset(location)
      .execute();
    const deliveries = rows.map((row) => {
      // A webhook's payload is stored before its owner's rights are applied.
      const content = kind === "webhook" ? null : (row.content ?? row.payload);
      return {
        id: row.id,
        time: new Date(row.at).toISOString(),
        topic: row.topic,
        title: content === null ? null : readContent(content).title,
        recipient: row.recipient,
        state: row.state,
        tries: row.tries,
        nextTime: momentOrNull(row.nextAt),
        problem: readProblem(row.problem),
      };
    });
    return { total: await countOf(chosen), deliveries };
  }),

  route(retryDeliveries, ({ scope, input: { channelId, id } }) =>
    scope.commit(async (tx) => {
      await ownChannel(tx, channelId);
      const failed = tx.update("outbox").where("channelId", "=", channelId).where("state", "=", "failed");
      const chosen = id === undefined ? failed : failed.where("id", "=", id);
      await chosen.set({ state: "waiting", tries: 0, nextAt: tx.now }).execute();
      await tryWaitingNow(tx, channelId, id);
      return null;
    }),
  ),
];

/** The rest waits for the next round. */
export async function dropOldMessages(database: Database): Promise<void> {
  for (const table of ["outbox", "messages"] as const) {
    const before = Date.now() - DAYS_KEPT[table] * DAY;
    const old = database.reader.selectFrom(table).select("id").where("at", "<", before);
    if (!(await old.limit(1).executeTakeFirst())) continue;
    await database.write((db) => db.deleteFrom(table).where("id", "in", old.limit(DROPPED_AT_ONCE)).execute());
  }
}
