import "./counting.css";
import { AnchorButton, Code, H5, Pre } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { httpsAuthority, httpsInfo } from "../../../common/site/api.ts";
import { useCall } from "../../core/queries.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { useText } from "./text.ts";

export default function TrustPage(): ReactElement {
  const t = useText();
  return (
    <div className="count">
      <h1 style={{ flex: "none", margin: "12px 0" }}>{t("trustTitle")}</h1>
      <p>{t("trustWhy")}</p>
      <Loaded query={useCall(httpsInfo, {})}>
        {({ port, fingerprint }) => (
          <>
            {port === null && (
              <>
                <p>{t("trustNone")}</p>
                <Pre style={{ whiteSpace: "pre-wrap" }}>--host 0.0.0.0 --https-port 8443</Pre>
              </>
            )}
            {fingerprint && (
              <>
                <p>{t("trustLimited")}</p>
                <Code style={{ overflowWrap: "anywhere" }}>{fingerprint}</Code>
                <AnchorButton size="large" href={httpsAuthority.path} text={t("trustDownload")} />
                <section className="panel">
                  <H5>Android</H5>
                  {t("trustAndroid")}
                </section>
                <section className="panel">
                  <H5>iPhone</H5>
                  {t("trustIphone")}
                </section>
              </>
            )}
            {port !== null && (
              <AnchorButton
                size="large"
                intent="primary"
                href={`https://${location.hostname}:${port}/inventory/count`}
                text={t("trustOpen")}
              />
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
