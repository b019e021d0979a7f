import type { Feature } from "../../platform/http/route.ts";
import { entranceRoutes } from "./entrance.ts";
import { settingsRoutes } from "./settings.ts";
import { syncRoutes } from "./sync.ts";
import { twoFactorRoutes } from "./two-factor.ts";

export const signIn: Feature = { routes: [...entranceRoutes, ...twoFactorRoutes, ...settingsRoutes, ...syncRoutes] };
