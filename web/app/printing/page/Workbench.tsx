// A template and its rows, once both are known: the preview, the preflight and the buttons that print.
import { Checkbox, Tag } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import type { PrintBatch } from "../../../common/printing/api.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { labelsFor, type Problem, runsOf } from "../../../common/printing/preflight.ts";
import { formatCount } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { usePrintMarks } from "../marks.ts";
import { formatSize, wholeNumber } from "../numbers.ts";
import { Preview } from "../preview/Preview.tsx";
import { useLabels } from "../preview/use-labels.ts";
import type { LoadedTemplate } from "../template.ts";
import { BindingList } from "./BindingList.tsx";
import { CheckPanel } from "./CheckPanel.tsx";
import { MarkOptions, MarkTag, UnknownLeftOut } from "./MarkOptions.tsx";
import { notesOn, whyTooWide } from "./notes.ts";
import { PrintButtons } from "./PrintButtons.tsx";
import { isStillCurrent } from "./still-current.ts";
import { usePrintText } from "./text.ts";
import { useCheck } from "./use-check.ts";
import { useFields } from "./use-fields.ts";
import { MAX_COPIES, type Options } from "./use-options.ts";
import { useOverruled } from "./use-overruled.ts";
import { usePrintable } from "./use-printable.ts";

interface WorkbenchProps {
  template: LoadedTemplate;
  /** Null prints the template's own rows. */
  batch: PrintBatch | null;
  /** Rows `from` to `to - 1`. */
  from: number;
  to: number;
  /** How many of the template's serial numbers come before the first asset's. */
  serialsSkipped?: number;
  options: Options;
  /** The end of the settings panel. */
  slot: HTMLElement | null;
}

export function Workbench({ template, batch, from, to, serialsSkipped, options, slot }: WorkbenchProps): ReactElement {
  const t = usePrintText();
  const language = useLanguage();
  const { dpi, now, printer, form } = options;
  const { decode } = form.values;
  // Outdated and queued labels have all been printed before, so their marks say nothing.
  const heedsMarks = batch !== null && !batch.reprints;
  const skipMarked = form.values.skipMarked && heedsMarks;
  // Copies would share their EPC.
  const isOneEach = batch?.writesTags;
  const byQuantity = form.values.byQuantity && !isOneEach;
  const { printWidth, printArea, isLoading: awaitsArea } = usePrintable(printer?.profile, template.size);
  const { offsetXMm: x = 0, offsetYMm: y = 0 } = printer ?? {};
  const fields = useFields(template, batch?.parameterNames);
  const { sources: bindings, unconfirmed } = fields;
  const [attempt, setAttempt] = useState(0);
  // A new attempt opens and checks the set again.
  const set = useMemo((): LabelSet => {
    const printOffset = { x, y };
    const rendering = {
      dpi,
      now,
      language,
      bindings,
      fonts: template.fonts,
      printWidth,
      printArea,
      printOffset,
      serialsSkipped,
    };
    return { templateContent: template.content, rendering, batch };
  }, [template, batch, dpi, now, language, bindings, printWidth, printArea, x, y, serialsSkipped, attempt]);
  const opened = useLabels(set);
  const label = opened.labels?.label;
  const checking = useCheck(useMemo(() => ({ set, from, to, decode }), [set, from, to, decode]));
  const overruled = useOverruled(set, checking.check);
  const { check } = overruled;

  const marks = usePrintMarks(
    batch?.id,
    useMemo(
      () => (heedsMarks && checking.check?.rows.filter((row) => !row.isDivider).map(({ assetId }) => assetId)) || [],
      [heedsMarks, checking.check],
    ),
  );
  const skipped = useMemo(
    () => (skipMarked && marks ? new Set([...marks.printed, ...marks.unknown]) : undefined),
    [skipMarked, marks],
  );
  const awaitsMarks = skipMarked && !marks;
  const each = isOneEach ? 1 : wholeNumber(form.values.copies, 1, MAX_COPIES);
  const copies = useMemo(() => ({ each: each ?? 1, byQuantity, without: skipped }), [each, byQuantity, skipped]);
  const runs = useMemo(
    () => (check && each && !awaitsMarks && !awaitsArea ? runsOf(check, copies) : undefined),
    [check, each, awaitsMarks, awaitsArea, copies],
  );

  const [chosen, setChosen] = useState<Problem>();
  const problem = [...(check?.problems.values() ?? [])].find((one) => one === chosen);
  const rows = useMemo(
    () => problem?.rows ?? Array.from({ length: to - from }, (_, at) => from + at),
    [problem, from, to],
  );

  function badge(position: number): ReactNode {
    const index = rows[position] ?? 0;
    const row = check?.rows[index - from];
    if (!row) return null;
    if (row.isDivider) return <Tag minimal>{t("divider")}</Tag>;
    const count = labelsFor(row, copies);
    return (
      <>
        {row.overrulable && (
          <Checkbox
            className="preview-overrule"
            label={t("overrule")}
            checked={!row.failed}
            onChange={() => overruled.choose([index], row.failed)}
          />
        )}
        {count !== 1 && !(row.overrulable && row.failed) && (
          <Tag minimal intent={row.failed ? "danger" : "none"}>
            {count === 0 ? t("leftOut") : `× ${formatCount(count)}`}
          </Tag>
        )}
        {marks && <MarkTag mark={marks.of(row.assetId)} />}
      </>
    );
  }
  const countName = batch?.ofPlaces ? "placeCount" : "assetCount";
  const shownCount = problem ? rows.length : rows.length - (batch?.dividers?.length ?? 0);
  const settings = (
    <>
      {batch && <UnknownLeftOut batch={batch} />}
      {marks && <MarkOptions marks={marks} skips={skipMarked} onSkip={(skips) => form.set({ skipMarked: skips })} />}
      <PrintButtons
        template={template.item}
        set={overruled.set}
        label={label}
        check={check}
        runs={runs}
        printer={printer}
        profile={printer?.profile}
        unconfirmed={unconfirmed[0]}
        isCurrent={() => isStillCurrent(t, template.item, fields)}
      />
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
              {t(batch ? countName : "pageCount", { count: shownCount, assets: formatCount(shownCount) })}
            </h2>
            <div className="muted one-line small">{label && formatSize(label)}</div>
          </>
        }
      />
      <div className="panel stack print-side">
        <CheckPanel
          checking={checking}
          templateID={template.item.templateID}
          overruled={overruled}
          total={to - from}
          notes={notesOn(t, { set, label, unconfirmed, decode })}
          tooWideCause={whyTooWide(t, set, label, printer?.profile)}
          decode={decode}
          onDecode={(value) => form.set({ decode: value })}
          shown={problem}
          onShow={setChosen}
          onRetry={() => setAttempt(attempt + 1)}
        />
        {batch && fields.list.length > 0 && (
          <BindingList fields={fields} parameterNames={batch.parameterNames} labels={opened.labels} />
        )}
      </div>
    </>
  );
}
