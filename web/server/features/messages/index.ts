import type { Feature } from "../../platform/http/route.ts";
import { onQueued } from "../../platform/messages/outbox.ts";
import { channelRoutes } from "./channels.ts";
import { digestRoute, writeDueDigests } from "./digest.ts";
import { inboxRoutes } from "./inbox.ts";
import { dropOldMessages, logRoutes } from "./log.ts";
import { sendDue } from "./sender.ts";
import type { Sources } from "./sources.ts";

export function messages(sources: Sources): Feature {
  return {
    routes: [...inboxRoutes, ...channelRoutes(sources), ...logRoutes, digestRoute(sources.reminders)],
    async upkeep(server) {
      // A commit starts the sending at once. The upkeep is for retries, and for what a dead server has left.
      onQueued(server.database, (companyId) => server.background(() => sendDue(server, sources, companyId)));
      await sendDue(server, sources);
      await dropOldMessages(server.database);
      await writeDueDigests(server, sources.reminders);
    },
  };
}
