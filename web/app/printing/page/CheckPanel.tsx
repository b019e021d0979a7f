import { Button, Callout, Checkbox, type Intent, ProgressBar } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { describeWarning } from "../../../common/labels/warnings.ts";
import type { Problem } from "../../../common/printing/preflight.ts";
import { messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { useCommonText } from "../../ui/text.ts";
import { usePrintText } from "./text.ts";
import type { Checking } from "./use-check.ts";

/** Something to know that is not about particular rows. */
export interface Note {
  readonly text: string;
  readonly intent?: Intent;
}

interface CheckPanelProps {
  checking: Checking;
  total: number;
  notes: readonly Note[];
  decode: boolean;
  onDecode: (decode: boolean) => void;
  /** The problem whose rows the preview shows. */
  shown: Problem | undefined;
  onShow: (problem: Problem | undefined) => void;
  onRetry: () => void;
}

export function CheckPanel({
  checking: { done, check, error },
  total,
  notes,
  decode,
  onDecode,
  shown,
  onShow,
  onRetry,
}: CheckPanelProps): ReactElement {
  const t = usePrintText();
  const common = useCommonText();
  const language = useLanguage();
  const isError = ({ example }: Problem): boolean => example.severity === "error";
  const problems = [...(check?.problems ?? [])].sort(([, a], [, b]) => Number(isError(b)) - Number(isError(a)));
  function describe({ example }: Problem): string {
    if (example.code === "tooWide") return t("tooWide");
    return example.code === "unreadable"
      ? t("unreadable", { detail: example.detail })
      : describeWarning(example, language);
  }
  return (
    <section className="stack print-check" aria-label={t("check")}>
      <h2 className="print-heading">{t("check")}</h2>
      {error !== undefined && (
        <Callout compact intent="danger" icon={null} role="alert">
          <p>{messageOf(error)}</p>
          <Button size="small" text={common("retry")} onClick={onRetry} />
        </Callout>
      )}
      {!check && error === undefined && (
        <>
          <span className="muted">{t("checking", { done: formatCount(done), total: formatCount(total) })}</span>
          <ProgressBar aria-label={t("check")} value={done / total} intent="primary" stripes={false} />
        </>
      )}
      {check && problems.length === 0 && (
        <Callout compact intent="success" icon={null} role="status">
          {t(decode ? "checkDecoded" : "checkClean")}
        </Callout>
      )}
      {problems.map(([key, problem]) => (
        <Callout key={key} compact intent={isError(problem) ? "danger" : "warning"} icon={null}>
          <div className="row">
            <strong className="grow">
              {t(isError(problem) ? "errorRows" : "warningRows", { rows: formatCount(problem.rows.length) })}
            </strong>
            <Button
              size="small"
              text={t(problem === shown ? "showAll" : "showRows")}
              onClick={() => onShow(problem === shown ? undefined : problem)}
            />
          </div>
          <div className="wrap-anywhere">{describe(problem)}</div>
        </Callout>
      ))}
      {notes.map(({ text, intent }) =>
        intent ? (
          <Callout key={text} compact intent={intent} icon={null} className="wrap-anywhere">
            {text}
          </Callout>
        ) : (
          <div key={text} className="muted">
            {text}
          </div>
        ),
      )}
      <Checkbox label={t("decode")} checked={decode} onChange={() => onDecode(!decode)} />
    </section>
  );
}
