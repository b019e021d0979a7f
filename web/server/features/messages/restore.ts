// A backup may hold entries as waiting that were sent after it was made, and channels that were deleted since.
import type { DeliveryState } from "../../../common/messages/channels.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import type { ChannelRow, DigestRow, OutboxRow } from "../../platform/messages/tables.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";

const MAYBE_SENT = {
  zh: "数据已从备份恢复。这条消息可能在备份之后已经发出，因此没有再发。",
  en: "The data was restored from a backup. This may have been sent after the backup, so it was not sent again.",
};

/** How far a company's sending had come just before a restore. */
export interface Sending {
  readonly channels: readonly Pick<ChannelRow, "id" | "edits">[];
  readonly unsent: readonly Pick<OutboxRow, "id" | "state">[];
  readonly digest?: Pick<DigestRow, "day" | "writtenThrough">;
}

export async function readSending(scope: Scope): Promise<Sending> {
  return {
    channels: await scope.select("channels").select(["id", "edits"]).where("isPaused", "=", 0).execute(),
    unsent: await scope.select("outbox").select(["id", "state"]).where("state", "in", ["waiting", "failed"]).execute(),
    digest: await scope.select("digests").select(["day", "writtenThrough"]).executeTakeFirst(),
  };
}

/** Without `later`, nothing is known: every channel is paused, since this may be a copy beside the real server. */
export async function repeatNothing(tx: WriteScope, later?: Sending): Promise<void> {
  const now = await readSending(tx);

  const isUnchanged = ({ id, edits }: Sending["channels"][number]): boolean =>
    later?.channels.some((each) => each.id === id && each.edits === edits) ?? false;
  const doubtful = now.channels.filter((channel) => !isUnchanged(channel)).map(({ id }) => id);
  await tx.update("channels").set({ isPaused: 1 }).where(tx.among("id", doubtful)).execute();

  const laterStates = new Map(later?.unsent.map(({ id, state }) => [id, state]));
  // One that has failed can be sent by hand.
  const stateOf = (id: number): DeliveryState => laterStates.get(id) ?? (later ? "skipped" : "failed");
  for (const state of ["skipped", "failed"] as const) {
    const ids = now.unsent.filter((entry) => entry.state !== state && stateOf(entry.id) === state).map(({ id }) => id);
    const ended = { state, nextAt: null, problem: JSON.stringify(MAYBE_SENT) };
    await tx.update("outbox").set(ended).where(tx.among("id", ids)).execute();
  }

  const digest = later ? later.digest : now.digest && { day: tx.today(), writtenThrough: null };
  if (digest && digest.day >= (now.digest?.day ?? "")) {
    await tx.insert("digests", [{ hour: null, ...digest }], orUpdate(["companyId"], ["day", "writtenThrough"]));
  }
}
