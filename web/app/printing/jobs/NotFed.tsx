// A job whose count is not final, and that no tab of this browser feeds.
import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { closeJob, type JobSummary, makesFile } from "../../../common/printing/api.ts";
import { formatCount } from "../../core/format.ts";
import { write } from "../../core/queries.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { refreshPlugin } from "../plugin/connection.ts";
import type { Finding } from "./follow.ts";
import { type Doubt, LastGood } from "./LastGood.tsx";
import { catchUp, clientOf, record } from "./record.ts";
import { useRecordText } from "./record-text.ts";
import { feed, type RunView, stopFeeding } from "./runner.ts";
import { useJobText } from "./text.ts";

/** Closing gives no count. The plugin that printed the job is stopped, and gives it, as soon as a page reaches it. */
export function CloseButton({ job, run }: { job: JobSummary; run?: RunView }): ReactElement {
  const t = useRecordText();
  const action = useJobText()("close");
  async function close(): Promise<void> {
    if (!(await confirm({ message: t("closeAsk"), action }))) return;
    const failedAtStart = Boolean(run?.failure) && !run?.state;
    const closed = await write(closeJob, { id: job.id });
    stopFeeding(job.id);
    const { atPlugin } = await catchUp(closed);
    // This tab was to begin the job, and the plugin never took it.
    if (failedAtStart && atPlugin === "notHere") await record(closed, { confirmed: closed.confirmed, cancelled: true });
    await refreshPlugin();
  }
  return <Button text={action} onClick={() => close().catch(showError)} />;
}

async function canBeginHere(job: JobSummary): Promise<boolean> {
  const printers = await clientOf(job).printers();
  return printers.some(({ id, configured }) => configured && id === job.printerId);
}

/**
 * The user's own count ends the job, and its rest is printed as a new one. If the first computer comes back, it then
 * finds its job ended and cannot print the same labels. Only a job that never began is fed as it is.
 */
async function takeCount(job: JobSummary, printed: number): Promise<void> {
  if (printed === 0 && job.status === "unfinished" && (await canBeginHere(job))) return feed(job.id);
  await record(job, { confirmed: printed, cancelled: true });
}

interface NotFedProps {
  job: JobSummary;
  finding: Finding | undefined;
  /** Set while the user is asked for her own count. */
  doubt: Doubt | undefined;
  typed: readonly [string, (text: string) => void];
  onCountMyself: () => void;
}

export function NotFed({ job, finding, doubt, typed, onCountMyself }: NotFedProps): ReactElement | null {
  const t = useRecordText();
  if (finding !== "pluginAway" && finding !== "notHere") return null;
  return (
    <>
      {!makesFile(job) && (
        <Callout compact intent="warning" icon={null}>
          <strong>{t("restUnknown", { rest: formatCount(job.total - job.confirmed) })}</strong>{" "}
          {t(job.via === "browser" ? "browserKnows" : "pluginKnows")}
        </Callout>
      )}
      {doubt && <LastGood doubt={doubt} typed={typed} onAnswer={(printed) => takeCount(job, printed)} />}
      <div className="row">
        {job.status === "unfinished" && <CloseButton job={job} />}
        {job.status === "unknown" && !doubt && <Button text={t("countMyself")} onClick={onCountMyself} />}
      </div>
    </>
  );
}
