import { exportAssetIds, exportAssets } from "../../common/export/api.ts";
import { presentAssets } from "../assets/query/present.ts";
import { readAssets, selectedIds } from "../assets/query/select.ts";
import { type Feature, route } from "../http/route.ts";
import { finishAbandoned } from "./finish.ts";
import { historyRoutes } from "./history-routes.ts";
import { startRoutes } from "./start-routes.ts";

const exportRoutes = [
  route(exportAssetIds, ({ scope, input }) => selectedIds(scope, input)),
  route(exportAssets, ({ scope, input }) =>
    scope.snapshot(async (now) => presentAssets(now, await readAssets(now, input.ids))),
  ),
];

export const imports: Feature = {
  routes: [...startRoutes, ...historyRoutes, ...exportRoutes],
  upkeep: ({ database, stopping }) => finishAbandoned(database, stopping),
};
