// Which channels a user may see and change: the admin all, anyone else the webhooks that they have added.
import { apiErrors } from "../../../common/api/errors.ts";
import type { Message } from "../../../common/language.ts";
import { CHANNEL_NAMES } from "../../../common/messages/channels.ts";
import type { ChannelRow } from "../../platform/messages/tables.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";

export function ownChannels(scope: Scope): Query<"channels"> {
  const all = scope.select("channels");
  return scope.actor.isAdmin ? all : all.where("ownerId", "=", scope.actor.userId);
}

export async function ownChannel(scope: Scope, id: number): Promise<ChannelRow> {
  const channel = await ownChannels(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!channel) throw apiErrors.notFound();
  return channel;
}

/** What a channel's revision is made of. A hash of its secret would let that be guessed. */
export function versionOf({ id, edits }: ChannelRow): object {
  return { id, edits };
}

/** For the activity log. */
export function describeChannel({ kind, name }: Pick<ChannelRow, "kind" | "name">): Message {
  return {
    zh: `消息渠道“${name}”（${CHANNEL_NAMES[kind].zh}）`,
    en: `the channel “${name}” (${CHANNEL_NAMES[kind].en})`,
  };
}
