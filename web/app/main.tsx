import "./core/policy.ts";
import "@blueprintjs/core/lib/css/blueprint.css";
import "./ui/base.css";
import "./ui/touch.css";
import { BlueprintProvider, FocusStyleManager } from "@blueprintjs/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router-dom";
import { loadConfig } from "./core/config.ts";
import { queryClient } from "./core/queries.ts";
import { session } from "./core/session.ts";
import { tab } from "./core/tab.ts";
import { loadScreen } from "./shell/LateScreen.tsx";
import { resolve } from "./shell/routes.ts";
import { Shell } from "./shell/Shell.tsx";
import { Feedback } from "./ui/feedback.tsx";

// A duplicated tab takes its copies of the drafts at once, before the other tab changes them.
if (tab.copyOf) void import("./core/drafts.ts");

FocusStyleManager.onlyShowFocusOnTabs();
const router = createBrowserRouter([{ path: "*", element: <Shell /> }]);
const configured = loadConfig();

// The first screen's code loads beside the configuration. If that fails, the screen says so when it is shown.
const firstRoute = resolve(router.state.location, session.get());
if (typeof firstRoute !== "string") loadScreen(firstRoute.screen).catch(() => {});

void configured.then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={queryClient}>
      <BlueprintProvider>
        <RouterProvider router={router} />
        <Feedback />
      </BlueprintProvider>
    </QueryClientProvider>,
  ),
);
