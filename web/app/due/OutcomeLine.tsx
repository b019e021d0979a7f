import { type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { DueResult } from "../../common/assets/due-outcome.ts";
import type { DueOutcome } from "../../common/assets/schemas.ts";
import { formatMoney } from "../core/format.ts";
import { useDueText } from "./text.ts";

const INTENTS: Record<DueResult, Intent> = { passed: "success", failed: "danger", skipped: "none" };

export function ResultTag({ result }: { result: DueResult }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[result]}>
      {useDueText()(result)}
    </Tag>
  );
}

/** A task's record, in an asset's history. */
export function OutcomeLine({ outcome }: { outcome: DueOutcome }): ReactElement {
  const t = useDueText();
  const { result, doneOn, nextDueOn, cost, certificate, isUndone } = outcome;
  const facts = [
    { name: t("doneOn"), value: doneOn },
    { name: t("nextDueOn"), value: nextDueOn },
    { name: t("certificate"), value: certificate },
    { name: t("cost"), value: cost === null ? "" : formatMoney(cost) },
  ];
  const text = facts
    .filter(({ value }) => value !== "")
    .map((fact) => t("named", fact))
    .join(" · ");
  return (
    <p>
      {isUndone ? <Tag minimal>{t("undone")}</Tag> : <ResultTag result={result} />} {isUndone ? <s>{text}</s> : text}
    </p>
  );
}
