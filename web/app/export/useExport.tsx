import { Button, Dialog, DialogBody, DialogFooter, ProgressBar } from "@blueprintjs/core";
import { wrap } from "comlink";
import { type ReactNode, useState } from "react";
import { batchesOf } from "../../common/batches.ts";
import { MAX_ROWS } from "../../common/spreadsheet/sheet.ts";
import { type OutputSheet, XLSX_TYPE, type XlsxWriter } from "../../common/spreadsheet/write-xlsx.ts";
import { today } from "../core/clock.ts";
import { download } from "../core/files.ts";
import { formatCount } from "../core/format.ts";
import { failureOf } from "../core/workers.ts";
import { showError } from "../ui/feedback.tsx";
import { useCommonText } from "../ui/text.ts";
import { useExportText } from "./text.ts";

const ROWS_AT_ONCE = 2000;
/** The share of the bar that fetching takes. */
const FETCHING = 0.7;

/** Fetches the rows, telling how many of how many it has. */
export type LoadSheets = (report: (done: number, total: number) => void, signal: AbortSignal) => Promise<OutputSheet[]>;

async function writeInWorker(
  sheets: OutputSheet[],
  report: (share: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const worker = new Worker(new URL("./xlsx.worker.ts", import.meta.url), { type: "module" });
  const writer = wrap<XlsxWriter>(worker);
  const total = sheets.reduce((sum, { rows }) => sum + rows.length, 0);
  let done = 0;
  const write = async (): Promise<Blob> => {
    for (const { name, columns, rows } of sheets) {
      // What one sheet cannot hold goes on in the next.
      for (const part of rows.length > 0 ? batchesOf(rows, MAX_ROWS - 1) : [[]]) {
        await writer.startSheet(name, columns);
        for (const batch of batchesOf(part, ROWS_AT_ONCE)) {
          signal.throwIfAborted();
          await writer.addRows(batch);
          done += batch.length;
          report(done / total);
        }
      }
    }
    return new Blob([await writer.finish()], { type: XLSX_TYPE });
  };
  return Promise.race([write(), failureOf(worker)]).finally(() => worker.terminate());
}

/** `start` saves `NAME-DATE.xlsx`; `dialog` shows its progress and must be rendered. */
export function useExport(): { start: (name: string, load: LoadSheets) => void; dialog: ReactNode } {
  const t = useExportText();
  const common = useCommonText();
  const [running, setRunning] = useState<{ share: number; label: string; cancel: () => void }>();

  async function start(name: string, load: LoadSheets): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = (): void => {
      controller.abort();
      setRunning(undefined);
    };
    const show = (share: number, label: string): void => void (signal.aborted || setRunning({ share, label, cancel }));
    show(0, common("loading"));
    try {
      const sheets = await load(
        (done, total) =>
          show((FETCHING * done) / total, t("fetching", { done: formatCount(done), total: formatCount(total) })),
        signal,
      );
      const file = await writeInWorker(
        sheets,
        (share) => show(FETCHING + (1 - FETCHING) * share, t("writing")),
        signal,
      );
      if (!signal.aborted) download(file, `${name}-${today()}.xlsx`);
    } catch (error) {
      if (!signal.aborted) showError(error);
    }
    if (!signal.aborted) setRunning(undefined);
  }

  const dialog = running && (
    <Dialog isOpen title={t("export")} isCloseButtonShown={false} canOutsideClickClose={false} onClose={running.cancel}>
      <DialogBody className="stack">
        <ProgressBar intent="primary" stripes={false} value={running.share} aria-label={t("export")} />
        <span className="muted">{running.label}</span>
      </DialogBody>
      <DialogFooter actions={<Button text={common("cancel")} onClick={running.cancel} />} />
    </Dialog>
  );
  return { start: (name, load) => void start(name, load), dialog };
}
