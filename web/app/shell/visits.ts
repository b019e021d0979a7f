import { createPath, type Location } from "react-router-dom";
import { HOME, routeAt, type ScreenRoute } from "./routes.ts";

/** An open screen and the address that it last had. */
export interface Visit {
  readonly route: ScreenRoute;
  readonly location: Location;
}

export const isPinned = ({ route }: Visit): boolean => route.path === HOME;
export const addressOf = ({ location }: Visit): string => createPath(location);

export function pinnedVisits(): Visit[] {
  const route = routeAt(HOME);
  return route ? [{ route, location: { pathname: HOME, search: "", hash: "", state: null, key: "home" } }] : [];
}

/** One visit for each screen, in the order in which they were opened. */
export function withVisit(visits: readonly Visit[], visit: Visit): Visit[] {
  const known = visits.some(({ route }) => route === visit.route);
  if (known) return visits.map((each) => (each.route === visit.route ? visit : each));
  return visit.route.screen.bare ? [...visits] : [...visits, visit];
}
