import { Button, TextArea } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { decideRequest, type ShownStep } from "../../common/requests/api.ts";
import { APPROVER_NAMES } from "../../common/requests/rules.ts";
import { formatMoment } from "../core/format.ts";
import { useAction } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { Field } from "../ui/Field.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useText } from "./text.ts";

export function Steps({ steps }: { steps: readonly ShownStep[] }): ReactNode {
  const t = useText();
  const language = useLanguage();
  if (steps.length === 0) return null;

  function lineOf({ by, name, isCurrent, isWithAdmin, decision }: ShownStep): string {
    if (decision) return t(decision.isApproval ? "approvedBy" : "refusedBy", { name: decision.name });
    const named = name || APPROVER_NAMES[by][language];
    return t(isCurrent ? "waitsFor" : "thenComes", { name: isWithAdmin ? t("adminInstead", { name: named }) : named });
  }
  return (
    <Panel title={t("steps")}>
      <ol className="request-steps">
        {steps.map((step, index) => (
          <li key={index} aria-current={step.isCurrent ? "step" : undefined}>
            {lineOf(step)} {step.decision && <span className="muted">{formatMoment(step.decision.time)}</span>}
            {step.decision?.comment && <div className="muted">{step.decision.comment}</div>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function Decision({ id, step }: { id: number; step: number }): ReactElement {
  const t = useText();
  const [comment, setComment] = useState("");
  const { mutate, isPending, isSuccess } = useAction(decideRequest);
  const decide = (approve: boolean): void => mutate({ id, step, approve, comment });
  const disabled = isPending || isSuccess;
  return (
    <Panel title={t("yourDecision")}>
      <Field label={t("comment")}>
        <TextArea fill rows={2} maxLength={1000} value={comment} onChange={({ target }) => setComment(target.value)} />
      </Field>
      <div className="row request-decision">
        <Button intent="primary" text={t("approve")} disabled={disabled} onClick={() => decide(true)} />
        <Button text={t("refuse")} disabled={disabled} onClick={() => decide(false)} />
      </div>
    </Panel>
  );
}
