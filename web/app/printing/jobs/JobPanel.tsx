// What a job's page says and offers: while it runs, after it has ended, and when this tab is not feeding it.

import { AnchorButton, Button, Callout } from "@blueprintjs/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useEffect, useState } from "react";
import { Link } from "react-router-dom";
import { FILE_PRINTER_ID, PluginError } from "../../../common/plugin/protocol.ts";
import { type FrozenJob, reportProgress } from "../../../common/printing/api.ts";
import { call, messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { refreshAll } from "../../core/queries.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { useCommonText } from "../../ui/text.ts";
import { addPrintMarks } from "../marks.ts";
import { askPlugin, pluginClient, useDetection } from "../plugin/connection.ts";
import { vendorClient } from "../plugin/vendor.ts";
import { JobControls } from "./JobProgress.tsx";
import { type Doubt, doubtOf, LastGood } from "./LastGood.tsx";
import { ReprintDialog } from "./ReprintDialog.tsx";
import { command, feed, type RunView, stopFeeding } from "./runner.ts";
import { useJobText } from "./text.ts";

async function record(job: FrozenJob, confirmed: number, cancelled: boolean): Promise<void> {
  await addPrintMarks((await call(reportProgress, { id: job.id, confirmed, cancelled })).printedAssetIds);
  refreshAll();
}

function isCancelledAtPlugin(job: FrozenJob): Promise<boolean> {
  return command(job.id, { name: "cancel" }).then(
    () => true,
    () => false,
  );
}

/**
 * Rejoins an unfinished job that this computer's plugin knows, as after a reload. One that it does not know may be
 * printing elsewhere, so only the user can start it: then this answers with the doubt.
 */
export function useRejoin(job: FrozenJob, run: RunView | undefined): Doubt | undefined {
  const isThere = useDetection()?.state === "ready" || job.via === "vendor";
  const enabled = isThere && job.status === "unfinished" && !run;
  const { data: known } = useQuery({
    queryKey: ["plugin", "knows", job.key],
    queryFn: () =>
      (job.via === "vendor" ? vendorClient() : pluginClient()).job(job.key).then(
        () => true,
        (error: unknown) =>
          error instanceof PluginError && error.code === "unknown-job" ? false : Promise.reject(error),
      ),
    enabled,
    gcTime: 0,
  });
  useEffect(() => {
    if (enabled && known) feed(job.id).catch(showError);
  }, [enabled, known, job.id]);
  if (run) return run.feeding && run.state ? doubtOf(run.state) : undefined;
  return enabled && known === false ? { reason: "elsewhere", from: job.confirmed, to: job.total } : undefined;
}

interface UnfinishedProps {
  job: FrozenJob;
  run: RunView | undefined;
  doubt: Doubt | undefined;
  typed: readonly [string, (text: string) => void];
}

export function Unfinished({ job, run, doubt, typed }: UnfinishedProps): ReactElement {
  const t = useJobText();
  const common = useCommonText();
  const state = run?.feeding && !run.pluginAway ? run.state : undefined;

  async function answer(printed: number): Promise<void> {
    if (run?.state) return command(job.id, { name: "settle", known: run.state, printed });
    await record(job, printed, false);
    if (printed < job.total) await feed(job.id);
  }
  /** For a job that is not being fed. The plugin ends it if it can, as it knows best what came out. */
  async function close(): Promise<void> {
    const confirmed = run?.state?.confirmed ?? job.confirmed;
    const atPlugin = Boolean(run?.failure && run.state);
    const question = atPlugin ? t("cancelAsk") : t("closeAsk", { done: formatCount(confirmed) });
    if (!(await confirm({ message: question, action: t("close") }))) return;
    if (atPlugin && (await isCancelledAtPlugin(job))) return feed(job.id);
    await record(job, confirmed, true);
    stopFeeding(job.id);
  }
  return (
    <>
      {run?.failure && (
        <Callout compact intent="danger" icon={null} role="alert" className="wrap-anywhere">
          <strong>{t("stopped")}</strong>
          <div>{run.failure}</div>
        </Callout>
      )}
      {run?.feeding && (run.pluginAway || run.serverAway) && (
        <Callout compact intent="warning" icon={null} role="alert">
          {t(run.pluginAway ? "pluginAway" : "serverAway")}
        </Callout>
      )}
      {state?.status === "waiting" && (
        <div>
          {t("waitingHelp")} {job.via === "plugin" && <Link to="/print/printers">{t("showQueue")}</Link>}
        </div>
      )}
      {doubt && <LastGood key={`${doubt.from}-${doubt.to}`} doubt={doubt} typed={typed} onAnswer={answer} />}
      {state ? (
        <>
          <JobControls state={state} send={(what) => command(job.id, what)} />
          {!doubt && (
            <div className="muted">
              {state.reportsStatus === false && t("noStatus")} {t("keepOpen")}
            </div>
          )}
        </>
      ) : (
        <div className="row">
          {run?.failure && (
            <Button intent="primary" text={common("retry")} onClick={() => feed(job.id).catch(showError)} />
          )}
          <Button text={t("close")} onClick={() => close().catch(showError)} />
        </div>
      )}
    </>
  );
}

/** Read before the click, as a browser lets only a click open a window. */
function SavedPdf({ job }: { job: FrozenJob }): ReactElement | null {
  const t = useJobText();
  const [url, setUrl] = useState<string>();
  const { data, error } = useQuery({
    queryKey: ["plugin pdf", job.key],
    queryFn: () =>
      askPlugin(async (client) => ({ file: (await client.job(job.key)).file, pdf: await client.jobPdf(job.key) })),
    enabled: useDetection()?.state === "ready",
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  useEffect(() => {
    if (!data) return;
    const address = URL.createObjectURL(data.pdf);
    setUrl(address);
    return () => URL.revokeObjectURL(address);
  }, [data]);
  if (!data || !url) return error && <div className="muted">{messageOf(error)}</div>;
  return (
    <>
      <div className="row">
        <AnchorButton intent="primary" href={url} target="_blank" text={t("openPdf")} />
        <AnchorButton href={url} download={`${job.templateName}.pdf`} text={t("savePdf")} />
      </div>
      <div className="muted wrap-anywhere">{t("savedAt", { path: data.file?.path ?? "" })}</div>
    </>
  );
}

export function Finished({ job }: { job: FrozenJob }): ReactElement {
  const t = useJobText();
  const [first, setFirst] = useState<number>();
  const rest = job.total - job.confirmed;
  return (
    <>
      {job.via === "plugin" && job.printerId === FILE_PRINTER_ID && job.confirmed > 0 && <SavedPdf job={job} />}
      <div className="row">
        {rest > 0 && (
          <Button text={t("printRest", { rest: formatCount(rest) })} onClick={() => setFirst(job.confirmed + 1)} />
        )}
        <Button text={t("reprint")} onClick={() => setFirst(1)} />
        {job.batch && <LinkButton to="/asset/list" text={t("toAssets")} />}
      </div>
      {first && <ReprintDialog job={job} first={first} onClose={() => setFirst(undefined)} />}
    </>
  );
}
