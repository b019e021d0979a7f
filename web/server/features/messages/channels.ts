import { shownName } from "../../../common/accounts/shown-name.ts";
import { allows } from "../../../common/api/permissions.ts";
import * as api from "../../../common/messages/channels.ts";
import { COUNT } from "../../platform/db/count.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { readSmtp, readTopics } from "../../platform/messages/stored.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale, revisionOf } from "../../platform/writes/revision.ts";
import { openKeys } from "./keys.ts";
import { describeChannel, ownChannel, ownChannels, versionOf } from "./own-channels.ts";
import { saveChannelRoute } from "./save-channel.ts";
import { courierFor } from "./sender.ts";
import { hasServerMail } from "./smtp.ts";
import type { Sources } from "./sources.ts";

async function readChannels(scope: Scope): Promise<api.Channel[]> {
  const rows = await ownChannels(scope)
    .leftJoin("users", (join) => join.onRef("users.id", "=", "channels.ownerId").on("users.enabled", "=", 1))
    .selectAll("channels")
    .select("users.name as ownerName")
    .orderBy("channels.id")
    .execute();
  const ids = rows.map(({ id }) => id);
  const counts = await scope
    .select("outbox")
    .select(["channelId", "state", COUNT])
    .where(scope.among("channelId", ids))
    .where("state", "in", ["waiting", "failed"])
    .groupBy(["channelId", "state"])
    .execute();
  const countOf = (id: number, state: api.DeliveryState): number =>
    counts.find((each) => each.channelId === id && each.state === state)?.count ?? 0;
  const lostIds = new Set<number>();
  for (const row of rows) if (!(await openKeys(scope, row))) lostIds.add(row.id);
  return rows.map((row) => ({
    id: row.id,
    kind: row.kind,
    name: row.name,
    language: row.language,
    topics: readTopics(row.topics),
    origin: row.origin,
    needsKeys: lostIds.has(row.id),
    isSigned: row.kind !== "mail" && row.secret !== "",
    smtp: readSmtp(row.smtp),
    ownerName: row.ownerName === null ? null : shownName(row.ownerName),
    isPaused: row.isPaused === 1,
    waiting: countOf(row.id, "waiting"),
    failed: countOf(row.id, "failed"),
    revision: revisionOf(versionOf(row)),
  }));
}

export function channelRoutes(sources: Sources): Route[] {
  return [
    route(api.listChannels, async ({ scope, server }) => {
      const events = sources.events.filter(({ access }) => allows(scope.actor, access));
      const digest = await scope.select("digests").select("hour").executeTakeFirst();
      return {
        channels: await readChannels(scope),
        events: events.map(({ name, label }) => ({ name, label })),
        hasServerMail: hasServerMail(server.settings),
        digestHour: digest?.hour ?? null,
      };
    }),

    saveChannelRoute(sources),

    route(api.deleteChannel, ({ scope, input: { id, revision } }) =>
      scope.commit(async (tx) => {
        const channel = await ownChannel(tx, id);
        await refuseStale(tx, id, versionOf(channel), revision);
        // Its log may be long. No call reaches it without the channel, and the upkeep clears it as it ages.
        await tx.delete("channels").where("id", "=", id).execute();
        const { zh, en } = describeChannel(channel);
        await logActivity(tx, "channel.delete", { zh: `删除${zh}`, en: `Deleted ${en}` });
        return null;
      }),
    ),

    route(api.testChannel, async ({ scope, server, input }) => {
      const courier = courierFor({ server, scope, sources, channel: await ownChannel(scope, input.id) });
      const outcome = await courier.sendTest().finally(() => courier.close?.());
      return scope.commit(async () => ({ problem: outcome.kind === "sent" ? null : outcome.problem }));
    }),
  ];
}
