import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router-dom";
import { isFinished } from "../../../common/plugin/protocol.ts";
import type { QueuedJob, SharedPrinter } from "../../../common/printing/sharing/api.ts";
import { asJobState } from "../../../common/printing/sharing/plugin-shapes.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { type Status, StatusTag } from "../jobs/JobProgress.tsx";
import { jobPath } from "../link.ts";
import { useSharingText } from "./text.ts";

/** What the station last told is shown only while the station is there. */
export function statusInQueue({ station }: SharedPrinter, { id, status, state, isLost }: QueuedJob): Status {
  if (!state) return status === "unfinished" ? "queued" : status;
  if (station !== "ready" || isLost) return status;
  if (status !== "unfinished" && !state.question) return status;
  // It counts as ended only once the server has recorded which assets were printed.
  return isFinished(asJobState(id, state)) ? "printing" : state.status;
}

interface QueueListProps {
  printer: SharedPrinter;
  /** That of the job whose page shows the queue. */
  currentId?: number;
  /** What goes under the first job. */
  children?: ReactNode;
}

export function QueueList({ printer, currentId, children }: QueueListProps): ReactElement {
  const t = useSharingText();
  if (printer.queue.length === 0) return <div className="muted">{t("noQueue")}</div>;
  return (
    <ol className="shared-queue" aria-label={t("queue")}>
      {printer.queue.map((job, position) => (
        <li key={job.id} aria-current={job.id === currentId}>
          <div className="row shared-queue-name">
            <span className="grow wrap-anywhere">
              {job.mayOpen && job.id !== currentId ? (
                <Link to={jobPath(job.id)}>{job.templateName}</Link>
              ) : (
                job.templateName
              )}
            </span>
            <StatusTag status={statusInQueue(printer, job)} />
          </div>
          <div className="row">
            <span className="grow muted wrap-anywhere">
              {job.userName} · {formatMoment(job.createTime)}
            </span>
            <span className="number">
              {formatCount(job.confirmed)} / {formatCount(job.total)}
            </span>
          </div>
          {position === 0 && <div className="stack shared-queue-first">{children}</div>}
        </li>
      ))}
    </ol>
  );
}
