import { createPath, type Location, matchRoutes } from "react-router-dom";
import { hasLink } from "../core/personal-link.ts";
import type { Screen } from "../core/screen.ts";
import { type Session, sessionAllows } from "../core/session.ts";

export const HOME = "/dashboard";

export interface ScreenRoute {
  /** No two routes have the same. */
  readonly id: string;
  readonly path: string;
  readonly screen: Screen;
}

export const ROUTES: ScreenRoute[] = Object.values(
  import.meta.glob<Screen[]>("../*/screens.ts", { eager: true, import: "screens" }),
)
  .flat()
  .map((screen) => ({ id: `${screen.path}?${screen.parameter ?? ""}`, path: screen.path, screen }));

const REDIRECTS = new Map([
  ["", HOME],
  ["/asset", "/asset/list"],
  ["/inventory", "/inventory/list"],
  ["/organization", "/organization/dept-list"],
  ["/permission", "/permission/role-list"],
  ["/template", "/template/public"],
  ["/uesr", "/uesr/information"],
]);

export function routeAt(pathname: string, search = ""): ScreenRoute | undefined {
  const path = matchRoutes(ROUTES, { pathname })?.[0]?.route.path;
  const routes = ROUTES.filter((route) => route.path === path);
  const params = new URLSearchParams(search);
  return (
    routes.find(({ screen }) => screen.parameter && params.get(screen.parameter)) ??
    routes.find(({ screen }) => !screen.parameter)
  );
}

/** The screen that this user gets at this address, or the address to go to instead. */
export function resolve(location: Location, user: Session | null): ScreenRoute | string {
  const route = routeAt(location.pathname, location.search);
  // The employee's frame says itself what to do when there is neither a link nor a login.
  if (route?.screen.access === "public" || route?.screen.access === "employee") return route;
  const path = location.pathname.replace(/\/+$/, "").toLowerCase();
  // A label that an employee scans with her phone's own camera app.
  if (!user && path.startsWith("/a/") && hasLink())
    return `/my/count?${new URLSearchParams({ label: location.pathname })}`;
  if (!user) return path ? `/login?${new URLSearchParams({ redirect: createPath(location) })}` : "/login";
  if (route) return sessionAllows(user, route.screen.access) ? route : "/error/401";
  const pathname = /^\/user(\/|$)/.test(path) ? path.replace("user", "uesr") : REDIRECTS.get(path);
  return pathname ? createPath({ ...location, pathname }) : "/404";
}
