import { useAddressId } from "../../ui/address.ts";
import { JobPreview } from "./JobPreview.tsx";
import "../printing.css";
import { type ReactElement, useMemo, useState } from "react";
import { type FrozenJob, isCounting, makesFile, readJob } from "../../../common/printing/api.ts";
import { formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { formatSize } from "../numbers.ts";
import { PluginNotice } from "../plugin/PluginNotice.tsx";
import { useLabels } from "../preview/use-labels.ts";
import { SharedJob, useSharedJob } from "../sharing/SharedJob.tsx";
import { Finished, Saved } from "./Finished.tsx";
import { useFinding } from "./follow.ts";
import { Unfinished } from "./JobPanel.tsx";
import { JobProgress } from "./JobProgress.tsx";
import type { Doubt } from "./LastGood.tsx";
import { NotFed } from "./NotFed.tsx";
import { progressOf } from "./pace.ts";
import { useRuns } from "./runner.ts";
import { useJobText } from "./text.ts";

function Job({ job }: { job: FrozenJob }): ReactElement {
  const t = useJobText();

  const lastRun = useRuns().get(job.id);
  const run = lastRun?.feeding || lastRun?.failure ? lastRun : undefined;
  const finding = useFinding(job);
  const shared = useSharedJob(job);
  const [countsHerself, setCountsHerself] = useState(false);
  const [typedCount, setTypedCount] = useState("");
  const { templateContent, batch, plan } = job;
  const labels = useLabels(
    useMemo(() => ({ templateContent, batch, rendering: plan.rendering }), [templateContent, batch, plan]),
  );

  const ended = !isCounting(job);
  const state = ended ? undefined : lastRun?.state;
  const isFile = makesFile(job);
  const confirmed = Math.max(job.confirmed, shared.data?.job.confirmed ?? 0, isFile ? 0 : (state?.confirmed ?? 0));
  const isUnknown = !run && !isFile && (finding === "pluginAway" || finding === "notHere");
  function findDoubt(): Doubt | undefined {
    if (ended) return undefined;
    if (run) return (run.feeding && run.state?.question) || undefined;
    const asks = job.status === "unknown" ? countsHerself && isUnknown : finding === "notHere";
    return asks ? { reason: "elsewhere", from: job.confirmed, to: job.total } : undefined;
  }
  const doubt = findDoubt();
  function panel(): ReactElement {
    if (job.status === "saved") return <Saved job={job} />;
    if (ended) return <Finished job={job} />;
    if (run) return <Unfinished job={job} run={run} content={{ ...labels, plan }} />;
    const onCountMyself = (): void => setCountsHerself(true);
    return (
      <NotFed
        job={job}
        finding={finding}
        doubt={doubt}
        typed={[typedCount, setTypedCount]}
        onCountMyself={onCountMyself}
      />
    );
  }
  // A job counts as ended only once the server has recorded which assets were printed.
  const live = state?.status === "done" || state?.status === "cancelled" ? "printing" : state?.status;
  const facts = [
    [t("template"), job.reprintOf ? t("reprinted", { name: job.templateName }) : job.templateName],
    [t("size"), `${formatSize(plan.settings)} · ${plan.rendering.dpi} dpi`],
    [t("printer"), job.via === "download" ? t("downloaded") : job.printerName],
    [t("user"), job.userName],
    [t("time"), formatMoment(job.createTime)],
  ];
  return (
    <>
      {!ended && job.via === "plugin" && <PluginNotice />}
      <div className="print-columns grow">
        <section className="panel stack print-side print-side-wide" aria-label={t("progress")}>
          {job.via === "shared" ? (
            <SharedJob job={job} query={shared} content={{ ...labels, plan }} />
          ) : (
            <>
              <JobProgress
                status={(run?.feeding && !run.pluginAway && live) || job.status}
                done={state ? progressOf(state) : confirmed}
                total={job.total}
                onlySent={state !== undefined && (isFile || state.reportsStatus === false)}
                secondsLeft={state && run?.feeding ? run.secondsLeft : undefined}
              />
              {panel()}
            </>
          )}
          <dl className="print-facts">
            {facts.map(([name, value]) => (
              <div key={name}>
                <dt className="muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </section>
        <JobPreview
          job={job}
          labels={labels}
          confirmed={confirmed}
          isRestUnknown={isUnknown}
          doubt={doubt}
          onPickLast={(number) => setTypedCount(String(number))}
        />
      </div>
    </>
  );
}

export default function JobPage(): ReactElement {
  const t = useJobText();
  const job = useCall(readJob, { id: useAddressId() });
  return (
    <Page title={t("job")} actions={<LinkButton to="/print/jobs" text={t("jobs")} />}>
      {/* Pause and Cancel go to the plugin, and must work while the server is away. */}
      <Loaded query={job} staysUsable>
        {(data) => <Job key={data.id} job={data} />}
      </Loaded>
    </Page>
  );
}
