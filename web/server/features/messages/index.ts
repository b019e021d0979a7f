import type { Feature } from "../../platform/http/route.ts";
import { digestRoute, writeDueDigests } from "./digest.ts";
import { inboxRoutes } from "./inbox.ts";
import type { Sources } from "./sources.ts";

export function messages(sources: Sources): Feature {
  return {
    routes: [...inboxRoutes, digestRoute(sources.reminders)],
    async upkeep(server) {
      await writeDueDigests(server, sources.reminders);
    },
  };
}
