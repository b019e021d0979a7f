// What the daily digest says of things that fall due.
import { type Access, Permission } from "../../../common/api/permissions.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { NO_CELLS, NO_VALUE } from "../../../common/assets/search/cells.ts";
import { dayNumber } from "../../../common/assets/search/fields.ts";
import { batchesOf } from "../../../common/batches.ts";
import { addDays } from "../../../common/calendar.ts";
import { duePath } from "../../../common/due/links.ts";
import { DUE_KIND_NAMES, DUE_KINDS, type DueKind } from "../../../common/due/model.ts";
import type { Message } from "../../../common/language.ts";
import { worded } from "../../../common/messages/content.ts";
import { Audience } from "../../platform/messages/audience.ts";
import { readPeople } from "../../platform/messages/people.ts";
import type { Reminder } from "../../platform/messages/reminders.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { eachInSlices, mapInSlices } from "../../platform/work/slices.ts";
import { readIds } from "../assets/query/select.ts";
import { readColumns } from "../assets/search/columns.ts";
import { liveAssets } from "../assets/search/find.ts";
import { type Found, readDue } from "./find.ts";
import { presentPlans, readPlans } from "./read-plans.ts";

const DAYS_AHEAD = 7;
/** A borrower is reminded from so many days before the loan's end. */
const BORROWER_DAYS_AHEAD = 1;
const AT_ONCE = 100;

/** Who can do something about each kind. */
const ACCESS: Record<DueKind, Access> = {
  maintenance: [Permission.maintain],
  calibration: [Permission.maintain],
  inspection: [Permission.maintain],
  loan: [Permission.borrow],
  warranty: [Permission.maintain],
  expiry: [Permission.scrap],
};

const WORDS = {
  overdue: { zh: "{{what}}：{{overdue}} 项已逾期", en: "{{what}}: {{overdue}} overdue" },
  coming: { zh: "{{what}}：{{days}} 天内有 {{coming}} 项", en: "{{what}}: {{coming}} within {{days}} days" },
  both: {
    zh: "{{what}}：{{overdue}} 项已逾期，{{days}} 天内另有 {{coming}} 项",
    en: "{{what}}: {{overdue}} overdue, and {{coming}} more within {{days}} days",
  },
  loanOverdue: {
    zh: "您借用的 {{code}} {{name}} 应于 {{day}} 归还，现已逾期",
    en: "{{code}} {{name}}, which you borrowed, was due back on {{day}}",
  },
  loanComing: {
    zh: "您借用的 {{code}} {{name}} 应于 {{day}} 归还",
    en: "{{code}} {{name}}, which you borrowed, is due back on {{day}}",
  },
};

/** Overdue is what was due before the digest's day. */
interface Tally {
  overdue: number;
  coming: number;
}

class Tallies<Key> extends Map<Key, Tally> {
  of(key: Key): Tally {
    const tally = this.get(key) ?? { overdue: 0, coming: 0 };
    this.set(key, tally);
    return tally;
  }

  add(key: Key, { overdue, coming }: Tally): void {
    const tally = this.of(key);
    tally.overdue += overdue;
    tally.coming += coming;
  }
}

function tallyText(what: Message | string, tally: Tally): Message {
  const ifOverdue = tally.coming > 0 ? WORDS.both : WORDS.overdue;
  return worded(tally.overdue > 0 ? ifOverdue : WORDS.coming, { what, ...tally, days: DAYS_AHEAD });
}

interface Sums {
  /** By department, which is null for none. */
  readonly byKind: ReadonlyMap<DueKind, Tallies<number | null>>;
  readonly byPlan: Tallies<number>;
}

/** One walk serves every user, whatever her scope. */
async function sumUp(scope: Scope, day: string): Promise<Sums> {
  const filter = { to: addDays(day, DAYS_AHEAD) };
  return readDue(scope, filter, scope.clock.momentAt(day), (found) => sumsOf(scope, day, found));
}

async function sumsOf(scope: Scope, day: string, { batches }: Found): Promise<Sums> {
  const columns = await readColumns(scope, "departmentId", await liveAssets(scope));
  const departments = new Map(columns.map(({ block, cells }) => [block, cells]));
  const byKind = new Map(DUE_KINDS.map((kind) => [kind, new Tallies<number | null>()]));
  const byPlan = new Tallies<number>();
  const today = dayNumber(day);
  await eachInSlices(batches, ({ kind, planId, block, offsets, days, overdueCount }) => {
    const { byOffset, base } = departments.get(block) ?? NO_CELLS;
    for (const [at, offset] of offsets.entries()) {
      const cell = byOffset[offset] as number;
      const tally = byKind.get(kind)?.of(cell === NO_VALUE ? null : scope.firstId + base + cell) as Tally;
      if ((days[at] as number) < today) tally.overdue++;
      else tally.coming++;
    }
    if (planId !== 0) byPlan.add(planId, { overdue: overdueCount, coming: days.length - overdueCount });
  });
  return { byKind, byPlan };
}

async function* ofBorrowers(scope: RootScope, day: string): AsyncGenerator<Reminder[]> {
  const { clock } = scope;
  const link = scope.actor.settings.myAssets ? "/my" : undefined;
  const loans = scope.assets().where("status", "=", AssetStatus.borrowed);
  const due = loans.where("dueAt", "<", clock.momentAt(addDays(day, BORROWER_DAYS_AHEAD + 1)));
  for (const ids of batchesOf(await readIds(due.orderBy("dueAt")), AT_ONCE)) {
    const named = loans.select(["code", "name", "staffId", "dueAt"]).where(scope.among("id", ids));
    yield (await named.orderBy("dueAt").execute()).flatMap(({ code, name, staffId, dueAt }) => {
      if (staffId === null || dueAt === null) return [];
      const dueOn = clock.dayOf(dueAt);
      const text = worded(dueOn < day ? WORDS.loanOverdue : WORDS.loanComing, { code, name, day: dueOn });
      return { to: { staffId }, text, link };
    });
  }
}

async function* ofPeopleInCharge(
  scope: RootScope,
  audience: Audience,
  byPlan: Tallies<number>,
): AsyncGenerator<Reminder[]> {
  const mayOpenList = new Set<number | null | undefined>(audience.who("user").map(({ userId }) => userId));
  const overdueFirst = [...byPlan.keys()].sort((a, b) => byPlan.of(b).overdue - byPlan.of(a).overdue);
  for (const ids of batchesOf(overdueFirst, AT_ONCE)) {
    const stored = await readPlans(scope, ids);
    const rows = ids.flatMap((id) => stored.get(id) ?? []);
    const inCharge = rows.flatMap(({ staffId }) => (staffId === null ? [] : { staffId }));
    const personOf = await readPeople(scope, inCharge);
    yield (await presentPlans(scope, rows)).flatMap(({ id, name, targetName, staffId }) => {
      if (staffId === null) return [];
      const text = tallyText(`${name} · ${targetName}`, byPlan.of(id));
      const hasLink = mayOpenList.has(personOf({ staffId })?.userId);
      return { to: { staffId }, text, link: hasLink ? duePath({ planId: id, days: DAYS_AHEAD }) : undefined };
    });
  }
}

async function* ofClerks(audience: Audience, byKind: Sums["byKind"]): AsyncGenerator<Reminder[]> {
  for (const [kind, byDepartment] of byKind) {
    const byReader = new Tallies<number | "groups">();
    await eachInSlices(byDepartment, ([departmentId, tally]) => {
      byReader.add("groups", tally);
      for (const { userId } of audience.who(ACCESS[kind], departmentId)) byReader.add(userId, tally);
    });
    yield await mapInSlices([...byReader], ([reader, tally]) => ({
      to: reader === "groups" ? reader : { userId: reader },
      text: tallyText(DUE_KIND_NAMES[kind], tally),
      link: duePath({ kind, days: DAYS_AHEAD }),
    }));
  }
}

export async function* dueReminders(scope: RootScope, day: string): AsyncGenerator<Reminder[]> {
  if (!scope.actor.settings.dueTasks) return;
  const { byKind, byPlan } = await scope.snapshot((view) => sumUp(view, day));
  const audience = await Audience.read(scope);
  yield* ofClerks(audience, byKind);
  yield* ofBorrowers(scope, day);
  yield* ofPeopleInCharge(scope, audience, byPlan);
}
