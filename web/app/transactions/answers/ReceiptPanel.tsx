import type { ReactElement } from "react";
import { type Receipt, WAY_NAMES } from "../../../common/transactions/receipts.ts";
import { formatMoment } from "../../core/format.ts";
import { useLanguage } from "../../core/text.ts";
import { PersonLink } from "../../ui/HolderLinks.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { Exchange, ReceiptTag, Signature } from "./marks.tsx";
import { ReceiptActions } from "./ReceiptActions.tsx";
import { useAnswerText } from "./text.ts";

export function ReceiptPanel({ receipt }: { receipt: Receipt }): ReactElement {
  const t = useAnswerText();
  const language = useLanguage();
  const { state, staffId, staffName, answerTime, way, strokes } = receipt;
  return (
    <Panel title={t("signature")}>
      <div className="stack answer">
        <div className="row">
          <PersonLink id={staffId} text={staffName} />
          <ReceiptTag state={state} />
          {answerTime && (strokes || state === "disputed") && <span className="muted">{formatMoment(answerTime)}</span>}
          {strokes && way && <span className="muted">{WAY_NAMES[way][language]}</span>}
        </div>
        <Exchange {...receipt} />
        {strokes && <Signature strokes={strokes} name={staffName} />}
        <ReceiptActions receipt={receipt} />
      </div>
    </Panel>
  );
}
