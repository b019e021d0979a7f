// Asking for a signature, and what a clerk can do about one that has not come.
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { asTyped, type Message } from "../../../common/language.ts";
import { type Line, shortened, worded } from "../../../common/messages/content.ts";
import { KINDS, TransactionKind } from "../../../common/transactions/kinds.ts";
import {
  listReceipts,
  myHandOverPath,
  RECEIPT_STATE_NAMES,
  receiptErrors,
  replyToReceipt,
} from "../../../common/transactions/receipts.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { notify } from "../../platform/messages/notify.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { requireTransaction } from "./read.ts";
import { inState, pageOfReceipts, revisedPartOf, visibleReceipts } from "./read-receipts.ts";
import type { LineRow, ReceiptRow, TransactionRow } from "./tables.ts";
import { bumpVersion } from "./version.ts";

const GIVING_KINDS: readonly TransactionKind[] = [
  TransactionKind.receive,
  TransactionKind.borrow,
  TransactionKind.alter,
];

export const PLEASE_SIGN = { zh: "请签收交接单 {{number}}", en: "Please sign for the hand-over {{number}}" };
const WITHDRAWN = { zh: "交接单 {{number}} 已撤销，无需签收", en: "The hand-over {{number}} was withdrawn" };
const REPLIES = {
  askAgain: {
    title: PLEASE_SIGN,
    entry: { zh: "再次请求签收单据 {{number}}", en: "Asked again for a signature on the operation {{number}}" },
  },
  close: {
    title: { zh: "交接单 {{number}} 无需再签收", en: "The hand-over {{number}} needs no signature any more" },
    entry: { zh: "单据 {{number}} 不再等待签收", en: "Stopped waiting for a signature on the operation {{number}}" },
  },
} satisfies Record<string, Record<string, Message>>;

/** Someone's own words, which are the same in both languages. */
export const quoted = (text: string): Line[] => (text === "" ? [] : [{ text: asTyped(text) }]);

/** For a transaction that has just been saved. */
export async function askForSignature(tx: WriteScope, row: TransactionRow, lines: readonly LineRow[]): Promise<void> {
  const { id, staffId, number } = row;
  if (!tx.actor.settings.myAssets || staffId === null || !GIVING_KINDS.includes(row.kind)) return;
  const given = lines.filter(({ giverId, takerId }) => takerId === staffId && giverId !== staffId);
  if (given.length === 0) return;
  const blank = { answeredAt: null, way: null, signature: null, objection: "", reply: "", repliedBy: "" };
  await tx.insert("receipts", [{ id, staffId, state: "waiting", ...blank }]);
  await notify(tx, "receipt.ask", [{ staffId }], {
    title: worded(PLEASE_SIGN, { number }),
    lines: shortened(given.flatMap(({ code, name }) => quoted(`${code} ${name}`))),
    link: myHandOverPath(id),
  });
}

function findReceipt(scope: Scope, id: number): Promise<ReceiptRow | undefined> {
  return scope.select("receipts").selectAll().where("id", "=", id).executeTakeFirst();
}

export function refuseAnswered({ state }: ReceiptRow): void {
  if (state === "signed" || state === "closed")
    throw receiptErrors.receiptAnswered({ state: RECEIPT_STATE_NAMES[state] });
}

/** For a transaction that is being deleted. Nobody can delete a signature. */
export async function withdrawReceipt(tx: WriteScope, { id, number, staffName }: TransactionRow): Promise<void> {
  const receipt = await findReceipt(tx, id);
  if (!receipt) return;
  if (receipt.state === "signed") throw receiptErrors.slipIsSigned({ name: staffName, number });
  await tx.delete("receipts").where("id", "=", id).execute();
  if (receipt.state === "closed") return;
  await notify(tx, "receipt.withdraw", [{ staffId: receipt.staffId }], { title: worded(WITHDRAWN, { number }) });
}

async function saveReply(
  tx: WriteScope,
  { id, action, reply, revision }: z.output<typeof replyToReceipt.input>,
): Promise<null> {
  const { kind, number } = await requireTransaction(tx, id);
  tx.require(KINDS[kind].access);
  const receipt = await findReceipt(tx, id);
  if (!receipt) throw apiErrors.notFound();
  refuseAnswered(receipt);
  const subject = await refuseStale(tx, id, revisedPartOf(receipt), revision);
  const state = action === "close" ? "closed" : "waiting";
  // A plain reminder leaves an earlier reply as it is.
  const said = reply !== "" || action === "close" ? { reply, repliedBy: tx.actor.userName } : {};
  await tx
    .update("receipts")
    .set({ state, ...said })
    .where("id", "=", id)
    .execute();
  await bumpVersion(tx);
  const { title, entry } = REPLIES[action];
  await logActivity(tx, `receipt.${action}`, worded(entry, { number }), { subject });
  await notify(tx, `receipt.${action}`, [{ staffId: receipt.staffId }], {
    title: worded(title, { number }),
    lines: quoted(reply),
    link: myHandOverPath(id),
  });
  return null;
}

export const receiptRoutes: Route[] = [
  route(listReceipts, ({ scope, input }) =>
    scope.snapshot((view) => {
      const all = visibleReceipts(view);
      return pageOfReceipts(view, input.state ? inState(all, input.state) : all, input);
    }),
  ),
  route(replyToReceipt, ({ scope, input }) => scope.commit((tx) => saveReply(tx, input))),
];
