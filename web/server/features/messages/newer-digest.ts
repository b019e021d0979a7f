// A digest says all that is still to do, so a person's newer one makes an unsent older one needless.
import type { Person } from "../../platform/messages/people.ts";
import type { OutboxRow } from "../../platform/messages/tables.ts";
import type { RootScope } from "../../platform/scope/scope.ts";

export const DIGEST_TOPIC = "digest.daily";

/**
 * Gives this e-mail's turn to its person's newest digest, and answers whether there is one. Without that turn, those
 * whom the daily limit left out on one day would be left out on every day.
 */
export async function yieldToNewerDigest(scope: RootScope, entry: OutboxRow, person: Person): Promise<boolean> {
  if (entry.topic !== DIGEST_TOPIC) return false;
  const newest = await scope
    .select("messages")
    .select("id")
    .where(({ or, eb }) => or([eb("staffId", "=", person.id), eb("userId", "=", person.userId ?? 0)]))
    .where("topic", "=", DIGEST_TOPIC)
    .where("id", ">", entry.messageId ?? 0)
    .orderBy("id", "desc")
    .executeTakeFirst();
  if (!newest) return false;
  // An e-mail's id follows soon after its message's, so the index of ids finds it.
  const mail = await scope
    .select("outbox")
    .select("id")
    .where("channelId", "=", entry.channelId)
    .where("id", ">", newest.id)
    .where("messageId", "=", newest.id)
    .orderBy("id")
    .limit(1)
    .executeTakeFirst();
  if (!mail) return false;
  await scope.write((tx) => {
    const untried = tx.update("outbox").where("id", "=", mail.id).where("state", "=", "waiting").where("tries", "=", 0);
    return untried.set({ nextAt: entry.at }).execute();
  });
  return true;
}
