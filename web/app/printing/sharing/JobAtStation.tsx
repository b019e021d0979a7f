// What a job at a shared printer needs from the user now, and its controls. They reach the plugin through the station.

import { Button, Callout } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { closeJob, reportProgress } from "../../../common/printing/api.ts";
import { type QueuedJob, type SharedPrinter, steerSharedJob } from "../../../common/printing/sharing/api.ts";
import { asJobState } from "../../../common/printing/sharing/plugin-shapes.ts";
import { formatCount } from "../../core/format.ts";
import { write } from "../../core/queries.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { LastGood } from "../jobs/LastGood.tsx";
import type { JobContent } from "../jobs/question/PaperQuestion.tsx";
import { RunningJob } from "../jobs/RunningJob.tsx";
import { useRecordText } from "../jobs/record-text.ts";
import { useJobText } from "../jobs/text.ts";
import { jobPath } from "../link.ts";
import type { Command } from "../plugin/route.ts";
import { useSharingText } from "./text.ts";

function steer(id: number, command: Command): Promise<unknown> {
  const { name } = command;
  if (name === "cancel") return write(closeJob, { id });
  if (name !== "settle") return write(steerSharedJob, { id, command: { name } });
  return write(steerSharedJob, { id, command: { name, revision: command.known.revision, printed: command.printed } });
}

function CancelButton({ id }: { id: number }): ReactElement {
  const t = useJobText();
  async function cancel(): Promise<void> {
    const question = { message: t("cancelAsk"), action: t("cancel"), refusal: t("keepJob") };
    if (await confirm(question)) await write(closeJob, { id });
  }
  return <Button text={t("cancel")} onClick={() => cancel().catch(showError)} />;
}

/** No station can tell how far the job has come. The user's own count ends it, and its rest is a new job. */
function OwnCount({ job }: { job: QueuedJob }): ReactElement {
  const t = useSharingText();
  const recordText = useRecordText();
  const [isAsked, setAsked] = useState(false);
  const typed = useState("");
  const { id, confirmed, total, isLost, status } = job;
  const answer = (printed: number): Promise<unknown> =>
    write(reportProgress, { id, confirmed: printed, cancelled: true });
  const whenBack = status === "unknown" ? "countsWhenBack" : "goesOnWhenBack";
  const asks = isLost || (isAsked && status === "unknown");
  return (
    <>
      <Callout compact intent="warning" icon={null}>
        <strong>{recordText("restUnknown", { rest: formatCount(total - confirmed) })}</strong>{" "}
        {t(isLost ? "lostHelp" : whenBack)}
      </Callout>
      {job.mayAnswer && asks && (
        <LastGood
          doubt={{ reason: "elsewhere", from: confirmed, to: total }}
          prompt={t("countPrompt")}
          help={t("countHelp", { none: confirmed })}
          typed={typed}
          onAnswer={answer}
        />
      )}
      {!asks && (
        <div className="row">
          {status === "unfinished" && job.mayOpen && <CancelButton id={id} />}
          {status === "unknown" && job.mayAnswer && (
            <Button text={recordText("countMyself")} onClick={() => setAsked(true)} />
          )}
        </div>
      )}
    </>
  );
}

interface JobAtStationProps {
  printer: SharedPrinter;
  job: QueuedJob;
  /** On the job's own page, where its labels can be drawn. */
  content?: JobContent;
}

export function JobAtStation({ printer, job, content }: JobAtStationProps): ReactNode {
  const t = useSharingText();
  const { id, state, status, mayOpen } = job;
  if (!state && status === "unfinished") {
    return (
      content && (
        <div className="row">
          <CancelButton id={id} />
        </div>
      )
    );
  }
  if (job.isLost || printer.station !== "ready") return <OwnCount key={id} job={job} />;
  if (!state || (status !== "unfinished" && !state.question)) return <div className="muted">{t("stopping")}</div>;
  if (job.isSteered) return <div className="muted">{t("steering")}</div>;
  if (state.question && !job.mayAnswer) return <div>{t("othersAnswer")}</div>;
  return (
    <RunningJob
      state={asJobState(id, state)}
      via={printer.via}
      content={content}
      page={!content && mayOpen ? jobPath(id) : undefined}
      hasControls={mayOpen}
      send={(command) => steer(id, command)}
    />
  );
}
