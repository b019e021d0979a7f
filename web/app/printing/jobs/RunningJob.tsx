// What a job at a plugin needs from the user now, and its controls.

import { Callout } from "@blueprintjs/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { adviceFor } from "../../../common/plugin/advice.ts";
import type { JobState } from "../../../common/plugin/protocol.ts";
import { listJobs } from "../../../common/printing/api.ts";
import { describeFailure, FAULTS } from "../../../common/printing/failures.ts";
import { queryClient, useLookup } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { jobPath } from "../link.ts";
import { type Command, send } from "../plugin/route.ts";
import { JobControls, JobProgress } from "./JobProgress.tsx";
import { progressOf } from "./pace.ts";
import { type JobContent, PaperQuestion } from "./question/PaperQuestion.tsx";
import { clientOf } from "./record.ts";
import { useRecordText } from "./record-text.ts";
import { useRuns } from "./runner.ts";
import { useJobText } from "./text.ts";

const REFRESH_MS = 1000;

interface RunningJobProps {
  state: JobState;
  via: string;
  content?: JobContent;
  /** The page of a job that is shown elsewhere. Its question is asked there, where its labels can be drawn. */
  page?: string;
  /** Leaves out the job that this one waits for, where that is shown anyway. */
  isInList?: boolean;
  /** False for a user who may not pause or cancel it. */
  hasControls?: boolean;
  send: (command: Command) => Promise<unknown>;
}

export function RunningJob(props: RunningJobProps): ReactElement {
  const { state, via, content, page, isInList, hasControls = true, send } = props;
  const t = useJobText();
  const language = useLanguage();
  const advice = adviceFor(state);
  const { question } = state;
  return (
    <>
      {advice.do === "mend" && (
        <Callout compact intent="danger" icon={null} role="alert">
          {FAULTS[advice.fault.code][language]} {state.status === "fault" && t("goesOn")}
          {advice.fault.detail && (
            <details className="wrap-anywhere">
              <summary>{t("details")}</summary>
              {advice.fault.detail}
            </details>
          )}
        </Callout>
      )}
      {state.voids ? <div role="status">{t("voids", { count: state.voids })}</div> : null}
      {advice.do === "resume" && <div>{t("pausedHelp")}</div>}
      {advice.do === "finish-other" && <div>{t("waitingHelp")}</div>}
      {advice.do === "finish-other" && !isInList && <HoldingJob id={advice.id} via={via} />}
      {question && page && <LinkButton to={page} text={t("toQuestion")} />}
      {question && !page && (
        <PaperQuestion
          key={state.revision}
          state={state}
          question={question}
          content={content}
          canForget={via !== "vendor"}
          onAnswer={(printed) => send({ name: "settle", known: state, printed })}
        />
      )}
      {hasControls && <JobControls state={state} send={send} />}
    </>
  );
}

/** A job that this screen does not feed. It may be another user's, or of a site that is gone. */
export function QueuedJob({ state, via, title }: { state: JobState; via: string; title: string }): ReactElement {
  const language = useLanguage();
  const openJobs = useLookup(listJobs, { open: true }).data?.jobs;
  const recorded = openJobs?.find(({ key }) => key === state.id);
  const page = recorded && jobPath(recorded.id);
  const recordText = useRecordText();
  const isFed = useRuns().get(recorded?.id ?? 0)?.feeding;
  const hasRunDry = state.status === "printing" && state.sent >= state.next && state.next < state.total;
  const waitsForPage = hasRunDry && !isFed && recorded !== undefined;
  const waitsForOwner = hasRunDry && openJobs !== undefined && recorded === undefined;
  async function tell(command: Command): Promise<void> {
    try {
      await send(clientOf({ via }), state.id, command);
    } catch (cause) {
      throw new Error(describeFailure(cause, language), { cause });
    }
    await queryClient.invalidateQueries({ queryKey: ["plugin", "queue"] });
  }
  return (
    <section className="panel stack" aria-label={title}>
      <div className="wrap-anywhere">{page ? <Link to={page}>{title}</Link> : title}</div>
      <JobProgress
        status={waitsForPage ? "unfinished" : state.status}
        done={progressOf(state)}
        total={state.total}
        onlySent={state.reportsStatus === false}
      />
      {waitsForPage && <div>{recordText("waitsForPage")}</div>}
      {waitsForOwner && <div>{recordText("waitsForOwner")}</div>}
      <RunningJob state={state} via={via} page={page} isInList send={tell} />
    </section>
  );
}

function HoldingJob({ id, via }: { id: string; via: string }): ReactElement | undefined {
  const { data: state } = useQuery({
    queryKey: ["plugin", "queue", via, id],
    queryFn: () => clientOf({ via }).job(id),
    refetchInterval: REFRESH_MS,
  });
  return state && <QueuedJob state={state} via={via} title={state.name} />;
}
