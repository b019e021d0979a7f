import { Button, HTMLSelect } from "@blueprintjs/core";
import { Export } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { today } from "../../core/clock.ts";
import { useExport } from "../../export/useExport.tsx";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { sheetOf } from "../table.ts";
import { aboutReport, aboutSheet, periodMark } from "./about.ts";
import { LedgerFileDialog } from "./LedgerFileDialog.tsx";
import { readReport } from "./load.ts";
import { readPack } from "./pack.ts";
import type { ReportRequest } from "./request.ts";
import { useText } from "./text.ts";
import { useWording } from "./wording.ts";

const YEARS_OFFERED = 30;

interface PackDialogProps {
  /** The year that is chosen at first, if it has begun. */
  shown: string;
  onChoose: (year: string) => void;
  onClose: () => void;
}

function PackDialog({ shown, onChoose, onClose }: PackDialogProps): ReactElement {
  const t = useText();
  const thisYear = today().slice(0, 4);
  const years = Array.from({ length: YEARS_OFFERED }, (_, back) => String(Number(thisYear) - back));
  const [year, setYear] = useState(years.includes(shown) ? shown : thisYear);
  return (
    <FormDialog title={t("pack")} submitText={t("download")} onSubmit={async () => onChoose(year)} onClose={onClose}>
      <Field label={t("year")} help={t("packHint")}>
        <HTMLSelect autoFocus value={year} options={years} onChange={({ target }) => setYear(target.value)} />
      </Field>
    </FormDialog>
  );
}

/** The report on the screen as a workbook, its vouchers for a general ledger, and the auditor's pack. */
export function Downloads({ request }: { request: ReportRequest }): ReactElement {
  const wording = useWording();
  const { t } = wording;
  const { start, dialog } = useExport();
  const [open, setOpen] = useState<"ledger" | "pack">();
  const close = (): void => setOpen(undefined);

  function exportReport(): void {
    start(`${t(request.report)}(${periodMark(request)})`, async (onProgress, signal) => {
      const reading = { wording, signal, onProgress };
      const report = await readReport(request, reading);
      return [aboutSheet(await aboutReport(request, report, reading), reading), ...report.tables.map(sheetOf)];
    });
  }

  function exportPack(year: string): void {
    start(`${t("pack")}(${year})`, (onProgress, signal) => readPack(year, { wording, signal, onProgress }));
  }

  return (
    <>
      <Button icon={<Export />} text={t("export")} onClick={exportReport} />
      {request.report === "vouchers" && <Button text={t("forLedger")} onClick={() => setOpen("ledger")} />}
      <Button text={t("pack")} onClick={() => setOpen("pack")} />
      {open === "ledger" && <LedgerFileDialog request={request} onClose={close} />}
      {open === "pack" && <PackDialog shown={request.to.slice(0, 4)} onChoose={exportPack} onClose={close} />}
      {dialog}
    </>
  );
}
