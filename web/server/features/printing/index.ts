import { freezeBatch, freezePlaces, readBatchPart } from "../../../common/printing/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { dropExpiredBatches, findBatch, freeze } from "./batches.ts";
import { readKeptPart, trimJobBatches } from "./job-batch.ts";
import { jobRoutes } from "./jobs.ts";
import { labelQueueRoutes } from "./label-queue.ts";
import { marksRoute } from "./marks.ts";
import { outdatedRoutes } from "./outdated.ts";
import { freezePlaceLabels } from "./place-batches.ts";
import { progressRoutes } from "./progress.ts";
import { restRoute } from "./rest.ts";
import { refuseHiddenPrice, withinScope } from "./rights.ts";
import { sharingRoutes } from "./sharing/routes.ts";
import { keepSharedPrinters } from "./sharing/upkeep.ts";

export const printing: Feature = {
  routes: [
    route(freezeBatch, ({ input, scope }) => freeze(scope, input)),
    route(freezePlaces, ({ input, scope }) => freezePlaceLabels(scope, input)),
    route(readBatchPart, async ({ input: { id, part }, scope }) => {
      refuseHiddenPrice(scope, (await findBatch(scope, id)).priceColumn);
      return { assets: await withinScope(scope, await readKeptPart(scope, id, part)) };
    }),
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
