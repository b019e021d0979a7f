import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useEffect } from "react";
import { Link } from "react-router-dom";
import type { PluginClient } from "../../../common/plugin/client.ts";
import { isFinished, type JobState, type Printer } from "../../../common/plugin/protocol.ts";
import { listJobs } from "../../../common/printing/api.ts";
import { useLookup } from "../../core/queries.ts";
import { JobControls, JobProgress } from "../jobs/JobProgress.tsx";
import { doubtOf, LastGood } from "../jobs/LastGood.tsx";
import { progressOf } from "../jobs/pace.ts";
import { catchUpAll } from "../jobs/record.ts";
import { useRecordText } from "../jobs/record-text.ts";
import { useRuns } from "../jobs/runner.ts";
import { askPlugin, refreshPlugin } from "../plugin/connection.ts";
import { type Command, send } from "../plugin/route.ts";
import { usePrinterText } from "./text.ts";

const REFRESH_MS = 1000;

/** The ids of the test labels that were sent from this tab, which the plugin does not list. */
export const testJobs = new Set<string>();

async function unfinishedJobs(client: PluginClient): Promise<JobState[]> {
  const jobs = await client.jobs();
  for (const id of testJobs) {
    const test = await client.job(id).catch(() => undefined);
    if (test && !isFinished(test)) jobs.push(test);
    else testJobs.delete(id);
  }
  return jobs;
}

function QueuedJob({
  state,
  printerName,
  jobId,
}: {
  state: JobState;
  printerName: string;
  jobId: number | undefined;
}): ReactElement {
  const t = usePrinterText();
  const recordText = useRecordText();
  const isFed = useRuns().get(jobId ?? 0)?.feeding;
  const hasRunDry = state.status === "printing" && state.sent >= state.next && state.next < state.total;
  const waitsForPage = hasRunDry && !isFed && jobId !== undefined;
  const doubt = doubtOf(state);
  const tell = (command: Command): Promise<void> =>
    askPlugin((client) => send(client, state.id, command)).then(refreshPlugin);
  const name = `${testJobs.has(state.id) ? t("test") : state.name} · ${printerName}`;
  return (
    <div className="panel stack">
      <div className="wrap-anywhere">{jobId ? <Link to={`/print/job?id=${jobId}`}>{name}</Link> : name}</div>
      <JobProgress
        status={waitsForPage ? "unfinished" : state.status}
        done={progressOf(state)}
        total={state.total}
        onlySent={state.reportsStatus === false}
      />
      {waitsForPage && <div>{recordText("waitsForPage")}</div>}
      {doubt && <LastGood doubt={doubt} onAnswer={(printed) => tell({ name: "settle", known: state, printed })} />}
      <JobControls state={state} send={tell} />
    </div>
  );
}

/** What this computer's plugin has not finished: test labels too, and jobs whose page was closed. */
export function Queue({ printers }: { printers: readonly Printer[] }): ReactElement | null {
  const t = usePrinterText();
  const { data: queued = [] } = useQuery({
    queryKey: ["plugin", "queue"],
    queryFn: () => askPlugin(unfinishedJobs),
    refetchInterval: REFRESH_MS,
  });
  const recorded = useLookup(listJobs, { open: true }).data?.jobs;
  // A job may be answered, cancelled or finished here, with no page of its own to tell the server.
  const statuses = queued.map(({ id, status }) => `${id} ${status}`).join();
  useEffect(() => {
    catchUpAll().catch(() => {});
  }, [statuses]);
  if (queued.length === 0) return null;
  return (
    <section className="stack" aria-label={t("queueTitle")}>
      <h2 className="print-heading">{t("queueTitle")}</h2>
      <div className="printer-queue">
        {queued.map((state) => (
          <QueuedJob
            key={state.id}
            state={state}
            printerName={printers.find(({ id }) => id === state.printerId)?.name ?? ""}
            jobId={recorded?.find(({ key }) => key === state.id)?.id}
          />
        ))}
      </div>
    </section>
  );
}
