import { lazy, type ReactElement, Suspense } from "react";
import { useRoutes } from "react-router-dom";
import type { Screen } from "../core/screen.ts";

const SCREENS = Object.values(import.meta.glob<Screen[]>("../*/screens.ts", { eager: true, import: "screens" })).flat();
const ROUTES = SCREENS.map(({ path, load }) => ({ path, Component: lazy(load) }));

export function Shell(): ReactElement {
  return (
    <main className="screen">
      <Suspense>{useRoutes(ROUTES)}</Suspense>
    </main>
  );
}
