import { Button } from "@blueprintjs/core";
import { type ReactNode, useState } from "react";
import { KINDS } from "../../../common/transactions/kinds.ts";
import { isUnanswered, type ReceiptSummary, replyToReceipt } from "../../../common/transactions/receipts.ts";
import { useAction, write } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { showSuccess } from "../../ui/feedback.tsx";
import { ReplyDialog } from "./ReplyDialog.tsx";
import { useAnswerText } from "./text.ts";

export function ReceiptActions({ receipt }: { receipt: ReceiptSummary }): ReactNode {
  const t = useAnswerText();
  const may = useMay();
  const [action, setAction] = useState<"askAgain" | "close">();
  const reminding = useAction(replyToReceipt);
  const { id, revision, state, staffName: name } = receipt;
  if (!isUnanswered(state) || !may(KINDS[receipt.businessStatus].access)) return null;

  function remind(): void {
    reminding.mutate({ id, revision, action: "askAgain" }, { onSuccess: () => showSuccess(t("told", { name })) });
  }
  return (
    <div className="row">
      {state === "waiting" && <Button size="small" text={t("remind")} loading={reminding.isPending} onClick={remind} />}
      {state === "disputed" && <Button size="small" text={t("askAgain")} onClick={() => setAction("askAgain")} />}
      <Button size="small" text={t("close")} onClick={() => setAction("close")} />
      {action && (
        <ReplyDialog
          title={t(action)}
          name={name}
          help={action === "close" ? t("closeHelp") : undefined}
          onSend={(reply) => write(replyToReceipt, { id, revision, action, reply })}
          onClose={() => setAction(undefined)}
        />
      )}
    </div>
  );
}
