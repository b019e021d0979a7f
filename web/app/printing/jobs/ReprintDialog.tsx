import { Callout, HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useMemo, useRef, useState } from "react";
import { useNavigate } from "react-router-dom";
import {
  type Destination,
  type FrozenJob,
  type JobSummary,
  printErrors,
  reprintJob,
} from "../../../common/printing/api.ts";
import { rangeOfRuns } from "../../../common/printing/plan.ts";
import { messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { write } from "../../core/queries.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { jobPath } from "../link.ts";
import { wholeNumber } from "../numbers.ts";
import { DownloadDialog, TO_DOWNLOAD } from "../page/DownloadDialog.tsx";
import { usePrinterChoices } from "../plugin/choices.ts";
import { useLabels } from "../preview/use-labels.ts";
import { useRecordText } from "./record-text.ts";
import { feed, newJobKey } from "./runner.ts";
import { useJobText } from "./text.ts";

/** Counted from 1, both included. */
interface Range {
  readonly from: number;
  readonly to: number;
}

interface JobDownloadProps extends Range {
  job: FrozenJob;
  keepJob: () => Promise<JobSummary>;
  onClose: () => void;
}

/** Some of a job's labels as a file. */
export function JobDownload({ job, from, to, keepJob, onClose }: JobDownloadProps): ReactElement {
  const { templateContent, batch, plan } = job;
  const set = useMemo(() => ({ templateContent, batch, rendering: plan.rendering }), [templateContent, batch, plan]);
  const { labels } = useLabels(set);
  return (
    <DownloadDialog
      name={job.templateName}
      set={set}
      settings={plan.settings}
      grows={labels?.label.document.autoHeight ?? true}
      {...rangeOfRuns(plan.runs, plan.firstLabel + from - 1, plan.firstLabel + to)}
      keepJob={keepJob}
      onClose={onClose}
    />
  );
}

/** The labels that the dialog offers at first. */
export interface Reprint extends Range {
  /** They are the job's rest, and must not come out twice. */
  readonly isRest?: boolean;
  /** Other jobs have printed some of the rest. The user is told, and may print it again. */
  readonly isRestTaken?: boolean;
}

interface ReprintProps {
  job: FrozenJob;
  reprint: Reprint;
  onClose: () => void;
}

export function ReprintDialog({ job, reprint, onClose }: ReprintProps): ReactElement | null {
  const t = useJobText();
  const recordText = useRecordText();
  const navigate = useNavigate();
  const [key] = useState(newJobKey);
  const [seenCount] = useState(job.confirmed);
  const { dpi } = job.plan.rendering;
  const found = usePrinterChoices();
  const printers = (found ?? []).filter((each) => (each.dpi ?? dpi) === dpi);
  const choices = job.batch?.writesTags
    ? printers.filter(({ profile }) => profile?.rfid)
    : [...printers, { ...TO_DOWNLOAD, value: "download:", printerName: recordText("asFile") }];
  const form = useForm(
    { from: String(reprint.from), to: String(reprint.to), printer: `${job.via}:${job.printerId}` },
    (values) => {
      const from = wholeNumber(values.from, 1, job.total);
      return {
        from: from === undefined && t("between", { from: 1, to: job.total }),
        to:
          wholeNumber(values.to, from ?? 1, job.total) === undefined &&
          t("between", { from: from ?? 1, to: job.total }),
      };
    },
  );
  const from = wholeNumber(form.values.from, 1, job.total) ?? 0;
  const to = wholeNumber(form.values.to, from, job.total) ?? 0;
  const choice = choices.find(({ value }) => value === form.values.printer) ?? choices[0];
  const again = Boolean(reprint.isRestTaken) && to > job.confirmed;
  const wantsFile = useRef(false);
  const [showsFile, setShowsFile] = useState(false);

  function makeJob(destination: Destination): Promise<JobSummary> {
    const confirmed = reprint.isRest ? seenCount : undefined;
    return write(reprintJob, { id: job.id, key, from, to, destination, confirmed, again });
  }
  async function start(): Promise<void> {
    if (!choice) throw new Error(messageOf(printErrors.writesNoTags()));
    if (choice.via === "download") {
      wantsFile.current = true;
      return;
    }
    const { id } = await makeJob(choice);
    await feed(id);
    await navigate(jobPath(id));
  }
  if (showsFile) {
    return <JobDownload job={job} from={from} to={to} keepJob={() => makeJob(TO_DOWNLOAD)} onClose={onClose} />;
  }
  // Until the printers are found, the only choice would be a file.
  if (!found) return null;
  const printText = from && to ? t("printCount", { labels: formatCount(to - from + 1) }) : t("reprint");
  return (
    <FormDialog
      title={t("reprint")}
      submitText={choice?.via === "download" ? recordText("next") : printText}
      check={form.check}
      onSubmit={start}
      onClose={() => (wantsFile.current ? setShowsFile(true) : onClose())}
    >
      <div className="field-pair">
        <Field label={t("from")} error={form.errors.from}>
          <InputGroup autoFocus inputMode="numeric" {...form.bind("from")} />
        </Field>
        <Field label={t("to")} error={form.errors.to}>
          <InputGroup inputMode="numeric" {...form.bind("to")} />
        </Field>
      </div>
      <Field label={t("printer")} help={t("reprintHelp", { dpi })}>
        <HTMLSelect
          fill
          {...form.bind("printer")}
          value={choice?.value}
          options={choices.map(({ value, printerName }) => ({ value, label: printerName }))}
        />
      </Field>
      {again && (
        <Callout compact intent="warning" icon={null}>
          {recordText("twice", { first: formatCount(job.confirmed + 1) })}
        </Callout>
      )}
    </FormDialog>
  );
}
