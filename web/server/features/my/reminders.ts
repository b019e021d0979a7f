// What the daily digest says of signatures, self-counts and fault reports.

import { allows } from "../../../common/api/permissions.ts";
import { batchesOf } from "../../../common/batches.ts";
import { MY_COUNT_PATH } from "../../../common/inventory/self-count.ts";
import type { Message } from "../../../common/language.ts";
import { worded } from "../../../common/messages/content.ts";
import { FAULTS_PATH, MAY_HANDLE_FAULTS } from "../../../common/transactions/faults.ts";
import { MAY_HAND_OVER, myHandOverPath, RECEIPTS_PATH } from "../../../common/transactions/receipts.ts";
import { countOf } from "../../platform/db/count.ts";
import { Audience } from "../../platform/messages/audience.ts";
import type { Reminder } from "../../platform/messages/reminders.ts";
import { readActor } from "../../platform/scope/actor.ts";
import { type RootScope, Scope } from "../../platform/scope/scope.ts";
import { openSelfCounts, PLEASE_CONFIRM, readUnanswered } from "../inventory/self-count.ts";
import { inState, visibleReceipts } from "../transactions/read-receipts.ts";
import { PLEASE_SIGN } from "../transactions/receipts.ts";
import { visibleFaults } from "./faults.ts";

const BATCH = 1000;

const FAULTS: Message = { zh: "{{count}} 条报修待处理", en: "{{count}} fault {{count|report is|reports are}} open" };
const DISPUTES: Message = {
  zh: "{{count}} 张交接单有异议",
  en: "{{count}} {{count|hand-over is|hand-overs are}} disputed",
};

/** What staff have said, and this user is to answer. */
export async function countStaffReports(scope: Scope): Promise<{ faults: number; disputes: number }> {
  const faults = visibleFaults(scope).where("closedAt", "is", null);
  const disputes = inState(visibleReceipts(scope), "disputed");
  return {
    faults: allows(scope.actor, MAY_HANDLE_FAULTS) ? await countOf(faults) : 0,
    disputes: allows(scope.actor, MAY_HAND_OVER) ? await countOf(disputes) : 0,
  };
}

async function reportsFor(scope: Scope, to: Reminder["to"]): Promise<Reminder[]> {
  const { faults, disputes } = await countStaffReports(scope);
  const lines: Reminder[] = [];
  if (faults > 0) lines.push({ to, text: worded(FAULTS, { count: faults }), link: FAULTS_PATH });
  if (disputes > 0)
    lines.push({ to, text: worded(DISPUTES, { count: disputes }), link: `${RECEIPTS_PATH}?state=disputed` });
  return lines;
}

async function* clerkReminders(scope: RootScope): AsyncGenerator<Reminder[]> {
  const all = await reportsFor(scope, "groups");
  if (all.length === 0) return;
  yield all;
  const audience = await Audience.read(scope);
  for (const clerk of audience.who([...MAY_HANDLE_FAULTS, ...MAY_HAND_OVER])) {
    const actor = await readActor(scope.db, clerk.userId);
    if (actor) yield await reportsFor(new Scope(scope.db, scope.dialect, actor), clerk);
  }
}

async function* signatureReminders(scope: Scope): AsyncGenerator<Reminder[]> {
  const waiting = await inState(scope.select("receipts"), "waiting").select("id").orderBy("id").execute();
  for (const batch of batchesOf(waiting, BATCH)) {
    const ids = batch.map(({ id }) => id);
    const slips = scope.select("transactions").select(["id", "number", "staffId"]).where(scope.among("id", ids));
    yield (await slips.orderBy("id").execute()).map(({ id, number, staffId }) => ({
      to: { staffId: staffId ?? 0 },
      text: worded(PLEASE_SIGN, { number }),
      link: myHandOverPath(id),
    }));
  }
}

async function* countReminders(scope: Scope): AsyncGenerator<Reminder[]> {
  for (const { id, name } of await openSelfCounts(scope).select(["id", "name"]).orderBy("id").execute()) {
    const text = worded(PLEASE_CONFIRM, { name });
    const waiting = await readUnanswered(scope, id);
    for (const staffIds of batchesOf([...waiting.keys()], BATCH)) {
      yield staffIds.map((staffId) => ({ to: { staffId }, text, link: MY_COUNT_PATH }));
    }
  }
}

export async function* myReminders(scope: RootScope): AsyncGenerator<Reminder[]> {
  if (!scope.actor.settings.myAssets) return;
  yield* countReminders(scope);
  yield* signatureReminders(scope);
  yield* clerkReminders(scope);
}
