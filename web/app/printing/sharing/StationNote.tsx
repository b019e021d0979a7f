// Whether a shared printer's station is there.
import { type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import type { SharedPrinter } from "../../../common/printing/sharing/api.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { needsSomeone, useSharedPrinters } from "./shared-printers.ts";
import { useSharingText } from "./text.ts";

export function StationTag({ printer }: { printer: SharedPrinter }): ReactElement {
  const t = useSharingText();
  const tag = (intent: Intent, text: string): ReactElement => (
    <Tag minimal intent={intent} role="status">
      {text}
    </Tag>
  );
  if (printer.station === "away") return tag("warning", t("away"));
  return needsSomeone(printer) ? tag("danger", t("needsSomeone")) : tag("success", t("ready"));
}

/** Why the station cannot print. Nothing when it can. */
export function StationHelp({ printer }: { printer: SharedPrinter }): ReactNode {
  const t = useSharingText();
  const { station, isOnServer, hostName, seenAt } = printer;
  if (station === "ready") return null;
  const time = formatMoment(seenAt);
  if (isOnServer) return <div className="wrap-anywhere">{t("serverHelp")}</div>;
  return <div className="wrap-anywhere">{t(`${station}Help`, { host: hostName ?? t("formerHost"), time })}</div>;
}

/** For the printer that is chosen on the print page. */
export function StationNote({ printerId }: { printerId: string }): ReactNode {
  const t = useSharingText();
  const printer = useSharedPrinters().data?.printers.find(({ id }) => String(id) === printerId);
  if (!printer) return null;
  const { queue } = printer;
  const labels = formatCount(queue.reduce((sum, { total, confirmed }) => sum + total - confirmed, 0));
  return (
    <div className="station-note">
      <div className="row">
        <StationTag printer={printer} />
        <span className="muted">{queue.length > 0 ? t("ahead", { count: queue.length, labels }) : t("noQueue")}</span>
      </div>
      <StationHelp printer={printer} />
    </div>
  );
}
