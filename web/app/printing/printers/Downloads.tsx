import { AnchorButton } from "@blueprintjs/core";
import { Download } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { listDrivers } from "../../../common/drivers/api.ts";
import { config } from "../../core/config.ts";
import { explainHeldDownload } from "../../core/files.ts";
import { formatMegabytes } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { usePrinterText } from "./text.ts";

export function Downloads(): ReactElement {
  const t = usePrinterText();
  const query = useCall(listDrivers, { language: useLanguage() });
  return (
    <Panel title={t("downloads")}>
      <p className="muted">{t("downloadsHelp")}</p>
      <Loaded query={query}>
        {(drivers) => (
          <div className="row">
            {drivers.length === 0 && t("noDownloads")}
            {drivers.map(({ name, fileName, url, bytes, sha256 }) => (
              <AnchorButton
                key={url}
                role="link"
                icon={<Download />}
                href={config.get().url + url}
                download={fileName}
                onClick={explainHeldDownload}
                title={`SHA-256 ${sha256}`}
                text={`${name} · ${formatMegabytes(bytes)}`}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
