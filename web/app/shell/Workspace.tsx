// What a logged-in user sees around the screens. It stays mounted under a bare screen, to keep the cached ones.

import { Button } from "@blueprintjs/core";
import { Menu as MenuIcon } from "@blueprintjs/icons";
import { Activity, type ReactElement, useEffect, useState } from "react";
import { useLocation, useNavigate } from "react-router-dom";
import { z } from "zod";
import { currentLogin } from "../../common/accounts/login.ts";
import { MINUTE } from "../../common/calendar.ts";
import { BackupAlarm } from "../backups/BackupAlarm.tsx";
import { useLookup } from "../core/queries.ts";
import { session, useMay } from "../core/session.ts";
import { stored, useStored } from "../core/stored.ts";
import { Bell } from "../messages/Bell.tsx";
import { PrintWatch } from "../printing/PrintWatch.tsx";
import { usePhone } from "../ui/phone.ts";
import { Switches } from "../ui/Switches.tsx";
import { FindButton, ScanBar } from "./finder/FindButtons.tsx";
import type { FinderRequest } from "./finder/Finder.tsx";
import { LateFinder } from "./finder/LateFinder.tsx";
import { useFindKey, useGun } from "./finder/shortcuts.ts";
import { HOME, type ScreenRoute } from "./routes.ts";
import { ScreenView } from "./ScreenView.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { TagBar } from "./TagBar.tsx";
import { useShellText } from "./text.ts";
import { UserMenu } from "./UserMenu.tsx";
import { addressOf, isPinned, pinnedVisits, type Visit, withVisit } from "./visits.ts";

const sidebarOpen = stored("sidebar", z.boolean(), true);

/** The stored login lets the pages start with no network; the server's answer replaces it, and again each minute. */
function useFreshRights(): void {
  const { data } = useLookup(currentLogin, {}, { refetchInterval: MINUTE });
  useEffect(() => {
    const known = session.get();
    if (!data || known?.LoginID !== data.LoginID) return;
    const fresh = { ...data, token: known.token };
    // A new session renders the whole page again.
    if (JSON.stringify(fresh) !== JSON.stringify(known)) session.set(fresh);
  }, [data]);
}

/** `route` is undefined for the moment of a redirect. */
export function Workspace({ route }: { route?: ScreenRoute }): ReactElement {
  const t = useShellText();
  const may = useMay();
  const location = useLocation();
  const navigate = useNavigate();
  const isPhone = usePhone();
  const docked = useStored(sidebarOpen);
  const [drawer, setDrawer] = useState(false);
  const [state, setState] = useState<{ visits: Visit[]; at?: unknown }>(() => ({ visits: pinnedVisits() }));
  const [finder, setFinder] = useState<FinderRequest>();
  useFreshRights();
  useFindKey(() => setFinder({}));
  useGun(route?.screen, setFinder);
  if (route && state.at !== location) setState({ visits: withVisit(state.visits, { route, location }), at: location });

  const visits = state.visits.filter((visit) => may(visit.route.screen.access));
  const current = route && { route, location };
  const kept = visits.filter((visit) => visit.route !== route && visit.route.screen.cached);
  const mounted = current ? [...kept, current].sort((a, b) => a.route.id.localeCompare(b.route.id)) : kept;

  function close(which: (visit: Visit) => boolean): void {
    const left = visits.filter((visit) => isPinned(visit) || !which(visit));
    setState({ visits: left, at: location });
    const last = left.at(-1);
    if (!left.some((visit) => visit.route === route)) void navigate(last ? addressOf(last) : HOME);
  }

  const framed = !route?.screen.bare;
  const shown = isPhone ? drawer : docked;
  return (
    <div className="workspace">
      {framed && <Button className="skip" text={t("skip")} onClick={() => document.querySelector("main")?.focus()} />}
      {framed && shown && (
        <Sidebar current={route} visits={visits} onChoose={() => setDrawer(false)}>
          {isPhone && <Switches />}
        </Sidebar>
      )}
      {framed && isPhone && drawer && <div className="drawer-shade" aria-hidden onClick={() => setDrawer(false)} />}
      {framed && (
        <header className="top-bar">
          <Button
            variant="minimal"
            icon={<MenuIcon />}
            aria-label={t("toggleMenu")}
            title={t("toggleMenu")}
            aria-expanded={shown}
            onClick={() => (isPhone ? setDrawer(!drawer) : sidebarOpen.set(!docked))}
          />
          <TagBar current={route} visits={visits} onClose={close} />
          {!isPhone && <FindButton onOpen={setFinder} />}
          <PrintWatch />
          <BackupAlarm />
          <Bell />
          {!isPhone && <Switches />}
          <UserMenu />
        </header>
      )}
      {!framed && <PrintWatch />}
      <main tabIndex={-1}>
        {mounted.map((visit) => (
          <Activity key={visit.route.id} mode={visit === current ? "visible" : "hidden"}>
            <ScreenView {...visit} />
          </Activity>
        ))}
      </main>
      {isPhone && !route?.screen.takesScans && <ScanBar onOpen={setFinder} />}
      <LateFinder request={finder} onClose={() => setFinder(undefined)} />
    </div>
  );
}
