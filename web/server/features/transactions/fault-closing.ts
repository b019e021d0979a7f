// A repair or a scrapping answers the open fault reports of its assets.
import type { Message } from "../../../common/language.ts";
import { worded } from "../../../common/messages/content.ts";
import { MY_FAULTS_PATH } from "../../../common/transactions/faults.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import { notifyEach } from "../../platform/messages/notify.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import type { LineRow, TransactionRow } from "./tables.ts";

const OUTCOMES: Partial<Record<TransactionKind, Message>> = {
  [TransactionKind.maintain]: {
    zh: "您报修的 {{asset}} 已送修",
    en: "{{asset}}, which you reported, has gone for repair",
  },
  [TransactionKind.scrap]: { zh: "您报修的 {{asset}} 已报废", en: "{{asset}}, which you reported, has been scrapped" },
};

export async function closeFaultsBy(tx: WriteScope, row: TransactionRow, lines: readonly LineRow[]): Promise<void> {
  const outcome = OUTCOMES[row.kind];
  if (!outcome) return;
  const assetIds = lines.map(({ assetId }) => assetId);
  const closed = await tx
    .update("faults")
    .set({ closedAt: tx.now, transactionId: row.id, repliedBy: row.userName })
    .where("closedAt", "is", null)
    .where(tx.among("assetId", assetIds))
    .returning(["staffId", "code", "name"])
    .execute();
  const notices = closed.map(({ staffId, code, name }) => ({
    to: { staffId },
    content: { title: worded(outcome, { asset: `${code} ${name}` }), link: MY_FAULTS_PATH },
  }));
  await notifyEach(tx, "fault.close", notices);
}

/** For a transaction that is being deleted. */
export async function reopenFaults(tx: WriteScope, transactionId: number): Promise<void> {
  await tx
    .update("faults")
    .set({ closedAt: null, transactionId: null, repliedBy: "" })
    .where("transactionId", "=", transactionId)
    .execute();
}
