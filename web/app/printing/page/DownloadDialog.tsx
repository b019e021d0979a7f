// Printing without the plugin: a PDF at exact size, or the printer's own file.
import { Button, Dialog, DialogBody, DialogFooter, HTMLSelect, InputGroup, ProgressBar } from "@blueprintjs/core";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { z } from "zod";
import type { LabelSettings, PrinterProfile } from "../../../common/plugin/protocol.ts";
import type { Destination, JobSummary } from "../../../common/printing/api.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { countLabels, type Run } from "../../../common/printing/plan.ts";
import { download } from "../../core/files.ts";
import { formatCount } from "../../core/format.ts";
import { stored } from "../../core/stored.ts";
import { defineText } from "../../core/text.ts";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { useForm, useSubmission } from "../../ui/form.ts";
import { useCommonText } from "../../ui/text.ts";
import { record } from "../jobs/record.ts";
import { wholeNumber } from "../numbers.ts";
import type { ModelChoice } from "../printers/ModelFields.tsx";
import { FormatFields } from "./FormatFields.tsx";
import { modelChoiceOf, printerOptions, readFormat } from "./file-formats.ts";
import { makeFile } from "./make-file.ts";
import { GRID_KEYS, readGrid, sheetNamed, sheetsFor, startingGrid } from "./sheet-form.ts";

const useText = defineText("printDownload", {
  title: { zh: "下载 {{labels}} 张标签", en: "Download the labels ({{labels}})" },
  redrawHelp: {
    zh: "标签将按这个型号（{{dpi}} dpi）和标签纸重新绘制并检查。请看过预览后再下载。",
    en: "The labels are drawn and checked anew for this model ({{dpi}} dpi) and roll. Look at them, then download.",
  },
  redraw: { zh: "按此型号预览", en: "Preview for this model" },
  paper: { zh: "纸张", en: "Paper" },
  single: { zh: "每页一张标签", en: "One label per page" },
  custom: { zh: "自定义排列", en: "My own grid" },
  firstCell: { zh: "从第几格开始", en: "Start at cell" },
  firstCellHelp: {
    zh: "用于已用掉一部分的纸：逐行数，1 至 {{cells}}。",
    en: "For a sheet that is partly used: 1 to {{cells}}, row by row.",
  },
  pageWidthMm: { zh: "纸宽 (mm)", en: "Width (mm)" },
  pageHeightMm: { zh: "纸高 (mm)", en: "Height (mm)" },
  columns: { zh: "列数", en: "Columns" },
  rows: { zh: "行数", en: "Rows" },
  leftMm: { zh: "左边距 (mm)", en: "Left (mm)" },
  topMm: { zh: "上边距 (mm)", en: "Top (mm)" },
  pitchXMm: { zh: "列距 (mm)", en: "Across (mm)" },
  pitchYMm: { zh: "行距 (mm)", en: "Down (mm)" },
  gridHelp: {
    zh: "列距和行距是相邻两张标签左上角之间的距离。",
    en: "Across and down are from one label's corner to the next one's.",
  },
  badNumber: { zh: "每一项都要填数字。", en: "Every field needs a number." },
  overlaps: {
    zh: "列距或行距小于标签，标签会重叠。",
    en: "The labels would overlap: they are larger than the distance between them.",
  },
  offPage: { zh: "标签会超出纸张。", en: "The labels would run off the paper." },
  download: { zh: "下载", en: "Download" },
  progress: { zh: "生成进度", en: "Progress" },
  saved: {
    zh: "文件已下载。打印出来之后，再把这些资产标记为已打印：现在，或以后在“打印记录”中。",
    en: "The file is downloaded. Once it is on paper, mark these as printed: here, or later under Print jobs.",
  },
  mark: { zh: "标记为已打印", en: "Mark as printed" },
});

/** What was chosen last time, an own grid included. */
const lastChoice = stored("printDownload", z.record(z.string(), z.string()), {});

export const TO_DOWNLOAD: Destination = { via: "download", printerId: "", printerName: "" };

export interface Download {
  readonly name: string;
  readonly set: LabelSet;
  readonly settings: LabelSettings;
  /** A label's height follows its text. */
  readonly grows: boolean;
  /** The id of the sheet that the template is cut to. */
  readonly sheetId?: string;
  /** Of the printer that the labels are drawn and checked for. */
  readonly profile?: PrinterProfile | null;
  /** That printer was chosen only for its file. */
  readonly isForFile?: boolean;
  readonly runs: readonly Run[];
  /** So many labels at the start of the runs are not in the file. */
  readonly skip?: number;
  /** Makes the file's job, which marks nothing but can be marked as printed at any later time. */
  readonly keepJob: () => Promise<JobSummary>;
}

interface DownloadDialogProps extends Download {
  /** Has the labels drawn for another model or roll. A job's labels are frozen, so they have none. */
  onRedraw?: (choice: ModelChoice) => void;
  onClose: () => void;
}

export function DownloadDialog({
  name,
  set,
  settings,
  grows,
  sheetId,
  profile,
  isForFile,
  runs,
  skip = 0,
  keepJob,
  onRedraw,
  onClose,
}: DownloadDialogProps): ReactElement {
  const t = useText();
  const common = useCommonText();
  const [done, setDone] = useState(0);
  const [saved, setSaved] = useState<JobSummary>();
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);
  const total = countLabels(runs) - skip;
  const sheets = sheetsFor(settings, grows);
  const ownSheet = sheetNamed(sheetId);
  const drawnFor = modelChoiceOf(profile);
  const form = useForm({
    format: "pdf",
    paper: "single",
    model: "",
    roll: "",
    ...startingGrid(settings),
    ...lastChoice.get(),
    ...drawnFor,
    ...(ownSheet && { format: "pdf", paper: ownSheet }),
    ...(isForFile && profile && { format: profile.language }),
    firstCell: "1",
  });
  const formatChoice = readFormat(form.values, onRedraw ? undefined : settings.dpi);
  const { format, models, chosen } = formatChoice;
  const needsRedraw = onRedraw && chosen && (chosen.model !== drawnFor?.model || chosen.roll !== drawnFor.roll);
  const [isChecked, setChecked] = useState(false);
  const paper =
    format === "pdf" && (form.values.paper === "custom" || sheets.has(form.values.paper))
      ? form.values.paper
      : "single";
  const grid = paper === "custom" ? readGrid(form.values, settings) : sheets.get(paper);
  const sheet = typeof grid === "string" ? undefined : grid;
  const cells = sheet ? sheet.columns * sheet.rows : 1;
  const firstCell = sheet ? wholeNumber(form.values.firstCell, 1, cells) : 1;

  async function save(): Promise<void> {
    const { model, roll } = form.values;
    lastChoice.set(paper === "custom" ? form.values : { ...lastChoice.get(), format, paper, model, roll });
    if (needsRedraw) {
      onRedraw(chosen);
      return onClose();
    }
    setDone(0);
    stopper.current = new AbortController();
    const options = { runs, skip, format, settings, title: name, sheet, firstCell: (firstCell ?? 1) - 1 };
    const file = await makeFile(
      set,
      { ...options, ...printerOptions(formatChoice, profile) },
      stopper.current.signal,
      setDone,
    );
    const job = await keepJob();
    download(file, `${name}.${format}`);
    setSaved(job);
  }
  function check(): boolean {
    setChecked(true);
    return typeof grid !== "string" && firstCell !== undefined && (models.length === 0 || chosen !== undefined);
  }
  const saving = useSubmission(save, check);
  const marking = useSubmission(async () => {
    if (saved) await record(saved, { confirmed: saved.total });
    onClose();
  });
  const { pending, failure, onSubmit } = saved ? marking : saving;
  const action = needsRedraw ? "redraw" : "download";
  const papers = [
    { value: "single", label: t("single") },
    ...[...sheets.keys()].map((value) => ({ value })),
    { value: "custom", label: t("custom") },
  ];
  const choices = (
    <>
      <FormatFields choice={formatChoice} dpi={settings.dpi} showsErrors={isChecked} onChange={form.set} />
      {needsRedraw && <p role="status">{t("redrawHelp", { dpi: chosen.dpi })}</p>}
      {format === "pdf" && (
        <Field
          label={t("paper")}
          help={paper === "custom" && t("gridHelp")}
          error={typeof grid === "string" && t(grid)}
        >
          <HTMLSelect fill {...form.bind("paper")} value={paper} options={papers} />
        </Field>
      )}
      {paper === "custom" && (
        <div className="field-four">
          {GRID_KEYS.map((key) => (
            <Field key={key} label={t(key)}>
              <InputGroup inputMode="decimal" {...form.bind(key)} />
            </Field>
          ))}
        </div>
      )}
      {sheet && (
        <Field
          label={t("firstCell")}
          help={t("firstCellHelp", { cells })}
          error={firstCell === undefined && t("firstCellHelp", { cells })}
        >
          <InputGroup inputMode="numeric" {...form.bind("firstCell")} />
        </Field>
      )}
      {pending && <ProgressBar aria-label={t("progress")} value={done / total} intent="primary" stripes={false} />}
    </>
  );
  return (
    <Dialog
      isOpen
      title={t("title", { labels: formatCount(total) })}
      isCloseButtonShown={false}
      canOutsideClickClose={false}
      onClose={onClose}
    >
      <form noValidate onSubmit={onSubmit}>
        <DialogBody>{saved ? <p role="status">{t("saved")}</p> : choices}</DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text={common(saved ? "close" : "cancel")} onClick={onClose} />
              {/* A new button, so that a second Enter marks nothing. */}
              <Button
                key={saved?.id}
                type="submit"
                intent="primary"
                text={t(saved ? "mark" : action)}
                loading={pending}
              />
            </>
          }
        >
          <Failure message={failure} />
        </DialogFooter>
      </form>
    </Dialog>
  );
}
