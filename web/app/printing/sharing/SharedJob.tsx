// The panel of a job's page, for a job that was sent to a shared printer.
import { Callout } from "@blueprintjs/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactElement, useEffect } from "react";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { type FrozenJob, isCounting } from "../../../common/printing/api.ts";
import { readSharedJob } from "../../../common/printing/sharing/api.ts";
import { refreshAll, useCall } from "../../core/queries.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { Finished } from "../jobs/Finished.tsx";
import { JobProgress } from "../jobs/JobProgress.tsx";
import type { JobContent } from "../jobs/question/PaperQuestion.tsx";
import { JobAtStation } from "./JobAtStation.tsx";
import { QueueList, statusInQueue } from "./QueueList.tsx";
import { StationHelp, StationTag } from "./StationNote.tsx";
import { useSharingText } from "./text.ts";

const REFRESH_MS = 1000;

type SharedJobQuery = UseQueryResult<OutputOf<typeof readSharedJob>>;

/** Follows the job at the server. It has no data for a job that went to another kind of printer. */
export function useSharedJob(job: FrozenJob): SharedJobQuery {
  const options = { enabled: job.via === "shared", refetchInterval: isCounting(job) && REFRESH_MS };
  const query = useCall(readSharedJob, { id: job.id }, options);
  // The page's own copy of the job is large, so it is read again only when the status has changed.
  const status = query.data?.job.status ?? job.status;
  useEffect(() => {
    if (status !== job.status) refreshAll();
  }, [status, job.status]);
  return query;
}

interface SharedJobProps {
  job: FrozenJob;
  query: SharedJobQuery;
  content: JobContent;
}

export function SharedJob({ job, query, content }: SharedJobProps): ReactElement {
  const t = useSharingText();
  return (
    <Loaded query={query} staysUsable>
      {({ job: latest, printer, stopReason }) => {
        const queued = printer.queue.find(({ id }) => id === job.id);
        const onlySent = queued?.state?.reportsStatus === false;
        return (
          <>
            <JobProgress
              status={queued ? statusInQueue(printer, queued) : latest.status}
              done={Math.max(latest.confirmed, onlySent ? (queued?.state?.sent ?? 0) : 0)}
              total={job.total}
              onlySent={onlySent}
            />
            {stopReason && latest.status !== "done" && (
              <Callout compact intent="danger" icon={null} role="alert" className="wrap-anywhere">
                {stopReason}
              </Callout>
            )}
            {!isCounting(job) && <Finished job={job} />}
            {queued && (
              <>
                <JobAtStation printer={printer} job={queued} content={content} />
                {queued.status === "unfinished" && !printer.own && !queued.state?.question && (
                  <div className="muted">{t("mayClose")}</div>
                )}
                <div className="row">
                  <h2 className="print-heading grow wrap-anywhere">{printer.name}</h2>
                  <StationTag printer={printer} />
                </div>
                <StationHelp printer={printer} />
                <QueueList printer={printer} currentId={job.id} />
              </>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
