import type { ChannelKind } from "../../../common/messages/channels.ts";
import type { Scope } from "../scope/scope.ts";
import { readTopics } from "./stored.ts";

/** The ids of the channels of these kinds that are not paused. With a topic, only those that have chosen it. */
export async function openChannels(scope: Scope, kinds: readonly ChannelKind[], topic?: string): Promise<number[]> {
  const open = scope.select("channels").select(["id", "topics"]).where("isPaused", "=", 0);
  const rows = await open.where("kind", "in", kinds).orderBy("id").execute();
  return rows.filter(({ topics }) => topic === undefined || readTopics(topics).includes(topic)).map(({ id }) => id);
}

export async function hasMail(scope: Scope): Promise<boolean> {
  return (await openChannels(scope, ["mail"])).length > 0;
}
