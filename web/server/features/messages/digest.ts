// A day's reminders, as one message for each person. It is written in steps, in the order of the people's ids, and each
// step notes how far it came. So a second server, or a start after a kill, goes on and repeats nobody.
import { batchesOf } from "../../../common/batches.ts";
import { Clock } from "../../../common/clock.ts";
import { companySettings } from "../../../common/company/settings.ts";
import { setDigest } from "../../../common/messages/channels.ts";
import { type Content, type Line, MOST_LINES, shortened, worded } from "../../../common/messages/content.ts";
import { orUpdate } from "../../platform/db/bulk.ts";
import { type Route, route, type Services } from "../../platform/http/route.ts";
import { announce, notifyEach } from "../../platform/messages/notify.ts";
import { type Recipient, readPeople } from "../../platform/messages/people.ts";
import type { ReminderSource } from "../../platform/messages/reminders.ts";
import type { DigestRow } from "../../platform/messages/tables.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { unhurried } from "../../platform/work/slices.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { DIGEST_TOPIC } from "./newer-digest.ts";

const PEOPLE_AT_ONCE = 25;
const REMINDERS_AT_ONCE = 100;
/** Stands in for a person's id, and comes before all of those. */
const GROUPS = 0;

const TITLE = { zh: "{{day}} 的提醒（{{count}} 项）", en: "{{count}} {{count|reminder|reminders}} for {{day}}" };

interface Digest {
  readonly id: number;
  to: Recipient | "groups";
  readonly lines: Line[];
  count: number;
}

/** Everyone's digest, in the order of their ids. */
async function collect(scope: RootScope, day: string, sources: readonly ReminderSource[]): Promise<Digest[]> {
  const digests = new Map<number, Digest>();
  const rest = unhurried();
  for (const source of sources) {
    for await (const given of source(scope, day)) {
      for (const batch of batchesOf(given, REMINDERS_AT_ONCE)) {
        const personOf = await readPeople(
          scope,
          batch.flatMap(({ to }) => (to === "groups" ? [] : to)),
        );
        for (const { to, text, link } of batch) {
          const id = to === "groups" ? GROUPS : personOf(to)?.id;
          if (id === undefined) continue;
          const digest = digests.get(id) ?? { id, to, lines: [], count: 0 };
          digests.set(id, digest);
          // What is meant for her login must not show behind her personal link.
          if (to !== "groups" && "userId" in to) digest.to = to;
          if (digest.count++ < MOST_LINES) digest.lines.push({ text, link });
        }
        await rest();
      }
    }
  }
  return [...digests.values()].sort((a, b) => a.id - b.id);
}

function contentOf({ lines, count }: Digest, day: string): Content {
  return { title: worded(TITLE, { day, count }), lines: shortened(lines, count) };
}

function isOpen({ hour, day, writtenThrough }: DigestRow, today: string): boolean {
  return hour !== null && (day < today || (day === today && writtenThrough !== null));
}

/** Writes those of the batch that nobody has written yet. False once the day needs no more. */
async function writeBatch(tx: WriteScope, day: string, batch: readonly Digest[]): Promise<boolean> {
  const row = await tx.select("digests").selectAll().executeTakeFirstOrThrow();
  if (!isOpen(row, day)) return false;
  const through = row.day === day ? (row.writtenThrough ?? -1) : -1;
  const fresh = batch.filter(({ id }) => id > through);
  const [first] = fresh;
  if (first?.to === "groups") await announce(tx, "digest", contentOf(first, day));
  const notices = fresh.flatMap((each) => (each.to === "groups" ? [] : { to: each.to, content: contentOf(each, day) }));
  await notifyEach(tx, DIGEST_TOPIC, notices, { isBulk: true });
  const writtenThrough = fresh.at(-1)?.id ?? through;
  await tx.update("digests").set({ day, writtenThrough }).execute();
  return true;
}

async function writeDigest(server: Services, companyId: number, sources: readonly ReminderSource[]): Promise<void> {
  const scope = await scopeOfCompany(server.database, companyId);
  const day = scope.today();
  const digests = await collect(scope, day, sources);
  const rest = unhurried();
  for (const batch of batchesOf(digests, PEOPLE_AT_ONCE)) {
    if (server.stopping.aborted || !(await scope.write((tx) => writeBatch(tx, day, batch)))) return;
    await rest();
  }
  await scope.write((tx) => tx.update("digests").set({ day, writtenThrough: null }).where("day", "<=", day).execute());
}

/** The companies whose hour has come, and whose digest is not whole. A day on which no server ran gets none. */
async function dueCompanies({ database }: Services): Promise<number[]> {
  const rows = await database.reader
    .selectFrom("digests")
    .innerJoin("companies", "companies.id", "digests.companyId")
    .selectAll("digests")
    .select("companies.settings")
    .where("hour", "is not", null)
    .execute();
  const due = rows.filter((row) => {
    const now = Clock.of(companySettings.parse(JSON.parse(row.settings)).timeZone).wallTime(Date.now());
    return isOpen(row, now.slice(0, 10)) && Number(now.slice(11, 13)) >= (row.hour ?? 0);
  });
  return due.map(({ companyId }) => companyId);
}

/** The last round of each server. Rounds follow each other, so a long one is never done twice side by side. */
const rounds = new WeakMap<Services["database"], Promise<void>>();

export function writeDueDigests(server: Services, sources: readonly ReminderSource[]): Promise<void> {
  async function round(): Promise<void> {
    if (server.stopping.aborted) return;
    for (const companyId of await dueCompanies(server)) {
      if (server.stopping.aborted) return;
      // One company's fault must not cost the others theirs. The next round tries it again.
      await writeDigest(server, companyId, sources).catch((error: unknown) =>
        server.log.error({ err: error, companyId }, "the daily digest failed"),
      );
    }
  }
  const next = (rounds.get(server.database) ?? Promise.resolve()).then(round, round);
  rounds.set(server.database, next);
  return next;
}

export function digestRoute(sources: readonly ReminderSource[]): Route {
  return route(setDigest, async ({ scope, server, input: { hour } }) => {
    const answer = await scope.commit(async (tx) => {
      await tx.insert("digests", [{ hour, day: "", writtenThrough: null }], orUpdate(["companyId"], ["hour"]));
      const entry =
        hour === null
          ? { zh: "关闭每日提醒", en: "Turned the daily digest off" }
          : { zh: `每日提醒定于 ${hour}:00 发送`, en: `Set the daily digest to ${hour}:00` };
      await logActivity(tx, "digest.set", entry);
      return null;
    });
    server.background(() => writeDueDigests(server, sources));
    return answer;
  });
}
