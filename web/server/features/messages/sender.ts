// Empties the outbox. Each channel is worked by one server at a time, which sends one entry, records what became of it,
// and only then sends the next. So a kill loses nothing, and repeats at most the entry that was on its way.
import { HOUR, MINUTE } from "../../../common/calendar.ts";
import type { Services } from "../../platform/http/route.ts";
import type { ChannelRow, OutboxRow } from "../../platform/messages/tables.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { RootScope, WriteScope } from "../../platform/scope/scope.ts";
import { isAbandoned, LEASE, type Lease, Runner } from "../../platform/work/lease.ts";
import { giveWay } from "../../platform/work/slices.ts";
import type { Courier, Errand, Outcome } from "./courier.ts";
import { MailCourier } from "./mail.ts";
import { robotCourier } from "./robots.ts";
import type { Sources } from "./sources.ts";
import { webhookCourier } from "./webhooks.ts";

/** After each failed try. One that fails after the last is given up. */
export const RETRY_DELAYS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, 24 * HOUR];
/** A channel that is down gets one try in this time, however much is waiting. */
const PAUSE_WHEN_DOWN = MINUTE;
/** A timer may fire a little before the clock shows its time. */
const TIMER_MARGIN = 20;

const OWN_FAULT = {
  zh: "服务器准备这条消息时出错，原因见其日志。",
  en: "The server failed to prepare it. Its log has the cause.",
};

export function courierFor(errand: Errand): Courier {
  const { kind } = errand.channel;
  if (kind === "mail") return new MailCourier(errand);
  return kind === "webhook" ? webhookCourier(errand) : robotCourier(kind, errand);
}

function isFree(lease: Lease): boolean {
  return lease.runner === null || isAbandoned(lease);
}

async function firstDue(tx: WriteScope, channelId: number): Promise<OutboxRow | undefined> {
  const due = tx.select("outbox").selectAll().where("channelId", "=", channelId).where("nextAt", "<=", tx.now);
  const firstOf = (isBulk: number): Promise<OutboxRow | undefined> =>
    due.where("isBulk", "=", isBulk).orderBy("nextAt").orderBy("id").limit(1).executeTakeFirst();
  return (await firstOf(0)) ?? firstOf(1);
}

function entryAfter(entry: OutboxRow, outcome: Outcome, now: number): Partial<OutboxRow> {
  const tries = entry.tries + 1;
  if (outcome.kind === "sent") {
    return { state: "sent", tries, nextAt: null, problem: null, recipient: outcome.recipient ?? "" };
  }
  const problem = JSON.stringify(outcome.problem);
  if (outcome.kind === "held") return { problem };
  if (outcome.kind === "skipped") return { state: "skipped", nextAt: null, problem };
  const delay = outcome.kind === "rejected" ? undefined : RETRY_DELAYS[entry.tries];
  if (delay === undefined) return { state: "failed", tries, nextAt: null, problem };
  return { tries, nextAt: now + delay, problem };
}

function nextSending(outcome: Outcome, pace: number, now: number): number {
  if (outcome.kind === "held") return outcome.until;
  if (outcome.kind === "down") return now + PAUSE_WHEN_DOWN;
  return pace > 0 ? now + pace : 0;
}

/** One server's turn at one channel. It lasts until nothing there is due. */
class Turn {
  readonly #runner = new Runner();
  #current?: { edits: number; courier: Courier };

  constructor(
    private readonly server: Services,
    private readonly sources: Sources,
    private readonly scope: RootScope,
    private readonly channelId: number,
  ) {}

  async run(): Promise<void> {
    const { server, scope } = this;
    // A slow receiver must not make this server look dead to the others.
    const heartbeat = setInterval(() => server.background(() => this.#renew()), LEASE / 3).unref();
    try {
      let next = await scope.write((tx) => this.#take(tx));
      while (next) {
        const { channel, entry } = next;
        const courier = this.#courierOf(channel);
        const outcome = await courier.send(entry).catch((error: unknown) => this.#ownFault(error));
        next = await scope.write(async (tx) => {
          await this.#record(tx, channel, entry, outcome, courier.pace);
          return this.#take(tx);
        });
        if (courier.pace > 0) this.#wakeIn(courier.pace + TIMER_MARGIN);
        await giveWay();
      }
    } finally {
      clearInterval(heartbeat);
      this.#runner.release();
      this.#current?.courier.close?.();
    }
  }

  /** The channel is given up in the same transaction that finds nothing due, so no new entry can slip in between. */
  async #take(tx: WriteScope): Promise<{ channel: ChannelRow; entry: OutboxRow } | undefined> {
    const channel = await tx.select("channels").selectAll().where("id", "=", this.channelId).executeTakeFirst();
    if (!channel || (channel.runner !== this.#runner.name && !isFree(channel))) return undefined;
    const maySend = channel.isPaused === 0 && channel.waitUntil <= tx.now && !this.server.stopping.aborted;
    const entry = maySend ? await firstDue(tx, channel.id) : undefined;
    const lease = entry ? this.#runner.claim(tx.now) : { runner: null };
    await tx.update("channels").set(lease).where("id", "=", channel.id).execute();
    return entry && { channel, entry };
  }

  async #record(tx: WriteScope, channel: ChannelRow, entry: OutboxRow, outcome: Outcome, pace: number): Promise<void> {
    const waiting = tx.update("outbox").where("id", "=", entry.id).where("state", "=", "waiting");
    await waiting.set(entryAfter(entry, outcome, tx.now)).execute();
    if (outcome.kind === "held" && entry.isBulk) {
      // The rest of the day's e-mails are kept for the others, so the channel goes on.
      const bulk = tx.update("outbox").where("channelId", "=", channel.id).where("isBulk", "=", 1);
      await bulk.where("nextAt", "<", outcome.until).set({ nextAt: outcome.until }).execute();
      return;
    }
    const waitUntil = nextSending(outcome, pace, tx.now);
    // A channel that has been mended meanwhile need not wait.
    const unchanged = tx.update("channels").where("id", "=", channel.id).where("edits", "=", channel.edits);
    if (waitUntil > 0) await unchanged.set({ waitUntil }).execute();
  }

  #renew(): Promise<unknown> {
    return this.scope.write((tx) =>
      tx.update("channels").set({ aliveAt: tx.now }).where("runner", "=", this.#runner.name).execute(),
    );
  }

  #courierOf(channel: ChannelRow): Courier {
    if (this.#current?.edits !== channel.edits) {
      this.#current?.courier.close?.();
      const { server, scope, sources } = this;
      this.#current = { edits: channel.edits, courier: courierFor({ server, scope, sources, channel }) };
    }
    return this.#current.courier;
  }

  #ownFault(error: unknown): Outcome {
    if (!this.server.stopping.aborted) this.server.log.error({ err: error }, "a message could not be prepared");
    return { kind: "deferred", problem: OWN_FAULT };
  }

  #wakeIn(milliseconds: number): void {
    const { server, sources, scope } = this;
    setTimeout(() => server.background(() => sendDue(server, sources, scope.companyId)), milliseconds).unref();
  }
}

/** Starts on each channel that has something due and that no server is working on. */
export async function sendDue(server: Services, sources: Sources, companyId?: number): Promise<void> {
  if (server.stopping.aborted) return;
  const { database } = server;
  const now = Date.now();
  const due = await database.reader
    .selectFrom("channels")
    .select(["id", "companyId", "runner", "aliveAt"])
    .where("isPaused", "=", 0)
    .where("waitUntil", "<=", now)
    .$if(companyId !== undefined, (query) => query.where("companyId", "=", companyId ?? 0))
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("outbox").select("outbox.id").whereRef("channelId", "=", "channels.id").where("nextAt", "<=", now),
      ),
    )
    .execute();
  for (const channel of due.filter(isFree)) {
    server.background(async () => {
      const scope = await scopeOfCompany(database, channel.companyId);
      await new Turn(server, sources, scope, channel.id).run();
    });
  }
}
