import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { type ReactElement, useMemo, useState } from "react";
import { useNavigate } from "react-router-dom";
import { labelSettings } from "../../../common/labels/settings.ts";
import type { Label } from "../../../common/labels/types.ts";
import { LIMITS } from "../../../common/limits.ts";
import type { PrinterProfile } from "../../../common/plugin/protocol.ts";
import { createJob, type Destination, type JobSummary, makesFile, printErrors } from "../../../common/printing/api.ts";
import { priceColumn } from "../../../common/printing/kept.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { countLabels, type Run } from "../../../common/printing/plan.ts";
import { type Check, isTooWide } from "../../../common/printing/preflight.ts";
import { unseenColumns } from "../../../common/printing/unseen-columns.ts";
import type { TemplateItem } from "../../../common/templates/api.ts";
import { call, isRefusal, messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { refreshAll } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { Failure } from "../../ui/Failure.tsx";
import { confirm, showError } from "../../ui/feedback.tsx";
import { feed, newJobKey } from "../jobs/runner.ts";
import { jobPath } from "../link.ts";
import { currentTemplate } from "../remembered.ts";
import { type Download, DownloadDialog, TO_DOWNLOAD } from "./DownloadDialog.tsx";
import { chooseFileTarget } from "./file-target.ts";
import { localAddressOf } from "./notes.ts";
import { usePrintText } from "./text.ts";
import { renewBatch } from "./use-batch.ts";
import { forgetOptions } from "./use-options.ts";

/** From this many labels on, a wrong roll or offset costs enough to try one first. */
const LONG_ROLL = 20;

function actionAt(printer: Destination | undefined): "print" | "savePdf" | "sendToShared" {
  if (printer?.via === "shared") return "sendToShared";
  return printer && makesFile(printer) ? "savePdf" : "print";
}

interface PrintButtonsProps {
  template: TemplateItem;
  set: LabelSet;
  /** These three are undefined until the preflight has ended. */
  label: Label | undefined;
  check: Check | undefined;
  runs: readonly Run[] | undefined;
  printer: Destination | undefined;
  profile: PrinterProfile | null | undefined;
  /** A column whose source is not confirmed. It holds the print and the download. */
  unconfirmed: string | undefined;
  /** Asked at the last moment. It tells the user itself what has changed. */
  isCurrent: () => Promise<boolean>;
}

export function PrintButtons({
  template,
  set,
  label,
  check,
  runs,
  printer,
  profile,
  unconfirmed,
  isCurrent,
}: PrintButtonsProps): ReactElement {
  const t = usePrintText();
  const navigate = useNavigate();
  const [starting, setStarting] = useState(false);
  const [download, setDownload] = useState<Download>();
  // A retry sends the same key, so that it does not make a second job.
  const key = useMemo(newJobKey, [runs, printer?.via, printer?.printerId]);
  // Another format of the same labels is the same job.
  const fileKey = useMemo(newJobKey, [runs]);
  const total = runs ? countLabels(runs) : 0;
  const seesPrices = useSeesPrices();
  const hiddenPrice = seesPrices || !set.batch ? undefined : priceColumn(set.rendering.bindings);
  const isHeld = unconfirmed !== undefined || hiddenPrice !== undefined;
  const ready =
    label && runs && !isHeld && total > 0 && total <= LIMITS.printLabels
      ? { settings: labelSettings(label), runs }
      : undefined;
  const tooWide = check !== undefined && isTooWide(check);
  const isForFile = printer?.via === "download";

  async function agreed(): Promise<boolean> {
    const failed = check?.rows.filter((row) => row.failed).length ?? 0;
    const address = localAddressOf(set, label);
    const ask = (message: string): Promise<boolean> => confirm({ message, action: t("goOn"), intent: "warning" });
    if (
      failed > 0 &&
      !(await ask(t("leaveOutAsk", { count: failed, failed: formatCount(failed), labels: formatCount(total) })))
    )
      return false;
    if (address !== undefined && !(await ask(t("localAsk", { address })))) return false;
    return isCurrent();
  }
  function freeze(
    job: NonNullable<typeof ready>,
    jobKey: string,
    destination: Destination,
    firstAlone = false,
  ): Promise<JobSummary> {
    const { templateID, templateVersion } = template;
    currentTemplate.set(templateID);
    const rows = { batchId: set.batch?.id ?? null, runs: job.runs.flat() };
    return call(createJob, {
      key: jobKey,
      templateID,
      templateVersion,
      ...rows,
      rendering: { ...set.rendering, unseenColumns: label && unseenColumns(label, set.rendering.bindings) },
      settings: job.settings,
      firstAlone,
      destination,
    }).catch((error: unknown) => {
      if (isRefusal(error, "printedSince")) renewBatch();
      throw error;
    });
  }
  async function print(firstAlone = false): Promise<void> {
    if (!ready || !printer) return;
    setStarting(true);
    try {
      if (!(await agreed())) return;
      const { id } = await freeze(ready, key, printer, firstAlone);
      await feed(id);
      forgetOptions();
      await navigate(jobPath(id));
    } finally {
      setStarting(false);
    }
  }
  async function offerDownload(): Promise<void> {
    if (!ready || !label || !(await agreed())) return;
    const keepJob = async (): Promise<JobSummary> => {
      const job = await freeze(ready, fileKey, TO_DOWNLOAD).finally(refreshAll);
      // The user has answered for the earlier file, so this is a new one.
      return job.status === "saved" ? job : freeze(ready, newJobKey(), TO_DOWNLOAD).finally(refreshAll);
    };
    const { templateName: name, sheet: sheetId } = template;
    setDownload({ name, set, ...ready, grows: label.document.autoHeight, sheetId, profile, isForFile, keepJob });
  }
  return (
    <div className="stack print-buttons">
      <Failure message={total > LIMITS.printLabels ? t("tooMany", { most: formatCount(LIMITS.printLabels) }) : ""} />
      <Failure message={unconfirmed === undefined ? "" : t("confirmFirst", { column: unconfirmed })} />
      <Failure
        message={hiddenPrice === undefined ? "" : messageOf(printErrors.priceOnLabel({ column: hiddenPrice }))}
      />
      <Failure message={tooWide ? t("tooWide") : ""} />
      {!isForFile && (
        <Button
          intent={printer ? "primary" : "none"}
          size="large"
          icon={<Print />}
          text={runs ? t(actionAt(printer), { count: total, labels: formatCount(total) }) : t("printWaiting")}
          disabled={!ready || !printer || tooWide}
          loading={starting}
          onClick={() => print().catch(showError)}
        />
      )}
      {ready && printer && !makesFile(printer) && total >= LONG_ROLL && !tooWide && (
        <Button text={t("firstAlone")} disabled={starting} onClick={() => print(true).catch(showError)} />
      )}
      {!set.batch?.writesTags && (
        <Button
          intent={printer && !isForFile ? "none" : "primary"}
          text={t("download")}
          disabled={!ready}
          onClick={() => offerDownload().catch(showError)}
        />
      )}
      {download && <DownloadDialog {...download} onRedraw={chooseFileTarget} onClose={() => setDownload(undefined)} />}
    </div>
  );
}
