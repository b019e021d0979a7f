// What an employee sees around her screens, with a personal link or with a login.
import "./my.css";
import { Button, NonIdealState } from "@blueprintjs/core";
import { Box, Link as LinkIcon, LogOut } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useEffect, useMemo, useState } from "react";
import { useLocation, useNavigate } from "react-router-dom";
import { MINUTE } from "../../common/calendar.ts";
import { type Me, myProfile } from "../../common/my/assets.ts";
import { MY_HOME } from "../../common/organization/personal-links.ts";
import { CallError } from "../core/api.ts";
import { setCompanyZone } from "../core/clock.ts";
import { MeContext } from "../core/employee.ts";
import { closeLink, forgetLink, openLink, tokenFor } from "../core/personal-link.ts";
import { queryClient, useCall } from "../core/queries.ts";
import { session } from "../core/session.ts";
import { useStored } from "../core/stored.ts";
import { confirm } from "../ui/feedback.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { MyTab } from "../ui/MyTab.tsx";
import { Switches } from "../ui/Switches.tsx";
import { PARTS } from "./parts.ts";
import { useMyText } from "./text.ts";

function WayOut({ me }: { me: Me }): ReactElement {
  const t = useMyText();
  const navigate = useNavigate();
  if (!me.byLink)
    return <LinkButton variant="minimal" to="/" icon={<LogOut />} title={t("toOffice")} aria-label={t("toOffice")} />;

  async function forget(): Promise<void> {
    if (!(await confirm({ message: t("forgetQuestion"), action: t("forget") }))) return;
    forgetLink();
    await navigate(MY_HOME, { replace: true });
  }
  return <Button variant="minimal" icon={<LogOut />} title={t("forget")} aria-label={t("forget")} onClick={forget} />;
}

function NoWayIn({ reason }: { reason: string }): ReactElement {
  const t = useMyText();
  const { pathname, search } = useLocation();
  const login = `/login?${new URLSearchParams({ redirect: pathname + search })}`;
  return (
    <main className="screen">
      <NonIdealState
        icon={<LinkIcon size={48} />}
        title={<h1 className="page-title">{t("myAssets")}</h1>}
        description={reason}
        action={<LinkButton to={login} text={t("logIn")} />}
      >
        <div className="row">
          <Switches />
        </div>
      </NonIdealState>
    </main>
  );
}

/** A link may end while its pages are open. Whichever of them learns of it, the frame says so. */
function useLinkEnd(): string | undefined {
  const [reason, setReason] = useState<string>();
  useEffect(
    () =>
      queryClient.getQueryCache().subscribe(({ query }) => {
        const { error } = query.state;
        if (error instanceof CallError && error.code === "linkEnded") setReason(error.message);
      }),
    [],
  );
  return reason;
}

function Framed({ children }: { children: ReactNode }): ReactElement {
  const t = useMyText();
  const query = useCall(myProfile, {}, { refetchInterval: 5 * MINUTE });
  const { data } = query;
  const linkEnd = useLinkEnd();
  useMemo(() => data && setCompanyZone(data.timeZone), [data]);
  if (linkEnd) return <NoWayIn reason={linkEnd} />;
  return (
    <Loaded query={query} staysUsable>
      {(me) => (
        <MeContext value={me}>
          <div className="my-frame">
            <header>
              <div className="grow">
                <strong>{me.name}</strong>
                <div className="muted">{[me.companyName, me.departmentName].filter(Boolean).join(" · ")}</div>
              </div>
              <Switches />
              <WayOut me={me} />
            </header>
            <main>{children}</main>
            <nav aria-label={t("myAssets")}>
              <MyTab to={MY_HOME} icon={<Box />} text={t("assetsTab")} />
              {PARTS.map(({ file, Tab }) => Tab && <Tab key={file} />)}
            </nav>
          </div>
        </MeContext>
      )}
    </Loaded>
  );
}

export default function MyFrame({ children }: { children: ReactNode }): ReactElement {
  const t = useMyText();
  useStored(session);
  openLink(useLocation().hash);
  const token = tokenFor("employee");
  // What was read for one person must not be shown to the next, so the cache is emptied before her screens mount.
  useMemo(() => queryClient.removeQueries(), [token]);
  useEffect(
    () => () => {
      closeLink();
      queryClient.removeQueries();
    },
    [],
  );
  return token ? <Framed key={token}>{children}</Framed> : <NoWayIn reason={t("needsLink")} />;
}
