import "../printing.css";
import { Callout, NonIdealState } from "@blueprintjs/core";
import { type ReactElement, useEffect } from "react";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { PluginNotice } from "../plugin/PluginNotice.tsx";
import { PrinterCards } from "./PrinterCards.tsx";
import { useSharedPrinters } from "./shared-printers.ts";
import { setStationTab } from "./station-tab.ts";
import { useSharingText } from "./text.ts";

/** Opening this page makes the tab the station of the user's shared printers. */
export default function StationPage(): ReactElement {
  const t = useSharingText();
  const query = useSharedPrinters();
  useEffect(() => setStationTab(true), []);
  const toPrinters = <LinkButton to="/print/printers" text={t("toPrinters")} />;
  return (
    <Page title={t("station")} actions={toPrinters}>
      <Loaded query={query} staysUsable>
        {({ printers }) => {
          const own = printers.filter((printer) => printer.own);
          if (own.length === 0) return <NonIdealState title={t("sharesNone")} description={t("sharesNoneHelp")} />;
          return (
            <>
              {own.some(({ via }) => via === "plugin") && <PluginNotice />}
              <Callout compact icon={null}>
                {t("keepOpen")}
              </Callout>
              <PrinterCards printers={own} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
