import { HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { type FrozenJob, reprintJob } from "../../../common/printing/api.ts";
import { call } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { wholeNumber } from "../numbers.ts";
import { usePrinterChoices } from "../plugin/choices.ts";
import { feed, newJobKey } from "./runner.ts";
import { useJobText } from "./text.ts";

interface ReprintProps {
  job: FrozenJob;
  /** The first label offered, from 1. */
  first: number;
  onClose: () => void;
}

export function ReprintDialog({ job, first, onClose }: ReprintProps): ReactElement {
  const t = useJobText();
  const navigate = useNavigate();
  const [key] = useState(newJobKey);
  const { dpi } = job.plan.rendering;
  const printers = (usePrinterChoices() ?? []).filter((each) => (each.dpi ?? dpi) === dpi);
  const form = useForm(
    { from: String(first), to: String(job.total), printer: `${job.via}:${job.printerId}` },
    (values) => {
      const from = wholeNumber(values.from, 1, job.total);
      return {
        from: from === undefined && t("between", { from: 1, to: job.total }),
        to:
          wholeNumber(values.to, from ?? 1, job.total) === undefined &&
          t("between", { from: from ?? 1, to: job.total }),
        printer: printers.length === 0 && t("noPrinter"),
      };
    },
  );
  const from = wholeNumber(form.values.from, 1, job.total) ?? 0;
  const to = wholeNumber(form.values.to, from, job.total) ?? 0;
  const destination = printers.find(({ value }) => value === form.values.printer) ?? printers[0];

  async function start(): Promise<void> {
    const { id } = await call(reprintJob, { id: job.id, key, from, to, destination });
    await feed(id);
    await navigate(`/print/job?id=${id}`);
  }
  const submitText = from && to ? t("printCount", { labels: formatCount(to - from + 1) }) : t("reprint");
  return (
    <FormDialog title={t("reprint")} submitText={submitText} check={form.check} onSubmit={start} onClose={onClose}>
      <div className="field-pair">
        <Field label={t("from")} error={form.errors.from}>
          <InputGroup autoFocus inputMode="numeric" {...form.bind("from")} />
        </Field>
        <Field label={t("to")} error={form.errors.to}>
          <InputGroup inputMode="numeric" {...form.bind("to")} />
        </Field>
      </div>
      <Field label={t("printer")} help={t("reprintHelp", { dpi })} error={form.errors.printer}>
        <HTMLSelect
          fill
          {...form.bind("printer")}
          value={destination?.value}
          options={printers.map(({ value, printerName }) => ({ value, label: printerName }))}
        />
      </Field>
    </FormDialog>
  );
}
