// What a job's page says and offers while a tab of this browser feeds it, or has failed to.

import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import type { FrozenJob } from "../../../common/printing/api.ts";
import { showError } from "../../ui/feedback.tsx";
import { useCommonText } from "../../ui/text.ts";
import { JobControls } from "./JobProgress.tsx";
import { type Doubt, LastGood } from "./LastGood.tsx";
import { CloseButton } from "./NotFed.tsx";
import { command, feed, type RunView } from "./runner.ts";
import { useJobText } from "./text.ts";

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
    if (run?.state) await command(job, { name: "settle", known: run.state, printed });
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
          <JobControls state={state} send={(what) => command(job, what)} />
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
          <CloseButton job={job} run={run} />
        </div>
      )}
    </>
  );
}
