import "./user-center.css";
import { Tab, Tabs } from "@blueprintjs/core";
import { lazy, type ReactElement, Suspense } from "react";
import { z } from "zod";
import { Backups } from "../backups/Backups.tsx";
import { useBackupStatus } from "../backups/status.ts";
import { useBackupText } from "../backups/text.ts";
import { useSession } from "../core/session.ts";
import { TwoFactorPanel } from "../sign-in/TwoFactorPanel.tsx";
import { useAddressFilters } from "../ui/address.ts";
import { Loading } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { CompanyForm } from "./CompanyForm.tsx";
import { Profile } from "./Profile.tsx";
import { Tokens } from "./Tokens.tsx";
import { useUserText } from "./text.ts";

const SignInSettings = lazy(() => import("../sign-in/SignInSettings.tsx"));

const FILTERS = { tab: z.enum(["profile", "company", "sign-in", "tokens", "backups"]) };

export default function UserCenterPage(): ReactElement {
  const t = useUserText();
  const { IsAdmin } = useSession();
  const [{ tab = "profile" }, change] = useAddressFilters(FILTERS);
  const backups = useBackupStatus();
  const backupText = useBackupText();
  const isHidden = ((tab === "company" || tab === "sign-in") && !IsAdmin) || (tab === "backups" && !backups);
  const profile = (
    <div className="stack">
      <Profile />
      <TwoFactorPanel />
    </div>
  );
  const signIn = <Suspense fallback={<Loading />}>{tab === "sign-in" && <SignInSettings />}</Suspense>;
  return (
    <Page title={t("title")}>
      <Tabs
        id="user-center"
        className="user-center"
        animate={false}
        selectedTabId={isHidden ? "profile" : tab}
        onChange={(chosen) => change({ tab: FILTERS.tab.parse(chosen) })}
      >
        <Tab id="profile" title={t("profile")} panel={profile} />
        {IsAdmin && <Tab id="company" title={t("company")} panel={<CompanyForm />} />}
        {IsAdmin && <Tab id="sign-in" title={t("signIn")} panel={signIn} />}
        <Tab id="tokens" title={t("tokens")} panel={<Tokens />} />
        {backups && <Tab id="backups" title={backupText("title")} panel={<Backups status={backups} />} />}
      </Tabs>
    </Page>
  );
}
