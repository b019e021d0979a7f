import type { Feature } from "../http/route.ts";
import { loginRoutes } from "./login.ts";

export const accounts: Feature = { routes: loginRoutes };
