import type { Feature } from "../../platform/http/route.ts";
import { assetRoutes } from "./assets.ts";
import { countRoutes } from "./count.ts";
import { faultRoutes } from "./faults.ts";
import { handOverRoutes } from "./hand-overs.ts";
import { linkRoutes } from "./links.ts";

export const my: Feature = {
  routes: [...assetRoutes, ...handOverRoutes, ...faultRoutes, ...countRoutes, ...linkRoutes],
};
