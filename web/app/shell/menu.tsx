import { Add, Barcode, Book, Box, Exchange, Help, Home, People, Tag, ThList, TickCircle } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import type { MenuGroup } from "../core/screen.ts";
import { useMay, useSession } from "../core/session.ts";
import { ROUTES, type ScreenRoute } from "./routes.ts";

/** The screens of the daily work, by path. They stand above the groups, in this order. */
export const DAILY_ICONS = new Map<string, ReactElement>([
  ["/dashboard", <Home key="home" />],
  ["/asset/list", <ThList key="list" />],
  ["/asset/info", <Add key="intake" />],
  ["/asset/business", <Exchange key="operations" />],
  ["/inventory/list", <TickCircle key="inventory" />],
  ["/inventory/count", <Barcode key="count" />],
]);

/** In the menu's order. */
export const GROUP_ICONS: Record<MenuGroup, ReactElement> = {
  home: <Home />,
  assets: <Box />,
  inventory: <TickCircle />,
  labels: <Tag />,
  books: <Book />,
  organization: <People />,
  account: <Help />,
};

const IN_ORDER = ROUTES.toSorted((a, b) => (a.screen.menu?.order ?? 0) - (b.screen.menu?.order ?? 0));

/** The screens in this user's menu. */
export function useMenuRoutes(): ScreenRoute[] {
  const may = useMay();
  const session = useSession();
  return IN_ORDER.filter(
    ({ screen: { menu, access } }) => menu && may(menu.access ?? access) && (!menu.when || menu.when(session)),
  );
}
