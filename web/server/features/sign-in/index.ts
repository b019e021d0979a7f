import type { Feature } from "../../platform/http/route.ts";
import { entranceRoutes } from "./entrance.ts";
import { checkDirectories } from "./hourly-leavers.ts";
import { settingsRoutes } from "./settings.ts";
import { syncRoutes } from "./sync.ts";
import { twoFactorRoutes } from "./two-factor.ts";

export const signIn: Feature = {
  routes: [...entranceRoutes, ...twoFactorRoutes, ...settingsRoutes, ...syncRoutes],
  upkeep: checkDirectories,
};
