import type { Feature } from "../../platform/http/route.ts";
import { binRoutes, emptyOldEntries } from "./bin.ts";
import { bulkRoutes } from "./bulk/routes.ts";
import { codeRoutes } from "./codes.ts";
import { contradictionsRoute } from "./contradictions.ts";
import { detailRoutes } from "./details.ts";
import { parameterMoveRoutes } from "./field-parameters/move.ts";
import { heldRoute } from "./held.ts";
import { checkLeftLabels } from "./labels/checks.ts";
import { partRoutes } from "./parts.ts";
import { dropUnusedPictures, pictureRoutes } from "./pictures.ts";
import { purchaseRoutes } from "./purchase.ts";
import { listRoutes } from "./query/list.ts";
import { findRoute } from "./query/palette.ts";
import { resolveRoute } from "./revisions.ts";
import { saveRoutes } from "./save.ts";
import { sameSerialsRoute } from "./serials.ts";

export const assets: Feature = {
  routes: [
    ...listRoutes,
    findRoute,
    resolveRoute,
    ...detailRoutes,
    ...saveRoutes,
    ...codeRoutes,
    ...pictureRoutes,
    ...binRoutes,
    ...bulkRoutes,
    ...purchaseRoutes,
    contradictionsRoute,
    heldRoute,
    ...partRoutes,
    sameSerialsRoute,
    ...parameterMoveRoutes,
  ],
  async upkeep(server) {
    await checkLeftLabels(server);
    await emptyOldEntries(server);
    await dropUnusedPictures(server);
  },
};
