import type { Feature } from "../http/route.ts";
import { itemRoutes } from "./items.ts";
import { orderRoutes } from "./orders.ts";

export const inventory: Feature = { routes: [...orderRoutes, ...itemRoutes] };
