import type { Feature } from "../../platform/http/route.ts";
import { finishAbandoned } from "./finish.ts";
import { historyRoutes } from "./history-routes.ts";
import { startRoutes } from "./start-routes.ts";

export const imports: Feature = {
  routes: [...startRoutes, ...historyRoutes],
  upkeep: ({ database, stopping }) => finishAbandoned(database, stopping),
};
