import { Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { listJobs } from "../../../common/printing/api.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { FileAnswers } from "../jobs/Finished.tsx";
import { useRecordText } from "../jobs/record-text.ts";
import { jobPath } from "../link.ts";

/** The newest job whose count is not final. The user should know of it before she prints more. */
export function OpenJobs(): ReactElement | null {
  const t = useRecordText();
  const { jobs: [job] = [], count = 0 } = useCall(listJobs, { open: true, length: 1 }).data ?? {};
  if (!job) return null;
  const isFile = job.status === "saved";
  const facts = { time: formatMoment(job.createTime), done: formatCount(job.confirmed), total: formatCount(job.total) };
  return (
    <Callout compact intent="warning" icon={null} className="plugin-notice">
      <span className="grow">{t(isFile ? "savedJob" : "unfinishedJob", facts)}</span>
      {count > 1 && <LinkButton to="/print/jobs" text={t("moreOpenJobs", { jobs: formatCount(count - 1) })} />}
      {isFile ? <FileAnswers job={job} /> : <LinkButton to={jobPath(job.id)} text={t("openJob")} />}
    </Callout>
  );
}
