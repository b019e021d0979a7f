import type { Feature } from "../../platform/http/route.ts";
import { assetRoutes } from "./assets.ts";

export const my: Feature = { routes: [...assetRoutes] };
