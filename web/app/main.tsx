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
import { tab } from "./core/tab.ts";
import { Shell } from "./shell/Shell.tsx";
import { Feedback } from "./ui/feedback.tsx";

// A duplicated tab takes its copies of the drafts at once, before the other tab changes them.
if (tab.copyOf) void import("./core/drafts.ts");

FocusStyleManager.onlyShowFocusOnTabs();
const router = createBrowserRouter([{ path: "*", element: <Shell /> }]);

void loadConfig().then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={queryClient}>
      <BlueprintProvider>
        <RouterProvider router={router} />
        <Feedback />
      </BlueprintProvider>
    </QueryClientProvider>,
  ),
);
