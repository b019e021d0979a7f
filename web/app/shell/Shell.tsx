import { useNoCountingDataWhen } from "./counting-data.ts";
import "./shell.css";
import "../core/theme.ts";
import { lazy, type ReactElement, Suspense, useEffect } from "react";
import { Navigate, useLocation } from "react-router-dom";
import { FORCED_LOGOUT } from "../core/api.ts";
import { session } from "../core/session.ts";
import { useStored } from "../core/stored.ts";
import { useLanguage } from "../core/text.ts";
import { showWarning } from "../ui/feedback.tsx";
import { Loading } from "../ui/Loaded.tsx";
import { useSiteName } from "../ui/site-name.ts";
import { resolve } from "./routes.ts";
import { ScreenView } from "./ScreenView.tsx";
import { useShellText } from "./text.ts";
import { Workspace } from "./Workspace.tsx";

const MyFrame = lazy(() => import("../my/MyFrame.tsx"));

export function Shell(): ReactElement {
  const t = useShellText();
  const location = useLocation();
  const user = useStored(session);
  const language = useLanguage();
  const siteName = useSiteName();
  const found = resolve(location, user);
  const route = typeof found === "string" ? undefined : found;
  useEffect(() => {
    if (route) document.title = `${route.screen.title[language]} | ${siteName}`;
  }, [route, language, siteName]);
  useEffect(() => {
    const tell = (): void => showWarning(t("loggedOut"));
    addEventListener(FORCED_LOGOUT, tell);
    return () => removeEventListener(FORCED_LOGOUT, tell);
  }, [t]);
  useNoCountingDataWhen(user === null);

  if (route?.screen.access === "employee") {
    return (
      <Suspense fallback={<Loading />}>
        <MyFrame>
          <ScreenView route={route} location={location} />
        </MyFrame>
      </Suspense>
    );
  }
  if (route?.screen.access === "public") {
    return (
      <main className="screen">
        <ScreenView route={route} location={location} />
      </main>
    );
  }
  return (
    <>
      {typeof found === "string" && <Navigate key={location.key} to={found} replace />}
      {user && <Workspace key={user.LoginID} route={route} />}
    </>
  );
}
