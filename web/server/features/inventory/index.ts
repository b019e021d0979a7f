import type { Feature } from "../../platform/http/route.ts";
import { itemRoutes } from "./items.ts";
import { orderRoutes } from "./orders.ts";

export const inventory: Feature = { routes: [...orderRoutes, ...itemRoutes] };
