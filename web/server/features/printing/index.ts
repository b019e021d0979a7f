import { freezeBatch, freezePlaces } from "../../../common/printing/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { dropExpiredBatches, freeze } from "./batches.ts";
import { trimJobBatches } from "./job-batch.ts";
import { jobRoutes } from "./jobs.ts";
import { labelQueueRoutes } from "./label-queue.ts";
import { marksRoute } from "./marks.ts";
import { outdatedRoutes } from "./outdated.ts";
import { partRoutes } from "./parts.ts";
import { freezePlaceLabels } from "./place-batches.ts";
import { progressRoutes } from "./progress.ts";
import { restRoute } from "./rest.ts";
import { sharingRoutes } from "./sharing/routes.ts";
import { keepSharedPrinters } from "./sharing/upkeep.ts";

export const printing: Feature = {
  routes: [
    route(freezeBatch, ({ input, scope }) => freeze(scope, input)),
    route(freezePlaces, ({ input, scope }) => freezePlaceLabels(scope, input)),
    ...partRoutes,
    ...sharingRoutes,
    ...jobRoutes,
    ...progressRoutes,
    restRoute,
    marksRoute,
    ...outdatedRoutes,
    ...labelQueueRoutes,
  ],
  async upkeep(server) {
    await keepSharedPrinters(server);
    await trimJobBatches(server);
    await dropExpiredBatches(server);
  },
};
