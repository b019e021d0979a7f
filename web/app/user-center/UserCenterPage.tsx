import "./user-center.css";
import { Tab, Tabs } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { useSession } from "../core/session.ts";
import { useAddressFilters } from "../ui/address.ts";
import { Page } from "../ui/Page.tsx";
import { CompanyForm } from "./CompanyForm.tsx";
import { Profile } from "./Profile.tsx";
import { Tokens } from "./Tokens.tsx";
import { useUserText } from "./text.ts";

const FILTERS = { tab: z.enum(["profile", "company", "tokens"]) };

export default function UserCenterPage(): ReactElement {
  const t = useUserText();
  const { IsAdmin } = useSession();
  const [{ tab = "profile" }, change] = useAddressFilters(FILTERS);
  return (
    <Page title={t("title")}>
      <Tabs
        id="user-center"
        className="user-center"
        animate={false}
        selectedTabId={tab === "company" && !IsAdmin ? "profile" : tab}
        onChange={(chosen) => change({ tab: FILTERS.tab.parse(chosen) })}
      >
        <Tab id="profile" title={t("profile")} panel={<Profile />} />
        {IsAdmin && <Tab id="company" title={t("company")} panel={<CompanyForm />} />}
        <Tab id="tokens" title={t("tokens")} panel={<Tokens />} />
      </Tabs>
    </Page>
  );
}
