import type { Feature } from "../../platform/http/route.ts";
import { itemRoutes } from "./items.ts";
import { lastCountsRoute } from "./last-counts.ts";
import { askForLabelRoute } from "./new-labels.ts";
import { orderRoutes } from "./orders.ts";
import { selfCountRoutes } from "./self-count.ts";
import { reviewOldOrders } from "./sightings.ts";
import { completeStages } from "./stages.ts";

export const inventory: Feature = {
  routes: [...orderRoutes, ...itemRoutes, lastCountsRoute, askForLabelRoute, ...selfCountRoutes],
  async upkeep(server) {
    await completeStages(server);
    await reviewOldOrders(server);
  },
};
