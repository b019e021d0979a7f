import { Button } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type SharedPrinter, unsharePrinter } from "../../../common/printing/sharing/api.ts";
import { write } from "../../core/queries.ts";
import { useSession } from "../../core/session.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { JobAtStation } from "./JobAtStation.tsx";
import { QueueList } from "./QueueList.tsx";
import { StationHelp, StationTag } from "./StationNote.tsx";
import { useSharingText } from "./text.ts";

function PrinterCard({ printer }: { printer: SharedPrinter }): ReactElement {
  const t = useSharingText();
  const { IsAdmin } = useSession();
  const { id, name, hostName, profile, own, isOnServer, isShared, queue, revision } = printer;
  const [first] = queue;
  async function unshare(): Promise<void> {
    const message = t(queue.length > 0 ? "unshareJobsAsk" : "unshareAsk", { name, count: queue.length });
    if (await confirm({ message, action: t("unshare") })) await write(unsharePrinter, { id, revision });
  }
  const origin = isOnServer ? t("onServer") : t("sharedBy", { host: hostName ?? t("formerHost") });
  return (
    <section className="panel stack" aria-label={name}>
      <div className="row shared-printer-head">
        <h3 className="print-heading grow wrap-anywhere">{name}</h3>
        <StationTag printer={printer} />
        <div className="muted wrap-anywhere">
          {isShared ? origin : t("noLongerShared")} · {profile.dpi} dpi
        </div>
      </div>
      <StationHelp printer={printer} />
      <QueueList printer={printer}>{first && <JobAtStation printer={printer} job={first} />}</QueueList>
      {isShared && !isOnServer && (own || IsAdmin) && (
        <div className="row shared-printer-foot">
          <Button size="small" variant="outlined" text={t("unshare")} onClick={() => unshare().catch(showError)} />
        </div>
      )}
    </section>
  );
}

export function PrinterCards({ printers }: { printers: readonly SharedPrinter[] }): ReactElement {
  return (
    <div className="printer-queue shared-printers">
      {printers.map((printer) => (
        <PrinterCard key={printer.id} printer={printer} />
      ))}
    </div>
  );
}
