// The employee's side of a hand-over. She is told the slip's assets, but not its prices, its remark or who had them.
import type { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import { momentOrNull } from "../../../common/calendar.ts";
import { worded } from "../../../common/messages/content.ts";
import {
  disputeHandOver,
  type MyHandOver,
  myHandOver,
  myHandOvers,
  signHandOver,
} from "../../../common/my/hand-overs.ts";
import { KINDS } from "../../../common/transactions/kinds.ts";
import {
  checkSignature,
  RECEIPT_STATE_NAMES,
  RECEIPTS_PATH,
  type Receipt,
  receiptErrors,
  type Way,
} from "../../../common/transactions/receipts.ts";
import { type Route, route } from "../../platform/http/route.ts";
import { Audience } from "../../platform/messages/audience.ts";
import { announce, notify } from "../../platform/messages/notify.ts";
import type { Actor } from "../../platform/scope/actor.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { revisionOf } from "../../platform/writes/revision.ts";
import { personOf, requireMyAssets } from "../organization/employee.ts";
import { requireTransaction } from "../transactions/read.ts";
import { inState, pageOfReceipts, readReceipt, revisedPartOf, signatureJson } from "../transactions/read-receipts.ts";
import { quoted, refuseAnswered } from "../transactions/receipts.ts";
import type { ReceiptRow, TransactionRow } from "../transactions/tables.ts";
import { bumpVersion } from "../transactions/version.ts";

const SIGNED = { zh: "{{name}} 已签收交接单 {{number}}", en: "{{name}} signed for the hand-over {{number}}" };
const DISPUTED = { zh: "{{name}} 对交接单 {{number}} 提出异议", en: "{{name}} disputes the hand-over {{number}}" };

function ownReceipts(scope: Scope): Query<"receipts"> {
  return scope.select("receipts").where("staffId", "=", scope.actor.staffId ?? 0);
}

async function requireOwn(scope: Scope, id: number): Promise<{ receipt: ReceiptRow; slip: TransactionRow }> {
  personOf(scope);
  const receipt = await ownReceipts(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!receipt) throw apiErrors.notFound();
  return { receipt, slip: await requireTransaction(scope.wholeCompany(), id) };
}

async function readHandOver(
  scope: Scope,
  { id, location, length }: z.output<typeof myHandOver.input>,
): Promise<MyHandOver> {
  const { slip } = await requireOwn(scope, id);
  const lines = await scope
    .select("transactionLines")
    .select(["assetId as id", "code", "name", "specifications", "serial", "quantity", "unit"])
    .where("transactionId", "=", id)
    .orderBy("assetId")
    .limit(length)
    .offset(location)
    .execute();
  return {
    ...((await readReceipt(scope.wholeCompany(), id)) as Receipt),
    depositSite: slip.location,
    planReturnTime: momentOrNull(slip.dueAt),
    assetState: slip.condition,
    lines,
  };
}

function wayOf({ byLink, linkShownTo }: Actor): Way {
  if (!byLink) return "login";
  return linkShownTo === undefined ? "link" : "shownLink";
}

/** Answers with the slip. */
async function saveAnswer(
  tx: WriteScope,
  id: number,
  answer: Pick<ReceiptRow, "state"> & Partial<ReceiptRow>,
): Promise<TransactionRow> {
  requireMyAssets(tx);
  const { receipt, slip } = await requireOwn(tx, id);
  refuseAnswered(receipt);
  if (receipt.state === answer.state) throw receiptErrors.receiptAnswered({ state: RECEIPT_STATE_NAMES[answer.state] });
  await tx
    .update("receipts")
    .set({ ...answer, answeredAt: tx.now, way: wayOf(tx.actor) })
    .where("id", "=", id)
    .execute();
  await bumpVersion(tx);
  const entry = worded(answer.state === "signed" ? SIGNED : DISPUTED, { name: slip.staffName, number: slip.number });
  const subject = { id, revision: revisionOf(revisedPartOf(receipt)) };
  await logActivity(tx, `receipt.${answer.state === "signed" ? "sign" : "dispute"}`, entry, { subject });
  return slip;
}

async function dispute(tx: WriteScope, { id, objection }: z.output<typeof disputeHandOver.input>): Promise<null> {
  const slip = await saveAnswer(tx, id, { state: "disputed", objection, reply: "", repliedBy: "" });
  const lines = tx.select("transactionLines").select("departmentId").where("transactionId", "=", id);
  const audience = await Audience.read(tx);
  const departments = await lines.distinct().execute();
  const clerks = departments.flatMap(({ departmentId }) => audience.who(KINDS[slip.kind].access, departmentId));
  const content = {
    title: worded(DISPUTED, { name: slip.staffName, number: slip.number }),
    lines: quoted(objection),
    link: `${RECEIPTS_PATH}?state=disputed`,
  };
  await notify(tx, "receipt.dispute", clerks, content);
  await announce(tx, "faults", content);
  return null;
}

export const handOverRoutes: Route[] = [
  route(myHandOvers, ({ scope, input }) =>
    scope.snapshot((view) => {
      const own = ownReceipts(view);
      return pageOfReceipts(view.wholeCompany(), input.waiting ? inState(own, "waiting") : own, input);
    }),
  ),
  route(myHandOver, ({ scope, input }) => scope.snapshot((view) => readHandOver(view, input))),
  route(signHandOver, ({ scope, input }) => {
    checkSignature(input.strokes);
    return scope.commit(async (tx) => {
      await saveAnswer(tx, input.id, { state: "signed", signature: signatureJson(input.strokes) });
      return null;
    });
  }),
  route(disputeHandOver, ({ scope, input }) => scope.commit((tx) => dispute(tx, input))),
];
