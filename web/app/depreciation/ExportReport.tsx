import { Button, Spinner } from "@blueprintjs/core";
import { Export } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import type { ReportFilter } from "../../common/depreciation/api.ts";
import { download } from "../core/files.ts";
import { formatCount } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { showError } from "../ui/feedback.tsx";
import { useText } from "./text.ts";

export function ExportReport({ filter }: { filter: ReportFilter & { days: number } }): ReactElement {
  const [t, language] = [useText(), useLanguage()];
  const [running, setRunning] = useState<{ control: AbortController; done: number }>();

  async function start(): Promise<void> {
    const control = new AbortController();
    setRunning({ control, done: 0 });
    try {
      const { reportWorkbook } = await import("./workbook.ts");
      const file = await reportWorkbook(filter, { t, language }, control.signal, (done) =>
        setRunning({ control, done }),
      );
      download(file, `${t("title")} ${filter.month}.xlsx`);
    } catch (error) {
      if (!control.signal.aborted) showError(error);
    }
    setRunning(undefined);
  }

  if (!running) return <Button icon={<Export />} text={t("export")} onClick={start} />;
  const text = t("cancelExport", { done: formatCount(running.done) });
  return <Button icon={<Spinner size={16} aria-hidden />} text={text} onClick={() => running.control.abort()} />;
}
