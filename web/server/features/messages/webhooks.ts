// Webhooks, signed as the Standard Webhooks specification has it.
import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { allows } from "../../../common/api/permissions.ts";
import { withoutPrices } from "../../../common/api/prices.ts";
import { CHANNEL_ACCESS } from "../../../common/messages/access.ts";
import { guardedFetch } from "../../platform/messages/guarded-fetch.ts";
import { readEvent } from "../../platform/messages/stored.ts";
import type { OutboxRow } from "../../platform/messages/tables.ts";
import { readActor } from "../../platform/scope/actor.ts";
import { RootScope } from "../../platform/scope/scope.ts";
import { type Courier, connectionFailed, type Errand, type Outcome, statusRefused } from "./courier.ts";
import { requireKeys } from "./keys.ts";
import type { Sources } from "./sources.ts";

const SECRET_PREFIX = "whsec_";

const OWNER_GONE = {
  zh: "设置这个 Webhook 的用户已停用，或已无权导出数据。",
  en: "The user who added this webhook is closed, or may no longer export data.",
};
const NOT_FOR_OWNER = {
  zh: "设置这个 Webhook 的用户无权查看这些内容，或它们已不存在。",
  en: "The user who added this webhook may see none of this, or it no longer exists.",
};

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

export function webhookSignature(secret: string, id: string, seconds: number, body: string): string {
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  return `v1,${createHmac("sha256", key).update(`${id}.${seconds}.${body}`).digest("base64")}`;
}

/** What the owner may see of an event today. Undefined for nothing. */
async function dataFor(owner: RootScope, { topic, payload }: OutboxRow, { events }: Sources): Promise<unknown> {
  const event = events.find(({ name }) => name === topic);
  if (!event || !allows(owner.actor, event.access)) return undefined;
  const stored = readEvent(payload ?? "");
  if (!("load" in event) && !owner.coversDepartment(stored.departmentId)) return undefined;
  const data = "load" in event ? await owner.snapshot((view) => event.load(view, stored.data)) : stored.data;
  return data === undefined || owner.seesPrices ? data : withoutPrices(event.data)(data);
}

export function webhookCourier({ server, scope, channel, sources }: Errand): Courier {
  async function post(id: string, type: string, at: number, data: unknown): Promise<Outcome> {
    const { address, secret } = await requireKeys(scope, channel);
    const body = JSON.stringify({ type, timestamp: new Date(at).toISOString(), data });
    const seconds = Math.floor(Date.now() / 1000);
    const headers = {
      "content-type": "application/json",
      "user-agent": "Tagstock",
      "webhook-id": id,
      "webhook-timestamp": String(seconds),
      "webhook-signature": webhookSignature(secret, id, seconds, body),
    };
    const { ok, status } = await guardedFetch(server.settings)(address, { method: "POST", headers, body });
    return ok ? { kind: "sent" } : statusRefused(status);
  }

  return {
    pace: 0,
    async send(entry) {
      const actor = await readActor(server.database.readerOf(channel.companyId), channel.ownerId);
      if (!actor || !allows(actor, CHANNEL_ACCESS)) return { kind: "skipped", problem: OWNER_GONE };
      const data = await dataFor(new RootScope(server.database, actor), entry, sources);
      if (data === undefined) return { kind: "skipped", problem: NOT_FOR_OWNER };
      return post(`msg_${entry.id}`, entry.topic, entry.at, data).catch(connectionFailed);
    },
    sendTest: () => post(`test_${randomUUID()}`, "webhook.test", Date.now(), {}).catch(connectionFailed),
  };
}
