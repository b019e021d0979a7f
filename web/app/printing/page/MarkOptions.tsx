import { Button, Checkbox, type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { PrintBatch } from "../../../common/printing/api.ts";
import { formatCount } from "../../core/format.ts";
import { defineText } from "../../core/text.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import type { Mark, Marks } from "../marks.ts";

const useText = defineText("printMarks", {
  printed: { zh: "已打印", en: "Printed" },
  unknown: { zh: "不确定", en: "Unknown" },
  cleared: { zh: "标记已清除", en: "Mark cleared" },
  unprinted: { zh: "未打印", en: "Unprinted" },
  skipMarked: { zh: "跳过已打印的 {{marked}} 项", en: "Skip the {{marked}} marked printed" },
  skipMaybe: { zh: "跳过已经或可能已经打印的 {{marked}} 项", en: "Skip the {{marked}} printed or unknown" },
  clearMarks: { zh: "清除打印标记", en: "Clear the print marks" },
  clearMarksAsk: {
    zh: "清除这 {{marked}} 项资产在本浏览器中的打印标记？资产历史中的打印记录会保留。",
    en: "Clear this browser's print marks on these {{marked}} assets? Their history keeps its prints.",
  },
  leftOut: {
    zh: "另有 {{assets}} 项在未完成的任务中，可能已经打印，因此没有列入。",
    en: "Left out, because an unfinished job may have printed them: {{assets}}.",
  },
  showJobs: { zh: "查看这些任务", en: "Show the jobs" },
  showThem: { zh: "查看这些资产", en: "Show them" },
});

const INTENTS: Record<Mark, Intent> = { printed: "success", unknown: "warning", cleared: "none", unprinted: "none" };

export function MarkTag({ mark }: { mark: Mark }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[mark]}>
      {useText()(mark)}
    </Tag>
  );
}

/** Says how many assets "never printed" has left out, or a print of outdated or queued labels. */
export function UnknownLeftOut({ batch }: { batch: PrintBatch }): ReactElement | null {
  const t = useText();
  const count = batch.reprints?.inJobs ?? batch.neverPrinted?.unknown;
  if (!count) return null;
  return (
    <p>
      {t("leftOut", { assets: formatCount(count) })}{" "}
      {batch.reprints ? (
        <LinkButton size="small" to="/print/jobs" text={t("showJobs")} />
      ) : (
        <LinkButton size="small" to="/asset/list?printUnknown=true" text={t("showThem")} />
      )}
    </p>
  );
}

interface MarkOptionsProps {
  marks: Marks;
  skips: boolean;
  onSkip: (skips: boolean) => void;
}

export function MarkOptions({ marks, skips, onSkip }: MarkOptionsProps): ReactElement | null {
  const t = useText();
  const { printed, unknown } = marks;
  if (printed.size + unknown.size === 0) return null;
  async function clear(): Promise<void> {
    const message = t("clearMarksAsk", { marked: formatCount(printed.size) });
    if (await confirm({ message, action: t("clearMarks") })) await marks.clear();
  }
  return (
    <div>
      <Checkbox
        label={t(unknown.size > 0 ? "skipMaybe" : "skipMarked", { marked: formatCount(printed.size + unknown.size) })}
        checked={skips}
        onChange={() => onSkip(!skips)}
      />
      {printed.size > 0 && <Button size="small" text={t("clearMarks")} onClick={() => clear().catch(showError)} />}
    </div>
  );
}
