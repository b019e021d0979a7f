import { Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { formatMegabytes, formatMoment } from "../core/format.ts";
import { Facts } from "../ui/Facts.tsx";
import type { BackupStatus } from "./status.ts";
import { useBackupText } from "./text.ts";

export function Backups({ status: { folder, days, lastGood, failure } }: { status: BackupStatus }): ReactElement {
  const t = useBackupText();
  return (
    <div className="panel stack long-facts">
      {failure && (
        <Callout intent="danger" title={t("failedAt", { time: formatMoment(failure.time) })}>
          {failure.reason} {t("triesAgain")}
        </Callout>
      )}
      <Facts
        facts={[
          [t("lastGood"), lastGood ? formatMoment(lastGood.time) : t("none")],
          [t("size"), lastGood && formatMegabytes(lastGood.bytes)],
          [t("file"), lastGood?.path],
          [t("folder"), folder],
        ]}
      />
      <div className="muted">
        <p>{t("how", { days })}</p>
        <p>{t("otherDisk")}</p>
        <p>{t("restore")}</p>
      </div>
    </div>
  );
}
