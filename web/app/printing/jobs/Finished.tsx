// What a job's page offers once no plugin is counting its labels.
import { Button, Callout } from "@blueprintjs/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { type FrozenJob, type JobSummary, makesFile, readRest } from "../../../common/printing/api.ts";
import { formatCount } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { showError } from "../../ui/feedback.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { jobPath, printPath } from "../link.ts";
import { JobDownload, type Reprint, ReprintDialog } from "./ReprintDialog.tsx";
import { catchUp, type Progress, record } from "./record.ts";
import { useRecordText } from "./record-text.ts";
import { SavedPdf } from "./SavedPdf.tsx";
import { useJobText } from "./text.ts";

/** The two things that the user can say about a saved file. */
export function FileAnswers({ job }: { job: JobSummary }): ReactElement {
  const t = useRecordText();
  const { mutate, isPending } = useMutation({
    mutationFn: (progress: Progress) => record(job, progress),
    onError: showError,
  });
  return (
    <>
      <Button text={t("mark")} disabled={isPending} onClick={() => mutate({ confirmed: job.total })} />
      <Button
        text={t("notPrinted")}
        disabled={isPending}
        onClick={() => mutate({ confirmed: job.confirmed, cancelled: true })}
      />
    </>
  );
}

export function Saved({ job }: { job: FrozenJob }): ReactElement {
  const t = useRecordText();
  const [downloads, setDownloads] = useState(false);
  const close = (): void => setDownloads(false);
  return (
    <>
      {job.via === "plugin" ? (
        <SavedPdf job={job} />
      ) : (
        <div className="row">
          <Button text={t("downloadAgain")} onClick={() => setDownloads(true)} />
        </div>
      )}
      <Callout compact intent="primary" icon={null} className="stack">
        <div>{t("savedHelp")}</div>
        <div className="row">
          <FileAnswers job={job} />
        </div>
      </Callout>
      {downloads && <JobDownload job={job} from={1} to={job.total} keepJob={async () => job} onClose={close} />}
    </>
  );
}

type RestOfJob = OutputOf<typeof readRest>;

function Rest({ rest, onPrint }: { rest: RestOfJob; onPrint: (reprint: Reprint) => void }): ReactElement {
  const t = useRecordText();
  const jobText = useJobText();
  const navigate = useNavigate();
  const { range, reprintIds, printedSince, otherAssetIds } = rest;
  return (
    <>
      {reprintIds.map((id) => (
        <div key={id} className="row">
          {t("restTaken")}
          <LinkButton size="small" to={jobPath(id)} text={t("openThatJob")} />
        </div>
      ))}
      {printedSince > 0 && <div>{t("printedSince", { assets: formatCount(printedSince) })}</div>}
      {range && (
        <Button
          intent="primary"
          text={jobText("printRest", { rest: formatCount(range.to - range.from + 1) })}
          onClick={() => onPrint({ ...range, isRest: true })}
        />
      )}
      {otherAssetIds.length > 0 && (
        <Button
          intent="primary"
          text={t("printOthers", { assets: formatCount(otherAssetIds.length) })}
          onClick={() => navigate(printPath({ ids: otherAssetIds }))}
        />
      )}
    </>
  );
}

export function Finished({ job }: { job: FrozenJob }): ReactElement {
  const t = useJobText();
  const [reprint, setReprint] = useState<Reprint>();
  const hasRest = job.status === "cancelled";
  // The user may have ended the job by her own count, and this computer's plugin knows better.
  const { isLoading: isAsking } = useQuery({
    queryKey: ["plugin", "catch up", job.id],
    queryFn: () => catchUp(job),
    enabled: hasRest && !makesFile(job),
    gcTime: 0,
  });
  const rest = useCall(readRest, { id: job.id }, { enabled: hasRest && !isAsking });
  const isRestTaken = rest.data !== undefined && rest.data.reprintIds.length + rest.data.printedSince > 0;
  return (
    <>
      {job.via === "plugin" && makesFile(job) && job.confirmed > 0 && <SavedPdf job={job} />}
      {hasRest && <Loaded query={rest}>{(data) => <Rest rest={data} onPrint={setReprint} />}</Loaded>}
      <div className="row">
        <Button
          text={t("reprint")}
          onClick={() => setReprint({ from: 1, to: job.confirmed || job.total, isRestTaken })}
        />
        {job.batch && <LinkButton to="/asset/list" text={t("toAssets")} />}
      </div>
      {reprint && <ReprintDialog job={job} reprint={reprint} onClose={() => setReprint(undefined)} />}
    </>
  );
}
