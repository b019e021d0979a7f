import { batchesOf } from "../../../common/batches.ts";
import { worded } from "../../../common/messages/content.ts";
import type { Recipient } from "../../platform/messages/notify.ts";
import type { ReminderSource } from "../../platform/messages/reminders.ts";
import { Approvers, idOf, waitingRequests } from "./approvers.ts";
import { readRequests } from "./stored.ts";
import { listPathFor } from "./tell.ts";

const BATCH = 1000;
const WAITING = {
  zh: "{{count}} 份申请等待您审批",
  en: "{{count}} {{count|request waits|requests wait}} for your decision",
};

export const approvalReminders: ReminderSource = async function* (scope) {
  const requests = await readRequests(waitingRequests(scope));
  if (requests.length === 0) return;
  const approvers = await Approvers.read(scope, requests);
  const desks = new Map<number, { to: Recipient; count: number }>();
  for (const to of requests.flatMap((request) => approvers.deskOf(request).approvers)) {
    desks.set(idOf(to), { to, count: (desks.get(idOf(to))?.count ?? 0) + 1 });
  }
  const reminders = [...desks.values()].map(({ to, count }) => ({
    to,
    text: worded(WAITING, { count }),
    link: listPathFor(to),
  }));
  yield* batchesOf(reminders, BATCH);
};
