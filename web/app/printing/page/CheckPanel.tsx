import { Button, Callout, Checkbox, type Intent, ProgressBar } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { Problem } from "../../../common/printing/preflight.ts";
import { messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { useCommonText } from "../../ui/text.ts";
import { ProblemCallout } from "./ProblemCallout.tsx";
import { usePrintText } from "./text.ts";
import type { Checking } from "./use-check.ts";
import type { Overruled } from "./use-overruled.ts";

/** Something to know that is not about particular rows. */
export interface Note {
  readonly text: string;
  readonly intent?: Intent;
}

interface CheckPanelProps {
  checking: Checking;
  templateID: string;
  overruled: Overruled;
  total: number;
  notes: readonly Note[];
  tooWideCause: string;
  decode: boolean;
  onDecode: (decode: boolean) => void;
  /** The problem whose rows the preview shows. */
  shown: Problem | undefined;
  onShow: (problem: Problem | undefined) => void;
  onRetry: () => void;
}

export function CheckPanel({
  checking: { done, check, error },
  templateID,
  overruled,
  total,
  notes,
  tooWideCause,
  decode,
  onDecode,
  shown,
  onShow,
  onRetry,
}: CheckPanelProps): ReactElement {
  const t = usePrintText();
  const common = useCommonText();
  const isError = ({ example }: Problem): boolean => example.severity === "error";
  const problems = [...(check?.problems ?? [])].sort(([, a], [, b]) => Number(isError(b)) - Number(isError(a)));
  const isClean = problems.length === 0 && notes.every(({ intent }) => !intent);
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
      {check && isClean && (
        <Callout compact intent="success" icon={null} role="status">
          {t(decode ? "checkDecoded" : "checkClean")}
        </Callout>
      )}
      {check && !isClean && (
        <span className="muted" role="status">
          {t("checkFound")}
        </span>
      )}
      {problems.map(([key, problem]) => (
        <ProblemCallout
          key={key}
          problem={problem}
          templateID={templateID}
          overruled={overruled}
          tooWideCause={tooWideCause}
          isShown={problem === shown}
          onShow={onShow}
        />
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
