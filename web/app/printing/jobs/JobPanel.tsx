// What a job's page says and offers while a tab of this browser feeds it, or has failed to.

import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { FrozenJob } from "../../../common/printing/api.ts";
import { showError } from "../../ui/feedback.tsx";
import { useCommonText } from "../../ui/text.ts";
import { Reconnect } from "../direct/Reconnect.tsx";
import { CloseButton } from "./NotFed.tsx";
import type { JobContent } from "./question/PaperQuestion.tsx";
import { RunningJob } from "./RunningJob.tsx";
import { command, feed, type RunView, takeOver } from "./runner.ts";
import { useJobText } from "./text.ts";

interface UnfinishedProps {
  job: FrozenJob;
  run: RunView | undefined;
  content: JobContent;
}

export function Unfinished({ job, run, content }: UnfinishedProps): ReactElement {
  const t = useJobText();
  const common = useCommonText();
  const state = run?.feeding && !run.pluginAway ? run.state : undefined;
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
      {state ? (
        <>
          <RunningJob state={state} via={job.via} content={content} send={(what) => command(job, what)} />
          {job.via === "browser" && state.status === "fault" && state.fault?.code === "offline" && (
            <Reconnect printerId={job.printerId} onChosen={() => takeOver(job)} />
          )}
          {!state.question && (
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
          <CloseButton job={job} run={run} />
        </div>
      )}
    </>
  );
}
