// The messages about a request. They are written in the transaction that changes it, and hold no amount.
import type { Message } from "../../../common/language.ts";
import { type Content, worded } from "../../../common/messages/content.ts";
import {
  MY_REQUESTS_PATH,
  REQUEST_NAMES,
  REQUEST_STATUS_NAMES,
  REQUESTS_PATH,
  type RequestSummary,
  requestChanged,
} from "../../../common/requests/api.ts";
import { emit } from "../../platform/messages/events.ts";
import { announce, notifyEach, type Recipient, type Topic } from "../../platform/messages/notify.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { idOf } from "./approvers.ts";
import { outcomeOf, type Request } from "./stored.ts";

const TITLES = {
  waits: {
    zh: "请审批：{{asker}}申请{{kind}} {{assets}}",
    en: "Please decide: {{kind}} {{assets}}, asked by {{asker}}",
  },
  status: {
    zh: "{{status}}：{{asker}}申请{{kind}} {{assets}}",
    en: "{{status}}: {{kind}} {{assets}}, asked by {{asker}}",
  },
  delayed: { zh: "预约的借用还不能开始：{{assets}}", en: "A booked loan cannot begin yet: {{assets}}" },
};
const SEVERAL = { zh: "{{first}} 等 {{count}} 项", en: "{{first}} and {{others}} more" };

export function summaryOf(request: Request): RequestSummary {
  const { kind, askerName, askerStaffId, assetCount, firstAsset } = request;
  return {
    ...outcomeOf(request),
    kind,
    createTime: new Date(request.createdAt).toISOString(),
    askerName,
    askerStaffId,
    assetCount,
    firstAsset,
    fromDate: request.fromDay,
    toDate: request.toDay,
  };
}

/** Only the staff's own pages open by a personal link. */
export const listPathFor = (to: Recipient): string => ("staffId" in to ? MY_REQUESTS_PATH : REQUESTS_PATH);

function titleOf(request: Request, title: Message): Message {
  const { firstAsset: first, assetCount: count } = request;
  return worded(title, {
    asker: request.askerName,
    kind: REQUEST_NAMES[request.kind],
    status: REQUEST_STATUS_NAMES[request.status],
    assets: count > 1 ? worded(SEVERAL, { first, count, others: count - 1 }) : first,
  });
}

async function tell(tx: WriteScope, topic: Topic, people: readonly Recipient[], request: Request, title: Message) {
  const lines = request.note ? [{ text: request.note }] : [];
  const contentFor = (to: Recipient): Content => ({
    title: titleOf(request, title),
    lines,
    link: `${listPathFor(to)}/${request.id}`,
  });
  await notifyEach(
    tx,
    topic,
    people.map((to) => ({ to, content: contentFor(to) })),
  );
}

function concerned({ askerUserId, askerStaffId, recipientId, terms }: Request): Recipient[] {
  const isStaff = askerStaffId !== null && (terms.forSelf || askerUserId === null);
  const asker = isStaff ? { staffId: askerStaffId } : { userId: askerUserId ?? 0 };
  return recipientId === null || recipientId === askerStaffId ? [asker] : [asker, { staffId: recipientId }];
}

export function notYetTold({ told }: Request, approvers: readonly Recipient[]): Recipient[] {
  const ids = told.split(" ").map(Number);
  return approvers.filter((each) => !ids.includes(idOf(each)));
}

/** Tells those who have not been told of this step. Answers with the request to save. */
export async function tellApprovers(
  tx: WriteScope,
  request: Request,
  approvers: readonly Recipient[],
): Promise<Request> {
  await tell(tx, "request.waiting", notYetTold(request, approvers), request, TITLES.waits);
  return { ...request, told: approvers.map(idOf).join(" ") };
}

/** For each new status, the first included. */
export async function tellStatus(tx: WriteScope, request: Request): Promise<void> {
  const { status, id } = request;
  if (status !== "waiting") await tell(tx, `request.${status}`, concerned(request), request, TITLES.status);
  await announce(tx, "requests", { title: titleOf(request, TITLES.status), link: `${REQUESTS_PATH}/${id}` });
  await emit(tx, requestChanged, summaryOf(request));
}

export function tellDelay(tx: WriteScope, request: Request, admins: readonly Recipient[]): Promise<void> {
  return tell(tx, "request.delayed", [...concerned(request), ...admins], request, TITLES.delayed);
}
