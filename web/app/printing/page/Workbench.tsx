// A template and its rows, once both are known: the preview, the preflight and the buttons that print.
import { Button, Checkbox, Tag } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import type { PrintBatch } from "../../../common/printing/api.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { labelsFor, type Problem, runsOf } from "../../../common/printing/preflight.ts";
import { formatCount } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { confirm, showError } from "../../ui/feedback.tsx";
import { clearPrintMarks, usePrintMarks } from "../marks.ts";
import { formatSize, wholeNumber } from "../numbers.ts";
import { Preview } from "../preview/Preview.tsx";
import { useLabels } from "../preview/use-labels.ts";
import { type LoadedTemplate, useBindings } from "../template.ts";
import { BindingList } from "./BindingList.tsx";
import { CheckPanel } from "./CheckPanel.tsx";
import { notesOn } from "./notes.ts";
import { PrintButtons } from "./PrintButtons.tsx";
import { usePrintText } from "./text.ts";
import { useCheck } from "./use-check.ts";
import { MAX_COPIES, type Options } from "./use-options.ts";

const NO_NAMES: readonly string[] = [];

interface WorkbenchProps {
  template: LoadedTemplate;
  /** Null prints the template's own rows. */
  batch: PrintBatch | null;
  /** Rows `from` to `to - 1`. */
  from: number;
  to: number;
  options: Options;
  /** The end of the settings panel. */
  slot: HTMLElement | null;
}

export function Workbench({ template, batch, from, to, options, slot }: WorkbenchProps): ReactElement {
  const t = usePrintText();
  const language = useLanguage();
  const { dpi, now, printer, form } = options;
  const { byQuantity, skipMarked, decode } = form.values;
  const printWidth = printer?.headWidthMm;
  const [bindingList, bindings] = useBindings(template, batch?.parameterNames ?? NO_NAMES);
  const [attempt, setAttempt] = useState(0);
  // A new attempt opens and checks the set again.
  const set = useMemo((): LabelSet => {
    const rendering = { dpi, now, language, bindings: batch ? bindings : {}, fonts: template.fonts, printWidth };
    return { templateContent: template.content, rendering, batch };
  }, [template, batch, dpi, now, language, bindings, printWidth, attempt]);
  const opened = useLabels(set);
  const label = opened.labels?.label;
  const checking = useCheck(useMemo(() => ({ set, from, to, decode }), [set, from, to, decode]));
  const { check } = checking;

  const marked = usePrintMarks(
    useMemo(() => (batch && check?.rows.map(({ assetId }) => assetId)) ?? [], [batch, check]),
  );
  const each = wholeNumber(form.values.copies, 1, MAX_COPIES);
  const copies = useMemo(
    () => ({ each: each ?? 1, byQuantity, without: skipMarked ? marked : undefined }),
    [each, byQuantity, skipMarked, marked],
  );
  const runs = useMemo(() => (check && each ? runsOf(check, copies) : undefined), [check, each, copies]);

  const [chosen, setChosen] = useState<Problem>();
  const problem = [...(check?.problems.values() ?? [])].find((one) => one === chosen);
  const rows = useMemo(
    () => problem?.rows ?? Array.from({ length: to - from }, (_, at) => from + at),
    [problem, from, to],
  );

  function badge(position: number): ReactNode {
    const row = check?.rows[(rows[position] ?? 0) - from];
    if (!row) return null;
    const count = labelsFor(row, copies);
    const printed = marked.has(row.assetId);
    return (
      <>
        {count !== 1 && (
          <Tag minimal intent={row.failed ? "danger" : "none"}>
            {count === 0 ? t("leftOut") : `× ${formatCount(count)}`}
          </Tag>
        )}
        {batch && (
          <Tag minimal intent={printed ? "success" : "none"}>
            {t(printed ? "printed" : "unprinted")}
          </Tag>
        )}
      </>
    );
  }
  async function clearMarks(): Promise<void> {
    const message = t("clearMarksAsk", { marked: formatCount(marked.size) });
    if (await confirm({ message, action: t("clearMarks") })) await clearPrintMarks(marked);
  }
  const settings = (
    <>
      {marked.size > 0 && (
        <div>
          <Checkbox
            label={t("skipMarked", { marked: formatCount(marked.size) })}
            checked={skipMarked}
            onChange={() => form.set({ skipMarked: !skipMarked })}
          />
          <Button size="small" text={t("clearMarks")} onClick={() => clearMarks().catch(showError)} />
        </div>
      )}
      <PrintButtons template={template.item} set={set} label={label} check={check} runs={runs} printer={printer} />
    </>
  );
  return (
    <>
      {slot && createPortal(settings, slot)}
      <Preview
        key={problem ? "some" : "all"}
        labels={opened}
        rows={rows}
        numberOf={(position) => formatCount((rows[position] ?? 0) + 1)}
        positionOf={(number) => rows.findIndex((row) => row + 1 >= number)}
        badge={badge}
        heading={
          <>
            <h2 className="print-heading one-line">
              {t(batch ? "assetCount" : "pageCount", { count: rows.length, assets: formatCount(rows.length) })}
            </h2>
            <div className="muted one-line small">{label && formatSize(label)}</div>
          </>
        }
      />
      <div className="panel stack print-side">
        <CheckPanel
          checking={checking}
          total={to - from}
          notes={notesOn(t, { set, label, bindings: batch ? bindingList : [], decode })}
          decode={decode}
          onDecode={(value) => form.set({ decode: value })}
          shown={problem}
          onShow={setChosen}
          onRetry={() => setAttempt(attempt + 1)}
        />
        {batch && bindingList.length > 0 && (
          <BindingList
            templateID={template.item.templateID}
            bindings={bindingList}
            parameterNames={batch.parameterNames}
            labels={opened.labels}
          />
        )}
      </div>
    </>
  );
}
