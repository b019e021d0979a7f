import type { Feature } from "../../platform/http/route.ts";
import { listRoutes } from "./list.ts";
import { readPlanRoutes } from "./read-plans.ts";
import { recordRoutes } from "./records.ts";
import { savePlanRoutes } from "./save-plans.ts";

export const due: Feature = { routes: [...listRoutes, ...readPlanRoutes, ...savePlanRoutes, ...recordRoutes] };
