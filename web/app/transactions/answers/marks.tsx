// What both the employee's pages and the main pages show of a signature or a fault report.
import "./answers.css";
import { type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { FAULT_STATE_NAMES, type FaultState } from "../../../common/transactions/faults.ts";
import {
  RECEIPT_STATE_NAMES,
  type ReceiptState,
  type ReceiptSummary,
  SIGNATURE_BOX,
  type Strokes,
} from "../../../common/transactions/receipts.ts";
import { formatCount } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { useAnswerText } from "./text.ts";

const INTENTS: Partial<Record<ReceiptState | FaultState, Intent>> = {
  waiting: "warning",
  open: "warning",
  disputed: "danger",
  signed: "success",
};

export function ReceiptTag({ state }: { state: ReceiptState }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[state]}>
      {RECEIPT_STATE_NAMES[state][useLanguage()]}
    </Tag>
  );
}

export function FaultTag({ state }: { state: FaultState }): ReactElement {
  return (
    <Tag minimal intent={INTENTS[state]}>
      {FAULT_STATE_NAMES[state][useLanguage()]}
    </Tag>
  );
}

export function AssetsOfReceipt({ receipt: { firstAsset, assetCount } }: { receipt: ReceiptSummary }): ReactNode {
  const t = useAnswerText();
  const counts = { total: formatCount(assetCount), more: formatCount(assetCount - 1) };
  return assetCount > 1 ? t("andMore", { first: firstAsset, ...counts }) : firstAsset;
}

/** What was said on either side. */
export function Exchange(said: { objection?: string; reply: string; repliedBy: string }): ReactElement {
  const t = useAnswerText();
  return (
    <>
      {said.objection && <p className="said">{t("objection", { text: said.objection })}</p>}
      {said.reply && <p className="said">{t("replyOf", { name: said.repliedBy, text: said.reply })}</p>}
    </>
  );
}

export const VIEW_BOX = `0 0 ${SIGNATURE_BOX.width} ${SIGNATURE_BOX.height}`;

/** Each line starts with its first point twice, so that a dot shows too. */
export function Ink({ strokes }: { strokes: Strokes }): ReactElement {
  const lines = strokes.map((points) => `M${points[0]}L${points.join(" ")}`);
  return <path className="ink" d={lines.join("")} />;
}

export function Signature({ strokes, name }: { strokes: Strokes; name: string }): ReactElement {
  return (
    <svg className="signature" viewBox={VIEW_BOX} role="img" aria-label={useAnswerText()("signatureOf", { name })}>
      <Ink strokes={strokes} />
    </svg>
  );
}
