import { Button, type Intent, ProgressBar, Tag } from "@blueprintjs/core";
import { Pause, Play } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { isFinished, type JobState, type JobStatus } from "../../../common/plugin/protocol.ts";
import type { JobSummary } from "../../../common/printing/api.ts";
import { formatCount } from "../../core/format.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import type { Command } from "../plugin/route.ts";
import { useJobText } from "./text.ts";

export type Status = JobStatus | JobSummary["status"] | "queued";

const INTENTS: Record<Status, Intent> = {
  unfinished: "warning",
  unknown: "warning",
  saved: "warning",
  queued: "none",
  printing: "primary",
  waiting: "none",
  paused: "warning",
  fault: "danger",
  question: "warning",
  done: "success",
  cancelled: "none",
};

export function StatusTag({ status }: { status: Status }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[status]}>
      {useJobText()(status)}
    </Tag>
  );
}

interface ProgressProps {
  status: Status;
  done: number;
  total: number;
  /** `done` counts what was sent, not what is known to be on paper. */
  onlySent?: boolean;
  secondsLeft?: number;
}

export function JobProgress({ status, done, total, onlySent, secondsLeft }: ProgressProps): ReactElement {
  const t = useJobText();
  const left = (seconds: number): string =>
    seconds < 90
      ? t("secondsLeft", { left: Math.ceil(seconds / 5) * 5 })
      : t("minutesLeft", { left: Math.round(seconds / 60) });
  return (
    <div className="stack job-progress">
      <div className="row">
        <span role="status">
          <StatusTag status={status} />
        </span>
        <span className="grow number muted">{secondsLeft ? left(secondsLeft) : ""}</span>
      </div>
      <strong className="job-count">
        {t(onlySent ? "sentOf" : "confirmedOf", { done: formatCount(done), total: formatCount(total) })}
      </strong>
      <ProgressBar aria-label={t("progress")} value={done / total} intent={INTENTS[status]} stripes={false} />
    </div>
  );
}

/** Pause, resume and cancel. */
export function JobControls({
  state,
  send,
}: {
  state: JobState;
  send: (command: Command) => Promise<unknown>;
}): ReactElement | null {
  const t = useJobText();
  if (isFinished(state)) return null;
  const name = state.status === "paused" ? "resume" : "pause";
  async function cancel(): Promise<void> {
    const question = { message: t("cancelAsk"), action: t("cancel"), refusal: t("keepJob") };
    if (await confirm(question)) await send({ name: "cancel" });
  }
  return (
    <div className="row">
      {state.status !== "question" && (
        <Button
          icon={name === "pause" ? <Pause /> : <Play />}
          text={t(name)}
          onClick={() => send({ name }).catch(showError)}
        />
      )}
      {state.question?.reason !== "cancelled" && (
        <Button text={t("cancel")} onClick={() => cancel().catch(showError)} />
      )}
    </div>
  );
}
